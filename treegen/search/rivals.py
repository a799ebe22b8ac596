"""Other good guesses at a position, with what they would cost. One that is better takes the plan's place."""

from dataclasses import replace
from functools import partial

import numpy as np

from treegen.game.branch import Alternative, Branch
from treegen.search.goal import Caveat, Goal, Plan
from treegen.search.growth import greedy_guess, grow, hasty_guess, join
from treegen.search.kernels.playout import play_out
from treegen.search.limits import Limits
from treegen.search.position import Position
from treegen.search.solver import TABLE_BYTES_A_CANDIDATE, Solver
from treegen.search.workers import Failure

SHOWN = 4
_MOST_SAMPLED = 2500
"""This many words are enough to pick alternatives by. Their figures come from all the words."""
_MOST_WORDS_ALWAYS_PLAYED_OUT = 100
_SHARE_OF_A_TIE = 0.06
_SHARE_OF_A_REFRESH = 0.3
_ROUNDING = 1e-9


def with_rivals(plan: Plan, position: Position, goal: Goal, limits: Limits) -> Plan:
    """The plan with its alternatives, as far as the time allows."""
    if goal.rivals == "none":
        return plan
    by_total = goal.objective != "within"  # Rivals are compared by their totals alone.
    # The board has two equal words in that order already.
    if by_total and plan.proof != "none" and len(position) > 2:
        equal = limits.by_cutoff(partial(_commonest_equal, plan.branches[0], position), _SHARE_OF_A_TIE)
        plan = replace(plan, branches=[equal]) if isinstance(equal, Branch) else plan
    listed = position.likeliest(goal.listed)
    found = limits.by_cutoff(partial(alternatives_to, plan.branches[0].guess, listed))
    rivals = [] if isinstance(found, Failure) else found
    if goal.rivals == "shown":
        return replace(plan, rivals=rivals)
    *_, total, worst = listed.cost_of(plan.branches[0])
    mean, longest = (
        total / listed.weight,
        min(worst, position.turns) if goal.objective == "worst" else position.turns,
    )
    better = [
        each for each in rivals if each.expected_guesses < mean - _ROUNDING and each.worst_case <= longest
    ]
    if better and by_total and not goal.listed:
        greedy = limits.by_cutoff(partial(_greedy_after, better[0].guess, position, limits))
        if isinstance(greedy, Branch):
            plan, mean = Plan([greedy], caveats=Caveat.CUT_SHORT), better[0].expected_guesses
            rivals.remove(better[0])
    # Any that still have a lower mean get it by risking a loss, so they are no alternative.
    return replace(plan, rivals=[each for each in rivals if each.expected_guesses >= mean - _ROUNDING])


def refreshed(known: Plan, position: Position, goal: Goal, limits: Limits) -> Plan:
    """A known guess, with greedy play after it where that suits these odds better: as its rivals have."""
    guess, children = known.branches[0].guess, dict(known.branches[0].children)

    def refresh() -> None:
        for part in position.after_word(guess):
            feedback = part.history[-1].feedback
            children[feedback] = min(children[feedback], grow(part, greedy_guess, limits), key=part.cost_of)

    if goal.rivals == "played" and goal.objective == "mean" and not goal.listed:
        limits.by_cutoff(refresh, _SHARE_OF_A_REFRESH)
    return replace(known, branches=[Branch(guess, children)], caveats=Caveat.CUT_SHORT)


def alternatives_to(guess: str, position: Position) -> list[Alternative]:
    """The best few guesses other than `guess`, best first, with a candidate among them if there is one."""
    if _barely_splits(position):
        return []
    can_win = set(position.candidates.tolist())
    # A probe is no use with two words left, or on the last turn.
    probing = len(position) > 2 and position.turns != 1
    sample = replace(position, candidates=position.candidates[:: 1 + len(position) // _MOST_SAMPLED].copy())
    columns = sample.shortlist(SHOWN + 1) if probing else position.candidates[: SHOWN + 1].tolist()
    columns = [column for column in columns if position.word(column) != guess][:SHOWN]
    if probing and can_win.isdisjoint(columns) and position.word(candidate := hasty_guess(position)) != guess:
        columns[-1:] = [candidate]
    figures = [_figures(position, column, column in can_win) for column in columns]
    return sorted(figures, key=lambda other: (other.expected_guesses, other.worst_case, not other.candidate))


def _barely_splits(position: Position) -> bool:
    """Whether many words are left, and a good guess still leaves most of them together.

    That takes an alphabet of thousands. Games then run to dozens of guesses, and one playout to seconds.
    """
    if len(position) <= _MOST_WORDS_ALWAYS_PLAYED_OUT:
        return False
    splits = (
        position.board.labels[position.candidates, guess(position)] for guess in (hasty_guess, greedy_guess)
    )
    return all(2 * np.bincount(labels).max() > len(position) for labels in splits)


def _figures(position: Position, column: int, candidate: bool) -> Alternative:
    outcome = play_out(position.board, position.scratch, position.candidates, column, position.turns, 0, True)
    position.puzzle.workers.check()
    groups = len(set(position.board.labels[position.candidates, column].tolist()))
    return Alternative(
        position.word(column), candidate, outcome.total / position.weight, outcome.worst, groups
    )


def _greedy_after(guess: str, position: Position, limits: Limits) -> Branch:
    """The play that an alternative's figures assume."""
    parts = position.after_word(guess)
    return join(guess, parts, [grow(part, greedy_guess, limits) for part in parts])


def _commonest_equal(best: Branch, position: Position) -> Branch:
    """A branch with the same total and worst case that starts with a commoner word, if there is one."""
    *_, total, worst = position.cost_of(best)
    as_quickly = position.with_turns(worst)
    preference = position.puzzle.preference[position.board.words]
    columns = np.array(position.options(len(preference), total + 1))
    commoner = columns[preference[columns] > preference[position.column(best.guess)]]
    solver = Solver(TABLE_BYTES_A_CANDIDATE * len(position))
    for column in commoner[np.argsort(-preference[commoner], kind="stable")].tolist():
        if solver.total_after(as_quickly, column, total + 1) <= total:
            return solver.branch_from(as_quickly, column)
    return best
