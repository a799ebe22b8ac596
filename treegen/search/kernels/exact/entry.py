"""Python's one way into the exact search: numba would compile all of it again for each other."""

from treegen.search.kernels.board import Indices, Integers
from treegen.search.kernels.constraints import identify, play
from treegen.search.kernels.exact.search import Search, best_option, bound_parts, least_total, shallowest_best
from treegen.search.kernels.jit import kernel
from treegen.search.kernels.options import column_of

LEAST_TOTAL, BEST_OPTION, SHALLOWEST_BEST, BOUND_PARTS = range(4)


@kernel
def ask(
    task: int, search: Search, candidates: Indices, turns: int, floor: int, ceiling: int, options: Integers
) -> tuple[int, int]:
    """The result of the function that `task` names. Each reads only the arguments that it needs."""
    if task == LEAST_TOTAL:
        return least_total(search, candidates, turns, ceiling, 0), 0
    if task == BEST_OPTION:
        return best_option(search, candidates, options, turns, floor, ceiling)
    if task == SHALLOWEST_BEST:
        return shallowest_best(search, candidates, turns, floor)
    name = identify(search.board, search.scratch, candidates)
    play(search.board, search.scratch, column_of(options[0]))  # `Position.scratch` takes it back.
    return bound_parts(search, candidates, name, column_of(options[0]), turns - 1, ceiling, 0)
