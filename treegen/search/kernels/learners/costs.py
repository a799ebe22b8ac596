"""What play costs a learner, and what it expects before it has tried any."""

from typing import NamedTuple

from treegen.search.kernels.board import Board, Indices
from treegen.search.kernels.jit import helper, inline
from treegen.search.kernels.partition import fitted_excess, least_possible

LOST_PENALTY = 10
"""The mild extra cost of a guess past the cap, for each unit of weight."""
LATE_PRICE = 48
"""For the objective `within`: the guesses that a late game costs. So many nearly always count first."""
URGENCY = 16
"""How much more often a position is sampled while its play loses a game."""
_GRAIN = 16
"""Hopes are whole sixteenths, so that they add exactly."""


class Costs(NamedTuple):
    loss: float
    """A further cost of each guess past the cap. It exceeds the rest of any total, so losses count first."""
    trust: float
    """The share of `fitted_excess` in a first hope."""
    late_at: int
    """With this many turns left, a guess is the first late one. It is 0 if none is."""

    @classmethod
    def of(cls, weight: int, trust: float, late_at: int) -> "Costs":
        """For a position of that weight. No game has over 100 guesses, at 1 + LOST_PENALTY each."""
        return cls(float(weight << 11), float(trust), late_at)


@inline
def with_losses(costs: Costs, total: int, past_cap: int, guesses_past_cap: int) -> float:
    return total + LOST_PENALTY * past_cap + costs.loss * guesses_past_cap


@inline
def is_due(costs: Costs, turns: int, guesses: int) -> bool:
    """Whether just that many guesses are left before a game is late."""
    return costs.late_at > 0 and turns - costs.late_at == guesses


@inline
def mild(costs: Costs, cost: float) -> float:
    """A cost without its `loss`. By this one, a guess that loses a game for now still deserves a look."""
    return cost % costs.loss


@helper
def first_hope(board: Board, costs: Costs, candidates: Indices, weight: int, turns: int) -> float:
    """The cost if the heaviest word takes one guess and the others two, with some of the fitted excess."""
    size, others = len(candidates), weight - int(board.weights[candidates[0]])
    past_cap = others * (turns <= 1) + weight * (turns <= 0)
    guesses_past_cap = (size - 1) * (turns <= 1) + size * (turns <= 0)
    late = others * is_due(costs, turns, 1) + weight * is_due(costs, turns, 0)
    excess = int(_GRAIN * costs.trust * fitted_excess(weight, size)) / _GRAIN if size > 2 else 0.0
    total = least_possible(board, candidates, weight) + LATE_PRICE * late
    return excess + with_losses(costs, total, past_cap, guesses_past_cap)
