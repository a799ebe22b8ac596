"""The start of a search as plain values, which a checkpoint or a cluster can take."""

import json
from itertools import compress
from typing import NamedTuple

import numpy as np

from treegen.game.lists import Game
from treegen.game.rules import Mode
from treegen.search.position import Position
from treegen.search.workers import Workers


class Problem(NamedTuple):
    """All that an opener's total depends on, as plain values that a checkpoint or a cluster can take."""

    answer_count: int
    words: str
    """Every legal word, the answers first, with spaces between."""
    weights: str
    """Likewise, up to the last candidate, with 0 for others. As text, which Dask need not search."""
    rare: str
    """The words that may not be probes."""
    mode: Mode
    cap: int
    rules: str = ""
    """The game's rules of spelling, in JSON, if any."""
    within: int | None = None

    @classmethod
    def of(cls, start: Position) -> "Problem":
        game, puzzle, weight_of = start.puzzle.game, start.puzzle, start.weights
        words = game.guesses[: 1 + max(map(game.index.__getitem__, weight_of))]
        weights = " ".join(str(weight_of.get(word, 0)) for word in words)
        rare = " ".join(compress(game.guesses, (~puzzle.may_probe).tolist()))
        rules = "" if game.tiling.is_plain else json.dumps(game.tiling.rules)
        return cls(
            len(game.answers),
            " ".join(game.guesses),
            weights,
            rare,
            puzzle.mode,
            start.turns,
            rules,
            puzzle.within,
        )

    def start(self, workers: Workers) -> Position:
        words = self.words.split()
        given = zip(words, map(int, self.weights.split()), strict=False)
        weights, game = (
            {word: weight for word, weight in given if weight},
            Game(words[: self.answer_count], words, **json.loads(self.rules or "{}")),
        )
        may_probe = ~np.isin(words, self.rare.split())
        return Position.start(
            game, weights, workers, mode=self.mode, turns=self.cap, may_probe=may_probe, within=self.within
        )
