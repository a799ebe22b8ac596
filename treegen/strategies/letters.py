"""What a person can do at the table: guess the candidate with the likeliest letters."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from treegen.search.kernels.board import Indices
from treegen.search.position import Position
from treegen.search.spelling import spelling_of
from treegen.strategies.greedy import TOP, plan_greedily
from treegen.strategies.protocol import Setting, Strategy, Task


def _score_letters(position: Position, task: Task) -> tuple[Indices, NDArray[np.float64]]:
    """Less the weight of the candidates that share each of a word's letters, or pairs, in its place."""
    board, candidates = position.board, position.candidates
    features = spelling_of(position.puzzle.game).letters[board.words[candidates]].astype(np.int64)
    if task.settings["pairs"]:
        features = features[:, :-1] * (features.max() + 1) + features[:, 1:]
    scores = np.zeros(len(candidates))
    for feature in features.T:
        kinds = np.unique(feature, return_inverse=True)[1]
        scores -= np.bincount(kinds, board.weights[candidates])[kinds]
    return candidates, scores


LETTERS = Strategy(
    "letters",
    "the candidate with the likeliest letters by position",
    partial(plan_greedily, _score_letters),
    (TOP, Setting("pairs", False, "score adjacent pairs of letters instead of single ones")),
)
