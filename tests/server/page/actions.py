"""What a player does and sees on the page."""

import time
from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import expect

from treegen import score

SQUARES = str.maketrans("byg", "⬛🟨🟩")
PHONE = {"viewport": {"width": 320, "height": 640}, "has_touch": True, "is_mobile": True}


def tiles(page, row):
    return page.locator(".line").nth(row).locator(".tile")


def draft(page, board=0):
    return page.locator("[data-kind=draft]").nth(board).locator(".tile")


def expect_draft(page, word, *feedbacks):
    """A feedback for each open board, empty where it has no colours."""
    expect(page.locator("[data-kind=draft]")).to_have_count(len(feedbacks))
    for board, feedback in enumerate(feedbacks):
        expect(draft(page, board)).to_have_text(list(word.upper()))
        colours = draft(page, board).evaluate_all("all => all.map((tile) => tile.dataset.tile).join('')")
        assert colours == feedback


def switch(page, name):
    return page.get_by_role("switch", name=name)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def tab(page, name):
    return page.get_by_role("link", name=name, exact=True)


def settle(page):
    """Wait until every request of the page has been answered."""
    expect(page.locator("body")).to_have_attribute("data-busy", "false")


def hold(page, route):
    """Keep back the next request to an API route. It is put in the list that this returns."""
    held = []
    page.route(f"**/api/v1/{route}*", lambda call: held.append(call), times=1)
    return held


def release(page, held):
    while not held:
        page.wait_for_timeout(10)
    with page.expect_event("requestfinished", lambda request: request == held[0].request):
        held[0].continue_()


def reload_with(page, route, change):
    """Load the page again, with `change` made to the replies of an API route."""

    def reply(call):
        body = call.fetch().json()
        change(body)
        call.fulfill(json=body)

    page.route(f"**/api/v1/{route}", reply)
    page.reload()


def history(answer, guesses):
    return ",".join(f"{guess}:{score(guess, answer)}" for guess in guesses)


def share_text(answer, guesses, star=""):
    grid = [score(guess, answer).translate(SQUARES) for guess in guesses]
    turns = len(guesses) if guesses[-1] == answer else "X" if len(guesses) >= 6 else 6
    return "\n".join([f"Wordle 1,234 {turns}/6{star}", "", *grid, *guesses])


def paste(page, text):
    button(page, "Paste a game").click()
    page.locator("#paste-text").fill(text)
    button(page, "Load the game").click()
    expect(page.locator("#paste")).to_be_hidden()


def save_past(page, text):
    button(page, "Settings").click()
    page.get_by_label("Past answers").fill(text)
    button(page, "Done").click()


def tap_tiles(line, feedback):
    for place, tile in enumerate(feedback):
        for _ in range("byg".index(tile)):
            line.nth(place).click()


def tap_colours(page, row, feedback):
    tap_tiles(tiles(page, row), feedback)
    page.locator("#enter").click()


def press_again(control):
    """By keyboard, so that it is not taken for the second half of a double tap."""
    control.press("Enter")


def double_tap(page, control):
    """Two touches in one place, stamped a tenth of a second apart however slow the machine is."""
    control.scroll_into_view_if_needed()
    box, start = control.bounding_box(), time.time()
    point = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
    screen = page.context.new_cdp_session(page)
    for step, (kind, points) in enumerate([("touchStart", [point]), ("touchEnd", [])] * 2):
        touch = {"type": kind, "touchPoints": points, "timestamp": start + step / 20}
        screen.send("Input.dispatchTouchEvent", touch)
        settle(page)


def enter(page, text):
    page.locator("#word").fill(text)
    page.keyboard.press("Enter")


def expect_suggestion(page, word):
    expect(page.locator("#advice")).to_have_attribute("data-pending", "false")
    expect(page.locator("#suggestion")).to_have_text(word, ignore_case=True)


def in_address(page, key):
    return parse_qs(urlsplit(page.url).query).get(key, [""])[0]


def written(rows):
    return ",".join(map(str, rows))


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
