"""Openers: which look promising, and what each one costs."""

import numpy as np
from numpy.typing import NDArray

from treegen.search.kernels.board import Indices
from treegen.search.kernels.greedy import ENTROPY, estimate_guesses, score_guesses
from treegen.search.position import Position

_COLUMNS_A_TASK = 256
_MOST_TRAPS = 300
_DANGER_A_WORD = 1.6
"""As in the bounded search's weights against traps."""


def by_promise(root: Position, *, fitted: bool = True) -> tuple[Position, list[int]]:
    """The root on a board that suits a search of many openers, and its legal columns, most promising first.

    Promise is the fitted estimate, or else entropy. Probes are sorted too, so that a block of poor ones
    leaves a scan early, all together.
    """
    columns = np.concatenate([root.candidates, root.probes()])

    def estimate(start: int) -> NDArray[np.float64]:
        chunk: Indices = columns[start : start + _COLUMNS_A_TASK]
        scores, scratch = np.full(len(chunk), np.inf), root.scratch
        if fitted:
            estimate_guesses(root.board, scratch, root.candidates, chunk, scores)
        else:
            tallies = np.zeros(len(scratch.slots), np.int64)
            score_guesses(root.board, scratch, root.candidates, chunk, ENTROPY, False, tallies, scores)
        return scores

    starts = range(0, len(columns), _COLUMNS_A_TASK)
    scores = np.concatenate(root.puzzle.workers.map(estimate, starts, "Scoring openers"))
    order = np.concatenate([np.arange(len(root)), len(root) + np.argsort(scores[len(root) :], kind="stable")])
    ranked = np.argsort(scores[order], kind="stable")
    return root.on_columns(columns[order]), ranked[
        np.isin(columns[order][ranked], root.legal_columns())
    ].tolist()


def by_safety(root: Position, columns: list[int]) -> list[int]:
    """The columns, first those that leave the largest traps the least dangerous.

    Danger grows with each word of a trap that stays together and, where hints bind, with each hint given.
    """
    board = root.board
    questions, danger = board.questions[columns], np.zeros(len(columns))
    for members in (trap.candidates for trap in root.largest_traps(_MOST_TRAPS)):
        labels = board.labels[members][:, columns]
        together = (labels[:, None] == labels).sum(axis=0, dtype=np.uint8).max(axis=0)
        yeses = np.bincount(board.questions[members].ravel(), minlength=len(board.question_keys))
        hints = (yeses == len(members))[questions].sum(axis=1) if board.reuse_hints else 0
        danger += _DANGER_A_WORD ** (together + hints)
    return [columns[place] for place in np.argsort(danger, kind="stable")]
