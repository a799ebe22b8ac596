"""A search of limited width, for sets too large or too tight to solve exactly. It proves nothing."""

from collections.abc import Sequence

from treegen.game.branch import Branch
from treegen.search.checkpoint import Checkpoint
from treegen.search.growth import on_all_cores
from treegen.search.kernels.board import NO_TREE
from treegen.search.kernels.traps import weigh_by_traps
from treegen.search.position import Position
from treegen.search.solver import TABLE_BYTES_A_CANDIDATE, Solver

_AGAINST_TRAPS = (4, 16)
"""How many times `width` further guesses are tried against traps, in turn, until there is a tree."""
_NARROWED_FROM = 30
"""Narrowing drops near-copies of a guess, which would otherwise fill the width."""


class BoundedSearch:
    """Has the methods of `Solver` that compare openers. NO_TREE and None mean only that no tree was found.

    Each position gets a table of its own: totals depend on the board, and must not depend on the threads.
    """

    def __init__(self, width: int, most_table_bytes: int, checkpoint: Checkpoint) -> None:
        self.width, self._most_table_bytes, self._checkpoint = width, most_table_bytes, checkpoint
        self._totals: dict[tuple[bytes, bytes], int] = {}

    def total_after(self, position: Position, column: int, ceiling: int = NO_TREE) -> int:
        """The total of a position if `column` is played first, or at least `ceiling`."""
        parts = sorted(
            position.after(column),
            key=lambda part: -weigh_by_traps(part.board, part.scratch, part.candidates),
        )
        total = position.weight + sum(part.weight for part in parts)
        for part in parts:
            # Openers that share letters share many parts.
            key = (part.candidates.tobytes(), part.asked.tobytes())
            if key not in self._totals:
                self._totals[key] = self._solve(part)[0]
            total += self._totals[key] - part.weight
            if total >= ceiling:
                break
        return total

    def branches(self, positions: Sequence[Position]) -> list[Branch] | None:
        """A tree for each position, on all cores; or None if one of them is left without."""
        branches = on_all_cores(positions, self._branch, "Searching")
        return None if None in branches else [branch for branch in branches if branch]

    def _branch(self, position: Position) -> Branch | None:
        topic = f"width {self.width}"
        if branch := self._checkpoint.branch(topic, position):
            return branch
        total, solver, position = self._solve(position)
        branch = solver.branch(position, total) if total < NO_TREE else None
        self._checkpoint.note(topic, position, branch)
        return branch

    def _solve(self, position: Position) -> tuple[int, Solver, Position]:
        if len(position) >= _NARROWED_FROM:
            position = position.narrowed()
        for factor in _AGAINST_TRAPS:
            table_bytes = TABLE_BYTES_A_CANDIDATE * len(position) * factor // _AGAINST_TRAPS[0]
            solver = Solver(min(table_bytes, self._most_table_bytes), self.width, factor * self.width)
            if (total := solver.total(position)) < NO_TREE:
                break
        return total, solver, position
