"""Strategies that score every legal guess by how it splits the candidates, and take the best."""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np
from numpy.typing import NDArray

from treegen.search.goal import Plan
from treegen.search.growth import grow_all
from treegen.search.kernels import greedy
from treegen.search.kernels.board import Indices
from treegen.search.position import Position
from treegen.strategies.protocol import Setting, Strategy, Task

TOP = Setting("top", 1, "draw each guess, by seed, from this many of the best", low=1)

Scorer = Callable[[Position, Task], tuple[Indices, NDArray[np.float64]]]
"""Gives guesses, in the order that breaks ties, and their scores; lower is better."""

_ENTRIES_A_TASK = 1 << 22


def plan_greedily(scorer: Scorer, positions: Sequence[Position], task: Task) -> Plan:
    def choose(position: Position) -> int:
        # Information is worthless on the last turn, and worth less than a win that is more likely than not.
        if position.turns == 1 or 2 * position.board.weights[position.candidates[0]] > position.weight:
            return int(position.candidates[0])
        columns, scores = scorer(position, task)
        if task.settings["top"] == 1:
            return int(columns[scores.argmin()])
        best = np.argsort(scores, kind="stable")[: task.settings["top"]]
        return int(columns[task.random(position.history).choice(best[np.isfinite(scores[best])])])

    return Plan(grow_all(positions, choose, task.limits))


def _score_splits(criterion: int, position: Position, task: Task) -> tuple[Indices, NDArray[np.float64]]:
    columns = position.legal_columns()
    scores = np.full(len(columns), np.inf)
    step = _ENTRIES_A_TASK // len(position)
    board, candidates, only_best = position.board, position.candidates, task.settings["top"] == 1

    def score(start: int) -> None:
        scratch, at = position.scratch, slice(start, start + step)
        tallies = np.zeros(len(scratch.slots), np.int64)
        greedy.score_guesses(
            board, scratch, candidates, columns[at], criterion, only_best, tallies, scores[at]
        )

    position.puzzle.workers.map(score, range(0, len(columns), step))
    position.puzzle.workers.check()
    return columns, scores


def _strategy(name: str, summary: str, criterion: int) -> Strategy:
    return Strategy(name, summary, partial(plan_greedily, partial(_score_splits, criterion)), (TOP,))


ENTROPY = _strategy("entropy", "the guess whose feedback carries the most information", greedy.ENTROPY)
MOST_PARTS = _strategy("most-parts", "the guess with the most different feedbacks", greedy.MOST_PARTS)
EXPECTED_SIZE = _strategy(
    "expected-size", "the guess that leaves the fewest words on average", greedy.EXPECTED_SIZE
)
MINIMAX = _strategy("minimax", "the guess that leaves the fewest words at worst", greedy.MINIMAX)
