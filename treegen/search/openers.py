"""Openers: which look promising, and what each one costs."""

import numpy as np
from numpy.typing import NDArray

from treegen.search.kernels.board import Indices
from treegen.search.kernels.greedy import estimate_guesses
from treegen.search.position import Position

_COLUMNS_A_TASK = 256


def by_promise(root: Position) -> tuple[Position, list[int]]:
    """The root on a board that suits a search of many openers, and its legal columns, most promising first.

    Probes are sorted too, so that a block of poor ones leaves a scan early, all together.
    """
    columns = np.concatenate([root.candidates, root.probes()])

    def estimate(start: int) -> NDArray[np.float64]:
        chunk: Indices = columns[start : start + _COLUMNS_A_TASK]
        scores = np.empty(len(chunk))
        estimate_guesses(root.board, root.scratch, root.candidates, chunk, scores)
        return scores

    starts = range(0, len(columns), _COLUMNS_A_TASK)
    scores = np.concatenate(root.puzzle.workers.map(estimate, starts, "Scoring openers"))
    order = np.concatenate([np.arange(len(root)), len(root) + np.argsort(scores[len(root) :], kind="stable")])
    ranked = np.argsort(scores[order], kind="stable")
    return root.on_columns(columns[order]), ranked[
        np.isin(columns[order][ranked], root.legal_columns())
    ].tolist()
