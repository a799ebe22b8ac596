"""How `optimal` chooses its opener."""

import threading
from collections.abc import Sequence
from functools import partial

from treegen.game.branch import Branch
from treegen.game.rules import MAX_TURNS
from treegen.search.bounded import BoundedSolver
from treegen.search.growth import join
from treegen.search.kernels.board import NO_TREE
from treegen.search.openers import by_promise
from treegen.search.position import Position
from treegen.search.solver import MEGABYTE, TABLE_BYTES_A_CANDIDATE, Solver
from treegen.strategies.protocol import Plan, Task

_OPENERS_PREVIEWED_PER_PLACE = 10
_PREVIEW_WIDTH = 2


def best_opener(start: Position, task: Task, solver: Solver | BoundedSolver) -> Plan | None:
    """The best tree from a shortlist of openers, or from any opener to prove it or to find one at all."""
    root, columns = by_promise(start)
    wanted = task.settings["openers"]
    shortlist = columns[: wanted * _OPENERS_PREVIEWED_PER_PLACE]
    # Most good openers cannot cover all words, and which of them can is not known until they are tried.
    if not task.cover_all:
        shortlist = _previewed(root, shortlist, task)
    totals = _contend(root, shortlist, solver, NO_TREE, "Solving openers")
    # "No tree" must hold for every opener, so a shortlist that has none is not the last word.
    exhaustive = solver.exact and (task.prove or not totals)
    if exhaustive:
        others = [column for column in columns[: task.most_openers] if column not in shortlist]
        best = min(totals.values(), default=NO_TREE)
        totals |= _contend(root, others, solver, best, "Refuting other openers")
    if not totals:
        return None
    least = min(totals.values())
    branches = []
    for column in sorted(column for column, total in totals.items() if total == least):
        children = root.after(column)
        branches.append(join(root.word(column), children, solver.branches(children) or []))
    refuted_all = exhaustive and task.most_openers is None
    return Plan([min(branches, key=_depth)], proven=solver.exact, opener_proven=refuted_all)


def _previewed(root: Position, columns: list[int], task: Task) -> list[int]:
    """The openers that do best in a very narrow search.

    It may miss a tree within the cap that exists, so the best of the openers that it fails go on too.
    """
    wanted, workers = task.settings["openers"], root.puzzle.workers
    memory = min(task.settings["memory"] * MEGABYTE, TABLE_BYTES_A_CANDIDATE * len(root))

    def best_first(position: Position, openers: list[int]) -> list[tuple[int, int]]:
        solver = Solver(memory, _PREVIEW_WIDTH)
        totals = workers.map(partial(solver.total_after, position), openers, "Previewing openers")
        return sorted(
            (total, column) for total, column in zip(totals, openers, strict=True) if total < NO_TREE
        )

    won = best_first(root, columns)
    winners = {column for _, column in won}
    failed = [column for column in columns if column not in winners]
    to_beat = won[wanted - 1][0] if len(won) >= wanted else NO_TREE
    doubtful = [entry for entry in best_first(root.with_turns(MAX_TURNS), failed) if entry[0] < to_beat]
    return [column for _, column in sorted(won[:wanted] + doubtful[:wanted])]


def _contend(
    root: Position, columns: Sequence[int], solver: Solver | BoundedSolver, best: int, stage: str
) -> dict[int, int]:
    """Totals for some of the openers, among them all that tie for the least, if that is `best` or less."""
    totals: dict[int, int] = {}
    lock = threading.Lock()

    def solve(column: int) -> None:
        nonlocal best
        ceiling = min(best + 1, NO_TREE)
        total = solver.total_after(root, column, ceiling)
        if total < ceiling:
            with lock:
                totals[column], best = total, min(best, total)

    root.puzzle.workers.map(solve, columns, stage)
    return totals


def _depth(branch: Branch) -> int:
    return 1 + max(map(_depth, branch.children.values()), default=0)
