"""The task that the proof repeats: the least total from one opener, or proof that it is too high."""

from typing import NamedTuple

from treegen.game.lists import Game
from treegen.game.rules import Mode
from treegen.search.bounded import BoundedSolver
from treegen.search.kernels.board import NO_TREE
from treegen.search.openers import by_promise
from treegen.search.position import Position
from treegen.search.solver import Solver
from treegen.search.workers import Workers

_MOST_TABLE_BYTES = 1 << 29
_TABLE_BYTES_A_LABEL = 32


class Problem(NamedTuple):
    """All that an opener's total depends on, as plain values that a checkpoint or a cluster can take."""

    answers: int
    words: str
    """Every legal word, the answers first, with spaces between."""
    weights: str
    """Likewise, for the first of `words`. Dask would search a tuple, item by item, for every task."""
    mode: Mode
    cap: int

    @classmethod
    def of(cls, start: Position) -> "Problem":
        game, puzzle = start.puzzle.game, start.puzzle
        weights = " ".join(str(puzzle.weights[word]) for word in game.guesses[: len(start)])
        return cls(len(game.answers), " ".join(game.guesses), weights, puzzle.mode, start.turns)

    def start(self, workers: Workers) -> Position:
        words = self.words.split()
        weights = dict(zip(words, map(int, self.weights.split()), strict=False))
        game = Game(words[: self.answers], words)
        return Position.start(game, weights, workers, mode=self.mode, turns=self.cap)


class Verdict(NamedTuple):
    word: str
    total: int
    """NO_TREE if no tree from this opener stays within the cap."""
    exact: bool
    """If not, `total` is a lower bound."""


class Judge:
    """Holds the board and the solver that all openers share. Threads may share it too."""

    def __init__(self, start: Position, solver: Solver | BoundedSolver | None = None) -> None:
        self.root, columns = by_promise(start)
        self.columns = {self.root.word(column): column for column in columns}
        """Every legal opener, most promising first."""
        self.solver = solver or Solver(min(_MOST_TABLE_BYTES, _TABLE_BYTES_A_LABEL * start.board.labels.size))

    def verdict(self, word: str, ceiling: int) -> Verdict:
        """A total under `ceiling` comes out exact."""
        total = min(NO_TREE, self.solver.total_after(self.root, self.columns[word], ceiling))
        return Verdict(word, total, total < ceiling or total == NO_TREE)
