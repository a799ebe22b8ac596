"""The task that the proof repeats: the least total from one opener, or proof that it is too high."""

from collections.abc import Sequence

from treegen.search.bounded import BoundedSearch
from treegen.search.checkpoint import Checkpoint, Verdict
from treegen.search.kernels.board import NO_TREE
from treegen.search.openers import by_promise
from treegen.search.position import Position
from treegen.search.proof.witnesses import Witnesses
from treegen.search.solver import Solver
from treegen.search.within import WithinSolver

_MOST_TABLE_BYTES = 1 << 29
_TABLE_BYTES_A_LABEL = 32
"""For each pair of a candidate and a guess."""


class Judge:
    """Holds the board and the solver that all openers share. Threads may share it too."""

    def __init__(
        self, root: Position, columns: Sequence[int], solver: Solver | BoundedSearch | WithinSolver
    ) -> None:
        """`root` and `columns` are those of `by_promise`."""
        self.root, self.solver = root, solver
        self.columns = {root.word(column): column for column in columns}
        """Every legal opener, most promising first."""
        self._witnesses = Witnesses(root) if root.turns == Witnesses.TURNS else None

    @classmethod
    def exact(
        cls, start: Position, table_bytes: int = _MOST_TABLE_BYTES, checkpoint: Checkpoint | None = None
    ) -> "Judge":
        size = min(table_bytes, _MOST_TABLE_BYTES, _TABLE_BYTES_A_LABEL * start.board.labels.size)
        solver = WithinSolver if start.puzzle.within else Solver
        return cls(*by_promise(start), solver(size, checkpoint=checkpoint))

    def verdict(self, word: str, ceiling: int) -> Verdict:
        """A total under `ceiling` comes out exact."""
        # Under a ceiling, the bounds refute an opener sooner than witnesses would.
        if ceiling >= NO_TREE and self._witnesses and self._witnesses.refutes(self.columns[word]):
            return Verdict(word, NO_TREE, True)
        total = min(NO_TREE, self.solver.total_after(self.root, self.columns[word], ceiling))
        return Verdict(word, total, total < ceiling or total == NO_TREE)
