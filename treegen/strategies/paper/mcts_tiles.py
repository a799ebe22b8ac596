"""The "MCTS" agent of Pates and Quinn (2022). It searches no tree: it draws words rich in known letters."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

from treegen.search.position import Position
from treegen.strategies.paper.naive import plan_at_random
from treegen.strategies.paper.weak_filter import filter_needs
from treegen.strategies.protocol import Setting, Strategy, Task


def _heaviest_of_a_group(
    position: Position, task: Task, columns: NDArray[np.intp], random: np.random.Generator
) -> NDArray[np.intp]:
    """A word weighs 1 in a group for each letter seen in that colour. An empty group yields to the other."""
    tiles_of = position.puzzle.game.tiling.tiles
    words = [tiles_of(position.word(column)) for column in columns.tolist()]
    for colour in "gy" if random.random() >= task.settings["threshold"] else "yg":
        known = {
            letter
            for guess, feedback in position.history
            for letter, tile in zip(tiles_of(guess), feedback, strict=True)
            if tile == colour
        }
        weights = np.array([len(known.intersection(word)) for word in words])
        if weights.any():
            return columns[np.flatnonzero(weights == weights.max())]
    return columns


MCTS_TILES = Strategy(
    "mcts-tiles",
    "Pates and Quinn's MCTS: as naive, but among the words with the most green, or yellow, letters",
    partial(plan_at_random, prefer=_heaviest_of_a_group),
    (Setting("threshold", 0.3, "the chance of guessing from the yellow group instead of the green", high=1),),
    needs=filter_needs,
)
