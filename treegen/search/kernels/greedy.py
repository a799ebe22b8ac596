"""One-ply scores of guesses. Lower is better for all of them."""

import math

import numpy as np
from numpy.typing import NDArray

from treegen.search.kernels import meter
from treegen.search.kernels.board import Board, Indices, Integers, Scratch
from treegen.search.kernels.jit import inline, kernel
from treegen.search.kernels.partition import estimate

ENTROPY, MOST_PARTS, EXPECTED_SIZE, MINIMAX = range(4)

# A tally holds a part's size in its low bits and its weight above them, so one addition counts a word.
_SIZE_BITS = 18  # Room for `game.MAX_WORDS`.

# Entropy terms are whole multiples of a power of two, so they add exactly, and equal splits tie.
_GRAIN = 2.0**20
_SMALL_WEIGHTS = np.arange(1 << 10)
_SMALL_TERMS = np.round(_SMALL_WEIGHTS * np.log2(np.maximum(_SMALL_WEIGHTS, 1)) * _GRAIN)


@kernel
def score_guesses(
    board: Board,
    scratch: Scratch,
    candidates: Indices,
    columns: Indices,
    criterion: int,
    stop_at_perfect: bool,
    tallies: Integers,
    scores: NDArray[np.float64],
) -> None:
    """Fill `scores`, which starts infinite and stays so for a guess that splits nothing.

    `tallies`, one a label, starts and ends at zero.
    """
    heaviest_of_parts = scratch.heaviest_of_parts
    for place, column in enumerate(columns):
        labels = board.labels[:, column]
        count = 0
        for candidate in candidates:
            label, weight = labels[candidate], board.weights[candidate]
            tally = tallies[label]
            tallies[label] = tally + (weight << _SIZE_BITS | 1)
            heaviest_of_parts[count] = candidate  # Kept only if first in its part, which spares a branch.
            count += tally == 0
        score = 0.0
        for candidate in heaviest_of_parts[:count]:
            label = labels[candidate]
            weight, size = divmod(tallies[label], 1 << _SIZE_BITS)
            score = _with_part(score, criterion, size, weight, board.weights[candidate])
            tallies[label] = 0
        if count > 1:
            scores[place] = score
        meter.spend(scratch, len(candidates) + count)
        # No guess scores better than one that sets every candidate apart.
        if (stop_at_perfect and count == len(candidates)) or scratch.stop[0]:
            return


@kernel
def estimate_guesses(
    board: Board, scratch: Scratch, candidates: Indices, columns: Indices, scores: NDArray[np.float64]
) -> None:
    """Fill `scores` with each guess's `estimate`."""
    for place, column in enumerate(columns):
        scores[place] = estimate(board, scratch, candidates, column, 0)


@inline
def _with_part(score: float, criterion: int, size: int, weight: int, heaviest: int) -> float:
    if criterion == ENTROPY:
        # The entropy is log(W) - sum(w log w) / W, so the least sum has the most.
        if weight < len(_SMALL_TERMS):
            return score + float(_SMALL_TERMS[weight])
        return score + float(np.rint(weight * math.log2(weight) * _GRAIN))
    if criterion == MOST_PARTS:
        return score - heaviest  # A part counts for the word that the next guess would win.
    if criterion == EXPECTED_SIZE:
        return score + float(size) * weight
    return max(score, float(weight))
