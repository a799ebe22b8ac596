"""Bounds on a fixed opening of two words, in normal mode with equal weights. docs/search.md has the proofs.

A *joint part* is a group of candidates that share their feedback on both words. The labels here are a copy
of the board's, as [block, candidate, lane], with each word's labels numbered from its commonest.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.search.kernels import lanes
from treegen.search.kernels.board import NO_TREE, Board, Indices, Integers, Scratch
from treegen.search.kernels.jit import helper, inline, kernel
from treegen.search.kernels.lanes import Lanes
from treegen.search.kernels.options import bound_of, column_of
from treegen.search.kernels.partition import largest_part
from treegen.search.kernels.scan import scan

LABELS_A_ROUND = 32
MOST_COUNTED = 0xFFFF
"""Counts stop here, so this one may stand for more."""


class JointParts(NamedTuple):
    """One thread's working memory for `bound_pair`."""

    grouped: Indices
    """[place]: the candidates, one joint part after another."""
    starts: Integers
    """[part]: its first place in `grouped`."""
    sizes: Integers
    """[part]"""
    bounds: Integers
    """[part]: a lower bound on its total, or 0 once its exact total has been counted."""
    slots: Integers
    """[label]"""
    option: Integers
    """Room for one."""


@kernel
def count_joint_parts(
    labels: NDArray[Any],
    rarer: NDArray[np.uint16],
    members: Indices,
    sizes: Integers,
    needed: int,
    counts: NDArray[np.uint16],
    stop: NDArray[np.uint8],
) -> None:
    """Fill `counts`, [first word, second word], with the joint parts: exact from `needed` up, never too few.

    `members`, [first word, place], has the candidates by their label, and `sizes` how many have each.
    `rarer`, [block, round, lane], says how many candidates have a label that is left after that round.
    """
    rounds = rarer.shape[1]
    for block in range(len(labels)):  # The outer loop, so that all the first words find it in the cache.
        if lanes.is_set(stop):
            return
        for first in range(len(members)):
            seen = most = lanes.shorts_of(0)
            for step in range(rounds):
                found = _count_round(labels[block], members[first], sizes[first], step * LABELS_A_ROUND)
                seen = lanes.add(seen, found)
                left = lanes.load(rarer, (block * rounds + step) * lanes.WIDTH)
                most = lanes.add(seen, left)  # At best, each candidate that is left is a part of its own.
                if lanes.below(most, needed) | lanes.below(left, 1) == -1:
                    break
            lanes.store(counts, first * counts.shape[1] + block * lanes.WIDTH, most)


@inline
def _count_round(labels: NDArray[Any], members: Indices, sizes: Integers, base: int) -> Lanes:
    """Per lane: the joint parts in which the second word's label is one of the 32 from `base` on."""
    count, start = lanes.shorts_of(0), 0
    for size in sizes:
        if size == 0:  # Labels are numbered from the commonest, so the rest are unused too.
            break
        first = second = third = fourth = lanes.bytes_of(0)  # A bit a label, in four bytes to keep 64 lanes.
        for candidate in members[start : start + size]:
            label = lanes.load(labels, candidate * lanes.WIDTH)
            bit = lanes.powers_of_two(lanes.to_bytes(lanes.both(label, lanes.like(label, 7))))
            octet = lanes.both(label, lanes.like(label, ~7))
            first = lanes.either(first, lanes.both(bit, lanes.equal(octet, lanes.like(label, base))))
            second = lanes.either(second, lanes.both(bit, lanes.equal(octet, lanes.like(label, base + 8))))
            third = lanes.either(third, lanes.both(bit, lanes.equal(octet, lanes.like(label, base + 16))))
            fourth = lanes.either(fourth, lanes.both(bit, lanes.equal(octet, lanes.like(label, base + 24))))
        seen = lanes.add(lanes.count_bits(first), lanes.count_bits(second))
        seen = lanes.add(seen, lanes.add(lanes.count_bits(third), lanes.count_bits(fourth)))
        count = lanes.add(count, lanes.to_shorts(seen))
        start += size
    return count


@kernel
def bound_pair(
    board: Board,
    scratch: Scratch,
    parts: JointParts,
    members: Indices,
    first_labels: NDArray[Any],
    second_labels: NDArray[Any],
    turns: int,
    ceiling: int,
) -> tuple[int, int]:
    """A lower bound on what `members` cost in the `turns` after two words, and how many `parts` it lists.

    `members` are the candidates that neither word wins, in the order of `first_labels`. It stops once the
    bound reaches `ceiling`. Else the bound is exact but for the parts that still have an entry in `bounds`.
    """
    _group(parts, members, second_labels)
    total = count = start = largest = 0
    for end in range(1, len(members) + 1):
        if end < len(members):
            one, other = parts.grouped[start], parts.grouped[end]
            if first_labels[one] == first_labels[other] and second_labels[one] == second_labels[other]:
                continue
        size = end - start
        total += 2 * size - 1
        largest = max(largest, size)
        if size > 2:  # Smaller parts meet that bound.
            parts.starts[count], parts.sizes[count], parts.bounds[count] = start, size, 2 * size - 1
            count += 1
        start = end
    if turns < min(2, largest):  # A turn wins one word at most.
        return NO_TREE, 0
    while largest > 2:  # Scans gain the most on large parts, so take them in bands of falling size.
        next_largest = 2 * largest // 3
        for index in range(count):
            if total >= ceiling:
                return total, count
            if next_largest < parts.sizes[index] <= largest:
                total += _raise_bound(board, scratch, parts, index, turns, ceiling - total)
        largest = next_largest
    return total, count


@inline
def _group(parts: JointParts, members: Indices, labels: NDArray[Any]) -> None:
    """A counting sort by `labels`. It is stable, so each joint part ends up together, and in order."""
    slots = parts.slots
    for label in range(len(slots)):
        slots[label] = 0
    for candidate in members:
        slots[labels[candidate]] += 1
    start = 0
    for label in range(len(slots)):
        slots[label], start = start, start + slots[label]
    for candidate in members:
        parts.grouped[slots[labels[candidate]]] = candidate
        slots[labels[candidate]] += 1


@helper
def _raise_bound(
    board: Board, scratch: Scratch, parts: JointParts, index: int, turns: int, slack: int
) -> int:
    """Raise a part's bound to that of its best guess, but by `slack` at most, and say by how much."""
    start, size, floor = parts.starts[index], parts.sizes[index], parts.bounds[index]
    candidates = parts.grouped[start : start + size]
    # With two turns left nothing may collide, and a guess like that has a bound of twice the size at most.
    limit = min(floor + slack, 2 * size + 1) if turns == 2 else floor + slack
    if scan(board, scratch, candidates, limit, parts.option) == 0:
        return slack
    bound = bound_of(parts.option[0])
    is_exact = largest_part(board, scratch, candidates, column_of(parts.option[0])) < min(turns, 3)
    parts.bounds[index] = 0 if is_exact else bound
    return int(bound - floor)
