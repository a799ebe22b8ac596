"""Play and Review hold one game, with one mode and one list of past answers."""

from playwright.sync_api import expect

from tests.server.page.actions import (
    button,
    expect_suggestion,
    history,
    in_address,
    paste,
    save_past,
    share_text,
    tab,
    tiles,
    written,
)
from tests.server.stores import tree_data, write_store

LOST = ["slate", "catch", "match", "patch", "batch", "hatch"]


def share(rows, star=""):
    return share_text(rows[-1].guess, [row.guess for row in rows], star)


def test_a_lost_game_pasted_into_review_is_not_solved_and_its_answer_is_asked_for(visit_prebuilt):
    page = visit_prebuilt("?view=review")
    save_past(page, "latch")
    with page.expect_request("**/review") as asked:
        paste(page, share_text("watch", LOST))
    assert asked.value.post_data_json["used"] == ["latch"]
    expect(page.locator("#review-status")).to_contain_text("not solved in 6. What was the answer?")
    expect(page.locator("#review-status")).to_contain_text("1 past answer")
    expect(page.locator(".turns li")).to_have_count(6)
    expect(page.locator(".turns li").last).not_to_contain_text("best play")


def test_the_clipboard_gives_review_a_shared_game_or_a_list_of_guesses(visit, long_game):
    page = visit("?view=review", permissions=["clipboard-read", "clipboard-write"])
    words = [row.guess for row in long_game]
    for text, turns in {"\n".join(words): 0, share(long_game): len(words)}.items():
        page.evaluate("text => navigator.clipboard.writeText(text)", text)
        page.locator("#review-guesses").press("ControlOrMeta+v")
        expect(page.locator(".turns li")).to_have_count(turns)
        expect(page.locator("#review-guesses")).to_have_value(" ".join(words))


def test_a_win_after_the_cap_is_not_called_solved(visit_prebuilt):
    page = visit_prebuilt(f"?history={history('watch', [*LOST, 'watch'])}")
    expect(page.locator("#verdict-title")).to_have_text("Not solved in 6: found on guess 7")
    button(page, "Review this game").click()
    expect(page.locator("#review-status")).to_contain_text("Lost: not solved in 6")
    expect(page.locator(".turns li").last).to_contain_text("too late")


def test_a_star_holds_for_its_own_game_only(visit, long_game):
    page = visit("?tree=entropy")
    starred = share_text(long_game[-1].guess, [long_game[0].guess], "*")
    for leave in (lambda: paste(page, share(long_game)), button(page, "New game").click):
        paste(page, starred)
        page.reload()
        expect(page.locator("#tree")).to_have_value("optimal-hard")
        leave()
        expect(page.locator("#tree")).to_have_value("entropy")
    paste(page, starred)
    tab(page, "Review").click()
    expect(page.locator("#review-status")).to_contain_text("optimal-hard")
    page.locator("#review-guesses").fill("aback")
    page.locator("#review-answer").fill("aback")
    page.keyboard.press("Enter")
    expect(page.locator("#review-status")).to_contain_text("entropy")


def test_a_star_with_no_hard_tree_is_pointed_out(visit, tmp_path, no_kernels):
    page = visit(store=write_store(tmp_path / "trees.h5", tree_data("plain", "crane")))
    paste(page, share_text("slate", ["crane"], "*"))
    expect(page.locator("#warning")).to_contain_text("hard mode, but no tree here is")


def test_review_shows_the_game_pasted_last_wherever_it_was_pasted(visit, tree, long_game):
    page = visit("?view=review&guesses=adept,aback&answer=aback")
    expect(page.locator(".turns li")).to_have_count(2)
    tab(page, "Play").click()
    paste(page, share(long_game))
    tab(page, "Review").click()
    expect(page.locator("#review-guesses")).to_have_value(" ".join(row.guess for row in long_game))
    other = tree.path("aback")
    page.locator("#review-guesses").fill(written(other))
    page.keyboard.press("Enter")
    expect(page.locator("#review-guesses")).to_have_value(" ".join(row.guess for row in other))
    expect(page.locator(".turns li")).to_have_count(len(other))
    assert in_address(page, "history") == written(other)


def test_typed_words_outlast_a_change_of_tree_view_or_settings(visit, long_game):
    page = visit(f"?history={long_game[0]}")
    expect_suggestion(page, long_game[1].guess)
    typed = {"Play": "#word", "Review": "#review-guesses", "Explore": "#find"}
    for view, field in typed.items():
        tab(page, view).click()
        page.locator(field).fill("aback")
    page.locator("#tree").select_option("entropy")
    save_past(page, "cigar")
    for view, field in reversed(typed.items()):
        tab(page, view).click()
        expect(page.locator(field)).to_have_value("aback")
    expect(tiles(page, 1)).to_have_text(list("ABACK"))


def test_a_word_corrected_in_review_keeps_the_star_and_reaches_play(visit_prebuilt):
    page = visit_prebuilt("?view=review")
    paste(page, share_text("watch", ["slate", "match", "watch"], "*"))
    page.locator("#review-guesses").fill("slate batch watch")
    page.keyboard.press("Enter")
    expect(page.locator(".turns li").nth(1).locator(".tile")).to_have_text(list("BATCH"))
    expect(page.locator("#review-status")).to_contain_text("daily-hard")
    tab(page, "Play").click()
    expect(tiles(page, 1)).to_have_text(list("BATCH"))


def test_a_pasted_answer_is_taken_and_a_missing_row_is_pointed_out(visit_prebuilt):
    page = visit_prebuilt("?view=review")
    paste(page, "Wordle 9 X/6\n⬛⬛⬛⬛🟨 crane\n⬛🟩⬛⬛🟨 moist\nAnswer: towel")
    expect(page.locator("#notice")).to_contain_text("4 rows are missing")
    expect(page.locator("#review-answer")).to_have_value("towel")
