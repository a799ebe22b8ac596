"""`win_chance` against the truth: every word that fits, played out by the advice."""

import random
from collections import defaultdict

import pytest

from treegen import Row

TREES = ["daily", "daily-hard", "optimal", "optimal-hard", "safe", "entropy", "mcts"]


def true_chance(tree, rows, used, claims):
    """The chance of a win by following the advice. Each position on the way adds to `claims`."""
    turns = tree.recipe.max_guesses - len(rows)
    if turns <= 0:
        return 0.0
    advice, shares = tree.next(rows, used=used, all=True), defaultdict(float)
    for word, chance, _ in advice.words:
        shares[Row(advice.guess, tree.game.tiling.score(advice.guess, word))] += chance
    truth = sum(
        share * (row.won or true_chance(tree, (*rows, row), used, claims)) for row, share in shares.items()
    )
    claims.append((advice, turns, truth))
    return truth


@pytest.mark.parametrize("name", TREES)
def test_no_win_chance_is_above_the_truth(store, name):
    tree, draw, claims = store[name], random.Random(name), []
    game, tiling = tree.game, tree.game.tiling
    while len(claims) < 250:
        answer, rows, fits = draw.choice(draw.choice([game.answers, game.guesses])), (), game.guesses
        for _ in range(draw.randint(2, 4)):
            # Rare words tell little, so that the game gets tight.
            guess = draw.choice(game.guesses if tree.recipe.mode == "normal" else fits)
            rows += (Row(guess, tiling.score(guess, answer)),)
            fits = tiling.fitting(fits, rows[-1:])
        if 5 <= len(fits) <= 80:
            true_chance(tree, rows, draw.sample(game.answers, draw.choice([0, 0, 1500])), claims)
    for advice, turns, truth in claims:
        assert advice.as_json()["win_chance"] <= advice.win_chance + 1e-11 <= truth + 1e-9
        assert (advice.win_chance == 1) == advice.sure
        assert turns > 1 or advice.win_chance == pytest.approx(truth)
    assert any(truth < 0.99 for *_, truth in claims)
