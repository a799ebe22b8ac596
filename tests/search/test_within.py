"""The objective `within:N`, against brute force and against the published values."""

import math
import random
from functools import cache

import pytest

import treegen
from tests.oracles import BruteForce, random_game
from treegen.game.rules import MODES
from treegen.search import plan, within
from treegen.search.workers import Stopped

NO_TREE = (math.inf, math.inf)


class LateForce(BruteForce):
    """A cost is the late weight, then the total."""

    def __init__(self, *given):
        super().__init__(*given)
        self.cost = cache(self._cost)

    def cost_after(self, guess, words, legal, due, turns):
        weight = sum(self.weights[word] for word in words)
        costs = [self.cost(*part, due - 1, turns - 1) for part in self._parts(guess, words, legal)]
        late, total = map(sum, zip((0, weight), *costs, strict=True))
        return NO_TREE if total == math.inf else (weight if due <= 0 else late, total)

    def _cost(self, words, legal, due, turns):
        if turns == 0:
            return NO_TREE
        guesses = words if len(words) == 1 else self._useful(words, legal)
        return min(self.cost_after(guess, words, legal, due, turns) for guess in guesses)


def cost_of(tree, guesses):
    games = [(weight, len(tree.path(word))) for word, weight in tree.data.weight_of.items()]
    return sum(weight for weight, turns in games if turns > guesses), sum(map(math.prod, games))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("weights", [None, "file"])
def test_a_proof_has_the_cost_of_brute_force(mode, weights):
    cap_binds = late = 0
    for seed in range(12):
        game = random_game(seed, length=3 + seed % 2, answers=13, extra=6)
        force = LateForce(game, mode, game.counts if weights else None)
        for guesses in (1, 2, 3, 4):
            cap = guesses + random.Random(seed + guesses).choice([1, 2, 3])
            expected = force.cost(*force.start(), guesses, cap)
            terms = {"game": game, "mode": mode, "weights": weights, "max_guesses": cap}
            try:
                tree = treegen.build(**terms, objective=f"within:{guesses}", prove=True, jobs=1)
            except treegen.NoTreeError:
                assert expected == NO_TREE
                continue
            assert (cost_of(tree, guesses), tree.recipe.proof) == (expected, "global")
            cap_binds += expected[0] > force.cost(*force.start(), guesses, 13)[0]
            late += guesses > 2 and expected[0] > 0
    assert late and (cap_binds or not weights)


@pytest.mark.parametrize("mode", MODES)
def test_a_ranking_on_narrowed_boards_is_that_of_brute_force(mode, monkeypatch):
    monkeypatch.setattr(within, "_NARROWED_FROM", 3)
    for seed in (1, 3, 4):
        game = random_game(seed, length=3, answers=22, extra=10)
        force = LateForce(game, mode)
        for guesses in (3, 4):
            ranking = treegen.rank(game, mode=mode, objective=f"within:{guesses}", top=None, jobs=2)
            found = [NO_TREE if each.total is None else (each.late, each.total) for each in ranking]
            assert found == [force.cost_after(each.word, *force.start(), guesses, 6) for each in ranking]
            assert found == sorted(found)


@pytest.mark.parametrize(
    ("opener", "guesses", "late"), [("tenor", 4, 17), ("rance", 4, 18), ("salet", 4, 21), ("trace", 3, 927)]
)
def test_the_published_values(classic, opener, guesses, late):
    tree = treegen.build(game=classic, opener=opener, objective=f"within:{guesses}")
    assert (cost_of(tree, guesses)[0], tree.recipe.proof, tree.audit().lower_bound) == (late, "opener", None)


@pytest.mark.parametrize("learner", ["qlearning", "mcts"])
def test_the_learners_reach_the_fewest_late_games(classic, learner):
    assert cost_of(treegen.build(learner, game=classic, opener="tenor", objective="within:4"), 4)[0] == 17


def test_off_the_tree_the_advice_plays_for_the_same_objective(small_game):
    def late(objective):
        tree = treegen.build(game=small_game, objective=objective, probes="answers")
        histogram = tree.audit(words=small_game.answers, opener="aback").followed.histogram
        return sum(count for turns, count in histogram.items() if turns > 2)

    best = treegen.build(game=small_game, objective="within:2", probes="answers", opener="aback")
    assert late("within:2") == cost_of(best, 2)[0] < late("mean")


@pytest.mark.parametrize("widths", [plan._WIDTHS_FOR_THE_LATE, ()])
def test_at_the_deadline_there_is_an_unproven_tree(small_game, monkeypatch, widths):
    def endless(solver, position, solve=within.WithinSolver._noted_branch):
        if not solver.width:
            raise Stopped
        return solve(solver, position)

    monkeypatch.setattr(within.WithinSolver, "_noted_branch", endless)
    monkeypatch.setattr(plan, "_WIDTHS_FOR_THE_LATE", widths)
    audit = treegen.build(game=small_game, objective="within:2").audit()
    assert (audit.verified, audit.proof, audit.lower_bound) == (True, "none", None)
    assert "cut short" in audit.note


def test_a_weighted_proof_resumes_and_serves_no_other_objective(small_game, tmp_path, monkeypatch):
    terms = {"game": small_game, "weights": "likely", "prove": True, "checkpoint": tmp_path / "job"}
    first = treegen.build(**terms, objective="within:3")
    monkeypatch.setattr(within.WithinSolver, "_best", None)
    assert treegen.build(**terms, objective="within:3").export("paths") == first.export("paths")
    with pytest.raises(treegen.InputError, match="is for another"):
        treegen.build(**terms, objective="within:2")


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"objective": "within:0"}, "N must be a whole number"),
        ({"objective": "within:x"}, "N must be a whole number"),
        ({"objective": "within"}, "like within:4"),
        ({"objective": "within:6"}, "cap of 6"),
        ({"objective": "best"}, "mean, worst or within:N"),
        ({"objective": "within:3", "strategy": "entropy"}, "entropy .* cannot play for within:3"),
        ({"objective": "within:3", "cover": "all"}, "--cover all"),
    ],
)
def test_an_objective_that_cannot_be_played_for_is_refused(small_game, terms, cause):
    with pytest.raises(treegen.InputError, match=cause):
        treegen.build(game=small_game, **terms)
