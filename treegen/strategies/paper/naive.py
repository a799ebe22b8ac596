"""The baseline of Pates and Quinn (2022): a well-known opener, then any word that passes their filter."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from treegen.search.goal import Plan
from treegen.search.position import Position
from treegen.strategies.paper.weak_filter import WeakFilter, filter_needs, grow_patiently
from treegen.strategies.protocol import Strategy, Task

PAPERS_OPENERS = ("slate", "crane", "slant", "trace", "crate", "carte")

Preference = Callable[[Position, Task, NDArray[np.intp], np.random.Generator], NDArray[np.intp]]
"""Narrows the filtered columns to those that the guess is drawn from."""


def plan_at_random(positions: Sequence[Position], task: Task, prefer: Preference | None = None) -> Plan:
    """Open with one of the paper's words, if any is legal here; draw every other guess from the filter."""
    weak_filter = WeakFilter(positions[0])

    def choose(position: Position) -> int:
        random = task.random(position.history)
        if not position.history and (openers := _openers(position)).size:
            return int(random.choice(openers))
        columns = weak_filter.columns(position)
        return int(random.choice(prefer(position, task, columns, random) if prefer else columns))

    return Plan(grow_patiently(positions, choose, task.limits))


def _openers(position: Position) -> NDArray[np.intp]:
    index = position.puzzle.game.index
    return np.flatnonzero(
        np.isin(position.board.words, [index[word] for word in PAPERS_OPENERS if word in index])
    )


NAIVE = Strategy(
    "naive",
    "Pates and Quinn's baseline: a random answer that fits the greens and greys",
    plan_at_random,
    needs=filter_needs,
)
