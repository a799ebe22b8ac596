import random

import pytest

import treegen
from tests.strategies.paper.oracle import filtered
from treegen.game.rules import MODES
from treegen.strategies.paper.weak_filter import WeakFilter


def passing(position):
    return sorted(map(position.word, WeakFilter(position).columns(position)))


@pytest.mark.parametrize("mode", MODES)
def test_it_agrees_with_the_plain_filter(position_after, classic, mode):
    game = treegen.Game(classic.answers[::4], classic.guesses[::40])
    draw = random.Random(0)
    for _ in range(60):
        answer = draw.choice(game.answers)
        guesses = draw.sample(game.guesses, draw.randint(0, 2)) + draw.sample(classic.guesses, 1)
        rows = [f"{guess}:{treegen.score(guess, answer)}" for guess in guesses if guess != answer]
        position = position_after(game, *rows, mode=mode)
        assert passing(position) == filtered(game.answers, position.history, mode)


def test_yellows_are_ignored_and_a_played_word_is_dropped(position_after):
    game = treegen.Game(["least", "steal", "atlas", "jumpy"], ["tales"])
    assert passing(position_after(game, "least:yyyyy")) == ["atlas", "jumpy", "steal"]


def test_a_grey_copy_of_a_coloured_letter_bans_nothing(position_after):
    game = treegen.Game(["those", "these", "goose", "chose", "thorn"], ["geese"])
    assert passing(position_after(game, "geese:bbbgg")) == ["chose", "these", "those"]


def test_unlisted_candidates_pass_and_banned_answers_do_not(position_after):
    game = treegen.Game(["fight", "jumpy", "wight"], ["light", "night", "sight"])
    position = position_after(game, "light:bgggg", weights={"night": 1}, banned=["fight"])
    assert passing(position) == ["night", "wight"]
