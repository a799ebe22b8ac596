"""Find and apply *witnesses*: sets of candidates that no column separates, and so two turns cannot win.

A mask has a bit for each column. The padding counts as columns: one guess more can only spoil a refutation.
"""

from typing import Any

from numpy.typing import NDArray

from treegen.search.kernels import lanes
from treegen.search.kernels.board import Indices, Integers
from treegen.search.kernels.jit import helper, inline, kernel
from treegen.search.kernels.lanes import Lanes


@kernel
def cover_columns(masks: Integers, witnesses: Integers, uncovered: Integers) -> bool:
    """Clear from `uncovered` the bits of those rows of `masks`, and say whether that left none."""
    for witness in witnesses:
        mask, left = masks[witness], 0
        for block in range(len(uncovered)):
            uncovered[block] &= ~mask[block]
            left |= uncovered[block]
        if left == 0:
            return True
    return False


@kernel
def find_witness(labels: NDArray[Any], grouped: Indices, spans: Integers, mask: Integers) -> int:
    """Shrink the first inseparable set to a witness, and return one of its members; or -1 if there is none.

    Each set is a (start, end) in `grouped`, and may be reordered. `mask` gets the columns that keep the
    witness together.
    """
    for index in range(len(spans)):
        words = grouped[spans[index, 0] : spans[index, 1]]
        size = _inseparable_prefix(labels, words)
        if size:
            size = _shrink(labels, words[:size])
            for block in range(len(mask)):
                mask[block] = _kept_together(labels, words[:size], block * lanes.WIDTH)
            return int(words[0])
    return -1


@helper
def _shrink(labels: NDArray[Any], words: Indices) -> int:
    """Move a witness with no word to spare to the front of a shortest inseparable prefix, and count it."""
    needed, size = 0, len(words)
    while needed < size:
        # The words before the last are separable, so every witness among these holds the last.
        last = words[size - 1]
        for place in range(size - 1, needed, -1):
            words[place] = words[place - 1]
        words[needed] = last
        needed += 1
        size = _inseparable_prefix(labels, words[:size])
    return size


@helper
def _inseparable_prefix(labels: NDArray[Any], words: Indices) -> int:
    """How many of the first words it takes for every column to collide, or 0 if some column never does."""
    longest = 0
    for start in range(0, labels.shape[1], lanes.WIDTH):
        collided, size = lanes.bytes_of(0), 1
        while lanes.below(collided, 1):
            if size == len(words):
                return 0
            own = _labels_of(labels, words[size], start)
            for earlier in words[:size]:
                collided = lanes.either(collided, lanes.equal(own, _labels_of(labels, earlier, start)))
            size += 1
        longest = max(longest, size)
    return longest


@inline
def _kept_together(labels: NDArray[Any], words: Indices, start: int) -> int:
    """A mask of the columns of a block that give all the words one label."""
    first, same = _labels_of(labels, words[0], start), lanes.bytes_of(0xFF)
    for word in words[1:]:
        same = lanes.both(same, lanes.equal(first, _labels_of(labels, word, start)))
    return ~int(lanes.below(same, 1))


@inline
def _labels_of(labels: NDArray[Any], candidate: int, start: int) -> Lanes:
    return lanes.load(labels, candidate * labels.shape[1] + start)
