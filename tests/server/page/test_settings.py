import itertools
import json
import string
from datetime import date

import pytest
from playwright.sync_api import expect
from treegen_server import limits

from tests.server.page.actions import (
    button,
    enter,
    expect_suggestion,
    press_again,
    reload_with,
    save_past,
    settle,
    switch,
    tiles,
)
from treegen import PastAnswers

DARK = "rgb(20, 22, 21)"


def made_up_words(count):
    endings = itertools.product(string.ascii_lowercase, repeat=3)
    return " ".join("qq" + "".join(ending) for ending in itertools.islice(endings, count))


def stored(page):
    return json.loads(page.evaluate("localStorage.treegen"))


def reload_with_stored(page, **settings):
    page.evaluate("text => localStorage.treegen = text", json.dumps(settings))
    page.reload()


def test_two_tabs_lose_nothing_and_show_each_other_s_settings(visit):
    first = visit()
    second = first.context.new_page()
    second.goto(first.url)
    button(second, "Settings").click()
    save_past(first, made_up_words(1900))
    second.get_by_label("Theme").select_option("dark")
    assert stored(second) == {"theme": "dark", "used": made_up_words(1900)}
    expect(second.locator("#used-count")).to_contain_text("1,900 words")
    expect(first.locator("body")).to_have_css("background-color", DARK)


def test_a_list_past_the_limit_is_refused_and_the_one_before_can_be_brought_back(visit, long_game):
    page = visit()
    save_past(page, made_up_words(limits.MAX_LISTED_WORDS))
    button(page, "Settings").click()
    page.get_by_label("Past answers").fill(made_up_words(limits.MAX_LISTED_WORDS + 1))
    expect(page.locator("#settings-problem")).to_contain_text(f"the limit is {limits.MAX_LISTED_WORDS:,}")
    button(page, "Bring the list back").click()
    expect_suggestion(page, long_game[0].guess)
    assert stored(page)["used"] == made_up_words(limits.MAX_LISTED_WORDS)


def test_a_note_on_the_list_offers_no_command_line_flag(visit):
    page = visit()
    button(page, "Settings").click()
    page.get_by_label("Past answers").fill("cigar\nre6ut\nsissy")
    expect(page.locator("#used-notes")).to_contain_text("other than letters ('re6ut')")


def test_an_edit_is_kept_however_slow_the_server_is(visit):
    page = visit()
    page.route("**/words", lambda call: None)
    save_past(page, "cigar rebut")
    page.reload()
    button(page, "Settings").click()
    expect(page.get_by_label("Past answers")).to_have_value("cigar rebut")


def test_the_settings_of_the_first_release_open_whole(visit):
    page, used = visit(), "# Mine\nCIGAR, rebut\nsissy\n"
    reload_with_stored(page, theme="dark", contrast=True, used=used)
    switch(page, "Hints").click()
    button(page, "Settings").click()
    expect(page.get_by_label("Theme")).to_have_value("dark")
    expect(page.get_by_label("High-contrast colours")).to_be_checked()
    expect(page.get_by_label("Past answers")).to_have_value(used)
    expect(page.locator("#used-count")).to_contain_text("3 words")
    assert stored(page) == {"theme": "dark", "contrast": True, "used": used, "hints": True}


@pytest.mark.parametrize(
    "game", ["?history=crane:ggggg", "?boards=2&history=crane:ggggg/bbbbb,hotly:/ggggg"], ids=["one", "two"]
)
def test_a_win_is_added_to_a_list_of_any_shape_and_all_go_to_a_file_and_back(visit, tmp_path, game):
    page, own = visit(game), '["cigar", "rebut"]'
    page.clock.set_fixed_time("2026-01-31T12:00")
    expected = {"cigar": None, "rebut": None, "crane": date(2026, 1, 31)}
    expected |= {"hotly": date(2026, 1, 31)} if "boards" in game else {}
    save_past(page, own)
    button(page, "Save to past answers").click()
    expect(button(page, "Saved")).to_be_disabled()
    assert stored(page)["used"].startswith(own)
    button(page, "Settings").click()
    with page.expect_download() as download:
        button(page, "Save to a file").click()
    download.value.save_as(tmp_path / "saved.txt")
    assert PastAnswers(tmp_path / "saved.txt").days == expected

    page = visit()
    save_past(page, "sissy")
    button(page, "Settings").click()
    with page.expect_file_chooser() as chooser:
        button(page, "Load a file").click()
    with page.expect_request(
        lambda request: "/next" in request.url and "cigar" in request.post_data
    ) as asked:
        chooser.value.set_files(tmp_path / "saved.txt")
    days = {word: day and str(day) for word, day in expected.items()}
    assert asked.value.post_data_json["used"] == days | {"sissy": None}


def test_a_long_list_that_is_already_saved_is_kept_but_not_used(visit, long_game):
    page = visit()
    reload_with_stored(page, theme="light", contrast=False, used=made_up_words(6000))
    expect_suggestion(page, long_game[0].guess)
    expect(page.locator("#warning")).to_contain_text("6,000 words")
    assert stored(page)["used"] == made_up_words(6000)


def test_a_log_gives_its_answers_with_their_days(visit):
    page = visit()
    log = "Wordle #0, Saturday, March 19, 2022: CIGAR\nWordle #1, Friday, April 1, 2022: REBUT"
    with page.expect_request(lambda request: "cigar" in (request.post_data or "")) as asked:
        save_past(page, log)
    assert asked.value.post_data_json["used"] == {"cigar": "2022-03-19", "rebut": "2022-04-01"}


def test_the_list_is_cleared_and_brought_back(visit):
    page = visit()
    save_past(page, "cigar rebut")
    button(page, "Settings").click()
    button(page, "Clear the list").click()
    assert stored(page)["used"] == ""
    press_again(button(page, "Bring the list back"))
    assert stored(page)["used"] == "cigar rebut"


def test_settings_that_cannot_be_stored_hold_for_the_visit_and_say_so(visit):
    page = visit()
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full'); }; }")
    button(page, "Settings").click()
    page.get_by_label("Theme").select_option("dark")
    expect(page.locator("body")).to_have_css("background-color", DARK)
    expect(page.locator("#settings-problem")).to_contain_text("this visit only")


def test_past_answers_are_struck_and_explained_in_both_lists(visit, tree):
    past = tree.next().words[0].word
    other = {"guess": past, "candidate": True, "expected_guesses": 3.0, "worst_case": 7, "groups": 9}
    page = visit()
    save_past(page, past)
    settle(page)
    words = [{"word": past, "chance": 1, "listed": True}]
    reload_with(page, "next", lambda advice: advice.update(alternatives=[other], words=words))
    for card in ("#left", "#others"):
        expect(page.locator(f"{card} .past .word")).to_have_css("text-decoration-line", "line-through")
        expect(page.locator(card)).to_contain_text("A struck word is one of your past answers")
    expect(page.locator("#alternatives")).to_contain_text("may lose")


def test_a_dark_page_is_dark_before_its_modules_run(visit):
    page = visit(color_scheme="light")
    page.route("**/main.js", lambda call: call.abort())
    reload_with_stored(page, theme="dark")
    expect(page.locator("body")).to_have_css("background-color", DARK)


def test_with_orange_and_blue_tiles_no_label_says_green_or_yellow(visit):
    page = visit("?history=crane:gggyy")
    reload_with_stored(page, contrast=True)
    expect(tiles(page, 0).last).to_have_accessible_name("e, blue")
    expect(page.locator("#advice-problem")).to_contain_text("Row 1")
    enter(page, "crane gggqq")
    expect(page.locator("#entry-problem")).to_contain_text("g (orange), y (blue)")
    button(page, "Settings").click()
    text = page.locator("main").text_content() + page.locator(".keys").text_content()
    assert "green" not in text and "yellow" not in text


def test_two_columns_of_words_ask_for_a_choice_which_is_kept(visit):
    page = visit()
    page.click("#open-settings")
    expect(page.locator("#column")).to_be_hidden()
    page.fill("#used", "date,first,final\n2024-01-04,crane,cigar\n2024-01-05,raise,lunge")
    expect(page.locator("#settings-problem")).to_contain_text("crane in column 2 (first), cigar in column 3")
    page.fill("#column", "final")
    expect(page.locator("#used-notes")).to_contain_text("from column 3 (final)")
    page.reload()
    page.click("#open-settings")
    expect(page.locator("#used-count")).to_contain_text("2 words")
