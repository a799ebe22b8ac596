"""The transposition table: what is known of each set's total. Threads share it without locks.

An entry's key is stored mixed with its contents, so an entry that two threads tore matches no key
(Hyatt and Mann's lockless hashing).
"""

from typing import NamedTuple

import numpy as np

from treegen.search.kernels import lanes
from treegen.search.kernels.board import Records
from treegen.search.kernels.jit import inline

Key = tuple[np.uint64, np.uint64]

# How much is known of a set's total.
UNSCANNED = 0  # A lower bound, which a scan may raise.
SCANNED = 1  # A lower bound, which only a search in depth can raise.
EXACT = 2

ANY_TURNS = 127  # More than `rules.MAX_TURNS`.

ENTRY = np.dtype(
    [
        ("low", np.uint64),
        ("high", np.uint64),
        ("total", np.int64),
        ("size", np.uint32),
        ("knowledge", np.int8),
        ("fewest_turns", np.int8),
        ("most_turns", np.int8),
    ],
    align=True,
)
_BUCKET = 2  # Two entries fill a cache line.


class Fact(NamedTuple):
    """`total` is a lower bound with up to `most_turns` left; if EXACT, reached from `fewest_turns` up."""

    total: int
    knowledge: int
    fewest_turns: int
    most_turns: int


def new_table(size_in_bytes: int) -> Records:
    """An empty table of at most that size, and at least one bucket."""
    buckets = max(1, size_in_bytes // (ENTRY.itemsize * _BUCKET))
    return np.zeros((1 << (buckets.bit_length() - 1), _BUCKET), ENTRY)  # A power of two, to index by a mask.


@inline
def prefetch(table: Records, key: Key) -> None:
    lanes.prefetch(table, np.int64(key[0] & np.uint64(len(table) - 1)) * _BUCKET)


@inline
def recall(table: Records, key: Key, turns: int) -> tuple[int, int]:
    """The best known lower bound, or 0, and how much it is worth."""
    for entry in table[key[0] & np.uint64(len(table) - 1)]:
        # Copy, then check the copy: another thread may be writing. `+ 0` widens a byte to the int64 that
        # every other Fact has, which `int()` does not do in numba.
        fact = Fact(
            entry["total"], entry["knowledge"] + 0, entry["fewest_turns"] + 0, entry["most_turns"] + 0
        )
        if _holds(entry, key, fact) and turns <= fact.most_turns:  # With more turns, a tree may cost less.
            # With too few turns for the tree that reached it, an exact total is only a bound.
            return fact.total, min(fact.knowledge, SCANNED) if turns < fact.fewest_turns else fact.knowledge
    return 0, UNSCANNED


@inline
def record(table: Records, key: Key, size: int, fact: Fact) -> None:
    """Store a fact over the set's last one, or else over the smaller set, which is cheaper to solve again."""
    bucket = table[key[0] & np.uint64(len(table) - 1)]
    slot = 0 if bucket[0]["size"] <= bucket[1]["size"] else 1
    for index in range(_BUCKET):
        if bucket[index]["low"] ^ bucket[index]["high"] == key[0] ^ key[1]:  # The seals cancel.
            slot = index
    entry, seal = bucket[slot], _seal(fact)
    entry["low"], entry["high"], entry["size"] = key[0] ^ seal, key[1] ^ seal, size
    entry["total"], entry["knowledge"] = fact.total, fact.knowledge
    entry["fewest_turns"], entry["most_turns"] = fact.fewest_turns, fact.most_turns


@inline
def _holds(entry: Records, key: Key, fact: Fact) -> bool:
    seal = _seal(fact)
    return bool(entry["low"] ^ seal == key[0] and entry["high"] ^ seal == key[1])


@inline
def _seal(fact: Fact) -> np.uint64:
    """64 bits that differ for any two facts."""
    return np.uint64(fact.total << 18 | fact.knowledge << 16 | fact.fewest_turns << 8 | fact.most_turns)
