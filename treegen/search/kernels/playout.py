"""Quick play: a shortlist of guesses, and the cost of playing a guess out with a fixed policy."""

from typing import NamedTuple

from treegen.search.kernels import lanes
from treegen.search.kernels.board import NO_TREE, Board, Indices, Scratch
from treegen.search.kernels.constraints import may_try, play, take_back
from treegen.search.kernels.jit import inline, kernel
from treegen.search.kernels.options import column_of, make_option
from treegen.search.kernels.partition import candidates_of, collided_weight, estimate, split, weight_of
from treegen.search.kernels.scan import scan

SCANNED_PER_PLACE = 3
"""The shortlist is picked from this many times as many of the scan's best."""
_CANDIDATES_TRIED = 8
_ESTIMATE_GRAIN = 16  # Options hold whole numbers, so estimates count sixteenths.


class Outcome(NamedTuple):
    total: int
    worst: int
    past_cap: int
    """The part of the total that is played past the cap."""
    guesses_past_cap: int
    """The same, without weights."""
    lost: int
    """The weight that is not won within the cap."""


@kernel
def shortlist(board: Board, scratch: Scratch, candidates: Indices, level: int, columns: Indices) -> int:
    """Put the most promising guesses in `columns`, as many as fit, best first, and count them."""
    room = scratch.options[level, : SCANNED_PER_PLACE * len(columns)]
    found = scan(board, scratch, candidates, NO_TREE, room)
    for place in range(found):
        column = column_of(room[place])
        option = make_option(
            int(_ESTIMATE_GRAIN * estimate(board, scratch, candidates, column, level)), column, False
        )
        while place > 0 and room[place - 1] > option:  # An insertion sort, over places already read.
            room[place] = room[place - 1]
            place -= 1
        room[place] = option
    count = min(found, len(columns))
    for place in range(count):
        columns[place] = column_of(room[place])
    return count


@kernel
def quick_guess(board: Board, scratch: Scratch, candidates: Indices, level: int, probes: bool) -> int:
    """The guess with the most parts: of all legal words if `probes`, else of the first few candidates."""
    if len(candidates) <= 2:  # Guessing the heavier word meets `least_possible`.
        return int(candidates[0])
    if probes:
        room = scratch.options[level, :1]
        scan(board, scratch, candidates, NO_TREE, room)
        return column_of(room[0])
    best = make_option(NO_TREE - 1, 0, False)  # NO_TREE itself would overflow an option.
    for candidate in candidates[:_CANDIDATES_TRIED]:
        if not may_try(board, candidates, candidate):
            continue
        bound = collided_weight(board, scratch, candidates, candidate) - board.weights[candidate]
        best = min(best, make_option(bound, candidate, False))  # The scan's bound, less a constant.
    return column_of(best)


@kernel
def play_out(
    board: Board, scratch: Scratch, candidates: Indices, column: int, turns: int, level: int, probes: bool
) -> Outcome:
    """The cost of playing `column`, and `quick_guess` from then on, against every one of `candidates`."""
    weight = weight_of(board, candidates)
    total, worst, lost = weight, 1, 0
    past_cap, guesses = weight * (turns <= 0), len(candidates) * (turns <= 0)
    play(board, scratch, column)
    for part in scratch.parts[level, : split(board, scratch, candidates, column, level)]:
        members = candidates_of(scratch, level, part)
        # Nothing to choose, or no level or time left: a cost that can be reached, and is quick to count.
        if len(members) == 1 or level + 2 == len(scratch.parts) or lanes.is_set(scratch.stop):
            after = _one_by_one(board, members, turns - 1)
        else:
            following = quick_guess(board, scratch, members, level + 1, probes)
            after = play_out(board, scratch, members, following, turns - 1, level + 1, probes)
        total, worst, lost = total + after.total, max(worst, after.worst + 1), lost + after.lost
        past_cap, guesses = past_cap + after.past_cap, guesses + after.guesses_past_cap
    take_back(board, scratch, column)
    return Outcome(total, worst, past_cap, guesses, lost if turns > 0 else weight)


@inline
def _one_by_one(board: Board, candidates: Indices, turns: int) -> Outcome:
    total = past_cap = guesses = 0
    for place, candidate in enumerate(candidates):
        over = max(0, place + 1 - max(turns, 0))
        total += (place + 1) * board.weights[candidate]
        past_cap, guesses = past_cap + over * board.weights[candidate], guesses + over
    return Outcome(total, len(candidates), past_cap, guesses, weight_of(board, candidates[max(turns, 0) :]))
