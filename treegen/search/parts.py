"""Add up the totals of an opener's parts, proving no more of each than it takes to reach a ceiling."""

from collections.abc import Callable, Sequence

from treegen.search.kernels.board import NO_TREE
from treegen.search.position import Position

_STEEPNESS = 1.5
"""A part's share of the slack grows as this power of its size."""


def total_of_parts(
    bounds: dict[Position, int],
    ceiling: int,
    total_of: Callable[[Position, int], int],
    large: Sequence[Position],
    within_reach: Callable[[Position], int],
) -> int:
    """Under the contract of the exact search. `bounds` has the parts smallest first, and is used up.

    The end of a large part's total costs far the most to prove. So if what is `within_reach` of them adds up
    to more than the ceiling needs, they share the slack. That estimate affects only the time.
    """
    total = sum(bounds.values())

    def raise_bound(part: Position, aim: int = NO_TREE) -> None:
        nonlocal total
        if total < ceiling and aim > bounds.get(part, NO_TREE):
            others = total - bounds.pop(part)
            aim = min(aim, ceiling - others)
            if (found := total_of(part, aim)) >= aim:
                bounds[part] = found
            total = others + found

    for part in list(bounds)[: len(bounds) - len(large)]:
        raise_bound(part)
    reach = {part: within_reach(part) for part in large if total < ceiling and len(large) > 1}
    for part in list(reach)[:-1]:
        slack = total - ceiling + sum(reach[each] - bounds[each] for each in reach)
        share = len(part) ** _STEEPNESS / sum(len(each) ** _STEEPNESS for each in reach)
        aim = reach.pop(part) - int(slack * share)
        raise_bound(part, aim if slack > 0 else NO_TREE)
    for part in [*large[-1:], *bounds]:  # Only if the largest falls short are the others taken further.
        raise_bound(part)
    return total
