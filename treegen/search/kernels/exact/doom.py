"""Refute a set by one of its traps: if a subset cannot be won in time, nor can the set.

A trap is small, and comes up in many sets, so it is solved once, for a win alone and not for its total.
"""

import numpy as np

from treegen.search.kernels import lanes, meter
from treegen.search.kernels.board import MOST_IN_A_TRAP, Board, Indices, Records, Scratch
from treegen.search.kernels.constraints import identify, play, take_back
from treegen.search.kernels.exact.table import ANY_TURNS, EXACT, Fact, recall, record
from treegen.search.kernels.jit import helper, inline, pasted
from treegen.search.kernels.partition import candidates_of, split
from treegen.search.kernels.peeling import most_peeled, most_won
from treegen.search.kernels.traps import tally_traps, words_of_trap

_SALT = 0x2545F4914F6CDD1D
"""Keeps what is known of a win apart from what is known of the same set's total."""


@helper
def losing_trap(
    board: Board, scratch: Scratch, table: Records, candidates: Indices, turns: int, level: int
) -> int:
    """One of the set's traps that cannot be won within `turns`, or 0."""
    sizes, members, losing = scratch.trap_sizes, scratch.candidates[level], 0
    tally_traps(board, scratch, candidates, 1)
    meter.spend(scratch, 2 * meter.LABEL * len(candidates))
    for place, candidate in enumerate(candidates):
        for trap in board.traps[candidate]:
            if sizes[trap] > turns and not losing:  # Fewer words can be guessed one by one.
                size = words_of_trap(
                    board, candidates[place:], trap, members[: min(sizes[trap], MOST_IN_A_TRAP)]
                )
                meter.spend(scratch, meter.PART + len(candidates) - place)
                losing = 0 if _can_win(board, scratch, table, members[:size], turns, level + 1) else trap + 0
            sizes[trap] = 0
    return losing


@inline
def keep_killer(board: Board, scratch: Scratch, candidates: Indices, trap: int, level: int) -> None:
    """A trap that has doomed one guess at a set will doom many more, and is far quicker to split."""
    killer = scratch.killers[level, trap % scratch.killers.shape[1]]
    killer[0] = words_of_trap(board, candidates, trap, killer[1:])


@inline
def is_killed(board: Board, scratch: Scratch, table: Records, column: int, turns: int, level: int) -> bool:
    """Whether a guess leaves a part of a killer that cannot be won within `turns`."""
    killed = False
    for killer in scratch.killers[level]:
        if killer[0] and not killed:
            killed = not _wins_after(board, scratch, table, killer[1 : 1 + killer[0]], column, turns, level)
    return killed


@pasted
def _wins_after(
    board: Board, scratch: Scratch, table: Records, candidates: Indices, column: int, turns: int, level: int
) -> bool:
    play(board, scratch, column)
    won = True
    for part in scratch.parts[level, : split(board, scratch, candidates, column, level)]:
        won = won and _can_win(board, scratch, table, candidates_of(scratch, level, part), turns, level + 1)
    take_back(board, scratch, column)
    return won


@helper
def _can_win(
    board: Board, scratch: Scratch, table: Records, candidates: Indices, turns: int, level: int
) -> bool:
    """Whether some tree wins every candidate within `turns`. In doubt, as after a stop, it says yes."""
    if len(candidates) <= turns:
        return True
    if turns <= 1:
        return False
    if lanes.is_set(scratch.stop):
        return True
    low, high = identify(board, scratch, candidates)
    key = (low ^ np.uint64(_SALT * turns), high)
    known, knowledge = recall(table, key, turns)
    if knowledge == EXACT:
        return known > 0
    peeled = most_peeled(board, scratch, candidates, level)
    won = False
    # The guesses with the smallest largest part come first. A larger part could not be won in the turns left.
    for largest in range(len(candidates) - peeled, min(len(candidates) - 1, most_won(peeled, turns - 1)) + 1):
        for block in range(board.labels.shape[1] // lanes.WIDTH):
            sizes = lanes.load(scratch.largest_parts[level], block * lanes.WIDTH)
            mask = (
                scratch.options[level, block] & lanes.below(sizes, largest + 1) & ~lanes.below(sizes, largest)
            )
            while mask and not won:
                column = block * lanes.WIDTH + lanes.lowest_bit(mask)
                mask &= mask - 1
                won = _wins_after(board, scratch, table, candidates, column, turns - 1, level)
        if won:
            break
    if not lanes.is_set(scratch.stop):
        # These are asked for again and again, so they count as large sets, which the table keeps longest.
        record(table, key, len(candidates) << turns, Fact(int(won), EXACT, 0, ANY_TURNS))
    return won
