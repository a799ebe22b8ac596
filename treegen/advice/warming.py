"""Load all that a live plan needs, ahead of the first one."""

import random
import string

from treegen.advice.attempts import afresh
from treegen.advice.live_plan import DEFAULT_BUDGET, position_of
from treegen.advice.question import Question
from treegen.advice.words_left import Vocabulary
from treegen.game.lists import Game
from treegen.game.rules import DEFAULT_MAX_GUESSES, MAX_TURNS, Mode
from treegen.search.alternatives import alternatives_to, greedy_branch
from treegen.search.best_chance import best_chance
from treegen.search.boards import BoardsSearch
from treegen.search.position import Position
from treegen.search.solver import Solver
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

    few = _fixed_position(_WORDS_TO_SOLVE, length, recipe.mode).with_turns(MAX_TURNS).narrowed()
    Solver(0).load_kernels(few)
    best_chance(few.with_turns(2), 0)
    alternatives_to(greedy_branch(few).guess, few)
    BoardsSearch(few, [few.weights] * 2).load_kernels()
    many = _fixed_position(_WORDS_TO_PLAN, length, recipe.mode)
    afresh(many, recipe, DEFAULT_BUDGET)


def _fixed_position(count: int, length: int, mode: Mode) -> Position:
    """The start of a game that depends only on these terms. Kernels are compiled for each length of word."""
    draw = random.Random(0)
    game = Game("".join(draw.choices(string.ascii_lowercase, k=length)) for _ in range(count))
    weights = {word: count - place for place, word in enumerate(game.answers)}
    return Position.start(game, weights, Workers(1, metered=True), mode=mode, turns=DEFAULT_MAX_GUESSES)
