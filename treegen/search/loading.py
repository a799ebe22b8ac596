"""Keep the loading of kernels out of a time budget."""

from collections.abc import Callable

from numba.core import event

from treegen.search.workers import Result

_NEGLIGIBLE_SHARE = 0.2
_MOST_RUNS = 4
"""The timer hears of other threads' compiling too, which may go on for long."""


def once_loaded(work: Callable[[], Result], budget: float) -> Result:
    """The result of a run of `work` that spent little of its `budget` on compiling or loading kernels."""
    for _ in range(_MOST_RUNS):
        seconds: list[float] = []
        with event.install_timer("numba:compiler_lock", seconds.append):
            result = work()
        if sum(seconds) <= _NEGLIGIBLE_SHARE * budget:
            break
    return result
