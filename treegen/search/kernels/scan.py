"""The hot loop: find the guesses with the lowest bounds, 64 at a time.

After a guess, each part needs `least_possible` more guesses. Summed, that bounds the guess's total by

    2 * (weight of the set) + (collided weight) - (the guess's own weight, if it is a candidate)

where a candidate *collides* if an earlier one has the same label. The vector filters may undercount
collisions, never overcount them, and each guess that passes is then counted exactly.
"""

from treegen.search.kernels import lanes, meter
from treegen.search.kernels.board import Board, Indices, Integers, Scratch
from treegen.search.kernels.constraints import mark_legal, may_try
from treegen.search.kernels.jit import inline, kernel
from treegen.search.kernels.lanes import Lanes
from treegen.search.kernels.options import bound_of, keep_best, make_option, sort_heap
from treegen.search.kernels.partition import collided_weight, is_uniform, least_collided, weight_of

_MOST_FOR_PAIRS = 36
"""Above this many equally weighted candidates, marking labels is quicker than comparing every pair."""
_MOST_SLACK_FOR_PAIRS = 6
"""Unless so few collisions are allowed that the first candidates settle it."""
_PAIR_WINDOW = 256
"""A candidate is compared with this many earlier ones at most, which keeps the work linear."""
_BYTE = 255
_LABELS_A_ROUND = 31


@kernel
def scan(board: Board, scratch: Scratch, candidates: Indices, limit: int, room: Integers) -> int:
    """Put the best options with a bound under `limit` in `room`, as many as fit, best first, and count them.

    Only legal guesses that make progress count. Once `scratch.stop` is set, probes may be missing.
    """
    weight = weight_of(board, candidates)
    floor = 2 * weight
    limit = min(limit, floor + weight - board.weights[candidates[0]])  # A probe at this bound splits nothing.
    count = 0
    for candidate in candidates:  # They fit every feedback so far, so they are legal in every mode.
        if floor - board.weights[candidate] >= limit:
            break  # The rest are no heavier, so winning them saves no more.
        if not may_try(board, candidates, candidate):
            continue
        bound = floor - board.weights[candidate]
        if bound + least_collided(board, candidates, weight, board.most_parts[candidate]) >= limit:
            continue  # It makes too few parts, even of the whole board.
        bound += collided_weight(board, scratch, candidates, candidate)
        if bound < limit:
            count = keep_best(room, count, make_option(bound, candidate, False))
            limit = bound_of(room[0]) if count == len(room) else limit  # When full, beat the worst kept.
    if limit > floor:  # A probe wins no word, so its bound is at least `floor`.
        count = scan_probes(board, scratch, candidates, floor, limit, room, count)
    sort_heap(room[:count])
    return count


@inline
def scan_probes(
    board: Board, scratch: Scratch, candidates: Indices, floor: int, limit: int, room: Integers, count: int
) -> int:
    """Add to the heap in `room` the probes whose collided weight, plus `floor`, is under `limit`."""
    legal = scratch.legal[: board.labels.shape[1] // lanes.WIDTH]
    mark_legal(board, scratch, candidates, legal)
    offsets = scratch.label_offsets[: len(candidates)]
    for index, candidate in enumerate(candidates):
        legal[candidate // lanes.WIDTH] &= ~(1 << candidate % lanes.WIDTH)  # `scan` has tried the candidates.
        offsets[index] = candidate * board.labels.shape[1]
    lightest, uniform = board.weights[candidates[-1]], is_uniform(board, candidates)
    for block in range(len(legal)):
        passed, start = legal[block], block * lanes.WIDTH
        if passed == 0:
            continue
        slack = -((floor - limit) // lightest)  # Rounded up: this many collisions reach `limit`.
        if not uniform:
            passed, work = _filter_by_weight(board, candidates, offsets, start, limit - floor, passed)
        elif len(candidates) <= _MOST_FOR_PAIRS or slack <= _MOST_SLACK_FOR_PAIRS:
            passed, work = _filter_by_pairs(board, offsets, start, slack, passed)
        else:
            passed, work = _filter_by_marks(board, offsets, start, slack, passed)
        meter.spend(scratch, meter.BLOCK + work)
        if lanes.is_set(scratch.stop):
            break
        while passed:
            column = start + lanes.lowest_bit(passed)
            passed &= passed - 1
            bound = floor + collided_weight(board, scratch, candidates, column)
            if bound < limit:
                count = keep_best(room, count, make_option(bound, column, True))
                limit = bound_of(room[0]) if count == len(room) else limit
                if limit <= floor:  # The room is full of options that no probe can beat.
                    return count
    return count


@inline
def _collides(board: Board, offsets: Integers, start: int, index: int) -> Lanes:
    """A byte of ones for each guess of a block under which candidate `index` collides."""
    labels = lanes.load(board.labels, offsets[index] + start)
    collides = lanes.bytes_of(0)
    for earlier in offsets[: min(index, _PAIR_WINDOW)]:  # Leaving some out can only undercount.
        collides = lanes.either(collides, lanes.equal(labels, lanes.load(board.labels, earlier + start)))
    return collides


@inline
def _comparisons(count: int) -> int:
    """The work of `_collides` for that many candidates. Each filter returns its work beside its mask."""
    return count * (min(count, 2 * _PAIR_WINDOW) + meter.BLOCK) // 2


@inline
def _filter_by_pairs(board: Board, offsets: Integers, start: int, slack: int, passed: int) -> tuple[int, int]:
    """Those of `passed` with fewer than `slack` collisions."""
    collisions = lanes.bytes_of(0)
    for index in range(1, len(offsets)):
        collisions = lanes.add(
            collisions, lanes.both(_collides(board, offsets, start, index), lanes.bytes_of(1))
        )
        if passed & lanes.below(collisions, slack) == 0:  # Counts only grow, so no lane can come back.
            return 0, _comparisons(index)
    return passed & int(lanes.below(collisions, slack)), _comparisons(len(offsets))


@inline
def _filter_by_weight(
    board: Board, candidates: Indices, offsets: Integers, start: int, slack: int, passed: int
) -> tuple[int, int]:
    """Those of `passed` that may collide less than `slack` in weight. Weights round down to fit 16 bits."""
    shift = 0
    while slack >> shift >= 1 << 15:
        shift += 1
    limit = ((slack - 1) >> shift) + 1  # Rounded up as weights round down, so no good guess is lost.
    collided = lanes.shorts_of(0)
    for index in range(1, len(offsets)):
        weight = lanes.shorts_of(min(board.weights[candidates[index]] >> shift, limit))
        collided = lanes.add(collided, lanes.where(_collides(board, offsets, start, index), weight))
        if passed & lanes.below(collided, limit) == 0:
            return 0, _comparisons(index)
    return passed & int(lanes.below(collided, limit)), _comparisons(len(offsets))


@inline
def _filter_by_marks(board: Board, offsets: Integers, start: int, slack: int, passed: int) -> tuple[int, int]:
    """Those of `passed` that may have fewer than `slack` collisions.

    Each round counts the next 31 labels that a lane sees, and takes every later one for new. Most blocks need
    one or two rounds, since narrowing gives common labels small numbers.
    """
    parts_needed = len(offsets) - slack + 1  # All but one candidate of each part collide.
    if parts_needed <= 0:
        return passed, 0
    # Lanes stop at 255, which may stand for more, so no test asks for more than that.
    passed &= ~lanes.below(lanes.load(board.most_parts, start), min(parts_needed, _BYTE))
    parts, work = lanes.bytes_of(1), 0  # Label 0 is taken as seen.
    # The last labels get no round: `to_bytes` merges larger ones into 255, so parts would be lost.
    for base in range(0, _BYTE - _LABELS_A_ROUND if passed else 0, _LABELS_A_ROUND):
        seen, later = _count_labels(board, offsets, start, base)
        parts, work = lanes.add(parts, seen), work + meter.MARK * len(offsets)
        passed &= ~lanes.below(lanes.add(parts, later), min(parts_needed, _BYTE))
        if passed & ~lanes.below(later, 1) == 0:  # No label is left to count in any lane that passed.
            break
    return int(passed), work


@inline
def _count_labels(board: Board, offsets: Integers, start: int, base: int) -> tuple[Lanes, Lanes]:
    """Per lane: how many of the 31 labels after `base` occur, and how many candidates have later ones."""
    # A bit a label, in four bytes to keep 64 lanes. Bit 0 takes all labels up to `base`.
    first = second = third = fourth = later = lanes.bytes_of(0)
    for offset in offsets:
        # The next block: candidates lie too far apart for the processor to foresee.
        lanes.prefetch(board.labels, offset + start + lanes.WIDTH)
        # With `base` taken off here the rest are constants, so the sums all stay in registers.
        labels = lanes.subtract(
            lanes.to_bytes(lanes.load(board.labels, offset + start)), lanes.bytes_of(base)
        )
        bit, octet = lanes.powers_of_two(labels), lanes.both(labels, lanes.bytes_of(0xF8))
        first = lanes.either(first, lanes.both(bit, lanes.equal(octet, lanes.bytes_of(0))))
        second = lanes.either(second, lanes.both(bit, lanes.equal(octet, lanes.bytes_of(8))))
        third = lanes.either(third, lanes.both(bit, lanes.equal(octet, lanes.bytes_of(16))))
        fourth = lanes.either(fourth, lanes.both(bit, lanes.equal(octet, lanes.bytes_of(24))))
        later = lanes.add(later, lanes.smaller(lanes.both(labels, lanes.bytes_of(0xE0)), lanes.bytes_of(1)))
    seen = lanes.add(lanes.count_bits(lanes.both(first, lanes.bytes_of(0xFE))), lanes.count_bits(second))
    return lanes.add(seen, lanes.add(lanes.count_bits(third), lanes.count_bits(fourth))), later
