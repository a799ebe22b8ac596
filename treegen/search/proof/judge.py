"""The task that the proof repeats: the least total from one opener, or proof that it is too high."""

import json
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from treegen.game.lists import Game
from treegen.game.rules import Mode
from treegen.search.bounded import BoundedSolver
from treegen.search.journal import Journal
from treegen.search.kernels.board import NO_TREE
from treegen.search.openers import by_promise
from treegen.search.position import Position
from treegen.search.proof.witnesses import Witnesses
from treegen.search.solver import Solver
from treegen.search.workers import Workers

_MOST_TABLE_BYTES = 1 << 29
_TABLE_BYTES_A_LABEL = 32
"""For each pair of a candidate and a guess."""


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

    @classmethod
    def of(cls, start: Position) -> "Problem":
        game, puzzle = start.puzzle.game, start.puzzle
        words = game.guesses[: 1 + max(map(game.index.__getitem__, puzzle.weights))]
        weights = " ".join(str(puzzle.weights.get(word, 0)) for word in words)
        rare = " ".join(compress(game.guesses, (~puzzle.may_probe).tolist()))
        rules = "" if game.tiling.is_plain else json.dumps(game.tiling.rules)
        return cls(len(game.answers), " ".join(game.guesses), weights, rare, puzzle.mode, start.turns, rules)

    def start(self, workers: Workers) -> Position:
        words = self.words.split()
        given = zip(words, map(int, self.weights.split()), strict=False)
        weights, game = (
            {word: weight for word, weight in given if weight},
            Game(words[: self.answer_count], words, **json.loads(self.rules or "{}")),
        )
        may_probe = ~np.isin(words, self.rare.split())
        return Position.start(game, weights, workers, mode=self.mode, turns=self.cap, may_probe=may_probe)


class Verdict(NamedTuple):
    word: str
    total: int
    """NO_TREE if no tree from this opener stays within the cap."""
    exact: bool
    """If not, `total` is a lower bound."""


class Judge:
    """Holds the board and the solver that all openers share. Threads may share it too."""

    def __init__(self, root: Position, columns: Sequence[int], solver: Solver | BoundedSolver) -> None:
        """`root` and `columns` are those of `by_promise`."""
        self.root, self.solver = root, solver
        self.columns = {root.word(column): column for column in columns}
        """Every legal opener, most promising first."""
        self._witnesses = Witnesses(root) if root.turns == Witnesses.TURNS else None

    @classmethod
    def exact(cls, start: Position, journal: Journal | None = None) -> "Judge":
        table_bytes = min(_MOST_TABLE_BYTES, _TABLE_BYTES_A_LABEL * start.board.labels.size)
        return cls(*by_promise(start), Solver(table_bytes, journal=journal))

    def verdict(self, word: str, ceiling: int) -> Verdict:
        """A total under `ceiling` comes out exact."""
        # Under a ceiling, the bounds refute an opener sooner than witnesses would.
        if ceiling >= NO_TREE and self._witnesses and self._witnesses.refutes(self.columns[word]):
            return Verdict(word, NO_TREE, True)
        total = min(NO_TREE, self.solver.total_after(self.root, self.columns[word], ceiling))
        return Verdict(word, total, total < ceiling or total == NO_TREE)
