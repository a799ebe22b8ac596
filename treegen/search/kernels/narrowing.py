"""Cut a board down to one set of candidates and the guesses that are worth trying on it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.search.kernels import lanes, meter
from treegen.search.kernels.board import Board, Indices, Integers, Scratch
from treegen.search.kernels.jit import kernel

_GOLDEN_STRIDE = 2_654_435_761
"""A prime above any number of candidates, so its multiples visit each of them once."""


@kernel
def drop_dominated(
    questions: NDArray[np.uint32],
    live: NDArray[np.bool_],
    columns: Indices,
    protected: int,
    holders: Integers,
) -> int:
    """Move the columns worth keeping to the front, and count them. The first `protected` are all kept.

    A guess is dropped if one already kept asks all its `live` questions, since that one splits every subset
    at least as finely. `holders`, [block, question], must start at zero.
    """
    kept = 0
    for place, column in enumerate(columns):
        askers = 0
        if place >= protected:  # A candidate can win, so a finer split does not replace it.
            for block in range((kept + lanes.WIDTH - 1) // lanes.WIDTH - 1, -1, -1):
                askers = -1  # A bit for each kept guess; a dead question splits nothing, so it clears none.
                for question in questions[column]:
                    askers &= holders[block, question] | (np.int64(live[question]) - 1)
                if askers:
                    break
        if not askers:
            for question in questions[column]:
                holders[kept // lanes.WIDTH, question] |= 1 << kept % lanes.WIDTH
            columns[kept] = column  # `kept` never passes `place`, so no unread column is lost.
            kept += 1
    return kept


@kernel
def gather_labels(
    board: Board,
    scratch: Scratch,
    candidates: Indices,
    columns: Indices,
    names: NDArray[Any],
    labels: NDArray[Any],
) -> None:
    """Copy candidates and columns into `labels`, numbering each column's labels in the order first seen.

    Candidates are visited in a scattered order, a fair sample, so common labels get small numbers. `names`,
    [lane, label + 1], is working space; its last column counts the names given out.
    """
    for index in range(len(candidates)):
        scratch.visiting_order[index] = index * _GOLDEN_STRIDE % len(candidates)
    for start in range(0, len(columns), lanes.WIDTH):  # By blocks, so that `names` stays in the cache.
        if lanes.is_set(scratch.stop):
            return
        meter.spend(scratch, meter.LABEL * lanes.WIDTH * len(candidates) // 2)
        block = columns[start : start + lanes.WIDTH]
        for lane in range(len(block)):
            for label in range(names.shape[1]):
                names[lane, label] = 0
        for index in scratch.visiting_order[: len(candidates)]:
            source, target = board.labels[candidates[index]], labels[index, start:]
            for lane in range(len(block)):
                label = source[block[lane]]
                if names[lane, label] == 0:
                    names[lane, -1] += 1
                    names[lane, label] = names[lane, -1]
                target[lane] = names[lane, label] - 1  # Names start at 1, since 0 means unseen.
