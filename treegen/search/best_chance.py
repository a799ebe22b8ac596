"""When a win cannot be guaranteed: the play that wins the most weight within the turns left."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from treegen.game.feedback import History
from treegen.search.goal import Caveat, Plan
from treegen.search.growth import greedy_guess, grow
from treegen.search.kernels.options import BOUND_SHIFT, COLUMN_MASK
from treegen.search.kernels.playout import play_out
from treegen.search.limits import Limits
from treegen.search.position import Position
from treegen.search.workers import Failure

_GROWTH_OF_THE_WIDTH = 4
_PLAYED_OUT = 32
"""More gain little, over random second turns in hard mode, and slow the slowest replies."""
_SHARE_OF_THE_FIRST_PASS = 0.6


def best_chance(position: Position, limits: Limits) -> Plan:
    """One narrow pass, then wider ones until the deadline. Where no pass has chosen, play is greedy."""
    search = _ChanceSearch(1)
    in_time = limits.by_cutoff(partial(search.winnable, position), _SHARE_OF_THE_FIRST_PASS)
    complete = not isinstance(in_time, Failure) and search.complete
    while not complete:
        wider = _ChanceSearch(search.width * _GROWTH_OF_THE_WIDTH)
        if isinstance(limits.by_deadline(partial(wider.winnable, position)), Failure):
            break
        search, complete = wider, wider.complete
    branch = grow(position, search.choose, limits)
    settled = complete and limits.seconds_to_cutoff
    return Plan([branch], caveats=Caveat.NONE if settled else Caveat.CHANCE_UNPROVEN)


def lost_by_quick_play(positions: Sequence[Position], limits: Limits) -> int:
    """The weight that greedy play loses, or hasty play after the cutoff. It is far quicker than any plan."""

    def lost(position: Position, probes: bool) -> int:
        column = greedy_guess(position, probes=probes)
        outcome = play_out(
            position.board, position.scratch, position.candidates, column, position.turns, 0, probes
        )
        limits.workers.check()
        return outcome.lost

    outcomes = ((each, limits.by_cutoff(partial(lost, each, True))) for each in positions)
    return sum(lost(each, False) if isinstance(found, Failure) else found for each, found in outcomes)


class _ChanceSearch:
    def __init__(self, width: int) -> None:
        self.width = width
        self.complete = True
        self._choices: dict[History, int] = {}

    def choose(self, position: Position) -> int:
        if position.history in self._choices:
            return self._choices[position.history]
        return int(position.candidates[0]) if position.turns == 1 else greedy_guess(position)

    def winnable(self, position: Position) -> int:
        """The most weight that can be won in time."""
        position.puzzle.workers.check()
        board, scratch, weights = position.board, position.scratch, position.board.weights
        if position.turns <= 0:
            return 0
        if position.turns == 1 or len(position) == 1:
            return int(weights[position.candidates[0]])
        if position.turns == 2:
            return self._winnable_in_two(position)
        # The guess with the most parts often walks into a trap, so playouts choose among many.
        outcomes = {}
        for column in position.options(_PLAYED_OUT + self.width):
            position.puzzle.workers.check()
            outcome = play_out(board, scratch, position.candidates, column, position.turns, 0, True)
            outcomes[column] = outcome.past_cap, outcome.total
            if not outcome.past_cap and len(outcomes) == 1:  # `choose` plays greedily without being told.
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
        options = position.bounded_options(len(position) + 1)
        columns = options & COLUMN_MASK
        # A bound is twice the weight, plus the weight that collides, less a candidate's own: see `scan`.
        won = 3 * position.weight - (options >> BOUND_SHIFT)
        is_candidate = np.isin(columns, position.candidates)
        won[is_candidate] -= position.board.weights[columns[is_candidate]]
        self._choices[position.history] = int(columns[won.argmax()])
        return int(won.max())
