"""What Q-learning and MCTS share: they reach the least total on their own, and put wins first."""

import random

import pytest

import treegen
from treegen.game.rules import MODES
from treegen.search import openers, solver

pytestmark = pytest.mark.parametrize("learner", ["qlearning", "mcts"])


@pytest.mark.parametrize(
    ("game", "mode", "opener", "total"),
    [("classic", "normal", None, 7920), ("nyt", "normal", "tarse", 7907), ("classic", "hard", "salet", 8122)],
)
@pytest.mark.slow
def test_the_known_optimum_is_reached_without_the_exact_search(
    learner, monkeypatch, game, mode, opener, total
):
    monkeypatch.setattr(solver.Solver, "__init__", lambda *_: pytest.fail("the exact search ran"))
    audit = treegen.build(learner, game=game, mode=mode, opener=opener, seed=7).audit()
    assert (audit.total, audit.lost) == (total, ())


def test_with_the_estimate_off_openers_go_by_entropy_and_it_still_learns(learner, small_game, monkeypatch):
    monkeypatch.setattr(openers, "estimate_guesses", lambda *_: pytest.fail("the estimate was read"))
    tree = treegen.build(learner, game=small_game, settings={"estimate": 0})
    monkeypatch.undo()
    assert tree.audit().total == treegen.build(game=small_game, opener=tree.next().guess).audit().total


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_a_tree_that_wins_every_game_is_preferred_whatever_the_weights(learner, classic, mode):
    draw, tight = random.Random(mode), 0
    for _ in range(25):
        ending = draw.choice(["ight", "ound", "atch", "er", "ly"])
        words = {
            *draw.sample([word for word in classic.answers if word.endswith(ending)], 6),
            *draw.sample(classic.answers, 5),
        }
        counts = {word: draw.choice([1, 1, 10**6]) for word in sorted(words)}
        game = treegen.Game(words, draw.sample(classic.guesses, 25), counts=counts)
        terms = {"game": game, "mode": mode, "weights": "file"}
        cap = treegen.build(**terms, objective="worst", max_guesses=12, prove=True).audit().worst
        tight += treegen.build(**terms, max_guesses=12).audit().worst > cap
        assert treegen.build(learner, **terms, max_guesses=cap, settings={"openers": 40}).audit().lost == ()
    assert tight > 3, "the least mean should often lose a game"


def test_a_shortlist_of_one_leaves_nothing_to_learn(learner, classic):
    totals = [
        treegen.build(learner, game=classic, opener="salet", settings={"shortlist": size}).audit().total
        for size in (1, 256)
    ]
    assert totals[0] > totals[1] == 7920


@pytest.mark.slow
def test_a_list_full_of_traps_loses_no_word(learner, classic, monkeypatch):
    game = treegen.Game([word for word in classic.guesses if word.endswith("s")][::2], classic.guesses)
    best = treegen.build(game=game, max_guesses=5, settings={"openers": 2}).audit()
    monkeypatch.setattr(solver.Solver, "__init__", lambda *_: pytest.fail("the exact search ran"))
    audit = treegen.build(learner, game=game, max_guesses=5, opener=best.opener).audit()
    assert (audit.lost, best.lost) == ((), ())
    assert audit.total <= 1.005 * best.total


@pytest.mark.parametrize("cap", [2, 3, 5])
def test_a_trap_that_runs_far_past_the_cap_is_played_out(learner, cap):
    game = treegen.Game(f"{letter}ight" for letter in "eflmnrstw")
    assert treegen.build(learner, game=game, max_guesses=cap).audit().total == 45
