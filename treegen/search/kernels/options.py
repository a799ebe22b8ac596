"""An *option* is a guess with a lower bound on its total, in one integer.

Options sort by bound, then candidates before probes, then by column. A list of the best options is kept
as a heap with the worst on top.
"""

from treegen.search.kernels.board import Integers
from treegen.search.kernels.jit import helper, inline

_COLUMN_BITS = 18  # Room for `game.MAX_WORDS`.
_PROBE = 1 << _COLUMN_BITS
BOUND_SHIFT = _COLUMN_BITS + 1
COLUMN_MASK = _PROBE - 1


@inline
def make_option(bound: int, column: int, probe: bool) -> int:
    return bound << BOUND_SHIFT | probe * _PROBE | column


@inline
def bound_of(option: int) -> int:
    return option >> BOUND_SHIFT


@inline
def column_of(option: int) -> int:
    return option & COLUMN_MASK


@inline
def is_probe(option: int) -> bool:
    return option & _PROBE != 0


@helper
def keep_best(heap: Integers, count: int, option: int) -> int:
    """Add `option`, in place of the worst if the heap is full. Returns the new count."""
    if count == len(heap):
        _sink(heap, count, option)
        return count
    place = count
    while place > 0 and heap[(place - 1) // 2] < option:
        heap[place] = heap[(place - 1) // 2]
        place = (place - 1) // 2
    heap[place] = option
    return count + 1


@helper
def sort_heap(heap: Integers) -> None:
    """Put a heap in order, best first."""
    for end in range(len(heap) - 1, 0, -1):
        displaced = heap[end]
        heap[end] = heap[0]
        _sink(heap, end, displaced)


@inline
def _sink(heap: Integers, count: int, option: int) -> None:
    """Replace the top of the heap."""
    place = 0
    while 2 * place + 1 < count:
        child = 2 * place + 1
        if child + 1 < count and heap[child + 1] > heap[child]:
            child += 1
        if heap[child] <= option:
            break
        heap[place] = heap[child]
        place = child
    heap[place] = option
