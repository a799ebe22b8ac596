"""Load all that a live plan needs, ahead of the first one."""

import random
import string

from treegen.advice.live import DEFAULT_BUDGET, goal_of, position_of, within_budget
from treegen.advice.question import Question
from treegen.advice.words_left import Vocabulary
from treegen.game.lists import Game
from treegen.game.rules import DEFAULT_MAX_GUESSES, MAX_TURNS, Mode
from treegen.search.boards import BoardsSearch
from treegen.search.goal import Goal
from treegen.search.limits import Limits
from treegen.search.plan import plan
from treegen.search.position import Position
from treegen.search.solver import load_kernels
from treegen.search.workers import Workers

_WORDS_TO_PLAN = 60
"""Enough that the graphs of Q-learning and MCTS must grow."""
_WORDS_TO_SOLVE = 6
"""So few that no search of them is long."""


def warm_up(vocabulary: Vocabulary) -> None:
    """Plan in each way that a live request can, so that every kernel is loaded.

    The plans are for a fixed game, since a few of the tree's own words could take any time to search.
    """
    tree = vocabulary.tree
    question, recipe, length = Question(tree, ()), tree.recipe, tree.game.length
    # What does depend on the tree's words takes no search: their chances, their spelling and their scorer.
    vocabulary.words_left(question)
    position_of(question, {tree.game.answers[0]: 1}, Workers(1))

    def plan_in_each_way(limits: Limits) -> None:
        few = _fixed_position(_WORDS_TO_SOLVE, length, recipe.mode, limits).with_turns(MAX_TURNS).narrowed()
        load_kernels(few)
        plan([few], Goal("chance", rivals="shown"), limits)
        BoardsSearch(few, [few.weights] * 2).load_kernels()
        plan([_fixed_position(_WORDS_TO_PLAN, length, recipe.mode, limits)], goal_of(recipe), limits)

    within_budget(plan_in_each_way, None, DEFAULT_BUDGET)


def _fixed_position(count: int, length: int, mode: Mode, limits: Limits) -> Position:
    """The start of a game that depends only on these terms. Kernels are compiled for each length of word."""
    draw = random.Random(0)
    game = Game("".join(draw.choices(string.ascii_lowercase, k=length)) for _ in range(count))
    weights = {word: count - place for place, word in enumerate(game.answers)}
    return Position.start(game, weights, limits.workers, mode=mode, turns=DEFAULT_MAX_GUESSES)
