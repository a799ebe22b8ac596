import json

import pytest

import treegen
from treegen.lab.simulation import MAX_GAMES

WORDS = ["fight", "light", "might", "night"]


def in_order(**options):
    """A tree that takes 1, 2, 3 and 4 guesses, with a cap of 3."""
    game = treegen.Game(WORDS, counts=dict(zip(WORDS, (700, 100, 100, 100), strict=True)))
    return treegen.build(lambda turn: min(turn.candidates), game=game, max_guesses=3, **options)


def test_the_most_games_give_the_exact_figures():
    result = treegen.simulate(in_order(), MAX_GAMES)
    assert result.games == MAX_GAMES
    assert (result.win_rate, result.mean, result.capped_mean) == pytest.approx((0.75, 2.5, 2.25), abs=1e-4)


def test_answers_are_drawn_by_the_trees_weights():
    tree = in_order(weights="file")
    assert tree.audit().weighted_mean < 2
    assert treegen.simulate(tree, 10**9).mean == pytest.approx(tree.audit().weighted_mean, abs=1e-3)


def test_the_seed_decides_the_games():
    one, same, other = (treegen.simulate(in_order(), 1000, seed=seed).histogram for seed in (1, 1, 2))
    assert one == same != other


def test_json():
    result = treegen.simulate(in_order(name="mine"), 1, seed=4)
    [turns] = result.histogram
    assert json.loads(json.dumps(result.as_json())) == {
        "tree": "mine",
        "games": 1,
        "boards": 1,
        "seed": 4,
        "max_guesses": 3,
        "win_rate": turns <= 3,
        "mean": turns,
        "capped_mean": min(turns, 3),
        "histogram": {str(turns): 1},
    }


@pytest.mark.parametrize(("games", "seed"), [(0, 0), (MAX_GAMES + 1, 0), (2.5, 0), (1, -1), (1, None)])
def test_bad_numbers_are_refused(games, seed):
    with pytest.raises(treegen.InputError, match="whole number"):
        treegen.simulate(in_order(), games, seed=seed)
