"""When a win cannot be guaranteed: the play that wins the most weight within the turns left."""

import numpy as np

from treegen.game.branch import Branch
from treegen.game.feedback import History
from treegen.search.alternatives import barely_splits
from treegen.search.growth import grow
from treegen.search.kernels.playout import play_out, quick_guess
from treegen.search.position import Position

_WIDENING = 4
_PLAYED_OUT = 32
"""More gain little, over random second turns in hard mode, and slow the slowest replies."""


def best_chance(position: Position, seconds: float) -> tuple[Branch, bool]:
    """The best play found, and whether the search left no guess out."""
    search, _ = _widening(position, seconds)
    return grow(position, search.choose), search.complete


def most_winnable(position: Position, seconds: float) -> tuple[int, str]:
    """The weight that the best play found wins in time, and its first guess."""
    search, weight = _widening(position, seconds)
    return weight, position.word(search.choose(position))


def _widening(position: Position, seconds: float) -> tuple["_ChanceSearch", int]:
    # No time limit stops the first pass, so where playouts are long it only plays greedily.
    search = _ChanceSearch(0 if barely_splits(position) else 1)
    weight = search.winnable(position)
    if not search.complete:
        with position.puzzle.workers.time_limit(seconds):
            while not search.complete:
                wider = _ChanceSearch(search.width * _WIDENING or 1)
                weight, search = wider.winnable(position), wider
    return search, weight


class _ChanceSearch:
    def __init__(self, width: int) -> None:
        self.width = width
        self.complete = True
        self._choices: dict[History, int] = {}

    def choose(self, position: Position) -> int:
        if position.history in self._choices:
            return self._choices[position.history]
        return quick_guess(position.board, position.scratch, position.candidates, 0, position.turns != 1)

    def winnable(self, position: Position) -> int:
        """The most weight that can be won in time."""
        position.puzzle.workers.check()
        board, scratch, weights = position.board, position.scratch, position.board.weights
        if position.turns <= 0:
            return 0
        if position.turns == 1 or len(position) == 1:
            self._choices[position.history] = int(position.candidates[0])
            return int(weights[position.candidates[0]])
        if self.width == 0:
            self.complete, column = False, self.choose(position)
            won = int(weights[column]) if column in position.candidates else 0
            return won + sum(map(self.winnable, position.after(column)))
        if position.turns == 2:
            return self._winnable_in_two(position)
        # The guess with the most parts often walks into a trap, so playouts choose among many.
        outcomes = {}
        for column in position.options(_PLAYED_OUT + self.width):
            position.puzzle.workers.check()
            outcome = play_out(board, scratch, position.candidates, column, position.turns, 0, True)
            outcomes[column] = outcome.late, outcome.total
            if not outcome.late and len(outcomes) == 1:  # `choose` plays greedily without being told.
                return position.weight
        columns = sorted(outcomes, key=outcomes.__getitem__)
        best, weight = 0, position.weight
        for column in columns[: self.width]:
            reachable = weight
            for child in sorted(position.after(column), key=len, reverse=True):
                if reachable > best:
                    reachable -= child.weight - self.winnable(child)
            if reachable > best:
                best, self._choices[position.history] = reachable, column
            if best == weight:
                return best
        self.complete &= len(columns) <= self.width
        return best

    def _winnable_in_two(self, position: Position) -> int:
        """The heaviest word of each part is won. Options flatter candidates, so look past them all."""
        board, candidates = position.board, position.candidates
        won = {
            column: int(
                board.weights[
                    candidates[np.unique(board.labels[candidates, column], return_index=True)[1]]
                ].sum()
            )
            for column in position.options(len(position) + 1)
        }
        self._choices[position.history] = column = max(won, key=won.__getitem__)
        return won[column]
