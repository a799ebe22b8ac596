"""The one planner, behind every build, live reply and review. It reads from top to bottom.

Each step that searches runs under `Limits`, and gives way to the next when its time is up. The last step
needs no time, so a plan always has a legal guess. For a live reply the time is counted work, so it repeats.
Improving a plan ends at the *deadline*, and the search for a first good one at the later *cutoff*.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from operator import or_

from treegen.errors import NoTreeError
from treegen.game.rules import MAX_TURNS
from treegen.search.best_chance import best_chance
from treegen.search.drafts import Drafts
from treegen.search.goal import Caveat, Goal, Plan
from treegen.search.limits import Limits
from treegen.search.main_search import MainSearch
from treegen.search.position import Position
from treegen.search.rivals import refreshed, with_rivals
from treegen.search.workers import Failure

OPENERS_FOR_A_SMALLER_WORST = 500
_MOST_WORDS_TO_BEAT_THE_KNOWN = 300
"""With more, a live search is too short to improve on a stored tree's guess."""
_MOST_WORDS_TO_SEARCH_FIRST = 5000
"""With fewer the main search is usually so quick that a draft would add much to its time."""
_WORDS_A_SECOND, _FEW_WORDS = 3000, 100
"""The main search of a larger set would not finish, so the time is better saved for drafts."""
_FEW_TURNS = 3
"""With so few left, a set of any size is quickly solved or refuted."""
_SHARE_OF_THE_MAIN_SEARCH = 0.75
_LEAST_SHARE_OF_A_POSITION = 0.1
_WIDTHS_FOR_THE_LATE = (2, 16, 128)


def plan(positions: Sequence[Position], goal: Goal, limits: Limits) -> Plan:
    """The best way found to finish from each position. They must all be of one puzzle.

    Only a goal with no `stand_ins` can fail: it raises NoTreeError if the search has no tree within the cap.
    """
    if not positions:
        return Plan([], "none" if goal.policy else "opener")
    if not goal.known:
        return with_rivals(_first_that_works(positions, goal, limits), positions[0], goal, limits)
    (position,) = positions
    safe = position.likeliest(goal.listed).wins_all(goal.known)
    known = Plan([goal.known], caveats=Caveat.NONE if safe else Caveat.TREE_MAY_LOSE, is_known=True)
    if safe and len(position) > _MOST_WORDS_TO_BEAT_THE_KNOWN:
        best = refreshed(known, position, goal, limits)
    else:
        best = _better(position, _first_that_works(positions, goal, limits), known)
    return with_rivals(best, position, goal, limits)


def _first_that_works(positions: Sequence[Position], goal: Goal, limits: Limits) -> Plan:
    """The order of fallbacks."""
    # 1. A game that is lost already is played to end soon.
    if goal.stand_ins and goal.objective != "chance" and any(position.turns <= 0 for position in positions):
        return _past_the_cap(positions, goal, limits)

    # 2. A strategy plays its own way, unless that could lose.
    own = goal.policy(positions, limits) if goal.policy else None
    if own and (not goal.stand_ins or all(map(Position.wins_all, positions, own.branches))):
        return own
    if own and not limits.seconds_to_cutoff:
        return own.unproven(Caveat.NO_SURE_WIN_FOUND | Caveat.CHANCE_UNPROVEN)

    # 3. The search for a sure win. Where others may stand in, it leaves them some time.
    patient = replace(limits, cutoff=max(limits.deadline, limits.share(goal.patience).cutoff))
    search = _SEARCHES[goal.objective]
    outcome = (
        search(positions, goal, patient if goal.stand_ins else limits)
        if goal.patience
        else Failure.OUT_OF_TIME
    )
    if isinstance(outcome, Plan):
        return replace(outcome, caveats=outcome.caveats | Caveat.STRATEGY_COULD_LOSE) if own else outcome
    if not goal.stand_ins:
        raise _no_tree(positions[0], outcome)

    # 4. One position with no sure win must not cost the others theirs.
    if len(positions) > 1:
        return _each_alone(positions, goal, limits)

    # 5. Give up the unlisted words.
    (position,) = positions
    if goal.listed:
        return _for_the_listed(position, goal, limits, outcome)

    # 6. Win as much as can be won. With no time left, that is a hasty guess at every turn.
    found = best_chance(position, limits)
    found = _better(position, found, own.unproven(found.caveats)) if own else found
    if position.wins_all(found.branches[0]):
        return Plan(found.branches, caveats=Caveat.CUT_SHORT)
    return found.unproven(Caveat.NO_SURE_WIN if outcome is Failure.REFUTED else Caveat.NO_SURE_WIN_FOUND)


def _least_total(positions: Sequence[Position], goal: Goal, limits: Limits) -> Plan | Failure:
    """The main search if it may end in time; else a first draft, then better ones until the deadline."""
    search = MainSearch(positions, goal, limits)
    if goal.width or not limits.is_timed or _may_finish(positions, limits.seconds_left):
        outcome = limits.by_deadline(search.run, _SHARE_OF_THE_MAIN_SEARCH)
        if outcome is not Failure.OUT_OF_TIME:
            return outcome
    drafts = Drafts(search)
    if failure := limits.by_cutoff(drafts.begin):
        return failure
    if drafts.are_of_one_position and not _may_finish(positions, limits.seconds_left):
        return drafts.best_so_far()
    outcome = limits.by_deadline(drafts.improve)
    return outcome if isinstance(outcome, Plan) else drafts.best_so_far()


def _least_worst(positions: Sequence[Position], goal: Goal, limits: Limits) -> Plan | Failure:
    """Try each cap in turn. Refuting every opener at each of them is left to `prove`."""
    shortlisted = (
        goal.openers and not goal.prove and len(positions[0].board.words) > OPENERS_FOR_A_SMALLER_WORST
    )
    below_cap = replace(goal, most_openers=OPENERS_FOR_A_SMALLER_WORST) if shortlisted else goal
    undecided = False
    for worst in range(1, positions[0].cap):
        within = [position.with_turns(worst - len(position.history)) for position in positions]
        half = limits.share(0.5)  # The rest is for the higher caps.
        outcome = _least_total(within, below_cap, replace(half, cutoff=half.deadline))
        if isinstance(outcome, Plan):
            break
        undecided |= outcome is Failure.OUT_OF_TIME
    else:
        outcome = _least_total(positions, goal, limits)
    if isinstance(outcome, Failure):
        return outcome
    found = replace(outcome, lower_bound=None)  # It would hold only for a smaller cap.
    if undecided:
        return found.unproven(Caveat.WORST_UNDECIDED)
    if shortlisted:
        found = replace(found, proof="none" if found.proof == "none" else "opener")
        return replace(found, caveats=found.caveats | Caveat.WORST_OF_A_SHORTLIST)
    return found


def _least_late(positions: Sequence[Position], goal: Goal, limits: Limits) -> Plan | Failure:
    """The exact search if it ends in time; else a narrow one, which keeps what that solved; else any tree."""
    search = MainSearch(positions, goal, limits)
    outcome = limits.by_deadline(search.run_within, _SHARE_OF_THE_MAIN_SEARCH)
    if outcome is not Failure.OUT_OF_TIME:
        return outcome
    for width in _WIDTHS_FOR_THE_LATE:
        # Once there is a tree, a wider search must end by the deadline.
        run = limits.by_deadline if isinstance(outcome, Plan) else partial(limits.by_cutoff, fraction=0.5)
        if not isinstance(wider := run(partial(search.run_within, width)), Plan):
            break
        outcome = wider
    if isinstance(outcome, Failure):
        outcome = _least_total(positions, replace(goal, objective="mean"), replace(limits, checkpoint=None))
    return outcome if isinstance(outcome, Failure) else Plan(outcome.branches, caveats=Caveat.CUT_SHORT)


def _most_won(positions: Sequence[Position], goal: Goal, limits: Limits) -> Plan:
    return best_chance(positions[0], limits) if len(positions) == 1 else _each_alone(positions, goal, limits)


_SEARCHES = {"mean": _least_total, "worst": _least_worst, "within": _least_late, "chance": _most_won}
"""A new objective is a name in `game/objectives.py`, and a search here."""


def _past_the_cap(positions: Sequence[Position], goal: Goal, limits: Limits) -> Plan:
    if len(positions) > 1:
        return _each_alone(positions, goal, limits)
    position = positions[0].likeliest(goal.listed).with_turns(MAX_TURNS // 2)
    found = _first_that_works(
        [position], replace(goal, objective="mean", listed=None, patience=Goal.patience), limits
    )
    doubt = Caveat.NONE if found.is_settled else Caveat.CUT_SHORT
    left_out = Caveat.UNLISTED_LEFT_OUT if goal.listed else Caveat.NONE
    return Plan(found.branches, caveats=Caveat.PAST_THE_CAP | doubt | left_out)


def _each_alone(positions: Sequence[Position], goal: Goal, limits: Limits) -> Plan:
    """Smallest first, since what they leave of their shares goes to the others."""
    plans, words_left = {}, sum(map(len, positions))
    for position in sorted(positions, key=len):
        share = max(len(position) / words_left, _LEAST_SHARE_OF_A_POSITION)
        plans[position] = _first_that_works([position], goal, limits.share(share))
        words_left -= len(position)
    caveats = reduce(or_, (each.caveats for each in plans.values()))
    return Plan([plans[position].branches[0] for position in positions], caveats=caveats)


def _for_the_listed(position: Position, goal: Goal, limits: Limits, failure: Failure) -> Plan:
    listed = position.likeliest(goal.listed)
    if failure is Failure.REFUTED:
        found = best_chance(position, limits.share(0.5))
        if listed.wins_all(found.branches[0]):
            return found.unproven(Caveat.UNLISTED_MAY_LOSE)
    return _first_that_works([listed], replace(goal, listed=None, patience=Goal.patience), limits).unproven(
        Caveat.UNLISTED_LEFT_OUT
    )


def _better(position: Position, one: Plan, other: Plan) -> Plan:
    """The one with the lower `Cost`. A tie goes to the first."""
    if Caveat.UNLISTED_LEFT_OUT in one.caveats:
        return other
    return min(one, other, key=lambda each: position.cost_of(each.branches[0]))


def _may_finish(positions: Sequence[Position], seconds: float) -> bool:
    sizes = [len(position) for position in positions]
    small = sum(sizes) <= _MOST_WORDS_TO_SEARCH_FIRST and max(sizes) <= _WORDS_A_SECOND * seconds + _FEW_WORDS
    return small or all(position.turns <= _FEW_TURNS for position in positions)


def _no_tree(position: Position, failure: Failure) -> NoTreeError:
    if failure is Failure.REFUTED:
        return NoTreeError(
            f"There is no tree that wins every word within {position.cap} guesses. "
            "Raise --max-guesses, or change the opener or the mode."
        )
    return NoTreeError(
        f"No tree within {position.cap} guesses was found in time, though the search did not prove that "
        "there is none. Raise --max-guesses, or use --set seconds=0.",
        "no_tree_found",
    )
