"""Notice when kernels are compiled or loaded: to say so, and to keep it out of a time budget."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import cast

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


def when_compiling(callback: Callable[[], None]) -> AbstractContextManager[object]:
    """Within the block, call back whenever a kernel is compiled, and not merely loaded from the cache."""
    return cast(AbstractContextManager[object], event.install_listener("numba:compile", _Listener(callback)))


@dataclass
class _Listener(event.Listener):  # type: ignore[misc]  # numba has no annotations.
    callback: Callable[[], None]

    def on_start(self, _: object) -> None:
        self.callback()

    def on_end(self, _: object) -> None:
        pass
