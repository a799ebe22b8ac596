"""What the page shows while a request is under way, after it fails, and when it is no longer wanted."""

import pytest
from playwright.sync_api import expect

from tests.server.page.actions import (
    button,
    expect_suggestion,
    hold,
    press_again,
    release,
    settle,
    tiles,
    written,
)


@pytest.mark.parametrize(
    ("route", "query", "place", "content"),
    [
        ("trees", "", "page", "#verdict"),
        ("next", "", "advice", "#verdict"),
        ("review", "?view=review&history=adept:gbbbb", "review", ".turns"),
        ("branches", "?view=explore", "explore", ".root"),
        ("path", "?view=explore&find=aback", "find", "#found a"),
    ],
)
def test_a_request_shows_that_it_is_loading_and_can_be_retried(visit, route, query, place, content):
    page = visit(query)
    settle(page)
    page.route("**/healthz", lambda call: call.abort())
    held = hold(page, route)
    with page.expect_request(f"**/api/v1/{route}*"):
        page.reload()
    expect(page.locator(f"#{place}-wait")).to_contain_text("…")
    expect(page.locator(content)).to_be_hidden()
    held[0].abort()
    page.locator(f"#{place}-problem").get_by_role("button", name="Try again").click()
    expect(page.locator(content)).to_be_visible()
    expect(page.locator(f"#{place}-problem")).to_be_empty()


def test_a_branch_that_fails_stays_open_and_can_be_retried(visit):
    page = visit("?view=explore")
    settle(page)
    failure = {"error": {"code": "internal_error", "message": "It failed."}}
    page.route("**/branches*", lambda call: call.fulfill(status=500, json=failure), times=1)
    page.locator("#explorer summary").first.click()
    expect(page.locator(".twig .problem")).to_contain_text("It failed.")
    button(page, "Try again").click()
    expect(page.locator(".twig .branch").first).to_be_visible()


def test_old_advice_is_hidden_while_new_is_awaited_and_a_late_reply_is_dropped(visit, long_game):
    page = visit(f"?history={written(long_game[:2])}")
    expect_suggestion(page, long_game[2].guess)
    held = hold(page, "next")
    button(page, "Undo").click()
    expect(page.locator("#suggestion")).to_be_hidden()
    press_again(button(page, "Undo"))
    expect_suggestion(page, long_game[0].guess)
    release(page, held)
    expect(tiles(page, 0)).to_have_text(list(long_game[0].guess.upper()))
    expect_suggestion(page, long_game[0].guess)


def test_colours_entered_before_the_suggestion_has_come_wait_for_it(visit, long_game):
    page = visit()
    expect_suggestion(page, long_game[0].guess)
    held = hold(page, "next")
    page.keyboard.type(f"{long_game[0].feedback}\n{long_game[1].feedback}\n")
    release(page, held)
    expect_suggestion(page, long_game[2].guess)
