import re

from playwright.sync_api import expect

from tests.server.page.actions import (
    SQUARES,
    button,
    enter,
    expect_draft,
    expect_suggestion,
    in_address,
    tap_colours,
    tiles,
    written,
)
from treegen.game.feedback import score


def test_a_game_is_played_by_tapping_and_the_back_button_takes_back_a_row(visit, tree, long_game):
    page = visit()
    for turn, row in enumerate(long_game):
        expect_suggestion(page, row.guess)
        expect(page.locator("#figures dd").first).to_have_text(str(tree.next(long_game[:turn]).fitting))
        tap_colours(page, turn, row.feedback)
    expect(page.locator("#verdict-title")).to_have_text(f"Solved in {len(long_game)}")
    assert in_address(page, "history") == written(long_game)
    page.go_back()
    expect(page.locator("#verdict-title")).to_have_text("Play next")
    assert in_address(page, "history") == written(long_game[:-1])
    button(page, "Undo").click()
    page.reload()
    expect_suggestion(page, long_game[-2].guess)
    button(page, "New game").click()
    expect_suggestion(page, long_game[0].guess)


def test_a_game_is_played_by_keyboard_alone_and_announced(visit, long_game):
    first, second, third = long_game[:3]
    page = visit()
    expect_suggestion(page, first.guess)
    page.keyboard.type(f"{first.feedback}\n")
    expect_suggestion(page, second.guess)
    page.keyboard.press("ArrowUp")
    for tile in second.feedback:
        for key in [*["Space"] * ("ygb".index(tile) + 1), "ArrowRight"]:
            page.keyboard.press(key)
    expect(page.locator(":focus")).to_have_accessible_name(re.compile(f"^{second.guess[-1]}, "))
    page.keyboard.press("Enter")
    expect(page.locator("#announcement")).to_contain_text(f"Play next: {third.guess}.")
    expect(page.get_by_label("Your own word")).to_be_focused()


def test_typed_colours_show_before_enter_and_a_tap_keeps_them(visit, long_game):
    page = visit()
    expect_suggestion(page, long_game[0].guess)
    page.keyboard.type("gybbb")
    expect_draft(page, long_game[0].guess, "gybbb")
    tiles(page, 0).last.click()
    expect_draft(page, long_game[0].guess, "gybby")


def test_focus_returns_to_the_board_from_a_control_that_goes_away(visit, long_game):
    page = visit(f"?history={written(long_game[:-1])}&ban=qqqqq")
    for name, home in {"Allow qqqqq again": "#word", "It was the answer": "#board"}.items():
        expect_suggestion(page, long_game[-1].guess)
        button(page, name).press("Enter")
        expect(page.locator(home)).to_be_focused()
    expect(page.locator("#word")).to_be_hidden()


def test_own_words_are_planned_live_and_any_row_can_be_edited_or_removed(visit, tree):
    answer = tree.game.answers[0]
    own, other = [word for word in tree.game.answers[1:] if word != tree.next().guess][:2]
    page = visit()
    enter(page, own.upper())
    page.keyboard.type(f"{score(own, answer)}\n")
    expect(page.locator("#provenance")).to_have_text("planned live")
    enter(page, f"{other} {score(other, answer)}")
    expect(page.locator("[data-kind=played]")).to_have_count(2)
    button(page, "Edit row 1").click()
    expect_draft(page, own, score(own, answer))
    enter(page, answer)
    assert in_address(page, "history") == f"{answer}:{score(own, answer)},{other}:{score(other, answer)}"
    button(page, "Remove row 1").click()
    assert in_address(page, "history") == f"{other}:{score(other, answer)}"


def test_an_alternative_can_be_played_and_a_refused_word_is_replaced(visit, tree, long_game):
    advice = tree.next(long_game[:1])
    other = advice.alternatives[0]
    page = visit(f"?history={long_game[0]}")
    line = page.locator("#alternatives tr").first
    expect(line).to_contain_text("candidate" if other.candidate else "probe")
    button(page, "Word refused").click()
    expect(page.locator("#suggestion")).not_to_have_text(advice.guess.upper())
    assert in_address(page, "ban") == advice.guess
    button(page, f"Allow {advice.guess} again").click()
    expect_suggestion(page, advice.guess)
    line.get_by_role("button").click()
    expect(tiles(page, 1)).to_have_text(list(other.guess.upper()))


def test_a_pasted_grid_asks_for_its_words_and_its_star_picks_a_hard_tree(visit, long_game):
    row = long_game[0]
    grid = f"Wordle 1,234 X/6*\n\n{row.feedback.translate(SQUARES)}\n"
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    expect_suggestion(page, row.guess)
    page.evaluate("text => navigator.clipboard.writeText(text)", grid)
    page.keyboard.press("ControlOrMeta+v")
    expect(page.locator("#paste-note")).to_contain_text("no word")
    page.keyboard.type(row.guess)
    button(page, "Load the game").click()
    expect(page.get_by_label("Tree", exact=True)).to_have_value("optimal-hard")
    expect(page.locator("#badges")).to_contain_text("hard mode")
    assert in_address(page, "history") == str(row)


def test_mistakes_are_explained_and_stay_on_the_board(visit):
    page = visit("?history=crane:ggggy")
    expect(page.locator("#advice-problem")).to_contain_text("Row 1")
    enter(page, "abc")
    expect(page.locator("#entry-problem")).to_contain_text("3 letters")
    button(page, "Edit row 1").click()
    enter(page, "crane ggggq")
    expect(page.locator("#entry-problem")).to_contain_text("not a tile")
    expect(page.get_by_label("Row 1’s word")).to_have_value("crane ggggq")
    tiles(page, 0).last.click()
    button(page, "Change the row").click()
    expect(page.locator("#verdict-title")).to_have_text("Solved in 1")
    expect(page.locator("#advice-problem")).to_be_empty()


def test_an_address_written_by_hand_is_tidied(visit, long_game):
    first, second = long_game[:2]
    page = visit(f"?view=nothing&history={first.guess.upper()} {first.feedback.translate(SQUARES)}")
    expect_suggestion(page, second.guess)
    assert page.url.endswith(f"/?history={first}")


def test_a_busy_server_is_asked_again(visit, long_game):
    page = visit()
    expect_suggestion(page, long_game[0].guess)
    busy = {"error": {"code": "warming_up", "message": "Not yet."}}
    page.route(
        "**/next", lambda route: route.fulfill(status=503, headers={"Retry-After": "1"}, json=busy), times=1
    )
    enter(page, long_game[0].feedback)
    expect(page.locator("#advice-wait")).to_contain_text("Warming up")
    expect_suggestion(page, long_game[1].guess)
    expect(page.locator("#advice-wait")).to_be_empty()


def test_a_slip_in_the_first_row_of_a_hard_game_is_named_and_mended(visit_prebuilt):
    page = visit_prebuilt("?mode=hard&history=crate:gbbbb,pound:bgggg")
    expect(page.locator("#advice-problem")).to_contain_text("One tile would fix it: row 1 as crate:bbbbb")
    tiles(page, 0).first.click()
    page.keyboard.press("Enter")
    expect(page.locator("#verdict-title")).to_have_text("Play next")
