import pytest
from playwright.sync_api import expect

import treegen
from tests.server.page.actions import (
    PHONE,
    button,
    enter,
    expect_suggestion,
    in_address,
    scrolls_sideways,
    tiles,
)
from tests.server.stores import TILED, tree_data, write_store
from treegen import Game, score

WORDS = {
    "3 letters": "cat cot cut dog hat hot",
    "7 letters": "balloon battery capital cattery monster",
    "Spanish": "señor sueño pavón papón jamón dueño",
    "Russian": "весна ветер песня земля берёг",
    "German": "größe grüße straß maßen soßen",
    "2 kana": "あい あお いえ うえ かお",
    "Hebrew": "שלום חלום עולם ילדה",
    "10 letters": "basketball blackboard friendship strawberry",
}


@pytest.mark.parametrize("name", WORDS)
def test_a_game_of_one_s_own_is_built_then_played_live_on_a_small_phone(visit, tmp_path, name):
    tree = treegen.build("entropy", game=Game(WORDS[name].split()))
    treegen.save_trees(tmp_path / "trees.h5", [tree])
    tree.warm_up()  # Long words need kernels of their own, and compiling them outlasts the page's waits.
    guess, *_, answer = [word for word in tree.game.answers if word != tree.next().guess]
    page = visit(store=tmp_path / "trees.h5", **PHONE)
    expect_suggestion(page, tree.next().guess)
    page.locator("#word").focus()
    rows = []
    while guess:
        page.keyboard.insert_text(guess)  # As an input method does: text, with no key presses.
        expect(tiles(page, len(rows))).to_have_text(list(guess), ignore_case=True)
        page.keyboard.type(f" {score(guess, answer)}\n")
        rows.append(f"{guess}:{score(guess, answer)}")
        expect(page.locator("[data-kind=played]")).to_have_count(len(rows))
        guess = tree.next(rows).guess
        expect_suggestion(page, guess or answer)
        assert not scrolls_sideways(page)
    expect(page.locator("#verdict-title")).to_have_text(f"Solved in {len(rows)}")
    assert in_address(page, "history") == ",".join(rows)


def test_letters_that_a_keyboard_may_lack_can_be_tapped_or_composed(visit, tmp_path, no_kernels):
    game = Game(["señor", "sueño"])
    page = visit(store=write_store(tmp_path / "trees.h5", tree_data("plain", game=game)))
    expect_suggestion(page, "señor")
    page.keyboard.type("sue")
    button(page, "Ñ").click()
    page.keyboard.type("o")
    expect(tiles(page, 0)).to_have_text(list("SUEÑO"))
    page.locator("#word").fill("sen\u0303or")
    expect(tiles(page, 0)).to_have_text(list("SEÑOR"))


def test_enter_after_a_tapped_letter_plays_the_word(visit, tmp_path, no_kernels):
    game = Game(["cantó", "salió"])
    page = visit(store=write_store(tmp_path / "trees.h5", tree_data("plain", game=game)))
    expect_suggestion(page, "cantó")
    page.keyboard.type("sali")
    button(page, "Ó").click()
    page.keyboard.type("\nbbbbb\n")
    assert in_address(page, "history") == "salió:bbbbb"


@pytest.mark.parametrize(("word", "shown"), [("ılıki", "ILIKİ"), ("σοφός", "ΣΟΦΌς"), ("süßes", "SÜßES")])
def test_different_letters_never_look_alike_and_are_typed_as_shown(visit, tmp_path, no_kernels, word, shown):
    game = Game([word, word[::-1]])
    page = visit(store=write_store(tmp_path / "trees.h5", tree_data("plain", word, game=game)))
    expect(tiles(page, 0)).to_have_text(list(shown))
    enter(page, f"{shown} ggggg")
    assert in_address(page, "history") == f"{word}:ggggg"


def test_short_colours_are_colours_but_a_picked_word_is_a_word(visit, tmp_path, no_kernels):
    game = Game(["at", "by", "to"])
    page = visit(store=write_store(tmp_path / "trees.h5", tree_data("plain", "at", game=game)))
    expect_suggestion(page, "at")
    page.locator(".candidates").get_by_role("button", name="by").click()
    expect(tiles(page, 0)).to_have_text(list("BY"))
    page.locator("#word").fill("by bb")
    expect(tiles(page, 0)).to_have_text(list("BY"))
    page.keyboard.press("Escape")
    page.locator("#word").fill("by")
    page.keyboard.press("Enter")
    expect_suggestion(page, "to")
    assert in_address(page, "history") == "at:by"


@pytest.mark.parametrize("name", TILED)
def test_a_word_is_typed_in_either_form_and_shown_by_its_tiles(visit, tmp_path, no_kernels, name):
    game, typed, shown = TILED[name]
    word, won = game.spelled(typed), "g" * game.length
    page = visit(store=write_store(tmp_path / "trees.h5", tree_data("plain", game=game)), **PHONE)
    expect_suggestion(page, game.tiling.capital(game.answers[0]))
    enter(page, f"{typed} {won}")
    expect(page.locator("#verdict-title")).to_have_text("Solved in 1")
    expect(tiles(page, 0)).to_have_text(shown.split())
    assert in_address(page, "history") == f"{word}:{won}"
    assert not scrolls_sideways(page)
