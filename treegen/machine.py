"""The memory and cores that this process may use, and whether a game's pattern matrix fits them."""

import ctypes
import math
import sys
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from treegen.errors import InputError

MEGABYTE = 1 << 20
_GIGABYTE = 1e9


class Container(NamedTuple):
    """The limits of a cgroup or a Windows job; None where there is none."""

    memory: int | None
    cores: int | None


@cache
def container() -> Container:
    import proclimits  # Slow to load, and a lookup never needs it.

    budget, cores = proclimits.get_memory_budget(), proclimits.get_cpu_limit()
    return Container(budget.limit if budget else None, math.ceil(cores) if cores else None)


def usable_memory() -> int:
    """The bytes of the container, if it has a limit, or else of the machine."""
    import psutil

    total = psutil.virtual_memory().total
    return min(total, container().memory or total)


def held_memory() -> int:
    """The bytes that this process has in memory now."""
    import psutil

    return psutil.Process().memory_info().rss


def release_memory() -> None:
    """Hand freed memory back to the system. glibc keeps it otherwise, and it counts toward the next peak."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


def pattern_type(length: int) -> np.dtype[Any]:
    """The smallest type that holds every pattern of a word of that length."""
    return np.min_scalar_type(3**length)


def require_memory(answers: int, guesses: int, length: int) -> None:
    """Raise InputError if the matrix needs over a third of the memory: a search keeps two more copies."""
    size = answers * guesses * pattern_type(length).itemsize
    limit = usable_memory() // 3
    if size > limit:
        raise InputError(
            f"{answers:,} answers by {guesses:,} guesses need a pattern matrix of {size / _GIGABYTE:.1f} GB; "
            f"the limit is {limit / _GIGABYTE:.1f} GB, a third of the memory here. Use shorter lists.",
            "too_large",
        )
