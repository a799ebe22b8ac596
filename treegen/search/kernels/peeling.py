"""A bound for sets that no guess splits well. docs/search.md has its proof.

A guess *peels* the words outside its largest part. No later guess peels more of a subset than the best guess
now peels of the set, so an answer that stays in the largest part is reached slowly.
"""

import numpy as np
from numpy.typing import NDArray

from treegen.search.kernels import lanes, meter
from treegen.search.kernels.board import NO_TREE, Board, Indices, Scratch
from treegen.search.kernels.constraints import mark_legal
from treegen.search.kernels.jit import helper, inline

MOST_PEELED = 250
"""The size of a part has to fit a byte."""


@helper
def most_peeled(board: Board, scratch: Scratch, candidates: Indices, level: int) -> int:
    """The most that any legal guess peels.

    It leaves each one's largest part in `scratch.largest_parts`, and their masks in `scratch.options`.
    """
    playable = scratch.options[level, : board.labels.shape[1] // lanes.WIDTH]
    largest_parts: NDArray[np.uint8] = scratch.largest_parts[level]
    mark_legal(board, scratch, candidates, playable)
    offsets = scratch.label_offsets[: len(candidates)]
    for index, candidate in enumerate(candidates):
        playable[candidate // lanes.WIDTH] |= 1 << candidate % lanes.WIDTH
        offsets[index] = candidate * board.labels.shape[1]
    least, one = len(candidates), lanes.bytes_of(1)
    for block in range(len(playable)):
        if playable[block] == 0:
            continue
        start, largest = block * lanes.WIDTH, one
        for index in range(1, len(offsets)):  # The last word of a part counts all of it.
            labels, size = lanes.load(board.labels, offsets[index] + start), one
            for earlier in offsets[:index]:
                size = lanes.add(
                    size, lanes.both(lanes.equal(labels, lanes.load(board.labels, earlier + start)), one)
                )
            largest = lanes.add(largest, lanes.subtract(size, largest))  # The larger of the two.
        lanes.store(largest_parts, start, largest)
        while playable[block] & lanes.below(largest, least):
            least -= 1
        meter.spend(scratch, meter.BLOCK + len(offsets) ** 2 // 2)
    return len(candidates) - least


@inline
def most_won(peeled: int, turns: int) -> int:
    """By a turn, a tree has won the words peeled before it at most, and the one guessed on it."""
    return 1 + (turns - 1) * peeled


@helper
def least_when_peeled(board: Board, scratch: Scratch, candidates: Indices, turns: int, level: int) -> int:
    """A total that no tree beats: the heaviest words are won first, as fast as `most_won` allows."""
    peeled = most_peeled(board, scratch, candidates, level)  # At least 1: a candidate peels itself.
    if len(candidates) > most_won(peeled, turns):
        return NO_TREE
    total = 0
    for place, candidate in enumerate(candidates):
        total += board.weights[candidate] * (1 + (place + peeled - 1) // peeled)
    return total
