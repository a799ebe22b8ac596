"""How one guess splits a set of candidates."""

import math

from treegen.search.kernels import meter
from treegen.search.kernels.board import ANY_NUMBER, Board, Indices, Records, Scratch
from treegen.search.kernels.jit import helper, inline, pasted

FITTED_EXCESS = 0.029
"""Fitted to optimal totals in the classic game: `benchmarks/fit_estimate.py` is the fit."""


@inline
def weight_of(board: Board, candidates: Indices) -> int:
    weight = 0
    for candidate in candidates:
        weight += board.weights[candidate]
    return weight


@inline
def is_uniform(board: Board, candidates: Indices) -> bool:
    return bool(board.weights[candidates[0]] == board.weights[candidates[-1]])


@inline
def least_possible(board: Board, candidates: Indices, weight: int) -> int:
    """A total that no tree beats: the heaviest word takes one guess and all others two."""
    return 2 * weight - int(board.weights[candidates[0]])


@inline
def least_collided(board: Board, candidates: Indices, weight: int, most_parts: int) -> int:
    """A floor on `collided_weight`: each part spares one word, which is no heavier than the first."""
    return 0 if most_parts == ANY_NUMBER else weight - most_parts * int(board.weights[candidates[0]])


@pasted
def candidates_of(scratch: Scratch, level: int, part: Records) -> Indices:
    """The candidates in a part that `split` made at `level`."""
    return scratch.candidates[level, part["start"] : part["start"] + part["size"]]


@helper
def split(board: Board, scratch: Scratch, candidates: Indices, column: int, level: int) -> int:
    """Put the parts that a guess leaves, less the word that it wins, in `scratch.parts`, and count them.

    Each part keeps its candidates in order.
    """
    parts, slots, grouped = scratch.parts[level], scratch.slots, scratch.candidates[level]
    column_labels, labels = board.labels[:, column], scratch.by_place
    count = 0
    for place, candidate in enumerate(candidates):
        labels[place] = label = column_labels[candidate]  # Reading a column is slow, so it is done once.
        if candidate != column:
            # The label is noted every time and kept only if new, which spares a hard-to-predict branch.
            scratch.labels_seen[count] = label
            count += slots[label] == 0
            slots[label] += 1
    start = 0
    for index in range(count):
        part, label = parts[index], scratch.labels_seen[index]
        part["start"], part["size"] = start, slots[label]
        slots[label] = start  # A counting sort: the slot turns from the part's size into its next free place.
        start += part["size"]
    for place, candidate in enumerate(candidates):
        if candidate != column:
            free = slots[labels[place]]
            slots[labels[place]], grouped[free] = free + 1, candidate
    for index in range(count):
        slots[scratch.labels_seen[index]] = 0
        parts[index]["weight"] = weight_of(board, candidates_of(scratch, level, parts[index]))
    meter.spend(scratch, meter.LABEL * len(candidates) + meter.PART * count)
    return count


@inline
def collided_weight(board: Board, scratch: Scratch, candidates: Indices, column: int) -> int:
    """The weight of the candidates whose feedback an earlier, and so no lighter, candidate also gets."""
    is_whole = len(candidates) == len(board.weights) and is_uniform(board, candidates)
    if is_whole and board.most_parts[column] != ANY_NUMBER:  # Its parts have been counted.
        return int(board.weights[0] * (len(candidates) - board.most_parts[column]))
    labels, stamps = board.labels[:, column], scratch.stamps
    collided, stamps[-1] = 0, stamps[-1] + 1
    stamp = stamps[-1]
    for candidate in candidates:
        label = labels[candidate]
        # A comparison here would become a branch, which is hard to predict.
        collided += board.weights[candidate] * max(0, stamps[label] - stamp + 1)
        stamps[label] = stamp
    meter.spend(scratch, meter.LABEL * len(candidates))
    return collided


@helper
def largest_part(board: Board, scratch: Scratch, candidates: Indices, column: int) -> int:
    labels, slots = board.labels[:, column], scratch.slots
    largest = 0
    for candidate in candidates:
        slots[labels[candidate]] += 1
        largest = max(largest, slots[labels[candidate]])
    for candidate in candidates:
        slots[labels[candidate]] = 0
    return largest


@inline
def fitted_excess(weight: int, size: int) -> float:
    """About how far the least total of a set lies above `least_possible`."""
    return FITTED_EXCESS * weight * math.log(size) ** 2


@helper
def estimate(board: Board, scratch: Scratch, candidates: Indices, column: int, level: int) -> float:
    """A guess at the best total after a guess, less the guess itself. It only orders guesses."""
    total = 0.0
    for part in scratch.parts[level, : split(board, scratch, candidates, column, level)]:
        total += least_possible(board, candidates_of(scratch, level, part), part["weight"])
        total += fitted_excess(part["weight"], part["size"])
    return total
