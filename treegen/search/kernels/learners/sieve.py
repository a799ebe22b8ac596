"""The weak filter of Pates and Quinn, on sets of words kept as bits.

It keeps the words that have the known greens in place and no letter known to be absent; it ignores yellows.
In hard and strict mode it heeds the mode's rule as well. For *questions*, see `board.py`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.search.kernels.jit import inline, kernel

Bits = NDArray[np.uint64]
"""[block]: a bit for each of 64 words."""


class Sieve(NamedTuple):
    """The words that an agent may guess. Word `i` is column `i` of the board."""

    holders: Bits
    """[question, block]: the words of which the question is true."""
    heeds_yes: NDArray[np.bool_]
    """[question]: whether a "yes" drops the words that would say "no"."""
    heeds_no: NDArray[np.bool_]
    """[question]: whether a "no" drops the words that would say "yes"."""


@inline
def has(bits: Bits, word: int) -> bool:
    return bool(bits[word >> 6] >> np.uint64(word & 63) & np.uint64(1))


@inline
def drop(bits: Bits, word: int) -> None:
    bits[word >> 6] &= ~(np.uint64(1) << np.uint64(word & 63))


@kernel
def sift(sieve: Sieve, questions: NDArray[np.uint32], answer: int, bits: Bits) -> None:
    """Drop the words that the filter rules out, once `answer` has replied to the questions."""
    for question in questions:
        holders = sieve.holders[question]
        yes = has(holders, answer)
        if sieve.heeds_yes[question] if yes else sieve.heeds_no[question]:
            flip = np.uint64(0) if yes else ~np.uint64(0)  # After a "no", keep those that do not hold.
            for block in range(len(bits)):
                bits[block] &= holders[block] ^ flip


@inline
def count(bits: Bits) -> int:
    total = 0
    for mask in bits:
        total += _ones(mask)
    return total


@inline
def nth(bits: Bits, rank: int) -> int:
    """The word with `rank` others of the set before it."""
    block = 0
    while rank >= _ones(bits[block]):
        rank -= _ones(bits[block])
        block += 1
    mask = bits[block]
    for _ in range(rank):
        mask &= mask - np.uint64(1)  # Clears the lowest set bit.
    return 64 * block + _ones(~mask & mask - np.uint64(1))  # Counts the zeros below the lowest set bit.


@inline
def _ones(mask: np.uint64) -> int:
    """The number of set bits. The compiler makes one instruction of this loop."""
    ones, left = 0, np.uint64(mask)  # Integers reach a helper signed: see `jit.py`.
    while left:
        left &= left - np.uint64(1)
        ones += 1
    return ones
