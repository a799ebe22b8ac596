"""Whatever a player does, the page is as a fresh load would be, and has only the rows that were added."""

import difflib
import random

import pytest

from tests.server.page.actions import (
    button,
    double_tap,
    enter,
    history,
    in_address,
    paste,
    save_past,
    settle,
    share_text,
    switch,
    tab,
)
from treegen import score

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
# The draft's turn, and the row that it shows.
DRAFT = """() => {
  const lines = [...document.querySelectorAll("[data-kind=draft]")];
  const read = (line, part) => [...line.querySelectorAll(".tile")].map(part).join("");
  const colours = lines.map((line) => read(line, (tile) => tile.dataset.tile ?? "b"));
  const turn = [...lines[0].parentNode.querySelectorAll(".line")].indexOf(lines[0]);
  return [turn, `${read(lines[0], (tile) => tile.textContent).toLowerCase()}:${colours.join("/")}`];
}"""
CONTROLS = "main :is(button:enabled:not(.open-paste, .edit, [type=submit]), summary, a):visible"


class Player:
    """Each action is whole: it leaves no dialog open and nothing half typed."""

    def __init__(self, page, words, seed):
        self.page, self.words, self.random = page, words, random.Random(seed)
        self.answer = self.random.choice(words)

    def act(self, view):
        anywhere = [self.choose_tree, self.change_look, self.change_past, self.step_back, self.tour]
        in_view = {
            "Play": [self.press, self.press, self.flip_switch, self.type_row, self.type_row, self.paste_game],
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
        self.page.keyboard.press("Escape")

    def flip_switch(self):
        switch(self.page, self.random.choice(["Hints", "Hard mode"])).click()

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
        page.locator("#word").fill(str(rows[played]))
        page.keyboard.press("Enter")

    def refuse():
        button(page, "Word refused").press("Enter")

    for action in (play_on, player.change_past, refuse, player.step_back, player.change_look, play_on):
        settle(page)
        action()
        settle(page)
        fresh.goto(page.url)
        settle(fresh)
        assert page.evaluate(SHOWN) == fresh.evaluate(SHOWN), action.__name__


class Fidget:
    """A player who taps twice and types wherever the focus is. `rows` are those added on purpose."""

    def __init__(self, page, words, boards):
        self.page, self.random, self.rows = page, random.Random(boards), []
        self.answers, self.words = words[:boards], words[boards:]

    def act(self):
        idle = [self.tap_tile, self.type_word, self.pick_word, self.choose_tree, self.refuse]
        action = self.random.choice([*idle, self.type_row, self.add_shown, self.add_shown, self.remove])
        action()
        return action.__name__

    def tap(self, selector):
        """Once or twice, on one of the controls that match. Gives its place among them, if there was any."""
        controls = self.page.locator(f"{selector}:enabled:visible")
        if not controls.count():
            return None
        place = self.random.randrange(controls.count())
        self.page.keyboard.press("Shift")  # A pause, as far as the page can tell.
        if self.random.random() < 0.7:
            double_tap(self.page, controls.nth(place))
        else:
            controls.nth(place).click()
        return place

    def clear_box(self):
        if self.page.locator("#word").input_value():
            self.page.keyboard.press("Escape")

    def tap_tile(self):
        self.tap("#board .tile")

    def type_word(self):
        self.clear_box()
        word = self.random.choice(["boxer", "guano", "yummy"])
        self.page.keyboard.type(word)
        assert self.page.locator("#word").input_value() == word

    def pick_word(self):
        self.tap(".candidates button:has(.word)")

    def choose_tree(self):
        self.page.locator("#tree").select_option(self.random.choice(["entropy", "optimal"]))
        self.page.locator("#tree").focus()

    def refuse(self):
        self.tap("#refuse")

    def type_row(self):
        self.page.keyboard.press("Escape")
        guess = self.random.choice(self.words)
        colours = [score(guess, answer) for answer in self.answers]
        self.page.keyboard.type(guess + self.random.choice([" ", "\n", "\n\n"]) + " ".join(colours) + "\n\n")
        self.rows.append(f"{guess}:{'/'.join(colours)}")

    def add_shown(self):
        turn, row = self.page.evaluate(DRAFT)
        if self.tap("#enter") is not None:
            self.rows[turn : turn + 1] = [row]

    def remove(self):
        if (turn := self.tap(".line .remove")) is not None:
            del self.rows[turn]


@pytest.mark.parametrize("boards", [1, 2])
def test_after_each_random_action_the_board_has_only_the_rows_that_were_added(visit, tree, boards):
    page = visit("?boards=2" * (boards > 1), has_touch=True)
    player, done = Fidget(page, tree.game.answers, boards), []
    settle(page)
    for _ in range(40):
        done.append(player.act())
        settle(page)
        assert in_address(page, "history") == ",".join(player.rows), done
        if page.locator("#advice-problem").text_content():  # Random colours soon fit no word.
            button(page, "New game").press("Enter")
            player.rows = []
            settle(page)
