"""Only what the player adds joins the game, on one board as on several."""

import pytest
from playwright.sync_api import expect

from tests.server.page.actions import (
    PHONE,
    button,
    double_tap,
    draft,
    enter,
    expect_draft,
    expect_suggestion,
    in_address,
    press_again,
    settle,
)

pytestmark = pytest.mark.parametrize("boards", [1, 2])


@pytest.fixture
def opener(tree):
    return tree.next().guess


@pytest.fixture
def start(visit, boards):
    def open_game(*rows, **options):
        history = ",".join(on_each(boards, *row) for row in rows)
        page = visit(f"?boards={boards if boards > 1 else ''}&history={history}", **options)
        settle(page)
        return page

    return open_game


def on_each(boards, guess, feedback):
    return f"{guess}:{'/'.join([feedback] * boards)}"


def played(page):
    settle(page)
    return in_address(page, "history")


def test_a_double_tap_acts_once(start, boards, opener):
    page = start(**PHONE)
    double_tap(page, button(page, "All grey"))
    assert played(page) == on_each(boards, opener, "bbbbb")
    expect(page.locator("[data-kind=draft] [data-tile]")).to_have_count(0)
    double_tap(page, draft(page).first)
    expect(draft(page).first).to_have_attribute("data-tile", "g")
    double_tap(page, button(page, "Add the row"))
    assert played(page).count(":") == 2
    page = start(*[("qajaq", "bbbbb")] * 3, **PHONE)
    double_tap(page, button(page, "Remove row 1" if boards == 1 else "Undo"))
    assert played(page).count(":") == 2


def test_typing_after_a_click_on_a_button_goes_to_the_box(start, boards):
    page = start()
    page.keyboard.type("qajaq" + " bbbbb" * boards)
    button(page, "Add the row").click()
    page.keyboard.type(" xylyl" + " bbbbb" * boards)
    expect_draft(page, "xylyl", *["bbbbb"] * boards)
    assert played(page) == on_each(boards, "qajaq", "bbbbb")


def test_letters_never_colour_a_tile_or_choose_from_a_menu(start, boards):
    page, others = start(), [""] * (boards - 1)
    draft(page).first.click()
    page.keyboard.type("boxer")
    expect(page.locator("#word")).to_have_value("boxer")
    expect_draft(page, "boxer", "ybbbb", *others)
    page.keyboard.press("Escape")
    page.locator("#tree").focus()
    page.keyboard.type("eerie")
    expect_draft(page, "eerie", "", *others)
    assert (played(page), in_address(page, "tree")) == ("", "")


def test_a_word_waits_for_its_colours(start, boards):
    page = start()
    page.keyboard.type("guano\n\n")
    expect_draft(page, "guano", *[""] * boards)
    assert played(page) == ""
    page.keyboard.type("ggggg " * boards + "\n\n")
    assert played(page) == on_each(boards, "guano", "ggggg")


def test_nothing_is_judged_until_the_row_is_added(start, boards):
    page, asked = start(("qajaq", "bbbbb")), []
    page.on("request", lambda request: request.method == "POST" and asked.append(request))
    for place in (0, 0, 1, 1, 2, 2, 3, 3, 4):
        draft(page).nth(place).click()
    page.locator("[data-kind=played] .tile").first.click()
    expect(page.locator(".problem:not(:empty)")).to_have_count(0)
    assert (played(page), asked) == (on_each(boards, "qajaq", "bbbbb"), [])
    button(page, "Cancel").click()
    expect(page.locator("[data-kind=played]")).to_have_count(boards)
    expect(draft(page).first).to_have_css("border-style", "dashed")


def test_the_buttons_act_on_the_word_on_the_board(start, boards, opener):
    page = start()
    chips = page.locator(".candidates .word").filter(has_not_text=opener)
    refused, winner = (chips.nth(place).inner_text().lower() for place in (0, 1))
    chips.first.click()
    button(page, "Word refused").click()
    expect(page.locator("#refused-words .word")).to_have_text(refused.upper())
    page.locator(".candidates .word").filter(has_text=winner).first.click()
    button(page, "It was the answer").first.click()
    if boards > 1:
        button(page, "Add the row").click()
    assert played(page) == f"{winner}:ggggg" + "/bbbbb" * (boards - 1)


@pytest.mark.parametrize("how", ["tapped", "typed"])
def test_colours_stay_with_their_word_when_the_tree_changes(visit_prebuilt, boards, how):
    page = visit_prebuilt("?boards=2" * (boards > 1))
    expect_suggestion(page, "crate")
    draft(page).first.click() if how == "tapped" else page.keyboard.type("ybbbb")
    page.locator("#tree").select_option("optimal")
    expect_suggestion(page, "tarse" if boards == 1 else "salet")
    expect_draft(page, "crate", "ybbbb", *[""] * (boards - 1))


def test_undo_takes_back_rows_and_refusals_in_order_and_a_new_game_keeps_the_rest(start, boards):
    page, row = start(), on_each(boards, "qajaq", "bbbbb")
    steps = [("", ""), ("", "aaaaa"), (row, "aaaaa"), (row, "aaaaa,zzzzz")]
    for text in ("aaaaa", row, "zzzzz"):
        enter(page, text)
        if text != row:
            button(page, "Word refused").click()
    for history, ban in reversed(steps[:-1]):
        press_again(button(page, "Undo"))
        assert (played(page), in_address(page, "ban")) == (history, ban)
    page.go_back()
    page.go_back()
    button(page, "New game").click()
    assert (played(page), in_address(page, "ban")) == ("", "aaaaa")
    expect(button(page, "Undo")).to_be_disabled()
