"""The exact search against a solver that tries everything."""

import math
import random

import pytest

import treegen
from tests.oracles import BruteForce, random_game, weighted_total
from treegen.game.rules import MODES


def proven(game, **terms):
    try:
        return treegen.build("optimal", game=game, prove=True, jobs=1, **terms)
    except treegen.NoTreeError:
        return None


@pytest.mark.parametrize("weighted", [False, True], ids=["plain", "weighted"])
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("length", [2, 3, 4, 5, 6, 8, 10])
def test_least_total_at_every_cap(length, mode, weighted):
    for seed in range(length * 100, length * 100 + 4):
        game = random_game(seed, length)
        weights = game.counts if weighted else None
        oracle = BruteForce(game, mode, weights)
        totals = {cap: oracle.total(*oracle.start(), cap) for cap in (1, 2, 3, 4, 5, 8)}
        for cap, total in totals.items():
            tree = proven(game, mode=mode, max_guesses=cap, weights="file" if weighted else None)
            assert (weighted_total(tree, weights) if tree else math.inf) == total, (seed, cap)
            if tree:
                assert tree.recipe.proof == "global"
                # Among equal totals, the smallest worst case.
                assert oracle.total(*oracle.start(), tree.audit().worst - 1) > total, (seed, cap)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(4))
def test_sets_large_enough_for_every_vector_filter(seed, mode):
    game = random_game(seed, 4, answers=48, extra=30)
    oracle = BruteForce(game, mode)
    tree = proven(game, mode=mode, max_guesses=4)
    assert (tree.audit().total if tree else math.inf) == oracle.total(*oracle.start(), 4)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(6))
def test_objective_worst_takes_the_least_depth_and_then_the_least_total(seed, mode):
    game = random_game(seed)
    oracle = BruteForce(game, mode)
    depth = next(cap for cap in range(1, 15) if oracle.total(*oracle.start(), cap) < math.inf)
    audit = proven(game, mode=mode, objective="worst", max_guesses=14).audit()
    assert (audit.worst, audit.total) == (depth, oracle.total(*oracle.start(), depth))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(4))
def test_every_opener_is_ranked_by_its_least_total(seed, mode):
    game = random_game(seed)
    oracle = BruteForce(game, mode)
    expected = {word: oracle.total_after(word, *oracle.start(), 4) for word in game.guesses}
    ranked = treegen.rank(game, mode=mode, top=None, max_guesses=4)
    assert {opener.word: opener.total or math.inf for opener in ranked} == expected
    assert treegen.rank(game, mode=mode, top=3, max_guesses=4) == [each for each in ranked[:3] if each.total]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(8))
def test_live_advice_is_the_best_mean_or_else_the_best_chance(seed, mode):
    game, draw = random_game(seed, answers=24), random.Random(seed)
    oracle = BruteForce(game, mode)
    cap = next(cap for cap in range(1, 25) if oracle.total(*oracle.start(), cap) < math.inf)
    tree = proven(game, mode=mode, max_guesses=cap)
    for answer in draw.sample(game.answers, 6):
        history = []
        for _ in range(draw.randint(1, cap - 1)):
            if others := sorted(oracle.start(history)[1] - {answer}):
                guess = draw.choice(others)
                history.append(treegen.Row(guess, treegen.score(guess, answer)))
        words, legal = oracle.start(history)
        advice, turns = tree.next(history, budget=60), cap - len(history)
        if (total := oracle.total(words, legal, turns)) < math.inf:
            assert advice.expected_guesses == pytest.approx(total / len(words))
        # Each listed word has an equal part of the coverage. Only the guess can win another that fits.
        unlisted = sum(each.chance for each in advice.words if each.word == advice.guess and not each.listed)
        won = (advice.win_chance - unlisted) / advice.coverage
        assert won == pytest.approx(oracle.winnable(words, legal, turns) / len(words))


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(4))
def test_a_tree_that_covers_all_words_exists_whenever_it_can(seed, mode):
    game = random_game(seed)
    oracle = BruteForce(game, mode, dict.fromkeys(game.guesses, 1))
    depth = next(cap for cap in range(1, 25) if oracle.total(*oracle.start(), cap) < math.inf)
    audit = treegen.build("optimal", game=game, mode=mode, cover="all", max_guesses=depth).audit()
    assert (audit.cover.answers, audit.cover.worst, audit.proof) == (len(game.guesses), depth, "none")
    with pytest.raises(treegen.NoTreeError):
        treegen.build("optimal", game=game, mode=mode, cover="all", max_guesses=depth - 1)
