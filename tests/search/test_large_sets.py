"""The bounds for large sets, held against brute force on small ones."""

import itertools
import math
import random

import pytest

import treegen
from tests.oracles import BruteForce, random_game
from treegen.game.rules import MODES
from treegen.search import solver as solver_module
from treegen.search.kernels.board import NO_TREE
from treegen.search.kernels.constraints import identify, play
from treegen.search.kernels.exact.regions import least_in_regions
from treegen.search.kernels.exact.table import new_table
from treegen.search.kernels.jit import kernel
from treegen.search.position import Position
from treegen.search.solver import Solver
from treegen.search.workers import Workers


def start(game, mode, turns, weights=None):
    weights = weights or dict.fromkeys(game.answers, 1)
    return Position.start(game, weights, Workers(1), mode=mode, turns=turns)


def plain(total):
    return math.inf if total >= NO_TREE else total


@kernel
def bound_by_regions(board, scratch, table, everyone, part, column):
    name, least = identify(board, scratch, everyone), 0
    play(board, scratch, column)
    for _ in range(10):  # A region is scanned only once it is in demand.
        least = least_in_regions(board, scratch, table, name, part, column, NO_TREE, 0)
    return least


@pytest.mark.parametrize("weight", [1, 7])
@pytest.mark.parametrize("mode", MODES)
def test_no_region_bounds_a_part_above_its_total(mode, weight):
    telling = 0
    for seed in range(8):
        game, table = random_game(seed, answers=22), new_table(1 << 20)
        weights = dict.fromkeys(game.answers, weight)
        oracle, root = BruteForce(game, mode, weights), start(game, mode, 9, weights)
        # After a first guess, its constraints are in force too. One table serves all the boards.
        for whole in (each.narrowed() for each in (root, *root.after(len(game.guesses) - 1))):
            for column in whole.legal_columns().tolist():
                for part in whole.after(column):
                    least = bound_by_regions(
                        whole.board, whole.scratch, table, whole.candidates, part.candidates, column
                    )
                    # No cap is the hardest case: under one, a total is no lower.
                    total = oracle.total(*oracle.start(part.history), len(part))
                    assert least <= total, (seed, part.history)
                    telling += least == total > weight * (2 * len(part) - 1)
    assert telling


@pytest.mark.parametrize("weighted", [False, True], ids=["plain", "weighted"])
@pytest.mark.parametrize("mode", MODES)
def test_parts_that_share_their_slack_keep_to_the_ceiling(mode, weighted, monkeypatch):
    monkeypatch.setattr(solver_module, "_LARGE", 3)
    estimates, draw = [], random.Random(0)

    def any_estimate(self, part):
        estimates.append(draw.randint(part.weight, 5 * part.weight))
        return estimates[-1]

    monkeypatch.setattr(Solver, "_within_reach", any_estimate)
    for seed, turns in itertools.product(range(8), (4, 5, 8)):
        game = random_game(seed, length=3, answers=24, extra=4)
        weights = {word: int(count) for word, count in game.counts.items()} if weighted else None
        oracle, root = BruteForce(game, mode, weights), start(game, mode, turns, weights)
        for opener in game.guesses[::5]:
            least = oracle.total_after(opener, *oracle.start(), turns)
            near = min(least, turns * root.weight)
            for ceiling in (near - 3, near - 1, near, near + 1):
                found = plain(Solver(1 << 16).total_after(root, root.column(opener), ceiling))
                assert min(ceiling, least) <= found <= least, (seed, turns, opener)
    assert estimates


@pytest.mark.parametrize("turns", [4, 6])
@pytest.mark.parametrize("mode", MODES)
def test_a_large_set_has_the_total_that_a_search_with_no_regions_finds(classic, mode, turns):
    answers = [word for word in classic.answers if not set(word) & set("tyu")][::2]
    game = treegen.Game(answers, classic.guesses[::12])
    root = start(game, mode, turns + 1)
    # A width, however great, leaves the board as it is, and regions need a narrowed one.
    assert Solver(1 << 24).total(root) == Solver(1 << 24, len(game.guesses)).total(root) < NO_TREE
