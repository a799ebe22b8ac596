"""Traps: words that differ in one place only, such as _ills.

Traps cost little on average, so the guesses with the lowest bounds may all ignore them, and lose. A search of
limited width therefore also tries the guesses that do best when words weigh by the size of their trap.
"""

from treegen.search.kernels import meter
from treegen.search.kernels.board import MOST_IN_A_TRAP, NO_TREE, Board, Indices, Integers, Scratch
from treegen.search.kernels.jit import helper, inline, kernel
from treegen.search.kernels.options import column_of, keep_best, make_option, sort_heap
from treegen.search.kernels.partition import collided_weight, weight_of
from treegen.search.kernels.scan import scan

_GROWTH = 1.6
"""Each further word in a trap multiplies the weight of them all by this."""
_LARGEST_TRAP = 24
_TRUE_WEIGHTS_SHARE = 0.3
"""This much of the true weights is mixed in, so that the guesses are good on average too."""
_COUNTER_BITS = 6


@kernel
def weigh_by_traps(board: Board, scratch: Scratch, candidates: Indices) -> int:
    """Put each candidate's weight by the size of its trap in `scratch.trap_weights`, and return their sum."""
    total = 0
    for candidate in candidates:
        # The work is quadratic, so it heeds the stop flag; weights stay positive, as the scan needs.
        size = 0 if scratch.stop[0] else _trap_size(board, candidates, candidate)
        scratch.trap_weights[candidate] = int(_GROWTH**size)
        total += scratch.trap_weights[candidate]
    meter.spend(scratch, meter.LABEL * len(candidates) ** 2)
    return total


@helper
def scan_against_traps(
    board: Board, scratch: Scratch, candidates: Indices, after: int, limit: int, room: Integers
) -> int:
    """Put the best guesses against traps in `room` as options, best first, and count them.

    Only options that sort after the option `after`, and have a bound under `limit`, are kept.
    """
    weight = weight_of(board, candidates)
    scale = _TRUE_WEIGHTS_SHARE * weigh_by_traps(board, scratch, candidates) / weight
    for candidate in candidates:
        scratch.trap_weights[candidate] += int(scale * board.weights[candidate])
    # These weights are not in order, so this scan only suggests guesses; true bounds come next.
    reweighted = Board(
        board.labels, board.most_parts, board.most_parts_of_all, scratch.trap_weights, *board[4:]
    )
    count = 0
    for place in range(scan(reweighted, scratch, candidates, NO_TREE, room)):
        column = column_of(room[place])
        own_weight = 0
        for candidate in candidates:
            own_weight += board.weights[candidate] * (candidate == column)
        bound = 2 * weight + collided_weight(board, scratch, candidates, column) - own_weight
        option = make_option(bound, column, own_weight == 0)
        if bound < limit and option > after:  # The caller has listed those up to `after`.
            count = keep_best(room, count, option)  # The heap never passes `place`: nothing unread is lost.
    sort_heap(room[:count])
    return count


@helper
def words_of_trap(board: Board, candidates: Indices, trap: int, members: Indices) -> int:
    """Put them in `members`, as many as fit, and count them."""
    size = 0
    for candidate in candidates:
        if size == len(members):
            break
        members[size] = candidate
        for own in board.traps[candidate]:
            size += own == trap
    return size


@helper
def words_in_traps(board: Board, scratch: Scratch, candidates: Indices, least: int, members: Indices) -> int:
    """Put the words of all traps of at least that size in `members`, and count them."""
    count = 0
    tally_traps(board, scratch, candidates, 1)
    for candidate in candidates:
        members[count], is_trapped = candidate, False
        for trap in board.traps[candidate]:
            is_trapped |= scratch.trap_sizes[trap] >= least
        count += is_trapped
    tally_traps(board, scratch, candidates, -1)
    return count


@helper
def largest_trap(board: Board, scratch: Scratch, candidates: Indices, members: Indices) -> int:
    """Put its words in `members`, and count them."""
    largest = tally_traps(board, scratch, candidates, 1)
    size = min(scratch.trap_sizes[largest], MOST_IN_A_TRAP)
    tally_traps(board, scratch, candidates, -1)
    return words_of_trap(board, candidates, largest, members[:size])


@inline
def tally_traps(board: Board, scratch: Scratch, candidates: Indices, step: int) -> int:
    """Add `step` to `scratch.trap_sizes` for each word of a trap, and return the largest trap, or 0."""
    sizes, largest = scratch.trap_sizes, 0
    for candidate in candidates:
        for trap in board.traps[candidate]:
            sizes[trap] += step * (trap > 0)
            largest = trap + 0 if sizes[trap] > sizes[largest] else largest
    return largest


@inline
def _trap_size(board: Board, candidates: Indices, candidate: int) -> int:
    """The size of the largest trap among `candidates` that `candidate` is in, up to a limit."""
    counters, largest = 0, 1  # One integer holds a counter for each position.
    for other in candidates:
        differences = place = 0
        for position in range(board.questions.shape[1] // 2):
            differs = board.questions[candidate, position] != board.questions[other, position]
            differences += differs
            place += position * differs  # With one difference, the sum is its position.
        if differences == 1 and largest < _LARGEST_TRAP:  # The limit keeps each counter within its bits.
            counters += 1 << _COUNTER_BITS * place
            largest = max(largest, 1 + (counters >> _COUNTER_BITS * place) % (1 << _COUNTER_BITS))
    return largest
