"""The exact search, from Python: when to narrow a board, how to share the cores, and reading out the tree."""

import threading
from collections.abc import Sequence

import numpy as np

from treegen.game.branch import Branch
from treegen.search.growth import join, on_all_cores
from treegen.search.kernels.board import MOST_ARENA_BYTES, NO_TREE, Integers
from treegen.search.kernels.narrowing import bytes_to_narrow
from treegen.search.kernels.options import BOUND_SHIFT
from treegen.search.kernels.scan import scan
from treegen.search.kernels.search import (
    CROWDED,
    PATIENCE,
    UNLIMITED,
    Search,
    best_option,
    bound_parts,
    least_total,
    shallowest_best,
)
from treegen.search.kernels.table import EXACT, new_table
from treegen.search.position import Position

MEGABYTE = 1 << 20
TABLE_BYTES_A_CANDIDATE = 1 << 13
"""Enough for one opener; more would only take longer to clear."""
_SHARED_FROM = 100
"""A smaller position is left to one thread."""
_OPTIONS_A_TURN = 32


class Solver:
    """Least totals, under the contract in `kernels.search`, for positions of one puzzle.

    With a `width`, each set tries only that many guesses, and `against_traps` more: totals can then be
    reached but may not be least, and NO_TREE proves nothing. Threads may share a solver.
    Methods raise Stopped when the workers stop.
    """

    def __init__(self, table_bytes: int, width: int | None = None, against_traps: int = 0) -> None:
        self._table = new_table(table_bytes)
        self._width = width or UNLIMITED
        self._against_traps = against_traps
        self._tries = UNLIMITED
        self.exact = width is None

    def total(self, position: Position, ceiling: int = NO_TREE) -> int:
        """The least total of a position, on one core."""
        if (
            self.exact
            and not position.is_narrow
            and bytes_to_narrow(position.board, len(position)) > MOST_ARENA_BYTES
        ):
            position = position.narrowed()
        total = least_total(self._search(position), position.candidates, position.turns, ceiling, 0)
        position.puzzle.workers.check()
        return total

    def total_after(self, position: Position, column: int, ceiling: int = NO_TREE) -> int:
        """The least total of a position if `column` is played first, on one core."""
        search = self._search(position)
        search.scratch.asked[:] = position.asked_after(column)
        total, unsettled = bound_parts(search, position.candidates, column, position.turns - 1, ceiling, 0)
        position.puzzle.workers.check()
        if total >= ceiling:
            return int(total)
        parts = search.scratch.parts[0, search.scratch.order[0, :unsettled]]
        grouped = search.scratch.candidates[0, : len(position)].copy()
        # While no tree is known, the largest part is the likeliest to have none. Else small ones are cheaper.
        order = -1 if ceiling == NO_TREE else 1
        for start, size, _, bound, *_ in parts[parts["knowledge"] != EXACT][::order].tolist():
            part = position.child(column, grouped[start : start + size])
            total += self.total(part, ceiling - total + bound) - bound
            if total >= ceiling:
                break
        return int(total)

    def total_among(self, position: Position, options: Integers, ceiling: int = NO_TREE) -> int:
        """The least total of a position if one of `options` is played first, on one core."""
        total, _ = best_option(
            self._search(position), position.candidates, options, position.turns, 0, ceiling, 0
        )
        position.puzzle.workers.check()
        return total

    def branches(self, positions: Sequence[Position]) -> list[Branch] | None:
        """A best tree for each position, on all cores; or None if one has no tree. Not for a `width`."""
        if not positions:
            return []
        workers = positions[0].puzzle.workers
        shared = {
            position: _SharedPosition(self, position) for position in sorted(positions, key=len, reverse=True)
        }
        lost = threading.Event()

        def work_on(each: _SharedPosition) -> None:
            if not lost.is_set() and each.work() >= NO_TREE:
                lost.set()

        # A core that runs out of positions joins those that others are still on.
        helpers = [each for each in list(shared.values())[: workers.jobs] for _ in range(workers.jobs - 1)]
        workers.map(work_on, [*shared.values(), *helpers], "Searching")
        if lost.is_set():
            return None
        return on_all_cores(positions, lambda position: shared[position].branch(), "Reading out the tree")

    def best_guess(self, position: Position, total: int | None = None) -> tuple[Position, int]:
        """The first column of `branch`, with the position on that column's board and in the fewest turns."""
        if len(position) <= 2:
            return position, int(position.candidates[0])
        total = self.total(position) if total is None else total
        # A narrowed board breaks ties differently, which would change what a search of limited width tries.
        patience = PATIENCE if self.exact and not position.is_narrow else UNLIMITED
        column, turns = shallowest_best(
            self._search(position), position.candidates, position.turns, total, patience
        )
        position.puzzle.workers.check()
        if column == CROWDED:
            return self.best_guess(position.narrowed(), total)
        return position.with_turns(turns), column

    def branch(self, position: Position, total: int | None = None) -> Branch:
        """Of the trees with the least total, one with the smallest worst case. There must be a tree."""
        position, column = self.best_guess(position, total)
        children = position.after(column)
        return join(position.word(column), children, [self.branch(child) for child in children])

    def _search(self, position: Position) -> Search:
        arena = position.puzzle.arena[: None if self.exact else 0]
        return Search(
            position.board,
            position.scratch,
            self._table,
            self._width,
            self._against_traps,
            self._tries,
            arena,
            position.is_narrow,
        )


class _SharedPosition:
    """One position, whose options any number of threads take turns to try."""

    def __init__(self, solver: Solver, position: Position) -> None:
        self._solver = solver
        self._position = position
        self._lock = threading.Lock()
        self._options: Integers | None = None
        self._best = NO_TREE
        self._at_work = 0

    def work(self) -> int:
        """Try options until none is left. The last thread to finish returns the total; the others 0."""
        with self._lock:
            self._at_work += 1
            if self._options is None:
                self._options = self._open()
        while len(options := self._next_options()):
            # Refuting ties too, while the table is warm, leaves little for the read-out to search again.
            total = self._solver.total_among(self._position, options, min(self._best + 1, NO_TREE))
            with self._lock:
                self._best = min(self._best, total)
        with self._lock:
            self._at_work -= 1
            return 0 if self._at_work else self._best

    def branch(self) -> Branch:
        return self._solver.branch(self._position, self._best)

    def _open(self) -> Integers:
        """Solve the position if that is quick; else list its options."""
        position, solver = self._position, self._solver
        if len(position) < _SHARED_FROM:
            self._best = solver.total(position)
            return np.empty(0, np.int64)
        self._position = position = position.narrowed()
        options = np.empty(len(position.board.words), np.int64)
        self._best = NO_TREE
        return options[: scan(position.board, position.scratch, position.candidates, NO_TREE, options)]

    def _next_options(self) -> Integers:
        with self._lock:
            assert self._options is not None
            taken, self._options = self._options[:_OPTIONS_A_TURN], self._options[_OPTIONS_A_TURN:]
            return taken[taken >> BOUND_SHIFT <= self._best]
