"""The page on the prebuilt store, where the answer may be off the list."""

import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from tests.server.page.actions import (
    PHONE,
    button,
    expect_suggestion,
    history,
    paste,
    reload_with,
    scrolls_sideways,
    share_text,
)

SQUIB = "?tree=optimal&history=tarse:bbbyb,pinol:bybbb,music:byygb"
LOST = ["slate", "catch", "match", "patch", "batch", "hatch"]
STARRED = "Wordle 1,234 X/6*\n\n⬛⬛⬛⬛⬛\ncrate"


def test_the_page_starts_on_the_daily_tree_unless_the_address_names_one(visit_prebuilt):
    page = visit_prebuilt()
    expect_suggestion(page, "crate")
    expect(page.locator("#tree")).to_have_value("daily")
    expect(page.locator("#scope")).to_contain_text("if the answer is on the list or likely (99.")
    paste(page, STARRED.replace("*", ""))
    expect(page.locator("#provenance")).to_have_text("from the tree")
    expect(page.locator("#verdict-title")).to_have_text("Play next")
    expect(page.locator("#tree")).to_have_value("daily")
    expect_suggestion(visit_prebuilt("?tree=optimal"), "tarse")


def test_a_star_picks_the_hard_daily_tree_unless_a_hard_one_is_chosen(visit_prebuilt):
    for query, tree in {"": "daily-hard", "?tree=optimal-hard": "optimal-hard"}.items():
        page = visit_prebuilt(query)
        expect(page.locator("#verdict")).to_be_visible()
        paste(page, STARRED)
        expect(page.locator("#verdict-title")).to_have_text("Play next")
        expect(page.locator("#tree")).to_have_value(tree)
    expect(visit_prebuilt(f"?history={quote(STARRED)}").locator("#tree")).to_have_value("daily-hard")


def test_every_word_that_fits_has_its_chance_and_the_last_listed_one_is_not_sure(visit_prebuilt):
    page = visit_prebuilt(SQUIB, **PHONE)
    chips = page.locator(".candidates button")
    expect(chips).to_contain_text(["SQUIB 65%", "SQUID* 35%", "SQUIZ* <0.1%"])
    expect(chips.nth(1)).to_contain_text("not on the answer list")
    expect(page.locator("#left .small-print")).to_have_text("* is not on the answer list.")
    expect(page.locator("#figures dd").first).to_have_text("3")
    expect(page.locator("#badges")).to_have_text("could be the answer (65%)")
    expect(page.locator("#scope")).to_have_text(
        "The counts of guesses hold if the answer is on the list (65%). Proven best for those words."
    )
    assert not scrolls_sideways(page)


def test_a_guess_that_fits_is_no_probe_and_can_win(visit_prebuilt):
    page = visit_prebuilt("?tree=optimal")
    expect(page.locator("#badges")).to_have_text("fits, but is unlikely")
    button(page, "It was the answer").click()
    expect(page.locator("#verdict-title")).to_have_text("Solved in 1")
    expect(visit_prebuilt("?history=crate:bygbg").locator("#badges")).to_have_text("probe")


def test_the_only_legal_word_is_sure(visit_prebuilt):
    page = visit_prebuilt(f"?history={history('squid', ['squib', 'squiz', 'squit'])}")
    expect(page.locator("#badges")).to_have_text("the only word that fits")
    expect(page.locator(".candidates .chance")).to_have_text("100%")
    expect(page.locator("#scope")).to_be_hidden()


@pytest.mark.parametrize(
    ("reply", "place", "text"),
    [
        ({"basis": "frequencies"}, "#left .small-print", "their chances go by word frequency"),
        ({"basis": "equal"}, "#left .small-print", "they have equal chances"),
        ({"coverage": 0.9999}, "#scope", "(>99.9%)"),
        ({"win_chance": 0.99999}, "#figures", "≥99.9%"),
        ({"sure": True}, "#badges", "a sure win"),
    ],
)
def test_the_wording_follows_the_reply(visit_prebuilt, reply, place, text):
    page = visit_prebuilt(SQUIB)
    reload_with(page, "next", lambda advice: advice.update(reply))
    expect(page.locator(place)).to_contain_text(text)


def test_an_estimate_is_labelled_and_never_sure(visit_prebuilt):
    page = visit_prebuilt(SQUIB)
    reload_with(
        page, "next", lambda advice: advice.update(estimated=True, sure=True, proven=True, win_chance=0.9999)
    )
    expect(page.locator("#provenance")).to_have_text("an estimate, planned in the browser")
    expect(page.locator("#figures")).to_contain_text("≈")
    expect(page.locator("#figures")).not_to_contain_text(re.compile("≈[<>≥]"))
    expect(page.locator("#verdict")).not_to_contain_text(re.compile("sure|Proven"))


def test_explore_and_compare_say_which_words_they_count(visit_prebuilt):
    page = visit_prebuilt("?view=explore")
    expect(page.locator("#explore-scope")).to_contain_text("if the answer is on the list or likely")
    expect(page.locator(".branch.root")).to_contain_text("2,315 listed")
    expect(page.locator("#explorer")).not_to_contain_text("wins in")
    page.get_by_role("link", name="Compare").click()
    expect(page.locator(".chosen .scope")).to_have_text(
        ["over the 2,315 listed answers", "over 3,815 listed and likely words"]
    )
    expect(page.locator(".chosen").first).not_to_contain_text("optimal")
    expect(page.locator(".chosen").last).to_contain_text("optimal for its opening")


def test_a_lost_game_is_graded_by_its_colours_which_an_answer_must_fit(visit_prebuilt):
    page = visit_prebuilt("?answer=cigar&guesses=cigar")
    expect(page.locator("#verdict")).to_be_visible()
    paste(page, share_text("watch", LOST))
    expect(page.locator("#verdict-title")).to_contain_text("Not solved in 6")
    with page.expect_request("**/review") as asked:
        button(page, "Review this game").click()
    assert asked.value.post_data_json == {"tree": "daily", "history": history("watch", LOST), "used": []}
    expect(page.locator("#review-status")).to_contain_text("Lost: not solved in 6. What was the answer?")
    expect(page.locator(".turns li").last).not_to_contain_text("best play")
    expect(page.locator(".turns li")).to_have_count(6)
    expect(page.locator(".turns li").first).to_contain_text("14,855 → 240")
    expect(page.locator(".turns li").first).to_contain_text("win chance99.")
    expect(page.locator(".gave-up .problem")).to_have_text(
        "Gave up a win that was sure if the answer is on the list or likely. BROWN kept it."
    )
    page.locator("#review-answer").fill("witch")
    page.keyboard.press("Enter")
    expect(page.locator("#review-problem")).to_contain_text("row 1", ignore_case=True)
    expect(page.locator(".turns")).to_have_count(0)
    page.locator("#review-answer").fill("watch")
    page.keyboard.press("Enter")
    expect(page.locator("#review-status")).to_contain_text("Lost")


def test_a_turn_that_gave_up_is_never_best_play_even_if_it_cost_nothing(visit_prebuilt):
    page = visit_prebuilt("?view=review&answer=pound&guesses=crane,mount,found,hound,round,whomp", **PHONE)
    expect(page.locator(".gave-up .problem")).to_have_text(
        ["Gave up a sure win. BLOWS kept it.", "Gave up the chance of a win. SOUND gave 25%."]
    )
    expect(page.locator(".gave-up dt").filter(has_text=re.compile("best (guess|found)"))).to_have_count(2)
    expect(page.locator("#review-result .note")).to_have_count(0)
    assert not scrolls_sideways(page)
    reload_with(page, "review", lambda review: [turn.update(guesses_lost=0) for turn in review["turns"]])
    expect(page.locator(".turns .badge")).to_have_count(4)
    expect(page.locator(".gave-up .badge")).to_have_count(0)


def test_typed_guesses_need_their_answer_and_past_answers_go_with_them(visit):
    page = visit("?view=review&guesses=crane,slate")
    expect(page.locator("#review-problem")).to_contain_text("Give the answer")
    button(page, "Settings").click()
    page.get_by_label("Past answers").fill("CIGAR, rebut")
    button(page, "Done").click()
    page.locator("#review-answer").fill("<b>x</b>")
    with page.expect_request("**/review") as asked:
        page.keyboard.press("Enter")
    assert asked.value.post_data_json["used"] == ["cigar", "rebut"]
    expect(page.locator("#review-problem")).to_contain_text("<b>x</b>")
    expect(page.locator("main b")).to_have_count(0)


def test_a_past_answer_that_the_game_lacks_is_noted(visit_prebuilt):
    page = visit_prebuilt()
    button(page, "Settings").click()
    page.get_by_label("Past answers").fill("bonud mound")
    expect(page.locator("#used-notes")).to_have_text("The game has no such word, so it is left out: bonud.")
