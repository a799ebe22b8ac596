"""The task that ranking repeats: the least total from one opener, or proof that it is too high to matter."""

from collections.abc import Sequence
from typing import NamedTuple

from treegen.game.lists import Game
from treegen.game.rules import Mode
from treegen.game.weights import answer_weights
from treegen.search.kernels.board import NO_TREE
from treegen.search.openers import by_promise
from treegen.search.position import Position
from treegen.search.solver import Solver
from treegen.search.workers import Workers

_MOST_TABLE_BYTES = 1 << 29


class Terms(NamedTuple):
    """All that an opener's total depends on."""

    game: Game
    mode: Mode
    max_guesses: int


class Verdict(NamedTuple):
    word: str
    total: int
    """NO_TREE if no tree from this opener stays within the cap."""
    exact: bool
    """If not, `total` is a lower bound."""


class Judge:
    """Holds the matrix and the table that all openers share. Threads may share it too."""

    def __init__(self, terms: Terms, workers: Workers) -> None:
        weights = answer_weights(terms.game, None)
        start = Position.start(terms.game, weights, workers, mode=terms.mode, turns=terms.max_guesses)
        self._root, columns = by_promise(start)
        self._columns = {self._root.word(column): column for column in columns}
        self._solver = Solver(min(_MOST_TABLE_BYTES, 32 * start.board.labels.size))

    @property
    def openers(self) -> list[str]:
        """Every legal word, most promising first."""
        return list(self._columns)

    def verdicts(self, words: Sequence[str], ceiling: int) -> list[Verdict]:
        """Totals under `ceiling` come out exact."""
        totals = [
            min(NO_TREE, self._solver.total_after(self._root, self._columns[word], ceiling)) for word in words
        ]
        return [
            Verdict(word, total, total < ceiling or total == NO_TREE)
            for word, total in zip(words, totals, strict=True)
        ]
