"""The least total within the cap, by branch and bound. docs/search.md explains the search."""

from collections.abc import Sequence
from dataclasses import replace

from treegen.errors import NoTreeError
from treegen.search.bounded import BoundedSolver
from treegen.search.position import Position
from treegen.search.solver import MEGABYTE, TABLE_BYTES_A_CANDIDATE, Solver
from treegen.search.workers import Failure
from treegen.strategies.optimal_opener import best_opener
from treegen.strategies.protocol import Plan, Setting, Strategy, Task

_OPENERS_FOR_A_SMALLER_WORST = 500
_BOUNDED_WIDTH = 8
_LIVE_WIDTH = 4
_MOST_WORDS_A_SECOND, _FEW_WORDS = 3000, 100
"""A live search of a larger set would not finish, so the time is better saved."""
_FEW_TURNS = 3
"""With so few left, a set of any size is quickly solved or refuted."""
_WIDENING = 4
_TABLES_FOR_A_SHORTLIST = 4


def solve(positions: Sequence[Position], task: Task) -> Plan | Failure:
    """A plan that wins every candidate within the positions' turns, or why there is none."""
    return _least_worst(positions, task) if task.objective == "worst" else _least_total(positions, task)


def _plan(positions: Sequence[Position], task: Task) -> Plan:
    outcome, cap = solve(positions, task), _cap(positions)
    if outcome is Failure.REFUTED:
        raise NoTreeError(
            f"There is no tree that wins every word within {cap} guesses. "
            "Raise --max-guesses, or change the opener or the mode."
        )
    if outcome is Failure.OUT_OF_TIME:
        raise NoTreeError(
            f"No tree within {cap} guesses was found in time, though the search did not prove that there "
            "is none. Raise --max-guesses, or use --set seconds=0.",
            "no_tree_found",
        )
    return outcome


def _cap(positions: Sequence[Position]) -> int:
    return len(positions[0].history) + positions[0].turns


def _least_worst(positions: Sequence[Position], task: Task) -> Plan | Failure:
    """Try each cap in turn. Refuting every opener at each of them is left to `prove`."""
    shortlisted = (
        task.choose_opener and not task.prove and len(positions[0].board.words) > _OPENERS_FOR_A_SMALLER_WORST
    )
    below_cap = replace(task, most_openers=_OPENERS_FOR_A_SMALLER_WORST) if shortlisted else task
    cap, undecided = _cap(positions), None
    outcome: Plan | Failure = Failure.REFUTED
    for worst in range(1, cap + 1):
        within = [position.with_turns(worst - len(position.history)) for position in positions]
        outcome = _least_total(within, task if worst == cap else below_cap)
        if isinstance(outcome, Plan):
            break
        if outcome is Failure.OUT_OF_TIME:
            undecided = worst
    if isinstance(outcome, Plan) and undecided:
        doubt = f"Unproven: a worst case of {undecided} was neither found nor refuted in time."
        return Plan(outcome.branches, note=f"{outcome.note} {doubt}".strip())
    if isinstance(outcome, Plan) and shortlisted:
        scope = f"None of the {_OPENERS_FOR_A_SMALLER_WORST} most promising openers has a smaller worst case."
        return replace(outcome, opener_proven=False, note=f"{outcome.note} {scope}".strip())
    return outcome


def _least_total(positions: Sequence[Position], task: Task) -> Plan | Failure:
    """The exact search if there is time for it, else the bounded one, ever wider until it has a tree."""
    workers, width, note = positions[0].puzzle.workers, task.settings["width"], ""
    offline_seconds = None if task.prove or task.seconds is not None else task.settings["seconds"] or None
    hopeless = (
        task.seconds is not None
        and positions[0].turns > _FEW_TURNS
        and len(positions[0]) > _MOST_WORDS_A_SECOND * task.seconds + _FEW_WORDS
    )
    if not width and not task.cover_all and not hopeless:
        seconds = offline_seconds or task.seconds
        outcome = workers.within(seconds, lambda: _search(positions, task, None))
        if outcome is not Failure.OUT_OF_TIME:
            return outcome or Failure.REFUTED
        note = f"The exact search was cut short after {seconds:g} s. "

    def widened(plan: Plan | None, width: int) -> Plan | Failure:
        while plan is None:
            width *= _WIDENING
            if width >= len(positions[0].board.words):
                return _search(positions, task, None) or Failure.REFUTED
            plan = _search(positions, task, width)
        return replace(plan, note=f"{note}Unproven: the search had a width of {width}.")

    width = width or (_BOUNDED_WIDTH if task.seconds is None else _LIVE_WIDTH)
    first = _search(positions, task, width)
    return workers.within(offline_seconds, lambda: widened(first, width))


def _search(positions: Sequence[Position], task: Task, width: int | None) -> Plan | None:
    memory = min(task.settings["memory"] * MEGABYTE, task.table_bytes)
    if width is not None:
        solver: Solver | BoundedSolver = BoundedSolver(
            width, memory // positions[0].puzzle.workers.jobs, wary=task.seconds is None
        )
    elif task.prove:
        solver = Solver(memory)
    else:
        share = _TABLES_FOR_A_SHORTLIST if task.choose_opener else 1
        solver = Solver(min(memory, share * TABLE_BYTES_A_CANDIDATE * sum(map(len, positions))))
    if task.choose_opener:
        return best_opener(positions[0], task, solver)
    branches = solver.branches(positions)
    return None if branches is None else Plan(branches, proven=solver.exact)


OPTIMAL = Strategy(
    "optimal",
    "the least total within the cap, by exact branch and bound",
    _plan,
    (
        Setting("openers", 12, "how many openers to solve, unless --opener or --prove is given", low=1),
        Setting("width", 0, "try only this many guesses a position, and prove nothing; 0 tries all"),
        Setting(
            "seconds",
            600.0,
            "settle for an unproven tree after this long; 0 or --prove never does",
            high=10**6,
        ),
        Setting("memory", 512, "the most megabytes for the table of solved positions", low=1, high=10**6),
    ),
    exact=True,
)
