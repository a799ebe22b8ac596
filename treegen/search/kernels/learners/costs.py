"""What play costs a learner, and what it expects before it has tried any."""

from typing import NamedTuple

from treegen.search.kernels.board import Board, Indices
from treegen.search.kernels.jit import helper, inline
from treegen.search.kernels.partition import fitted_excess, least_possible

LATE_PENALTY = 10
"""The mild extra cost of a guess past the cap, for each unit of weight."""
URGENCY = 16
"""How much more often a position is sampled while its play loses a game."""
_GRAIN = 16
"""Hopes are whole sixteenths, so that they add exactly."""


class Costs(NamedTuple):
    loss: float
    """A further cost of each guess past the cap. It exceeds the rest of any total, so losses count first."""
    trust: float
    """The share of `fitted_excess` in a first hope."""

    @classmethod
    def of(cls, weight: int, trust: float) -> "Costs":
        """For a position of that weight. No game has over 100 guesses, at 1 + LATE_PENALTY each."""
        return cls(float(weight << 11), float(trust))


@inline
def with_lateness(costs: Costs, total: int, late_weight: int, late_guesses: int) -> float:
    return total + LATE_PENALTY * late_weight + costs.loss * late_guesses


@inline
def mild(costs: Costs, cost: float) -> float:
    """A cost without its `loss`. By this one, a guess that loses a game for now still deserves a look."""
    return cost % costs.loss


@helper
def first_hope(board: Board, costs: Costs, candidates: Indices, weight: int, turns: int) -> float:
    """The cost if the heaviest word takes one guess and the others two, with some of the fitted excess."""
    size, others = len(candidates), weight - int(board.weights[candidates[0]])
    late_weight = others * (turns <= 1) + weight * (turns <= 0)
    late_guesses = (size - 1) * (turns <= 1) + size * (turns <= 0)
    excess = int(_GRAIN * costs.trust * fitted_excess(weight, size)) / _GRAIN if size > 2 else 0.0
    return excess + with_lateness(costs, least_possible(board, candidates, weight), late_weight, late_guesses)
