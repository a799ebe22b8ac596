"""The records that kernels work on.

A *column* is a guess and a *candidate* is a possible answer, each as an index into a board. A set is an array
of candidates, heaviest first. A guess asks two *questions* a letter: "is this letter here?" and "are there at
least this many of it?". Its feedback says no more and no less than their answers do.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.search.kernels import lanes

Indices = NDArray[np.uint32]
Integers = NDArray[np.int64]
Records = NDArray[Any]
Memory = NDArray[np.uint8]

NO_TREE = 1 << 44
"""The total of a set that cannot be won in time. It exceeds any real total: see `weights.MAX_TOTAL`."""

ANY_NUMBER = 255

MOST_IN_A_TRAP = 26
"""Of a larger trap, only this many words are tried: they are a subset too."""
_KILLERS = 7

MOST_ARENA_BYTES = 1 << 24
_LEAST_SLOTS = 1 << 14
"""Room for the labels of several columns at once."""

PART = np.dtype(
    [(name, np.int64) for name in ("start", "size", "weight", "bound", "knowledge")]
    + [("low", np.uint64), ("high", np.uint64)]
)
"""The candidates that share a feedback: a slice of `Scratch.candidates`, what is known of it, and its key."""


class Board(NamedTuple):
    """Candidates against guesses. Column `i` is the word of candidate `i`; the other guesses follow."""

    labels: NDArray[Any]
    """[candidate, column], padded to whole blocks of lanes. Equal labels mean equal feedback."""
    most_parts: NDArray[np.uint8]
    """[column], padded likewise: the guess makes no more parts than this of any set, or ANY_NUMBER."""
    most_parts_of_all: int
    weights: Integers
    """[candidate], positive and never increasing."""
    keys: NDArray[np.uint64]
    """[candidate, 2]: random bits, whose exclusive-or names a set."""
    traps: NDArray[np.uint32]
    """[candidate, position]: one number for words that differ only there, if they are several; else 0."""
    words: NDArray[np.uint32]
    """[column]: the index in `Game.guesses`."""
    probes: Integers
    """[block]: a bit for each column that may be played when it is not a candidate; none for the padding."""
    questions: NDArray[np.uint32]
    """[column, 2 * length]: what the guess asks, which is also all that is true of it as a word."""
    holders: Integers
    """[question, block]: a bit for each column of which the question is true. Empty in normal mode."""
    yeses: NDArray[np.uint32]
    """[question]: how many candidates it is true of. Only `fill_board` counts them."""
    question_keys: NDArray[np.uint64]
    """[question, 2]: random bits, which add the mode's constraints to a set's name."""
    reuse_hints: bool
    """Whether a guess must agree with every "yes" so far: hard and strict mode."""
    avoid_misses: bool
    """Whether it must agree with every "no" as well: strict mode."""


class Scratch(NamedTuple):
    """One thread's working memory. Arrays with a `level` axis have a line for each level of recursion."""

    asked: NDArray[np.uint8]
    """[question]: how many guesses on the current line of play have asked it."""
    legal: Integers
    """[block]: a bit for each column that may be played."""
    slots: NDArray[np.uint32]
    """[label]: all zero between calls."""
    stamps: Integers
    """[label]: the last count of collisions that met it, so none need clearing. Last is the latest count."""
    label_offsets: Integers
    """[place in a set]: where that candidate's labels start, for `scan`."""
    labels_seen: Indices
    """[part]: its label, for `split`."""
    heaviest_of_parts: Indices
    """[part]: its heaviest candidate, for `score_guesses`."""
    by_place: Indices
    """[place in a set]: a number, for the length of one call."""
    asks: Integers
    """A few numbers, for `narrowing.py`."""
    everyone: Indices
    """0, 1, 2...: the set of all candidates of a narrowed board."""
    trap_sizes: Indices
    """[trap]: all zero between calls."""
    killers: Indices
    """[level, killer]: a size, then the words of a trap that has doomed a guess: see `doom.py`."""
    largest_parts: NDArray[np.uint8]
    """[level, column]: see `peeling.py`."""
    trap_weights: Integers
    """[candidate]: see `traps.py`."""
    candidates: Indices
    """[level, candidate]"""
    parts: Records
    """[level, part]"""
    order: Integers
    """[level, part]"""
    options: Integers
    """[level, column]: see `options.py`."""
    stop: NDArray[np.uint8]
    """One byte, shared by all threads: once it is set, long kernels return at once."""
    meter: Integers
    """The work done so far, and the work at which to set `stop`, or 0 if none is counted: see `meter.py`."""

    @classmethod
    def for_board(cls, board: Board, levels: int, stop: NDArray[np.uint8], meter: Integers) -> "Scratch":
        """Enough for `board` and every board narrowed from it. Pages that are never used cost nothing."""
        candidates, padded_columns = board.labels.shape
        patterns = 3 ** (board.questions.shape[1] // 2)
        most_parts = min(candidates, patterns)
        return cls(
            asked=np.zeros(len(board.question_keys), np.uint8),
            legal=np.empty(padded_columns // lanes.WIDTH, np.int64),
            slots=np.zeros(max(patterns, _LEAST_SLOTS), np.uint32),
            stamps=np.zeros(patterns + 1, np.int64),
            label_offsets=np.empty(candidates, np.int64),
            labels_seen=np.empty(max(candidates, _LEAST_SLOTS) + 1, np.uint32),
            heaviest_of_parts=np.empty(candidates, np.uint32),
            by_place=np.empty(candidates, np.uint32),
            asks=np.empty(lanes.WIDTH, np.int64),
            everyone=np.arange(candidates, dtype=np.uint32),
            trap_sizes=np.zeros(int(board.traps.max(initial=0)) + 1, np.uint32),
            killers=np.zeros((levels, _KILLERS, 1 + MOST_IN_A_TRAP), np.uint32),
            largest_parts=np.empty((levels, padded_columns), np.uint8),
            trap_weights=np.empty(candidates, np.int64),
            candidates=np.empty((levels, candidates), np.uint32),
            parts=np.empty((levels, most_parts), PART),
            order=np.empty((levels, most_parts), np.int64),
            options=np.empty((levels, 2 * padded_columns), np.int64),
            stop=stop,
            meter=meter,
        )


def padded(columns: int) -> int:
    """Room for `columns` in an odd number of blocks, which spreads a column's labels over the cache sets."""
    return (-(-columns // lanes.WIDTH) | 1) * lanes.WIDTH


def aligned_memory(size: int) -> Memory:
    """Zeros that start on a cache line. Pages that are never used cost nothing."""
    memory = np.zeros(size + lanes.WIDTH, np.uint8)
    skip = -memory.ctypes.data % lanes.WIDTH
    return memory[skip : skip + size]
