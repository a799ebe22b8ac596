"""The exact search, from Python: when to narrow a board, how to share the cores, and reading out the tree."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np

from treegen.game.branch import Branch
from treegen.game.rules import MAX_TURNS
from treegen.search.checkpoint import Checkpoint
from treegen.search.growth import join
from treegen.search.kernels.board import MOST_ARENA_BYTES, NO_TREE, Integers, Records
from treegen.search.kernels.exact.entry import BEST_OPTION, BOUND_PARTS, LEAST_TOTAL, SHALLOWEST_BEST, ask
from treegen.search.kernels.exact.narrowing import bytes_to_narrow
from treegen.search.kernels.exact.search import CROWDED, FIRST_FEW, UNLIMITED, Search
from treegen.search.kernels.exact.table import ANY_TURNS, EXACT, new_table
from treegen.search.kernels.options import COLUMN_MASK
from treegen.search.parts import total_of_parts
from treegen.search.position import Position
from treegen.search.sweep import Sweep, Swept

TABLE_BYTES_A_CANDIDATE = 1 << 13
"""Enough for one opener; more would only take longer to clear."""
_LARGE = 100
"""A smaller position is left to one thread, and is given no share of an opener's slack."""
_RESUMABLE_FROM = 300
"""A smaller position is solved too soon to be worth a checkpoint."""
_NO_OPTIONS = np.zeros(0, np.int64)
_EXACT = "exact"


class Solver:
    """Least totals, under the contract in `kernels.exact.search`, for positions of one puzzle.

    With a `width`, each set tries only that many guesses, and `against_traps` more: totals can then be
    reached but may not be least, and NO_TREE proves nothing. Threads may share a solver.
    Methods raise Stopped when the workers stop.
    """

    def __init__(
        self, table_bytes: int, width: int = 0, against_traps: int = 0, checkpoint: Checkpoint | None = None
    ) -> None:
        """An exact solver notes its long work in `checkpoint`, and takes it up from there."""
        self._table = new_table(table_bytes)
        self.width, self._against_traps, self._tries = width, against_traps, UNLIMITED
        self._checkpoint = checkpoint or Checkpoint()

    def total(self, position: Position, ceiling: int = NO_TREE) -> int:
        """The least total of a position, on one core."""
        narrows = not self.width and not position.is_narrow
        if narrows and (
            position.was_narrowed or bytes_to_narrow(position.board, len(position)) > MOST_ARENA_BYTES
        ):
            position = position.narrowed()
        return self._ask(LEAST_TOTAL, position, 0, ceiling)[0]

    def total_after(self, position: Position, column: int, ceiling: int = NO_TREE) -> int:
        """The least total of a position if `column` is played first, on one core."""
        total, unsettled = self._ask(BOUND_PARTS, position, 0, ceiling, np.array([column], np.int64))
        if total >= ceiling:
            return total
        scratch = position.scratch
        parts = scratch.parts[0, scratch.order[0, :unsettled]]
        grouped = scratch.candidates[0, : len(position)].copy()
        bounds = {
            position.child(column, grouped[start : start + size]): bound
            for start, size, _, bound, *_ in parts[parts["knowledge"] != EXACT].tolist()
        }
        spent = total - sum(bounds.values())
        # With no ceiling each part has to be solved, and a narrow search has no bounds to speak of.
        large = [part for part in bounds if len(part) >= _LARGE and ceiling < NO_TREE and not self.width]
        return spent + total_of_parts(bounds, ceiling - spent, self._part_total, large, self._within_reach)

    def _within_reach(self, position: Position) -> int:
        """About the most that scans of its parts can prove of a position, with no deeper search."""
        narrow = position.narrowed().with_turns(MAX_TURNS)  # Under the cap, traps may doom all of these few.
        options = narrow.bounded_options(FIRST_FEW).reshape(-1, 1)
        return min(self._ask(BOUND_PARTS, narrow, 0, NO_TREE, option)[0] for option in options)

    def total_among(self, position: Position, options: Integers, ceiling: int = NO_TREE) -> int:
        """The least total of a position if one of `options` is played first, on one core."""
        return self._ask(BEST_OPTION, position, 0, ceiling, options)[0]

    def branches(self, positions: Sequence[Position]) -> list[Branch] | None:
        """A best tree for each position, on all cores; or None if one has no tree. Not for a `width`."""
        if not positions:
            return []
        workers, lost = positions[0].puzzle.workers, threading.Event()
        found = {position: branch for position in positions if (branch := self.solved(position))}
        left = sorted((position for position in positions if position not in found), key=len, reverse=True)
        large = [position for position in left if len(position) >= _LARGE]
        if any(self._is_hopeless(position) for position in large):
            return None
        sweeps = {position: Sweep(position, self.total_among, self._checkpoint) for position in large}

        def work_on(position: Position) -> None:
            if lost.is_set():
                return
            if position not in sweeps:
                total = self.total(position)
                branch = self.branch(position, total) if total < NO_TREE else None
            elif swept := sweeps[position].work(lost):
                branch = self._swept_branch(swept) if swept.total < NO_TREE else None
            else:
                return
            if branch:
                found[position] = branch
                self._checkpoint.note(_EXACT, position, branch)
            else:
                lost.set()

        # A core that runs out of positions joins those that others are still on.
        workers.map(work_on, [*left, *large * (workers.jobs - 1)], "Searching")
        return None if lost.is_set() else [found[position] for position in positions]

    def solved(self, position: Position) -> Branch | None:
        """The tree that `branches` has found for a position."""
        return self._checkpoint.branch(_EXACT, position)

    def branch(self, position: Position, total: int | None = None) -> Branch:
        """Of the trees with the least total, one with the smallest worst case. There must be a tree."""
        if len(position) <= 2:
            return self.branch_from(position, int(position.candidates[0]))
        total = self.total(position) if total is None else total
        return self.branch_from(*self._best_guess(position, total))

    def branch_from(self, position: Position, column: int) -> Branch:
        """The same, if `column` is played first."""
        children = position.after(column)
        return join(position.word(column), children, [self.branch(child) for child in children])

    @contextmanager
    def drafting(self, tries: int) -> Iterator["DraftSolver"]:
        """A solver that borrows this exact one's table, and leaves only what is proved in it."""
        try:
            yield DraftSolver(self._table, tries)
        finally:
            # What is known of traps, by scans, or of sets with no tree does not depend on the tries.
            self._table[(self._table["total"] < NO_TREE) & (self._table["most_turns"] != ANY_TURNS)] = 0

    def _best_guess(self, position: Position, total: int) -> tuple[Position, int]:
        """The first column of `branch`, with the position on that column's board and in the fewest turns."""
        column, turns = self._ask(SHALLOWEST_BEST, position, total, total + 1)
        if column == CROWDED:
            return self._best_guess(position.narrowed(), total)
        return position.with_turns(turns), column

    def _is_hopeless(self, position: Position) -> bool:
        """Whether its traps alone refute it: a ceiling of 0 ends the search there."""
        return self._ask(LEAST_TOTAL, position, 0, 0)[0] >= NO_TREE

    def _ask(
        self, task: int, position: Position, floor: int, ceiling: int, options: Integers = _NO_OPTIONS
    ) -> tuple[int, int]:
        result = ask(
            task, self.search(position), position.candidates, position.turns, floor, ceiling, options
        )
        position.puzzle.workers.check()
        return result

    def _part_total(self, position: Position, ceiling: int) -> int:
        if not self._checkpoint.lasts or len(position) < _RESUMABLE_FROM:
            return self.total(position, ceiling)
        swept = Sweep(position, self.total_among, self._checkpoint, ceiling).work()
        assert swept
        return swept.total

    def _swept_branch(self, swept: Swept) -> Branch:
        """As `branch`. The sweep has refuted all options but a few, so only those are tried again."""
        position, total = swept.position, swept.total
        column, to_beat = -1, min(position.turns, len(position)) + 1
        for option in swept.leaders.reshape(-1, 1):
            while self._ask(BEST_OPTION, position.with_turns(to_beat - 1), total, total + 1, option)[1] >= 0:
                column, to_beat = int(option[0]) & COLUMN_MASK, to_beat - 1
        return self.branch_from(position.with_turns(to_beat), column)

    def search(self, position: Position) -> Search:
        # A narrowed board breaks ties differently, which would change what a search of limited width tries.
        arena = position.puzzle.arena[: 0 if self.width else None]
        limits = self.width or UNLIMITED, self._against_traps, self._tries
        return Search(position.board, position.scratch, self._table, *limits, arena, position.is_narrow)


class DraftSolver(Solver):
    """Tries `tries` guesses of each set, besides those that have no tree. So it finds a tree if there is one.

    Its totals can be reached, but depend on what its table holds.
    """

    def __init__(self, table: Records, tries: int) -> None:
        super().__init__(0)
        self._table, self._tries = table, tries

    def _best_guess(self, position: Position, total: int) -> tuple[Position, int]:
        """The first column that reaches `total` or, if the table has lost the way there, that has a tree."""
        for ceiling, keep in ((total + 1, 2 * self._tries), (total + 1, UNLIMITED), (NO_TREE, UNLIMITED)):
            options = position.bounded_options(keep, ceiling)
            column = self._ask(BEST_OPTION, position, ceiling - 1, ceiling, options)[1]
            if column >= 0:
                break
        return position, column


def load_kernels(position: Position) -> None:
    """Compile or load all that a search calls, so that a deadline need not allow for it."""
    few, solver = position.likeliest(3).with_turns(3).narrowed(), Solver(0)
    solver.total_after(few, few.options(1)[0])
    solver.branch(few)
