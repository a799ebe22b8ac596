"""Ever better trees, so that a search that runs out of time has one to give, and a bound to judge it by."""

import heapq
import threading
from collections.abc import Sequence
from functools import partial

from treegen.game.branch import Branch
from treegen.search.journal import Journal, branch_of
from treegen.search.kernels.board import NO_TREE
from treegen.search.kernels.options import BOUND_SHIFT
from treegen.search.position import Position
from treegen.search.solver import Solver
from treegen.search.workers import Stopped

_SECONDS_AN_OPENER = 1.0
_SETBACK = 32
"""A slow opener goes back in the queue, to this many places behind twice its place."""


class Draft:
    """The best tree so far for each of some positions."""

    def __init__(self, positions: Sequence[Position], exact: Solver, journal: Journal) -> None:
        self.positions = positions
        self._exact, self._journal = exact, journal
        self._best: dict[Position, tuple[int, Branch]] = {}
        self._proven: set[Position] = set()

    @property
    def branches(self) -> list[Branch]:
        return [self._best[position][1] for position in self.positions]

    @property
    def total(self) -> int:
        """NO_TREE until every position has a tree."""
        return sum(self._best[each][0] if each in self._best else NO_TREE for each in self.positions)

    @property
    def lower_bound(self) -> int:
        """No trees for these positions have a lower total."""
        return sum(
            self._best[position][0]
            if position in self._proven or len(position) <= 2
            else int(position.bounded_options(1)[0]) >> BOUND_SHIFT
            for position in self.positions
        )

    def improve(self, tries: int) -> bool:
        """Search with that many tries a set. False means that a position has no tree."""
        if not self.positions:
            return True
        topic, lost = f"draft {tries}", threading.Event()

        def improve(position: Position) -> None:
            if lost.is_set() or position in self._proven:
                return
            if noted := self._journal.read(topic, position):
                self._offer(position, branch_of(noted))
            elif (total := drafter.total(position)) >= NO_TREE:
                lost.set()
            else:
                if position not in self._best or total < self._best[position][0]:
                    self._offer(position, drafter.branch(position, total))
                self._journal.note(topic, position, self._best[position][1])

        with self._exact.drafting(tries) as drafter:
            # Smallest first, so that one that takes all the time does not hold up the others.
            self.positions[0].puzzle.workers.map(improve, sorted(self.positions, key=len), "Drafting a tree")
        return not lost.is_set()

    def take_proven(self) -> None:
        """Take the trees that the exact search has finished."""
        for position in self.positions:
            if position not in self._proven and (branch := self._exact.solved(position)):
                self._offer(position, branch)
                self._proven.add(position)

    def _offer(self, position: Position, branch: Branch) -> None:
        total = total_of(position, branch)
        if position not in self._best or total <= self._best[position][0]:
            self._best[position] = total, branch


class OpenerHunt:
    """Looks for openers that have a tree, in a given order. Under a tight cap, few of them may."""

    def __init__(self, root: Position, columns: Sequence[int], exact: Solver) -> None:
        self._root, self._exact = root, exact
        self._queue = list(enumerate(columns))
        self._lock = threading.Lock()
        self.totals: dict[int, int] = {}
        """The lowest total reached from each opener that has a tree."""

    def best(self, count: int) -> list[int]:
        return sorted(self.totals, key=self.totals.__getitem__)[:count]

    def find(self, count: int) -> None:
        """Go on until that many openers have a tree, or all the others are refuted."""
        workers = self._root.puzzle.workers
        # One hard opener must not hold up the rest, so the search stops often. Its table keeps the work done.
        with self._exact.drafting(1) as solver:
            while self._queue and len(self.totals) < count:
                workers.report("Finding openers with a tree", len(self.totals), count)
                with workers.time_limit(_SECONDS_AN_OPENER):
                    workers.map(partial(self._try_openers, solver), [count] * workers.jobs)

    def compare(self, count: int, tries: int) -> None:
        """Search the best few again, with more tries."""

        def search(column: int) -> None:
            self.totals[column] = min(self.totals[column], solver.total_after(self._root, column))

        with self._exact.drafting(tries) as solver:
            self._root.puzzle.workers.map(search, self.best(count), "Comparing openers")

    def _try_openers(self, solver: Solver, count: int) -> None:
        workers = self._root.puzzle.workers
        while len(self.totals) < count:
            with self._lock:
                if not self._queue:
                    return
                place, column = heapq.heappop(self._queue)
            started = workers.elapsed
            try:
                total = solver.total_after(self._root, column)
            except Stopped:
                slow = workers.elapsed - started > _SECONDS_AN_OPENER / 2
                with self._lock:
                    heapq.heappush(self._queue, (2 * place + _SETBACK if slow else place, column))
                raise
            if total < NO_TREE:
                self.totals[column] = total


def total_of(position: Position, branch: Branch) -> int:
    weights = position.weights
    return sum(weights[word] * turn for word, turn in branch.turns_to_win(weights, 0).items())
