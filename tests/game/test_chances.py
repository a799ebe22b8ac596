import random
from datetime import date, timedelta

import numpy as np
import pytest

import treegen
from treegen import Game
from treegen.game.chances import Odds
from treegen.game.days import UNDATED_SHARE
from treegen.game.weights import answer_weights

NYT = Game.named("nyt")
ODDS = Odds.of(NYT, [1] * len(NYT.answers), None)


@pytest.mark.parametrize("count", [0, 1, 1700, 2315])
def test_new_unlisted_words_keep_their_share_however_many_answers_are_past(count):
    used = [*random.Random(0).sample(NYT.answers, count), "guano", "not-a-word"]
    chances = ODDS.chances(dict.fromkeys(used, UNDATED_SHARE))
    assert chances.min() > 0 and chances.sum() == pytest.approx(1)
    assert chances[len(NYT.answers) :].sum() - chances[NYT.index["guano"]] == pytest.approx(0.08)


def test_repeats_get_their_observed_share():
    chances = ODDS.chances(dict.fromkeys([*NYT.answers[:1700], "guano"], UNDATED_SHARE))
    assert (chances[:1700].sum(), chances[1700:2315].sum()) == pytest.approx((0.11, 0.81), abs=0.005)
    assert chances[NYT.index["guano"]] == chances[0]


def test_a_plain_word_is_likelier_than_a_commoner_plural_or_past_tense():
    chance = dict(zip(NYT.guesses, ODDS.chances(), strict=True))
    assert chance["cigar"] > chance["laser"] > max(chance["years"], chance["asked"], chance["aalii"])


def test_a_game_with_no_unlisted_word_gives_all_the_chance_to_its_answers():
    assert Odds.of(Game(["cat", "dog"]), [3, 1], None).chances() == pytest.approx(np.array([0.75, 0.25]))


def test_the_model_tells_words_apart_even_where_all_are_listed():
    weights = answer_weights(Game.named("all"), "likely")
    assert weights["cigar"] > weights["laser"] > weights["years"]


def test_a_past_answer_is_weighed_by_its_age_from_the_newest_day():
    game = Game(["awake", "cigar", "humph", "rebut", "sissy"], ["guano"])
    tree = treegen.build("entropy", game=game, weights="likely")

    def shares(newest):
        days = {
            word: newest - timedelta(age) for word, age in (("cigar", 0), ("rebut", 900), ("sissy", 1700))
        }
        advice = tree.next(used={**days, "humph": None}, all=True)
        chance = {word.word: word.chance for word in advice.words}
        return [chance[word] / chance["awake"] for word in (*days, "humph")]

    assert shares(date(2026, 8, 1)) == pytest.approx([1 / 100, 1 / 100, 1 / 3, 1 / 20], rel=0.01)
    assert shares(date(2026, 8, 1)) == shares(date(2031, 1, 1))
