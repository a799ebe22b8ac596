"""The search under the rule that a rare word is played only when it is the likeliest left."""

import math
import random

import numpy as np
import pytest

import treegen
from tests.oracles import BruteForce, random_game
from treegen.game.rules import MODES
from treegen.search.kernels.board import NO_TREE
from treegen.search.position import Position
from treegen.search.solver import Solver
from treegen.search.workers import Failure, Workers


class CommonBruteForce(BruteForce):
    def _useful(self, words, legal):
        top = max(map(self.weights.get, words))
        likeliest = {word for word in words if self.weights[word] == top}
        return [word for word in super()._useful(words, legal) if word in self.common | likeliest]


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", range(12))
def test_the_total_is_that_of_brute_force_on_a_whole_or_a_narrowed_board(seed, mode):
    game = random_game(seed, answers=12, extra=12)
    weights = {word: int(count) for word, count in game.counts.items()}
    oracle = CommonBruteForce(game, mode, weights)
    oracle.common = set(random.Random(seed).sample(game.guesses, len(game.guesses) // 2))
    may_probe = np.isin(game.guesses, list(oracle.common))
    for turns in (3, 4, 6):
        start = Position.start(game, weights, Workers(1), mode=mode, turns=turns, may_probe=may_probe)
        expected = oracle.total(*oracle.start(), turns)
        totals = {Solver(1 << 16).total(position) for position in (start, start.narrowed())}
        assert {math.inf if total >= NO_TREE else total for total in totals} == {expected}


def test_a_metered_search_stops_at_the_same_point_and_can_go_on(classic):
    def work_done():
        workers = Workers(1, metered=True)
        start = Position.start(classic, dict.fromkeys(classic.answers, 1), workers, mode="normal", turns=6)
        assert workers.within(0.05, lambda: Solver(1 << 20).total(start)) is Failure.OUT_OF_TIME
        assert workers.within(1, lambda: Solver(1 << 20).total(start.likeliest(3))) == 5
        return workers.elapsed

    assert 0.05 <= work_done() == work_done()


def test_a_likely_tree_exports_as_a_tree_of_the_listed_answers(small_game, tmp_path):
    tree = treegen.build(game=small_game, weights="likely", prove=True)
    assert len(tree.data.covered) > len(small_game.answers)
    (tmp_path / "tree.txt").write_text(tree.export("selby"))
    assert (
        treegen.import_tree(tmp_path / "tree.txt", name="back", game=small_game).audit().total
        == tree.audit().total
    )
