"""Try every option of one large position: threads take turns, and a checkpoint keeps the place."""

import hashlib
import threading
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from treegen.search.checkpoint import Checkpoint
from treegen.search.kernels.board import NO_TREE, Integers
from treegen.search.kernels.options import BOUND_SHIFT, COLUMN_MASK
from treegen.search.position import Position

_OPTIONS_A_TURN = 32
_SECONDS_BETWEEN_NOTES = 0.1
_TOPIC = "sweep"


class Swept(NamedTuple):
    position: Position
    """On its narrowed board."""
    total: int
    """The least, or else the ceiling."""
    leaders: Integers
    """Options in order, among them all that reach the total."""


class Sweep:
    def __init__(
        self,
        position: Position,
        total_among: Callable[[Position, Integers, int], int],
        checkpoint: Checkpoint,
        ceiling: int = NO_TREE,
    ) -> None:
        self._position, self._total_among, self._checkpoint = position, total_among, checkpoint
        self._lock = threading.Lock()
        self._options: Integers = np.empty(0, np.int64)
        self._opened = self._closed = False
        # Once a total is reached the ceiling is one above it, so that ties are found too.
        self._ceiling, self._reached = ceiling, False
        # Turns are named by the place of their first option.
        self._next = 0
        self._under_way: set[int] = set()
        self._leading: set[int] = set()
        self._noted_at = 0.0

    def work(self, give_up: threading.Event | None = None) -> Swept | None:
        """Try options until none is left. Only the last thread to finish gets the result."""
        while not (give_up and give_up.is_set()):
            with self._lock:
                if not self._opened:
                    self._open()
                start, ceiling = self._next, self._ceiling
                if start >= len(self._options) or self._options[start] >> BOUND_SHIFT >= ceiling:
                    return self._close()
                self._next += _OPTIONS_A_TURN
                self._under_way.add(start)
            total = self._total_among(self._position, self._turn(start), ceiling)
            with self._lock:
                self._under_way.remove(start)
                if total < self._ceiling:
                    self._leading = {start} | (self._leading if total == self._ceiling - 1 else set())
                    self._ceiling, self._reached = total + 1, True
                if self._position.puzzle.workers.elapsed > self._noted_at + _SECONDS_BETWEEN_NOTES:
                    self._note()
        return None

    def _turn(self, start: int) -> Integers:
        return self._options[start : start + _OPTIONS_A_TURN]

    def _open(self) -> None:
        self._position = position = self._position.narrowed()
        self._options = position.bounded_options(len(position.board.words))
        self._opened, self._noted_at = True, position.puzzle.workers.elapsed
        if note := self._checkpoint.read(_TOPIC, position):
            done, digest, ceiling, reached, leading = note
            # Options that were only refuted against a lower ceiling have to be tried again.
            if digest == self._digest(done) and (reached or ceiling >= self._ceiling):
                self._next, self._leading, self._reached = done, set(leading), reached
                self._ceiling = ceiling if reached else self._ceiling

    def _close(self) -> Swept | None:
        if self._under_way or self._closed:
            return None
        self._closed = True
        leaders = np.concatenate([self._options[:0], *map(self._turn, sorted(self._leading))])
        return Swept(self._position, self._ceiling - self._reached, leaders)

    def _note(self) -> None:
        done = min(self._under_way, default=self._next)
        leading = [start for start in self._leading if start < done]
        self._checkpoint.note(
            _TOPIC, self._position, [done, self._digest(done), self._ceiling, self._reached, leading]
        )
        self._noted_at = self._position.puzzle.workers.elapsed

    def _digest(self, count: int) -> str:
        """Names the first options, since another version or machine may list them in another order."""
        return hashlib.sha256(self._position.board.words[self._options[:count] & COLUMN_MASK]).hexdigest()
