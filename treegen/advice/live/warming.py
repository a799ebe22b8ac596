"""Load all that live planning needs before a player is waiting on it."""

import numpy as np

from treegen.advice.live.planner import plan_live, position_of
from treegen.advice.live.rescue import best_chance
from treegen.advice.situation import Field, Situation
from treegen.game.rules import MAX_TURNS
from treegen.game.weights import unlisted_weights
from treegen.search.solver import Solver
from treegen.trees.data import TreeData

_WORDS = 60
"""Enough that the graphs of Q-learning and MCTS must grow."""


def warm_up(tree: TreeData) -> None:
    """Plan a small position in each way that a live request can."""
    situation = Situation(tree, ())
    words = list(tree.game.answers[:_WORDS])
    weights = unlisted_weights(words, tree.recipe.weights)
    position = position_of(situation, weights).with_turns(MAX_TURNS).narrowed()
    solver = Solver(0)
    solver.branches([position])
    solver.total_among(position, np.zeros(1, np.int64))
    best_chance(position.with_turns(2), 0)
    plan_live(situation, Field(weights, words, False, []), None)
