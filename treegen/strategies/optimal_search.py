"""The search that the settings of `optimal` ask for: exact, or of limited width."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from treegen.search.bounded import BoundedSolver
from treegen.search.kernels.board import NO_TREE
from treegen.search.openers import by_promise
from treegen.search.position import Position
from treegen.search.proof.checkpoint import Checkpoint
from treegen.search.proof.judge import Judge
from treegen.search.solver import MEGABYTE, TABLE_BYTES_A_CANDIDATE, Solver
from treegen.search.workers import Failure
from treegen.strategies.optimal_opener import best_opener
from treegen.strategies.protocol import Plan, Task

_BOUNDED_WIDTH = 8
_LIVE_WIDTH = 4
_WIDENING = 4
_TABLES_FOR_A_SHORTLIST = 4


class FullSearch:
    """A run that was stopped takes up its work again when it is run anew."""

    def __init__(self, positions: Sequence[Position], task: Task) -> None:
        self.positions, self.task = positions, task
        self.exact = not (task.settings["width"] or task.cover_all)
        self.checkpoint = task.checkpoint or Checkpoint()
        self._memory = min(task.settings["memory"] * MEGABYTE, task.table_bytes)
        self._usual_bytes = TABLE_BYTES_A_CANDIDATE * sum(map(len, positions))

    def run(self) -> Plan | Failure:
        """Exactly, unless the task limits the width."""
        return self.exactly() if self.exact else self.ever_wider()

    def exactly(self) -> Plan | Failure:
        return self._with(self.solver) or Failure.REFUTED

    def ever_wider(self) -> Plan | Failure:
        """The bounded search, widened until it has a tree."""
        offline, jobs = self.task.seconds is None, self.positions[0].puzzle.workers.jobs
        width = self.task.settings["width"] or (_BOUNDED_WIDTH if offline else _LIVE_WIDTH)
        journal = self.checkpoint.journal
        while not (
            plan := self._with(BoundedSolver(width, self._memory // jobs, wary=offline, journal=journal))
        ):
            width *= _WIDENING
            if width >= len(self.positions[0].board.words):
                return self.exactly()
        return replace(plan, note=f"Unproven: the search had a width of {width}.")

    @cached_property
    def solver(self) -> Solver:
        """The exact one."""
        wanted = self._usual_bytes * (_TABLES_FOR_A_SHORTLIST if self.task.choose_opener else 1)
        size = self._memory if self.task.prove else min(self._memory, wanted)
        return Solver(size, journal=self.checkpoint.journal)

    @property
    def root(self) -> Position:
        """The start of the game, on the board that the openers share."""
        return self._openers[0]

    def likeliest_openers(self) -> list[int]:
        """Every legal column of `root`: any that a stopped run has solved, best first, then by promise."""
        width = None if self.exact else self.task.settings["width"] or _BOUNDED_WIDTH
        verdicts = self.checkpoint.load(self.root.turns, width).values()
        totals = {verdict.word: verdict.total for verdict in verdicts if verdict.exact}
        return sorted(self._openers[1], key=lambda column: totals.get(self.root.word(column), NO_TREE - 1))

    @cached_property
    def _openers(self) -> tuple[Position, list[int]]:
        return by_promise(self.positions[0])

    def _with(self, solver: Solver | BoundedSolver) -> Plan | None:
        if self.task.choose_opener:
            return best_opener(Judge(*self._openers, solver), self.task, self.checkpoint)
        branches = solver.branches(self.positions)
        return None if branches is None else Plan(branches, proven=solver.exact)
