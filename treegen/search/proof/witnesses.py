"""Refute openers at a cap of four turns, with small sets that two turns cannot win. See docs/search.md."""

import threading
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.search.kernels.board import Indices, Integers
from treegen.search.kernels.exact.witnesses import cover_columns, find_witness
from treegen.search.kernels.lanes import WIDTH
from treegen.search.position import Position

_MOST_BYTES = 1 << 25
_MOST_WITNESSES = 1 << 15
"""Every opener looks at each of them, however short their masks are."""


class Witnesses:
    """A library of witnesses that all openers from one root share. Threads may share it too.

    What it holds affects only the time: an opener is refuted just if it would have no tree with every column
    of the board legal at every turn.
    """

    TURNS = 4

    def __init__(self, root: Position) -> None:
        """The root must have `TURNS` turns, and its board every guess that can become legal."""
        self._root, self._labels = root, root.board.labels
        self._blocks = self._labels.shape[1] // WIDTH
        room = min(_MOST_WITNESSES, _MOST_BYTES // (8 * self._blocks))
        self._masks = np.empty((room, self._blocks), np.int64)
        """[witness, block]: a bit for each column that keeps it together."""
        self._members = np.empty(room, np.uint32)
        """[witness]: any one of its words, which tells the part that holds it."""
        self._count = 0
        self._lock = threading.Lock()

    def refutes(self, opener: int) -> bool:
        """Whether it can prove that no tree opens with this column. Raises Stopped when the workers stop."""
        self._root.puzzle.workers.check()
        block, lane = divmod(opener, WIDTH)
        intact = np.flatnonzero(self._masks[: self._count, block] >> lane & 1)
        labels = np.ascontiguousarray(self._labels[:, opener])
        homes = labels[self._members[intact]]
        grouped, spans = _parts(self._root.candidates, labels, self.TURNS - 1)
        doubtful = []
        for start, end in spans[::-1].tolist():
            part, uncovered = grouped[start:end], np.full(self._blocks, -1, np.int64)
            if cover_columns(self._masks, intact[homes == labels[part[0]]], uncovered):
                return True
            doubtful.append((part, uncovered))
        # The part with the fewest second guesses left is the likeliest to be lost, and the quickest to try.
        doubtful.sort(key=lambda each: np.bitwise_count(each[1].view(np.uint64)).sum())
        return any(self._is_lost(part, uncovered) for part, uncovered in doubtful)

    def _is_lost(self, part: Indices, uncovered: Integers) -> bool:
        """Whether every second guess in `uncovered` keeps some witness in `part` together."""
        mask = np.empty_like(uncovered)
        while len(blocks := np.flatnonzero(uncovered)):
            self._root.puzzle.workers.check()
            bits = int(uncovered[blocks[0]])
            column = WIDTH * int(blocks[0]) + (bits & -bits).bit_length() - 1
            # Smallest first: the words of a small inseparable set are alike, so they cover many columns.
            grouped, spans = _parts(part, self._labels[:, column], self.TURNS - 2)
            member = find_witness(self._labels, grouped, spans, mask)
            if member < 0:
                return False
            uncovered &= ~mask
            self._keep(member, mask)
        return True

    def _keep(self, member: int, mask: Integers) -> None:
        """Add a witness if there is room. Rows never change once counted, so readers need no lock."""
        with self._lock:
            if self._count < len(self._masks):
                self._masks[self._count], self._members[self._count] = mask, member
                self._count += 1


def _parts(candidates: Indices, labels: NDArray[Any], turns: int) -> tuple[Indices, Integers]:
    """The candidates grouped by label, and the (start, end) of each part that may be lost, smallest first.

    A part of no more words than `turns` is won by guessing them one by one.
    """
    own = labels[candidates]
    sizes = np.bincount(own)
    large = np.flatnonzero(sizes > turns)
    large = large[np.argsort(sizes[large], kind="stable")]
    ends = np.cumsum(sizes)[large]
    return candidates[np.argsort(own, kind="stable")], np.column_stack([ends - sizes[large], ends])
