"""Look for openers that have a tree. Under a tight cap few may, and some are slow to solve or refute."""

import heapq
import threading
from collections import deque
from collections.abc import Sequence
from functools import partial
from itertools import chain, count
from typing import NamedTuple

from treegen.search.kernels.board import NO_TREE
from treegen.search.openers import by_safety
from treegen.search.position import Position
from treegen.search.solver import Solver
from treegen.search.workers import Stopped

_SECONDS_A_ROUND = 1.0
_GROWTH_OF_A_ROUND = 1.02
_ROUNDS_BY_PROMISE = 4
"""If these find nothing, then traps decide, and not the usual promise."""


class _Slow(NamedTuple):
    """The nth opener to outlast a round gets 1/n as many rounds as the first, so none holds up the rest."""

    due: int
    """Its next round comes after those with less."""
    number: int
    column: int


class OpenerHunt:
    def __init__(self, root: Position, columns: Sequence[int], exact: Solver) -> None:
        """`columns` are in the order to try them."""
        self._root, self._exact = root, exact
        self._untried = deque(columns)
        self._slow: list[_Slow] = []
        self._rounds, self._slow_numbers = 0, count(1)
        self._lock = threading.Lock()
        self.totals: dict[int, int] = {}
        """The lowest total reached from each opener that has a tree."""

    def best(self, wanted: int) -> list[int]:
        return sorted(self.totals, key=self.totals.__getitem__)[:wanted]

    def find(self, wanted: int) -> None:
        """Go on until that many openers have a tree, or all the others are refuted."""
        workers, seconds = self._root.puzzle.workers, _SECONDS_A_ROUND
        with self._exact.drafting(1) as solver:  # Its table keeps the work done between rounds.
            while (self._untried or self._slow) and len(self.totals) < wanted:
                workers.report("Finding openers with a tree", len(self.totals), wanted)
                if self._rounds == _ROUNDS_BY_PROMISE and not self.totals:
                    safest = by_safety(self._root, list(self._untried))
                    self._untried = deque(dict.fromkeys(chain(*zip(safest, self._untried, strict=True))))
                self._rounds += 1
                slow_first = self._rounds > _ROUNDS_BY_PROMISE and self._rounds % 2 == 0
                # Rounds grow, since a step that is longer than a round must end too.
                seconds *= _GROWTH_OF_A_ROUND if self._untried else 2
                with workers.time_limit(seconds):
                    workers.map(partial(self._try_openers, solver, wanted), [slow_first] * workers.jobs)

    def compare(self, wanted: int, tries: int) -> None:
        """Search the best few again, with more tries."""

        def search(column: int) -> None:
            self.totals[column] = min(self.totals[column], solver.total_after(self._root, column))

        with self._exact.drafting(tries) as solver:
            self._root.puzzle.workers.map(search, self.best(wanted), "Comparing openers")

    def _try_openers(self, solver: Solver, wanted: int, slow_first: bool) -> None:
        workers = self._root.puzzle.workers
        while len(self.totals) < wanted:
            with self._lock:
                slow = heapq.heappop(self._slow) if self._slow and (slow_first or not self._untried) else None
                if not (slow or self._untried):
                    return
                column = slow.column if slow else self._untried.popleft()
            started = workers.elapsed
            try:
                total = solver.total_after(self._root, column)
            except Stopped:
                with self._lock:
                    self._put_back(column, slow, workers.elapsed - started)
                raise
            if total < NO_TREE:
                self.totals[column] = total

    def _put_back(self, column: int, slow: _Slow | None, seconds: float) -> None:
        if not slow and seconds < _SECONDS_A_ROUND / 2:
            self._untried.appendleft(column)
            return
        due, number = slow[:2] if slow else (0, next(self._slow_numbers))
        heapq.heappush(self._slow, _Slow(due + number, number, column))
