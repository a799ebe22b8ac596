"""Several boards at once: play a guess out on sampled answers, or solve an ending over all of them.

Given the guesses, the boards are independent. Two boards have the same set or share no word, since each set
is all that fits one history. A known word must be played anyway, and playing it first only shows more.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.search.kernels import meter
from treegen.search.kernels.board import Board, Indices, Integers, Scratch
from treegen.search.kernels.jit import helper, inline, kernel, pasted
from treegen.search.kernels.partition import collided_weight, weight_of

Floats = NDArray[np.float64]

COST_OF_A_LOSS = 20
"""In guesses: enough that an ending near the cap is played for the win."""
_WORDS_TRIED_A_BOARD = 10
_ROUNDING = 1e-9


class Joint(NamedTuple):
    """The boards' sets, at each level of recursion. A solved board's set is empty."""

    sets: Indices
    """[level, board, place]"""
    sizes: Integers
    """[level, board]"""
    outcomes: Integers
    """[level, board]: for `least_guesses`, the place of the first candidate with the feedback being tried."""


@kernel
def play_out_boards(
    board: Board,
    scratch: Scratch,
    joint: Joint,
    columns: Indices,
    answers: Indices,
    turns: int,
    guesses: Floats,
    losses: Floats,
) -> None:
    """Play each column, then greedily, on each line of `answers`. Add up its guesses and its losses.

    Each board counts 1, and each guess 1 less the boards that it is expected to win. That has the same mean
    as counting guesses, with far less noise.
    """
    for place, first in enumerate(columns):
        for answer in answers:
            column, level, left = first, 0, turns
            guesses[place] += len(answer)
            while True:
                guesses[place] += 1 - _wins(board, joint, level, column)
                losses[place] += left == 0
                words_left = 0
                for at in range(len(answer)):
                    words_left += _narrow(board, scratch, joint, level, 1, at, column, answer[at])
                if words_left == 0:
                    break
                level, left, column = 1, left - 1, _known(joint, 1)
                if column < 0:
                    column = _greedy(board, scratch, joint, 1)
        if scratch.stop[0]:
            return


@kernel
def least_guesses(
    board: Board, scratch: Scratch, joint: Joint, probes: Indices, level: int, turns: int
) -> tuple[float, float, int]:
    """The least mean cost of the sets at `level` over every joint case, its chance of a loss, its column.

    It tries the candidates and `probes`. A guess costs 1, and the first past the cap COST_OF_A_LOSS more.
    """
    sizes, outcomes = joint.sizes[level], joint.outcomes[level]
    known, candidates, floor = _known(joint, level), 0, 0
    for at in range(len(sizes)):
        candidates += sizes[at]
        floor += _is_first_of_its_set(joint, level, at)  # Each different set needs a winning guess.
    if candidates == 0:
        return 0.0, 0.0, 0
    if level + 1 == len(joint.sizes) or scratch.stop[0]:
        # With no level left, no play costs more than this.
        return float(candidates + COST_OF_A_LOSS), 1.0, 0
    best, best_lost, best_column = np.inf, 0.0, 0
    for option in range(1 if known >= 0 else candidates + len(probes)):
        if option == candidates and best <= floor + 1 + _ROUNDING:
            break  # A probe wins no board.
        column = known if known >= 0 else _option(joint, level, probes, option)
        # The bound starts as if no later guess missed, and rises with each outcome.
        lost = 1.0 * (turns == 0)
        bound = floor + _miss_chance(board, joint, level, column) + COST_OF_A_LOSS * lost
        outcomes[:] = 0
        while bound < best - _ROUNDING:
            chance, hit, left = 1.0, False, 0
            for at in range(len(sizes)):
                answer = joint.sets[level, at, outcomes[at]]
                left += _narrow(board, scratch, joint, level, level + 1, at, column, answer)
                if sizes[at]:
                    hit |= answer == column
                    part = board.weights[answer] if answer == column else _weight(board, joint, level + 1, at)
                    chance *= part / _weight(board, joint, level, at)
            meter.spend(scratch, meter.PART * len(sizes))
            if left == candidates:  # It shows nothing.
                break
            cost, lost_later, _ = least_guesses(board, scratch, joint, probes, level + 1, turns - 1)
            bound, lost = bound + chance * (cost - floor + hit), lost + chance * lost_later
            if not _next_outcome(board, joint, level, column):
                if bound < best - _ROUNDING:
                    best, best_lost, best_column = bound, lost, column
                break
    return best, best_lost, best_column


@inline
def _greedy(board: Board, scratch: Scratch, joint: Joint, level: int) -> int:
    """The candidate with the best chance to win a board now, plus each board's chance on the next guess."""
    best, best_column = np.inf, 0
    for own in range(joint.sizes.shape[1]):
        for column in _set(joint, level, own)[:_WORDS_TRIED_A_BOARD]:
            score = -board.weights[column] / _weight(board, joint, level, own)
            for at in range(joint.sizes.shape[1]):
                if joint.sizes[level, at] and score < best:
                    collided = collided_weight(board, scratch, _set(joint, level, at), column)
                    score += collided / _weight(board, joint, level, at)
            if score < best:
                best, best_column = score, int(column)
    return best_column


@inline
def _narrow(
    board: Board, scratch: Scratch, joint: Joint, level: int, into: int, at: int, column: int, answer: int
) -> int:
    """Keep, at level `into`, one board's words that score as `answer` does; none if it is won. Count them."""
    count, size = 0, joint.sizes[level, at]
    if size and answer != column:
        label = board.labels[answer, column]
        for candidate in _set(joint, level, at):
            joint.sets[into, at, count] = candidate
            count += board.labels[candidate, column] == label
    joint.sizes[into, at] = count
    meter.spend(scratch, meter.LABEL * (size + 2))
    return count


@helper
def _next_outcome(board: Board, joint: Joint, level: int, column: int) -> bool:
    """Step through the boards' feedbacks as an odometer does. False once it has gone round."""
    outcomes = joint.outcomes[level]
    for at in range(len(outcomes)):
        words = _set(joint, level, at)
        for place in range(outcomes[at] + 1, len(words)):
            is_new = True
            for earlier in words[:place]:
                is_new &= board.labels[earlier, column] != board.labels[words[place], column]
            if is_new:
                outcomes[at] = place
                return True
        outcomes[at] = 0
    return False


@helper
def _option(joint: Joint, level: int, probes: Indices, option: int) -> int:
    """Counting through the boards' candidates, and then the probes."""
    for at in range(joint.sizes.shape[1]):
        if option < joint.sizes[level, at]:
            return int(joint.sets[level, at, option])
        option -= joint.sizes[level, at]
    return int(probes[option])


@inline
def _known(joint: Joint, level: int) -> int:
    """The only word left on some board, or -1."""
    for at in range(joint.sizes.shape[1]):
        if joint.sizes[level, at] == 1:
            return int(joint.sets[level, at, 0])
    return -1


@helper
def _is_first_of_its_set(joint: Joint, level: int, at: int) -> bool:
    for earlier in range(at):
        if joint.sizes[level, earlier] and joint.sets[level, earlier, 0] == joint.sets[level, at, 0]:
            return False
    return bool(joint.sizes[level, at] > 0)


@inline
def _wins(board: Board, joint: Joint, level: int, column: int) -> float:
    wins = 0.0
    for at in range(joint.sizes.shape[1]):
        wins += _chance(board, joint, level, at, column)
    return wins


@helper
def _miss_chance(board: Board, joint: Joint, level: int, column: int) -> float:
    chance = 1.0
    for at in range(joint.sizes.shape[1]):
        chance *= 1 - _chance(board, joint, level, at, column)
    return chance


@inline
def _chance(board: Board, joint: Joint, level: int, at: int, column: int) -> float:
    for candidate in _set(joint, level, at):
        if candidate == column:
            return float(board.weights[column] / _weight(board, joint, level, at))
    return 0.0


@inline
def _weight(board: Board, joint: Joint, level: int, at: int) -> int:
    return weight_of(board, _set(joint, level, at))


@pasted
def _set(joint: Joint, level: int, at: int) -> Indices:
    return joint.sets[level, at, : joint.sizes[level, at]]
