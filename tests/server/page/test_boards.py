import pytest
from playwright.sync_api import expect

from tests.server.page.actions import (
    PHONE,
    button,
    draft,
    enter,
    expect_draft,
    expect_suggestion,
    in_address,
    save_past,
    scrolls_sideways,
    tap_tiles,
    written,
)
from tests.server.stores import tree_data, write_store
from treegen import Game


@pytest.fixture(scope="module")
def rows(tree):
    return tree.play_boards(tree.game.answers[10:14])


def test_four_boards_are_played_by_typing_on_a_small_phone(visit, rows):
    page = visit(**PHONE)
    page.get_by_role("combobox", name="Boards").select_option("4")
    for row in rows:
        expect_suggestion(page, row.guess)
        page.locator("#word").fill(" ".join(filter(None, row.feedbacks)))
        page.keyboard.press("Enter")
        expect(page.locator("#word")).to_have_value("")
        assert not scrolls_sideways(page)
    expect(page.locator("#verdict-title")).to_have_text(f"Solved in {len(rows)}")
    assert (in_address(page, "boards"), in_address(page, "history")) == ("4", written(rows))


def test_a_row_is_coloured_by_tapping_and_can_be_taken_back(visit, rows):
    page = visit("?boards=4")
    expect_suggestion(page, rows[0].guess)
    for board, feedback in enumerate(rows[0].feedbacks):
        tap_tiles(draft(page, board), feedback)
    button(page, "Add the row").click()
    expect_suggestion(page, rows[1].guess)
    page.reload()
    expect_suggestion(page, rows[1].guess)
    button(page, "Undo").click()
    expect_suggestion(page, rows[0].guess)
    assert in_address(page, "history") == ""


def test_boards_are_coloured_one_at_a_time_and_each_keeps_its_colours(visit, rows):
    page, guess = visit("?boards=3"), rows[0].guess
    expect_suggestion(page, guess)
    draft(page, 1).first.click()
    enter(page, "🟩⬛️⬛️⬛️⬛️")
    page.keyboard.press("Enter")
    expect_draft(page, guess, "gbbbb", "ybbbb", "")
    expect(page.locator("#hint")).to_have_text("Board 3 has no colours yet.")
    page.keyboard.type("bbbbb\n")
    assert in_address(page, "history") == f"{guess}:gbbbb/ybbbb/bbbbb"


@pytest.mark.parametrize("typed", ["crane bbbbb bbbb", "bbbbb bbbbb bbbbb", "crane bbbbq bbbbb"])
def test_the_hint_and_the_error_ask_for_the_same_spelling(visit, rows, typed):
    page = visit("?boards=2")
    expect_suggestion(page, rows[0].guess)
    enter(page, typed)
    for place in ("#hint", "#entry-problem"):
        expect(page.locator(place)).to_contain_text("with spaces between boards")
    expect(page.locator("#word")).to_have_value(typed)
    assert in_address(page, "history") == ""


def test_an_impossible_row_names_its_board_and_is_corrected_there(visit):
    page = visit("?boards=2&history=CRANE bbbbb ggggg")
    expect(page.locator(".badge.good").first).to_have_text("solved in 1")
    page = visit("?boards=2&history=crane:bbbbb/ggggy")
    expect(page.locator("#advice-problem")).to_contain_text("Board 2: Row 1")
    page.get_by_role("region", name="Board 2").locator(".tile").nth(4).click()
    expect_draft(page, "crane", "bbbbb", "ggggg")
    button(page, "Change the row").click()
    assert in_address(page, "history") == "crane:bbbbb/ggggg"
    page.locator("#board .tile").first.click()
    button(page, "Remove row").click()
    assert in_address(page, "history") == ""


def test_each_board_has_its_whole_list_with_past_answers_struck(visit, tree):
    words = [entry.word for entry in tree.next(boards=2).boards[1].words]
    page = visit("?boards=2")
    save_past(page, "zzzzz")
    card = page.locator("#left .card").nth(1)
    button(card, "More…").click()
    expect(card.locator(".word")).to_have_text([word.upper() for word in words])
    page = visit("?boards=2&history=" + written(tree.play_boards(words[:2])[:-1]))
    save_past(page, " ".join(words[:2]))
    expect(page.locator("#left .past .word")).to_have_css("text-decoration-line", "line-through")


def test_several_boards_have_the_keys_of_the_game(visit, tmp_path, no_kernels):
    game = Game(["señor", "sueño"])
    page = visit("?boards=2", write_store(tmp_path / "trees.h5", tree_data("plain", game=game)))
    expect_suggestion(page, "señor")
    page.keyboard.type("sue")
    button(page, "Ñ").click()
    page.keyboard.type("o")
    expect_draft(page, "sueño", "", "")


def test_on_a_phone_the_row_can_be_added_from_any_board(visit, rows):
    page = visit("?boards=16", **PHONE)
    expect_suggestion(page, rows[0].guess)
    for board in (0, 15):
        draft(page, board).first.tap()
        expect(button(page, "Add the row")).to_be_in_viewport(ratio=1)
