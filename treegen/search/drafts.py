"""Ever better trees, so that a search that runs out of time has one to give, and a bound to judge it by."""

import threading
from collections.abc import Sequence

from treegen.game.branch import Branch
from treegen.search.journal import Journal, branch_of
from treegen.search.kernels.board import NO_TREE
from treegen.search.kernels.options import BOUND_SHIFT
from treegen.search.position import Position
from treegen.search.solver import Solver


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


def total_of(position: Position, branch: Branch) -> int:
    weights = position.weights
    return sum(weights[word] * turn for word, turn in position.turns_to_win(branch).items())
