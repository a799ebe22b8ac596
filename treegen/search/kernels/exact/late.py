"""Branch and bound on the *late* weight: that of the words which are not won within some turns.

The cap plays no part here. Results keep to the contract of `search.py`, and docs/search.md has the proofs.
"""

import numpy as np

from treegen.search.kernels import lanes
from treegen.search.kernels.board import NO_TREE, Board, Indices, Integers, Scratch
from treegen.search.kernels.constraints import identify, may_try, play, take_back
from treegen.search.kernels.exact.search import (
    FIRST_FEW,
    PATIENCE,
    Search,
    can_narrow,
    insert_by_size,
    narrowed,
    splits_badly,
)
from treegen.search.kernels.exact.table import ANY_TURNS, EXACT, SCANNED, Fact, recall, record
from treegen.search.kernels.jit import helper, inline, kernel, pasted
from treegen.search.kernels.options import bound_of, column_of
from treegen.search.kernels.partition import candidates_of, collided_weight, least_collided, split, weight_of
from treegen.search.kernels.peeling import most_peeled, most_won
from treegen.search.kernels.scan import scan, scan_probes

_SALT = 0x5851F42D4C957F2D
"""Keeps a set's late weight, for each number of turns, apart from its total."""


@kernel
def least_late(search: Search, candidates: Indices, turns: int, ceiling: int, level: int) -> int:
    """The least weight that any play leaves unwon after `turns`."""
    board, scratch = search.board, search.scratch
    floor = _surely_late(board, candidates, weight_of(board, candidates), turns)
    if turns <= 1 or len(candidates) <= turns or floor >= ceiling:
        return floor
    low, high = identify(board, scratch, candidates)
    key = (low ^ np.uint64(_SALT * turns), high)
    known, knowledge = recall(search.table, key, turns)
    if knowledge == EXACT or known >= ceiling:
        return known
    if turns == 2:
        best = _least_collided(board, scratch, candidates, ceiling, level)
    else:
        best = _least_over_guesses(search, candidates, turns, max(floor, known), ceiling, level)
    if not lanes.is_set(scratch.stop):
        record(
            search.table, key, len(candidates), Fact(best, EXACT if best < ceiling else SCANNED, 0, ANY_TURNS)
        )
    return best


@kernel
def lates_after(
    search: Search, candidates: Indices, columns: Integers, turns: int, ceiling: int, lates: Integers
) -> None:
    """Fill `lates` with `least_late` if each of `columns` is played first."""
    for place, column in enumerate(columns):
        if not lanes.is_set(search.scratch.stop):
            lates[place] = _late_after(search, candidates, column, turns, ceiling, 0)


@pasted
def _least_over_guesses(
    search: Search, candidates: Indices, turns: int, floor: int, ceiling: int, level: int
) -> int:
    """The guesses with the most parts come first. Often one of them leaves no word late."""
    board, scratch, room = search.board, search.scratch, search.scratch.options[level]
    may_narrow = can_narrow(search, candidates) and search.tries > PATIENCE
    best, least, tried, keep = ceiling, floor, 0, min(FIRST_FEW, search.tries)
    while best > least and tried < keep and not lanes.is_set(scratch.stop):
        found = scan(board, scratch, candidates, NO_TREE, room[:keep])
        if may_narrow and found == PATIENCE:
            inner, everyone = narrowed(search, candidates, level)
            if not lanes.is_set(scratch.stop):
                best = min(best, least_late(inner, everyone, turns, best, level))
            break
        if tried == 0 and found and splits_badly(search, candidates, room[0]):
            won = most_won(most_peeled(board, scratch, candidates, level + 1), turns)
            least = max(least, weight_of(board, candidates[won:]))
        for option in room[tried:found]:
            if best > least and not lanes.is_set(scratch.stop):
                best = min(best, _late_after(search, candidates, column_of(option), turns, best, level))
        tried, keep = keep, 0 if found < keep else PATIENCE if may_narrow else search.tries
    return best


@pasted
def _late_after(
    search: Search, candidates: Indices, column: int, turns: int, ceiling: int, level: int
) -> int:
    board, scratch = search.board, search.scratch
    parts = scratch.parts[level, : split(board, scratch, candidates, column, level)]
    late, count = 0, 0
    for index, part in enumerate(parts):
        if part["size"] >= turns:
            part["bound"] = _surely_late(
                board, candidates_of(scratch, level, part), part["weight"], turns - 1
            )
            late += part["bound"]
            insert_by_size(parts, scratch.order[level], count, index)
            count += 1
    play(board, scratch, column)
    while count and late < ceiling:  # The largest first: they lose the most.
        count -= 1
        largest = parts[scratch.order[level, count]]
        late -= largest["bound"]
        late += least_late(
            search, candidates_of(scratch, level, largest), turns - 1, ceiling - late, level + 1
        )
    take_back(board, scratch, column)
    return late


@inline
def _surely_late(board: Board, candidates: Indices, weight: int, turns: int) -> int:
    """Exact with one turn left, or none."""
    if turns <= 1:
        return weight - (turns == 1) * int(board.weights[candidates[0]])
    return max(0, least_collided(board, candidates, weight, board.most_parts_of_all)) if turns == 2 else 0


@helper
def _least_collided(board: Board, scratch: Scratch, candidates: Indices, ceiling: int, level: int) -> int:
    """With two turns left, just the heaviest word of each part is won."""
    weight = weight_of(board, candidates)
    best, room = min(ceiling, weight), scratch.options[level, :1]
    for candidate in candidates:
        hopeful = least_collided(board, candidates, weight, board.most_parts[candidate]) < best
        if best and hopeful and may_try(board, candidates, candidate):
            best = min(best, collided_weight(board, scratch, candidates, candidate))
    return bound_of(room[0]) if best and scan_probes(board, scratch, candidates, 0, best, room, 0) else best
