"""The vector kernels against plain Python."""

import random
import subprocess
import sys
from functools import cache

import numpy as np
import pytest

import treegen
from tests.oracles import random_game
from treegen.game.feedback import encode, score
from treegen.game.rules import breach
from treegen.search.kernels.options import BOUND_SHIFT, COLUMN_MASK
from treegen.search.kernels.scan import scan
from treegen.search.position import Position
from treegen.search.solver import Solver
from treegen.search.workers import Workers


def start(game, weights=None, mode="normal"):
    return Position.start(game, weights or dict.fromkeys(game.answers, 1), Workers(2), mode=mode, turns=6)


@pytest.mark.parametrize("length", range(2, 11))
def test_the_pattern_matrix_is_the_plain_scorers(length):
    game = random_game(length, length, answers=20, extra=150)
    patterns = start(game).board.labels[:, : len(game.guesses)]
    assert patterns.tolist() == [[encode(score(g, answer)) for g in game.guesses] for answer in game.answers]


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_the_legal_columns_are_the_words_that_the_rules_allow(mode):
    game = random_game(3, answers=30, extra=200)
    root = start(game, mode=mode)
    for column in range(0, len(game.guesses), 9):
        for child in root.after(column):
            for position in (child, *child.after(int(child.legal_columns()[-1]))):
                allowed = {word for word in game.guesses if not breach(word, position.history, mode)}
                assert set(map(position.word, position.legal_columns())) == allowed


@pytest.mark.parametrize("weighted", [False, True], ids=["plain", "weighted"])
@pytest.mark.parametrize("size", [3, 12, 36, 37, 150, 400])
def test_the_scan_finds_the_lowest_bounds(classic, size, weighted):
    draw = random.Random(size)
    game = treegen.Game(draw.sample(classic.answers, size), draw.sample(classic.guesses, 300))
    weights = {word: draw.choice([1, 7, 100_000]) if weighted else 1 for word in game.answers}
    total = sum(weights.values())

    @cache
    def bound(guess):
        heaviest = {score(guess, word): weights[word] for word in sorted(weights, key=weights.get)}
        return 3 * total - sum(heaviest.values()) - weights.get(guess, 0)

    root = start(game, weights)
    for position in (root, root.on_columns(root.legal_columns())):
        room = np.empty(3, np.int64)
        assert scan(position.board, position.scratch, position.candidates, 3 * total, room) == 3
        assert (room >> BOUND_SHIFT).tolist() == [
            bound(position.word(option & COLUMN_MASK)) for option in room
        ]
        assert (room >> BOUND_SHIFT).tolist() == sorted(map(bound, game.guesses))[:3]


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
def test_neither_narrowing_nor_a_tiny_table_changes_a_total(small_game, mode):
    root = start(small_game, mode=mode)
    for position in root.after(len(small_game.guesses) - 1):
        totals = {
            Solver(size).total(each) for size in (0, 1 << 20) for each in (position, position.narrowed())
        }
        assert len(totals) == 1


def test_a_second_process_loads_every_kernel_from_the_cache(small_game):
    """Recursive kernels can pass when fresh and crash when cached."""
    strategies = ["entropy", "qlearning", "mcts", "optimal"]
    settings = [{}, {"episodes": 2000}, {"simulations": 200}, {}]
    totals = [
        treegen.build(name, game=small_game, settings=given).audit().total
        for name, given in zip(strategies, settings, strict=True)
    ]
    program = f"""
import treegen
from treegen.search.loading import when_compiling
game = treegen.Game({small_game.answers}, {small_game.guesses})
with when_compiling(lambda: print("compiling")):
    trees = [treegen.build(name, game=game, settings=given) for name, given in zip({strategies}, {settings})]
print([tree.audit().total for tree in trees])
"""
    child = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=True)
    assert child.stdout.splitlines() == [str(totals)]
