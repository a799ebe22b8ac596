"""The least total within the cap, by branch and bound. docs/search.md explains the search."""

from collections.abc import Sequence
from dataclasses import replace

from treegen.errors import NoTreeError
from treegen.search.position import Position
from treegen.search.solver import Solver
from treegen.search.workers import Failure
from treegen.strategies.optimal_deadline import by_deadline
from treegen.strategies.optimal_search import FullSearch
from treegen.strategies.protocol import Plan, Setting, Strategy, Task

_OPENERS_FOR_A_SMALLER_WORST = 500
_GRACE_SECONDS = 3.0
"""How long past the deadline the search for a first tree may go on."""
_MOST_WORDS_A_SECOND, _FEW_WORDS = 3000, 100
"""A live search of a larger set would not finish, so the time is better saved."""
_FEW_TURNS = 3
"""With so few left, a set of any size is quickly solved or refuted."""


def solve(positions: Sequence[Position], task: Task) -> Plan | Failure:
    """A plan that wins every candidate within the positions' turns, or why there is none."""
    deadline = None
    if task.seconds is None and task.settings["seconds"] and not task.prove:
        Solver(0).load_kernels(positions[0])
        deadline = positions[0].puzzle.workers.elapsed + task.settings["seconds"]
    if task.objective == "worst":
        return _least_worst(positions, task, deadline)
    return _least_total(positions, task, deadline, _GRACE_SECONDS)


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


def _least_worst(positions: Sequence[Position], task: Task, deadline: float | None) -> Plan | Failure:
    """Try each cap in turn. Refuting every opener at each of them is left to `prove`."""
    shortlisted = (
        task.choose_opener and not task.prove and len(positions[0].board.words) > _OPENERS_FOR_A_SMALLER_WORST
    )
    below_cap = replace(task, most_openers=_OPENERS_FOR_A_SMALLER_WORST) if shortlisted else task
    cap, undecided = _cap(positions), None
    outcome: Plan | Failure = Failure.REFUTED
    for worst in range(1, cap + 1):
        within = [position.with_turns(worst - len(position.history)) for position in positions]
        if worst == cap:
            outcome = _least_total(within, task, deadline, _GRACE_SECONDS)
        else:  # Half the time left is kept for the higher caps.
            halfway = deadline and (deadline + positions[0].puzzle.workers.elapsed) / 2
            outcome = _least_total(within, below_cap, halfway, 0)
        if isinstance(outcome, Plan):
            break
        if outcome is Failure.OUT_OF_TIME:
            undecided = worst
    if isinstance(outcome, Plan) and undecided:
        doubt = f"Unproven: a worst case of {undecided} was neither found nor refuted in time."
        return Plan(outcome.branches, note=f"{outcome.note} {doubt}".strip(), lower_bound=outcome.lower_bound)
    if isinstance(outcome, Plan) and shortlisted:
        scope = f"None of the {_OPENERS_FOR_A_SMALLER_WORST} most promising openers has a smaller worst case."
        return replace(outcome, opener_proven=False, note=f"{outcome.note} {scope}".strip())
    return outcome


def _least_total(
    positions: Sequence[Position], task: Task, deadline: float | None, grace: float
) -> Plan | Failure:
    search = FullSearch(positions, task)
    if deadline is not None:
        return by_deadline(search, deadline, grace)
    if task.seconds is None or not search.exact:
        return search.run()
    # Live: the exact search if there is time for it, else the bounded one.
    if (
        positions[0].turns <= _FEW_TURNS
        or len(positions[0]) <= _MOST_WORDS_A_SECOND * task.seconds + _FEW_WORDS
    ):
        outcome = positions[0].puzzle.workers.within(task.seconds, search.exactly)
        if outcome is not Failure.OUT_OF_TIME:
            return outcome
    return search.ever_wider()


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
            "give the best tree so far after this long; 0 or --prove never does",
            high=10**6,
        ),
        Setting("memory", 512, "the most megabytes for the table of solved positions", low=1, high=10**6),
    ),
    exact=True,
)
