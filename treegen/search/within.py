"""The most weight won within N guesses, then the least total, with every word won within the cap.

The kernels give the least late weight as if there were no cap, which is a lower bound. The guesses that reach
it are then compared by their totals. Only if the cap rules them all out are the others looked at.
"""

from collections.abc import Callable, Sequence
from functools import partial

import numpy as np

from treegen.game.branch import Branch
from treegen.search.checkpoint import Checkpoint
from treegen.search.growth import join, on_all_cores
from treegen.search.kernels.board import NO_TREE, Integers
from treegen.search.kernels.exact.late import lates_after, least_late
from treegen.search.kernels.exact.table import new_table
from treegen.search.kernels.options import COLUMN_MASK
from treegen.search.position import Position
from treegen.search.solver import DraftSolver, Solver

_PRICE = NO_TREE
"""Of a unit of late weight. It exceeds any total, so one number, a *cost*, orders trees by both."""
_NO_COST = _PRICE * _PRICE
_NARROWED_FROM = 30
_TOPIC = "within"


class WithinSolver:
    """Has the methods of `Solver` that compare openers. Threads may share it.

    With a `width`, each set tries only that many guesses, and nothing is proved.
    """

    def __init__(self, table_bytes: int, width: int = 0, checkpoint: Checkpoint | None = None) -> None:
        self.width, self._checkpoint = width, checkpoint or Checkpoint()
        self._totals = DraftSolver(new_table(table_bytes), width) if width else Solver(table_bytes)

    def total_after(self, position: Position, column: int, ceiling: int = NO_TREE) -> int:
        """A guess's cost, less a constant that keeps it under NO_TREE: see `late_and_total`."""
        offset = _PRICE * position.weight
        most = ceiling + offset
        (late,) = self.lates_after(position, np.array([column]), most // _PRICE + 1)
        return min(most, self._cost_after(position, column, late, most)) - offset

    def lates_after(self, position: Position, columns: Integers, ceiling: int = NO_TREE) -> list[int]:
        """The late weight after each guess, if there were no cap."""
        lates = np.empty_like(columns)
        lates_after(self._totals.search(position), position.candidates, columns, position.due, ceiling, lates)
        position.puzzle.workers.check()
        return list(lates.tolist())

    def branches(self, positions: Sequence[Position]) -> list[Branch] | None:
        """A best tree for each position, on all cores; or None if one has no tree."""
        branches = on_all_cores(positions, self._noted_branch, "Searching")
        return None if None in branches else [branch for branch in branches if branch]

    def _noted_branch(self, position: Position) -> Branch | None:
        branch = self._checkpoint.branch(_TOPIC, position)
        if not branch and self._totals.total(position) < NO_TREE:
            branch = self._best(position)[1]()
            if not self.width:
                self._checkpoint.note(_TOPIC, position, branch)
        return branch

    def _best(self, position: Position) -> tuple[int, Callable[[], Branch]]:
        """The least cost of a position that has a tree, and a way to read that tree out."""
        least = least_late(self._totals.search(position), position.candidates, position.due, NO_TREE, 0)
        position.puzzle.workers.check()
        if not least or position.due <= 0 or len(position) <= 2:  # Only the total is left to play for.
            position = position if least else position.with_turns(position.due)
            total = self._totals.total(position)
            return _PRICE * least + total, partial(self._totals.branch, position, total)
        if len(position) >= _NARROWED_FROM and position.due > 2 and not self.width:
            position = position.narrowed()
        best = self._best_guess(position, least, (_NO_COST, -1), self.width)
        if best[0] // _PRICE > least:
            best = self._best_guess(position, min(position.weight, best[0] // _PRICE), best, 0)
        return best[0], partial(self._branch_from, position, best[1])

    def _best_guess(
        self, position: Position, most_late: int, best: tuple[int, int], width: int
    ) -> tuple[int, int]:
        """The least (cost, column) among `best` and the guesses that leave at most that weight late."""
        # With one or two turns left, the scan's own bound rules out most guesses.
        if position.due == 1 and most_late < position.weight:
            columns = position.legal_candidates().astype(np.int64)
        else:
            limit = 2 * position.weight + most_late + 1 if position.due == 2 else NO_TREE
            columns = position.bounded_options(width or len(position.board.words), limit) & COLUMN_MASK
        lates = self.lates_after(position, columns, most_late + 1)
        for late, column in sorted(zip(lates, columns.tolist(), strict=True), key=lambda pair: pair[0]):
            if late <= most_late and (cost := self._cost_after(position, column, late, best[0])) < best[0]:
                best = cost, column
        return best

    def _cost_after(self, position: Position, column: int, late: int, ceiling: int) -> int:
        """The cost of a guess that leaves at least `late`; or `ceiling`, if it is no lower."""
        room = min(NO_TREE, ceiling - _PRICE * late)
        if room <= 0:
            return ceiling
        # No total is below the least of all trees within the cap.
        total = self._totals.total_after(
            position if late else position.with_turns(position.due), column, room
        )
        if total >= room:
            return ceiling
        if not late or position.due <= 1:
            return _PRICE * late + total
        return position.weight + sum(self._best(part)[0] for part in position.after(column))

    def _branch_from(self, position: Position, column: int) -> Branch:
        parts = position.after(column)
        return join(position.word(column), parts, [self._best(part)[1]() for part in parts])


def late_and_total(result: int, weight: int) -> tuple[int, int]:
    """What a result of `WithinSolver.total_after` stands for, at a position of that weight."""
    return divmod(result + _PRICE * weight, _PRICE)
