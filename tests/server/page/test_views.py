import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

import treegen
from tests.server.page.actions import (
    PHONE,
    button,
    draft,
    enter,
    expect_suggestion,
    in_address,
    scrolls_sideways,
    tab,
    tiles,
    written,
)
from tests.server.stores import tree_data, write_store

MARKUP = "<img src=x onerror=alert(1)>"


def test_compare_shows_each_histogram_and_both_of_a_tree_that_covers_all(visit, tmp_path, no_kernels):
    trees = tree_data("plain", "crane"), tree_data("safe", "salet", cover="all")
    store = write_store(tmp_path / "trees.h5", *trees)
    page = visit("?view=compare", store)
    for audit in treegen.open_store(store).audit():
        card = page.get_by_role("article", name=audit.name)  # Matches the card for all legal words too.
        shown = [audit, audit.cover] if audit.cover else [audit]
        expect(card.locator(".histogram")).to_have_count(len(shown))
        for place, figures in enumerate(shown):
            lines = card.locator(".histogram").nth(place).locator("tr").all_inner_texts()
            counts = dict(map(int, line.split()) for line in lines)
            assert {turns: count for turns, count in counts.items() if count} == figures.histogram
            expect(card.locator(".worst").nth(place)).to_contain_text(figures.worst_words[0])


def test_the_explorer_opens_by_keyboard_and_leads_to_the_board(visit, tree):
    page = visit("?view=explore")
    expect(page.locator("li .branch")).to_have_count(tree.next().groups)
    page.locator("#explorer summary").first.press("Enter")
    expect(page.locator(".twig .branch").first).to_be_visible()
    expect(page.locator("#explorer summary").first).to_be_focused()
    played = page.locator("#explorer summary .word").first.inner_text()
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect_suggestion(page, played)
    expect(page.locator("#word")).to_be_focused()
    page.go_back()
    expect(page.locator(".twig")).to_have_count(1)
    page.locator("#explorer summary").first.click()
    expect(page.locator(".twig")).to_have_count(0)


def test_a_won_game_is_reviewed_and_so_is_a_typed_one(visit, long_game):
    page = visit(f"?history={written(long_game[:-1])}")
    button(page, "It was the answer").click()
    button(page, "Review this game").click()
    expect(page.locator(".turns li")).to_have_count(len(long_game))
    expect(page.locator(".turns li").last).to_contain_text("best play")
    page.get_by_label("Guesses, in order").fill(long_game[0].guess)
    page.locator("#review-answer").fill(long_game[-1].guess)
    page.keyboard.press("Enter")
    page.reload()
    expect(page.locator("#review-status")).to_contain_text("Not solved after 1")


def test_the_tree_picker_holds_across_views(visit, small_store):
    page = visit()
    page.get_by_label("Tree", exact=True).select_option("entropy")
    tab(page, "Compare").click()
    expect(page.locator(".chosen h3")).to_have_text("entropy")
    tab(page, "Play").click()
    expect_suggestion(page, treegen.open_store(small_store)["entropy"].next().guess)
    assert in_address(page, "tree") == "entropy"


def test_every_view_fits_a_small_phone_and_names_its_controls(visit, long_game):
    page = visit(f"?history={written(long_game)}", **PHONE)
    for name, content in {
        "Review": ".turns",
        "Compare": ".audit",
        "Explore": ".branch",
        "Play": "#verdict",
    }.items():
        tab(page, name).tap()
        expect(page.locator(content).first).to_be_visible()
        assert not scrolls_sideways(page), name
        for control in page.locator(":is(button, input, select, a):visible").all():
            expect(control).not_to_have_accessible_name("")


def test_users_text_stays_text(visit):
    page = visit(f"?tree={quote(MARKUP)}&ban={quote('<b>x</b>')}")
    expect(page.locator("#notice")).to_contain_text(MARKUP)
    expect(page.locator("#refused-words")).to_contain_text("<B>X</B>")
    enter(page, MARKUP)
    expect(page.locator("#entry-problem")).not_to_be_empty()
    expect(page.locator("main img, main b")).to_have_count(0)


def test_settings_are_remembered(visit, tree, long_game):
    used = tree.next(long_game[:-1]).candidates[0]
    page = visit(f"?history={written(long_game[:-1])}", color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 22, 21)")
    button(page, "Settings").click()
    page.get_by_label("Theme").select_option("light")
    page.get_by_label("High-contrast colours").check()
    page.get_by_label("Past answers").fill(f"Jun 19, #0: {used.upper()}\n")
    expect(page.locator("#used-count")).to_have_text("1 word of 5 letters.")
    button(page, "Done").click()
    page.reload()
    expect(page.locator("body")).to_have_css("background-color", "rgb(247, 246, 242)")
    expect(page.locator(".candidates .past")).to_contain_text(used.upper())
    page.locator("#word").fill("gbbbb")
    expect(draft(page).first).to_have_css("background-color", "rgb(245, 121, 58)")
    expect(draft(page).first).to_have_accessible_name(re.compile(", orange$"))


@pytest.mark.parametrize(("forced_colors", "mark"), [("active", "block"), ("none", "none")])
def test_forced_colours_keep_tiles_apart_and_mark_them(visit, forced_colors, mark):
    page = visit("?history=crane:gybbb", forced_colors=forced_colors)
    expect(page.locator("[data-kind=played]")).to_have_count(1)
    looks = tiles(page, 0).evaluate_all(
        "all => all.map(t => [getComputedStyle(t).backgroundColor, getComputedStyle(t, '::after').display])"
    )
    assert len({colour for colour, _ in looks}) == 3
    assert [display for _, display in looks[:2]] == [mark, mark]
