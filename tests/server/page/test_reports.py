"""Compare and Explore: their figures, their addresses, and how they fit a phone."""

import pytest
from playwright.sync_api import expect

import treegen
from tests.server.page.actions import PHONE, button, hold, in_address, release, settle, tab, written
from tests.server.stores import tree_data, write_store
from treegen import Game

RHYMES = Game([f"{letter}ight" for letter in "abcdefjklmnopqrsuvwx"])
STICKING_OUT = """() => [...document.querySelectorAll("body *")].filter((node) => {
  if (!node.checkVisibility() || node.closest(".unseen, #others table, :is(p, ul):empty")) return false;
  const frame = node.parentElement.closest(".card, dialog") ?? document.documentElement;
  const text = document.createRange();
  text.selectNodeContents(node);
  const right = (box) => box.getBoundingClientRect().right;
  return Math.max(right(node), node.children.length ? 0 : right(text)) > right(frame) + 1;
}).map((node) => node.outerHTML.slice(0, 80))"""


@pytest.fixture
def losing_store(tmp_path, no_kernels):
    """Its tree tries twenty rhymes one by one, and so loses fourteen."""
    return write_store(tmp_path / "trees.h5", tree_data("plain", game=RHYMES))


def test_compare_names_every_lost_word_and_each_leads_to_its_path(visit, losing_store):
    audit = treegen.open_store(losing_store).audit()[0]
    page = visit("?view=compare", losing_store)
    expect(page.locator(".worst")).to_contain_text("14 words are lost")
    assert sorted(page.locator(".words a").all_inner_texts()) == list(audit.lost)
    expect(page.locator("#bar-legend li:has(.bad)")).to_contain_text("lost")
    tab(page, audit.worst_words[0]).click()
    expect(page.locator("#found")).to_contain_text("takes 20 guesses, which is a loss")
    expect(page.locator(".on-trail")).to_have_count(19)
    expect(page.locator(".on-trail > .branch")).to_contain_text("lost: the game allows 6")
    expect(page.locator(".root")).to_contain_text("may lose")
    expect(page.locator(".badge.good:visible")).to_have_count(6)


def test_a_weighted_mean_is_called_that_in_every_view(visit_prebuilt):
    audit = treegen.open_store()["daily"].audit()
    page = visit_prebuilt()
    expect(page.locator("#scope")).to_contain_text("Likelier words count for more")
    tab(page, "Explore").click()
    expect(page.locator(".root")).to_contain_text(f"weighted mean {audit.weighted_mean:.2f}")
    tab(page, "Compare").click()
    expect(page.locator(".chosen").first).to_contain_text(f"plain mean{audit.mean:.4f}")
    expect(page.locator(".chosen").last).to_contain_text(f"weighted mean {audit.weighted_mean:.4f}")


def test_branches_that_their_parent_does_not_count_are_set_apart(visit_prebuilt):
    page = visit_prebuilt("?view=explore&tree=safe&find=squid")
    expect(page.locator("#found")).to_contain_text("SQUID")
    settle(page)
    expect(page.locator(".root")).to_contain_text("if listed")
    group = page.locator(".branches:has(> .aside)").first
    expect(group.locator("li").first).to_contain_text("the figures above leave these out")
    expect(group.locator(".size").first).to_contain_text("unlisted")


def test_explore_opens_at_the_board_s_position_and_finds_a_word(visit, tree, long_game):
    page = visit(f"?view=explore&history={written(long_game[:2])}")
    expect(page.locator(".on-trail .word").nth(1)).to_have_text(long_game[2].guess.upper())
    page.get_by_label("Find a word’s path").fill("ABACK")
    page.keyboard.press("Enter")
    page.reload()
    expect(page.locator("#found")).to_contain_text(", ".join(row.guess for row in tree.path("aback")))
    assert in_address(page, "history") == written(long_game[:2])
    page.get_by_label("Find a word’s path").fill("qqqqq")
    button(page, "Find").click()
    expect(page.locator("#find-problem")).to_contain_text("The game has no word qqqqq")


def test_explore_follows_the_advice_to_a_legal_word_that_the_tree_lacks(visit, tree):
    word = tree.game.guesses[-1]
    assert word not in tree.data.covered
    page = visit(f"?view=explore&find={word}")
    expect(page.locator("#found")).to_contain_text(", ".join(row.guess for row in tree.play(word)))


def test_compare_marks_the_best_and_its_words_leave_the_tree_of_play_alone(visit, tree):
    page = visit("?view=compare")
    expect(page.locator(".chosen")).to_contain_text("best on the list")
    page.get_by_role("article", name="entropy").locator(".words a").first.click()
    expect(page.locator("#tree")).to_have_value("entropy")
    tab(page, "Play").click()
    expect(page.locator("#tree")).to_have_value(tree.name)


@pytest.mark.parametrize(("query", "link"), [("?view=compare", ".words a"), ("?view=explore", ".twig > a")])
def test_the_back_button_finds_the_place_that_was_left(visit, query, link):
    page = visit(query, **PHONE)
    settle(page)
    for branch in page.locator("#explorer summary").all()[-1:]:
        branch.tap()
        settle(page)
    page.locator(link).last.evaluate("link => link.scrollIntoView({block: 'center'})")
    place = page.evaluate("scrollY")
    page.locator(link).last.tap()
    settle(page)
    assert page.evaluate("scrollY") == 0 < place
    page.go_back()
    page.wait_for_function("place => scrollY === place", arg=place)


def test_explore_says_where_the_board_leaves_the_tree(visit):
    expect(visit("?view=explore&history=qajaq:bbbbb").locator("#found")).to_contain_text("at row 1")


def test_explore_drops_the_old_tree_while_the_new_one_loads(visit):
    page = visit("?view=explore")
    expect(page.locator(".root")).to_be_visible()
    held = hold(page, "branches")
    page.locator("#tree").select_option("entropy")
    expect(page.locator("#explore-wait")).to_have_text("Loading the tree…")
    expect(page.locator("#explorer")).to_be_empty()
    release(page, held)
    expect(page.locator(".root")).to_be_visible()


@pytest.mark.parametrize("text_size", ["100%", "200%"])
def test_nothing_sticks_out_of_its_card_on_a_phone(visit, losing_store, long_game, text_size):
    deep = visit("?view=explore&find=xight", losing_store, **PHONE)
    page = visit(f"?history={written(long_game[:1])}", **PHONE)
    for each in (deep, page):
        each.evaluate("size => document.documentElement.style.fontSize = size", text_size)
    settle(deep)
    assert deep.evaluate(STICKING_OUT) == []
    for control in [
        *(tab(page, name) for name in ("Review", "Compare", "Explore", "Play")),
        button(page, "Settings"),
    ]:
        control.tap()
        settle(page)
        assert page.evaluate(STICKING_OUT) == []
