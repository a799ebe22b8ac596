"""The search that a goal asks for, run to its end: exact, or of limited width."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from treegen.search.best_opener import best_opener
from treegen.search.bounded import BoundedSearch
from treegen.search.checkpoint import Checkpoint
from treegen.search.goal import Goal, Plan
from treegen.search.kernels.board import NO_TREE
from treegen.search.limits import Limits
from treegen.search.openers import by_promise
from treegen.search.position import Position
from treegen.search.proof.judge import Judge
from treegen.search.solver import TABLE_BYTES_A_CANDIDATE, Solver
from treegen.search.within import WithinSolver
from treegen.search.workers import Failure

_GROWTH_OF_THE_WIDTH = 4
_TABLES_FOR_A_SHORTLIST = 4


class MainSearch:
    """A run that was stopped takes up its work again when it is run anew."""

    def __init__(self, positions: Sequence[Position], goal: Goal, limits: Limits) -> None:
        self.positions, self.goal, self.limits = positions, goal, limits
        self.checkpoint = limits.checkpoint or Checkpoint()

    def run(self) -> Plan | Failure:
        """A limited width grows until there is a tree, and at last has no limit."""
        width, table_bytes = self.goal.width, self.limits.table_bytes // self.limits.workers.jobs
        while width:
            if found := self._with(BoundedSearch(width, table_bytes, self.checkpoint)):
                return replace(found, width=width)
            width *= _GROWTH_OF_THE_WIDTH
            if width >= len(self.positions[0].board.words):
                break
        return self._with(self.solver) or Failure.REFUTED

    def run_within(self, width: int = 0) -> Plan | Failure:
        """For the objective `within`. With a `width`, REFUTED proves nothing."""
        found = self._with(WithinSolver(self._table_bytes, width, self.checkpoint))
        return found or Failure.REFUTED

    @cached_property
    def solver(self) -> Solver:
        """The exact one."""
        return Solver(self._table_bytes, checkpoint=self.checkpoint)

    @property
    def _table_bytes(self) -> int:
        tables = _TABLES_FOR_A_SHORTLIST if self.goal.openers else 1
        usual = tables * TABLE_BYTES_A_CANDIDATE * sum(map(len, self.positions))
        return self.limits.table_bytes if self.goal.prove else min(self.limits.table_bytes, usual)

    @property
    def root(self) -> Position:
        """The start of the game, on the board that the openers share."""
        return self._openers[0]

    def likeliest_openers(self) -> list[int]:
        """Every legal column of `root`: any that a stopped run has solved, best first, then by promise."""
        verdicts = self.checkpoint.verdicts(self.root.turns, self.goal.width).values()
        totals = {verdict.word: verdict.total for verdict in verdicts if verdict.exact}
        return sorted(self._openers[1], key=lambda column: totals.get(self.root.word(column), NO_TREE - 1))

    @cached_property
    def _openers(self) -> tuple[Position, list[int]]:
        return by_promise(self.positions[0])

    def _with(self, solver: Solver | BoundedSearch | WithinSolver) -> Plan | None:
        if self.goal.openers:
            return best_opener(Judge(*self._openers, solver), self.goal, self.limits, self.checkpoint)
        branches = solver.branches(self.positions)
        return None if branches is None else Plan(branches, "none" if solver.width else "opener")
