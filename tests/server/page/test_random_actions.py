"""Whatever a player does, the page shows what a fresh load of its address and settings would."""

import difflib
import random

import pytest

from tests.server.page.actions import (
    button,
    enter,
    history,
    in_address,
    paste,
    save_past,
    settle,
    share_text,
    tab,
)

VIEWS = ("Play", "Review", "Compare", "Explore")
ACTIONS_IN_A_VIEW = 9
# Every element in sight, with its attributes, text and value. Where Tab stops is no part of an address.
SHOWN = """() => [document.title, document.documentElement, ...document.querySelectorAll("body *")]
  .filter((node) => node.checkVisibility?.() ?? true)
  .map((node) => node.tagName === undefined ? node : [
    node.tagName,
    node.value,
    ...node.getAttributeNames().filter((name) => name !== "tabindex" && (name !== "class" || node.className))
      .sort().map((name) => `${name}=${node.getAttribute(name)}`),
    [...node.childNodes].filter((child) => child instanceof Text).map((child) => child.data).join(""),
  ].join(" "))"""
CONTROLS = "main :is(button:enabled:not(.open-paste, .edit, [type=submit]), summary, a):visible"


class Player:
    """Each action is whole: it leaves no dialog open and nothing half typed."""

    def __init__(self, page, words, seed):
        self.page, self.words, self.random = page, words, random.Random(seed)
        self.answer = self.random.choice(words)

    def act(self, view):
        anywhere = [self.choose_tree, self.change_look, self.change_past, self.step_back, self.tour]
        in_view = {
            "Play": [self.press, self.press, self.press_twice, self.type_row, self.type_row, self.paste_game],
            "Review": [self.paste_game, self.type_game, self.type_game],
            "Compare": [self.press],
            "Explore": [self.press, self.press, self.press, self.find],
        }[view]
        action = self.random.choice(in_view if self.random.random() < 0.65 else anywhere)
        action()
        return action.__name__

    def some_words(self, most):
        return self.random.sample(self.words, self.random.randint(1, most))

    def press(self):
        controls = self.page.locator(CONTROLS)
        controls.nth(self.random.randrange(controls.count())).click()
        if self.page.locator("#word").is_visible() and self.page.locator("#word").input_value():
            self.page.locator("#word").press("Enter")

    def press_twice(self):
        """The second press comes before the reply to the first."""
        tiles = self.page.locator("#board .tile:enabled")
        tiles.nth(self.random.randrange(tiles.count())).dblclick()

    def type_row(self):
        if not self.page.locator("#word").is_visible():
            button(self.page, "New game").click()
        enter(self.page, history(self.answer, self.some_words(1)))

    def paste_game(self):
        star = self.random.choice(["", "*"])
        guesses = [word for word in self.some_words(1 if star else 3) if word != self.answer]
        paste(self.page, share_text(self.answer, guesses or [self.answer], star))

    def type_game(self):
        self.page.locator("#review-guesses").fill(" ".join(self.some_words(3)))
        self.page.locator("#review-answer").fill(self.random.choice(["", self.answer, self.answer]))
        self.page.keyboard.press("Enter")

    def find(self):
        self.page.locator("#find").fill(self.random.choice([*self.some_words(3), "qqqqq", ""]))
        self.page.keyboard.press("Enter")

    def choose_tree(self):
        self.page.locator("#tree").select_option(index=self.random.randrange(3))

    def change_look(self):
        button(self.page, "Settings").click()
        self.page.get_by_label("Theme").select_option(index=self.random.randrange(3))
        self.page.get_by_label("High-contrast colours").set_checked(self.random.random() < 0.5)
        self.page.keyboard.press("Escape")

    def change_past(self):
        save_past(self.page, " ".join(self.some_words(40)[1:]))

    def step_back(self):
        self.page.go_back()
        if self.random.random() < 0.5:
            self.page.go_forward()

    def tour(self):
        for view in self.random.sample(VIEWS, 3):
            tab(self.page, view).click()


@pytest.mark.parametrize("seed", range(3))
def test_after_each_random_action_the_page_is_as_a_fresh_load(visit, tree, seed):
    page = visit()
    fresh = page.context.new_page()
    player = Player(page, tree.game.answers, seed)
    page.bring_to_front()  # A tab behind another draws once a second, and each click waits for it.
    for view in VIEWS * 3:  # So that the back button never leaves the page.
        tab(page, view).click()
    done = []
    for view in player.random.sample(VIEWS, len(VIEWS)):
        for _ in range(ACTIONS_IN_A_VIEW):
            tab(page, view).click()
            settle(page)
            done.append(player.act(view))
            settle(page)
            fresh.goto(page.url)
            settle(fresh)
            assert page.url == fresh.url, done
            differences = difflib.unified_diff(page.evaluate(SHOWN), fresh.evaluate(SHOWN), n=0)
            assert not "\n".join(differences), done


def test_so_it_is_on_several_boards(visit, tree):
    page = visit("?boards=3")
    fresh = page.context.new_page()
    player = Player(page, tree.game.answers, 0)
    rows = tree.play_boards(player.random.sample(player.words, 3))
    page.bring_to_front()

    def play_on():
        played = len(in_address(page, "history").split(":")) - 1
        page.locator("#boards-word").fill(str(rows[played]))
        page.keyboard.press("Enter")

    def refuse():
        button(page, "Word refused").click()

    for action in (play_on, player.change_past, refuse, player.step_back, player.change_look, play_on):
        settle(page)
        action()
        settle(page)
        fresh.goto(page.url)
        settle(fresh)
        assert page.evaluate(SHOWN) == fresh.evaluate(SHOWN), action.__name__
