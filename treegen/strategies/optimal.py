"""The least total within the cap, by branch and bound. docs/search.md explains the search."""

from collections.abc import Sequence
from dataclasses import replace

from treegen.errors import NoTreeError
from treegen.search.bounded import BoundedSolver
from treegen.search.position import Position
from treegen.search.solver import MEGABYTE, TABLE_BYTES_A_CANDIDATE, Solver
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


def _plan(positions: Sequence[Position], task: Task) -> Plan:
    cap = len(positions[0].history) + positions[0].turns
    plan = _least_worst(positions, task, cap) if task.objective == "worst" else _plan_within(positions, task)
    if plan is None:
        raise NoTreeError(
            f"There is no tree that wins every word within {cap} guesses. "
            "Raise --max-guesses, or change the opener or the mode."
        )
    return plan


def _least_worst(positions: Sequence[Position], task: Task, cap: int) -> Plan | None:
    """Try each cap in turn. Refuting every opener at each of them is left to `prove`."""
    shortlisted = (
        task.choose_opener and not task.prove and len(positions[0].board.words) > _OPENERS_FOR_A_SMALLER_WORST
    )
    below_cap = replace(task, most_openers=_OPENERS_FOR_A_SMALLER_WORST) if shortlisted else task
    doubt = ""
    for worst in range(1, cap + 1):
        within = [position.with_turns(worst - len(position.history)) for position in positions]
        try:
            plan = _plan_within(within, task if worst == cap else below_cap)
        except NoTreeError:
            if worst == cap:
                raise
            doubt = f"Unproven: a worst case of {worst} was neither found nor refuted in time."
            continue
        if plan and doubt:
            return Plan(plan.branches, note=f"{plan.note} {doubt}".strip())
        if plan and shortlisted:
            scope = (
                f"None of the {_OPENERS_FOR_A_SMALLER_WORST} most promising openers has a smaller worst case."
            )
            return replace(plan, opener_proven=False, note=f"{plan.note} {scope}".strip())
        if plan:
            return plan
    return None


def _plan_within(positions: Sequence[Position], task: Task) -> Plan | None:
    """A plan within the positions' turns, or None once every opener in the task's reach is refuted.

    Raises NoTreeError if the time runs out with neither.
    """
    workers, width, note = positions[0].puzzle.workers, task.settings["width"], ""
    offline_seconds = None if task.prove or task.seconds is not None else task.settings["seconds"] or None
    hopeless = (
        task.seconds is not None
        and positions[0].turns > _FEW_TURNS
        and len(positions[0]) > _MOST_WORDS_A_SECOND * task.seconds + _FEW_WORDS
    )
    if not width and not task.cover_all and not hopeless:
        seconds = offline_seconds or task.seconds
        with workers.time_limit(seconds):
            return _search(positions, task, None)
        note = f"The exact search was cut short after {seconds:g} s. "
    width = width or (_BOUNDED_WIDTH if task.seconds is None else _LIVE_WIDTH)
    plan = _search(positions, task, width)
    with workers.time_limit(offline_seconds if plan is None else None):
        while plan is None:
            width *= _WIDENING
            if width >= len(positions[0].board.words):
                return _search(positions, task, None)
            plan = _search(positions, task, width)
        return replace(plan, note=f"{note}Unproven: the search had a width of {width}.")
    raise NoTreeError(
        f"No tree within {len(positions[0].history) + positions[0].turns} guesses was found in time, though "
        "the search did not prove that there is none. Raise --max-guesses, or use --set seconds=0.",
        "no_tree_found",
    )


def _search(positions: Sequence[Position], task: Task, width: int | None) -> Plan | None:
    memory = task.settings["memory"] * MEGABYTE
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
