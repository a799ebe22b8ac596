"""The totals of fixed two-word openings: a sieve for many at once, and the exact search for one."""

import threading
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.search.kernels.board import NO_TREE, Indices, Integers, aligned_memory
from treegen.search.kernels.exact.pairs import (
    LABELS_A_ROUND,
    MOST_COUNTED,
    JointParts,
    bound_pair,
    count_joint_parts,
)
from treegen.search.kernels.lanes import WIDTH
from treegen.search.position import Position
from treegen.search.solver import Solver

Pair = tuple[str, str]

_MOST_TABLE_BYTES = 1 << 26
_TABLE_BYTES_A_CANDIDATE = 1 << 15
_MOST_SAVED = 3
"""What a pair can save on its bound by winning: 2 for a listed first word, and 1 for a listed second."""


class PairJudge:
    """Judges pairs from the start of a game in normal mode, with equal weights. Threads may share it.

    Words go by their place in `words`. A pair is the same in either order, and is played in the better one.
    """

    def __init__(self, start: Position) -> None:
        self.workers, self.cap = start.puzzle.workers, start.turns
        self.answer_count = len(start)
        promising = start.options(len(start.puzzle.game.guesses))
        order = np.array(list(dict.fromkeys([*promising, *start.legal_columns().tolist()])), np.uint32)
        self.words = [start.word(column) for column in order.tolist()]
        """Every legal word, those that make the most parts first."""
        self._listed = order < len(start)
        # Sorted probes let a block of poor ones leave a scan early, all together.
        self._root = start.on_columns(np.concatenate([start.candidates, order[~self._listed]]))
        self._columns = np.where(self._listed, order, len(start) + np.cumsum(~self._listed) - 1)
        self._alphabetical = np.argsort(np.argsort(self.words))
        self._precedence = self._alphabetical + len(order) * ~self._listed
        self._labels, self._rarer = _by_blocks(self._root, self._columns)
        self._label_count = LABELS_A_ROUND * self._rarer.shape[1]
        self._solver = Solver(min(_MOST_TABLE_BYTES, _TABLE_BYTES_A_CANDIDATE * len(start)))
        self._threads = threading.local()

    def pair(self, one: int, other: int) -> Pair:
        """The words in their better order: a listed word first, and else alphabetically."""
        first, second = (one, other) if self._precedence[one] < self._precedence[other] else (other, one)
        return self.words[first], self.words[second]

    def sieve(self, words: Sequence[int], ceiling: int) -> Iterator[list[tuple[int, int]]]:
        """For each of `words`, the (bound, later word) of its pairs with a bound under `ceiling`.

        They come by bound, and then as their `pair`s sort.
        """
        most = 4 * self.answer_count
        needed = min(max(0, most - _MOST_SAVED - ceiling + 1), MOST_COUNTED)
        members = np.stack([self._members(word) for word in words])
        sizes = np.stack([np.bincount(self._labels_of(word), minlength=self._label_count) for word in words])
        block = min(words) // WIDTH
        counts = np.empty((len(words), WIDTH * (len(self._labels) - block)), np.uint16)
        count_joint_parts(
            self._labels[block:], self._rarer[block:], members, sizes, needed, counts, self.workers.stop
        )
        self.workers.check()
        for word, row in zip(words, counts, strict=True):
            later = row[word + 1 - WIDTH * block : len(self.words) - WIDTH * block]
            passed = np.flatnonzero(later >= needed)
            others, parts = word + 1 + passed, later[passed].astype(np.int64)
            parts[parts == MOST_COUNTED] = self.answer_count
            leads = self._precedence[word] < self._precedence[others]
            firsts, seconds = np.where(leads, word, others), np.where(leads, others, word)
            bounds = most - parts - 2 * self._listed[firsts] - self._listed[seconds]
            order = np.lexsort((self._alphabetical[seconds], self._alphabetical[firsts], bounds))
            order = order[bounds[order] < ceiling]
            yield list(zip(bounds[order].tolist(), others[order].tolist(), strict=True))

    def has_tree(self, word: int) -> bool:
        """Whether any tree opens with `word`. If none does, no pair with it has a tree, in either order."""
        return self._solver.total_after(self._root, int(self._columns[word]), NO_TREE) < NO_TREE

    def total(self, one: int, other: int, ceiling: int) -> int:
        """The least total of a pair, if that is under `ceiling`; else `ceiling` or more."""
        root, parts = self._root, self._parts
        columns = int(self._columns[one]), int(self._columns[other])
        members = self._members(one)
        for column in columns:
            if column < self.answer_count:
                members = members[members != column]
        # All answers take both guesses, but for a listed first word.
        opening = 2 * self.answer_count - (min(columns) < self.answer_count)
        labels = self._labels_of(one), self._labels_of(other)
        rest, count = bound_pair(
            root.board, root.scratch, parts, members, *labels, self.cap - 2, ceiling - opening
        )
        self.workers.check()
        total = opening + rest
        if total >= ceiling:
            return total
        unsettled = np.flatnonzero(parts.bounds[:count])
        # Smallest first, so that the largest gets the tightest ceiling.
        for index in unsettled[np.argsort(parts.sizes[unsettled], kind="stable")]:
            start, bound = parts.starts[index], int(parts.bounds[index])
            candidates = parts.grouped[start : start + parts.sizes[index]]
            part = root.child(columns[0], candidates).child(columns[1], candidates)
            total += self._solver.total(part, ceiling - total + bound) - bound
            if total >= ceiling:
                break
        return total

    def _labels_of(self, word: int) -> NDArray[Any]:
        return self._labels[word // WIDTH, :, word % WIDTH]

    def _members(self, word: int) -> Indices:
        """The candidates in the order of a word's labels. A thread asks for one word many times running."""
        if getattr(self._threads, "word", None) != word:
            self._threads.word = word
            self._threads.members = np.argsort(self._labels_of(word), kind="stable").astype(np.uint32)
        members: Indices = self._threads.members
        return members

    @property
    def _parts(self) -> JointParts:
        """The calling thread's own."""
        if not hasattr(self._threads, "parts"):
            lengths = (*[self.answer_count] * 3, self._label_count, 1)
            arrays = (np.empty(length, np.int64) for length in lengths)
            self._threads.parts = JointParts(np.empty(self.answer_count, np.uint32), *arrays)
        parts: JointParts = self._threads.parts
        return parts


def _by_blocks(root: Position, columns: Integers) -> tuple[NDArray[Any], NDArray[np.uint16]]:
    """The `labels` and `rarer` of `count_joint_parts`, for the words in `columns`."""
    source, blocks = root.board.labels, -(-len(columns) // WIDTH)
    memory = aligned_memory(blocks * len(root) * WIDTH * source.itemsize)
    labels = memory.view(source.dtype).reshape(blocks, len(root), WIDTH)
    label_count = int(source.max()) + 1
    rarer = np.zeros((blocks, -(-label_count // LABELS_A_ROUND), WIDTH), np.uint16)

    def fill(block: int) -> None:
        for lane, column in enumerate(source[:, columns[block * WIDTH : (block + 1) * WIDTH]].T):
            sizes = np.bincount(column, minlength=LABELS_A_ROUND * rarer.shape[1])
            commonest = np.argsort(-sizes, kind="stable")
            labels[block, :, lane] = np.argsort(commonest)[column]
            left = len(root) - np.cumsum(sizes[commonest])[LABELS_A_ROUND - 1 :: LABELS_A_ROUND]
            rarer[block, :, lane] = np.minimum(left, MOST_COUNTED)

    root.puzzle.workers.map(fill, range(blocks), "Sorting feedbacks")
    return labels, rarer
