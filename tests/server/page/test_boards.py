import pytest
from playwright.sync_api import expect

from tests.server.page.actions import PHONE, button, in_address, scrolls_sideways, written


@pytest.fixture(scope="module")
def rows(tree):
    return tree.play_boards(tree.game.answers[10:14])


def expect_suggestion(page, word):
    expect(page.locator("#boards-suggestion")).to_have_text(word, ignore_case=True)


def test_four_boards_are_played_by_typing_on_a_small_phone(visit, rows):
    page = visit(**PHONE)
    page.get_by_role("combobox", name="Boards").select_option("4")
    for row in rows:
        expect_suggestion(page, row.guess)
        page.locator("#boards-word").fill(" ".join(filter(None, row.feedbacks)))
        page.keyboard.press("Enter")
        expect(page.locator("#boards-word")).to_have_value("")
        assert not scrolls_sideways(page)
    expect(page.locator("#boards-title")).to_have_text(f"Solved in {len(rows)}")
    assert (in_address(page, "boards"), in_address(page, "history")) == ("4", written(rows))


def test_a_row_is_coloured_by_tapping_and_can_be_taken_back(visit, rows):
    page = visit("?boards=4")
    expect_suggestion(page, rows[0].guess)
    for board, feedback in enumerate(rows[0].feedbacks, start=1):
        tiles = page.get_by_role("region", name=f"Board {board}").locator("button.tile")
        for place, tile in enumerate(feedback):
            for _ in range("byg".index(tile)):
                tiles.nth(place).click()
    page.locator("#boards-enter").click()
    expect_suggestion(page, rows[1].guess)
    page.reload()
    expect_suggestion(page, rows[1].guess)
    button(page, "Undo").click()
    expect_suggestion(page, rows[0].guess)
    assert in_address(page, "history") == ""


@pytest.mark.parametrize(
    ("typed", "cause"), [("crane bbbbb", "colours for 1 board"), ("crane bbbbb ggggy", "Board 2: Row 1")]
)
def test_a_row_that_cannot_be_stays_a_draft(visit, rows, typed, cause):
    page = visit("?boards=2")
    expect_suggestion(page, rows[0].guess)
    page.locator("#boards-word").fill(typed)
    page.keyboard.press("Enter")
    expect(page.get_by_text(cause)).to_be_visible()
    expect(page.locator("#boards-word")).to_have_value(typed)
    assert in_address(page, "history") == ""
