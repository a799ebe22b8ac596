"""Advice that the tree cannot give as it stands: plan the rest of the game now. This imports numba."""

import math
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from treegen.advice.boards import OpenBoards
from treegen.advice.choice import Choice
from treegen.advice.question import Question
from treegen.advice.words_left import WordsLeft
from treegen.errors import InputError
from treegen.game.branch import Branch
from treegen.game.likeness import commonness
from treegen.machine import MEGABYTE
from treegen.search.boards import BoardsSearch
from treegen.search.goal import BoardsPlan, Caveat, Goal, Plan
from treegen.search.growth import Stem
from treegen.search.limits import Limits
from treegen.search.loading import once_loaded
from treegen.search.plan import plan
from treegen.search.position import Position
from treegen.search.workers import Result, Workers
from treegen.strategies import STRATEGIES, strategy_named
from treegen.trees.data import Recipe, probes_of

DEFAULT_BUDGET = 0.12
"""Seconds' worth of searching or learning."""
_BOARDS_BUDGET = 0.05
"""Six times as much gains 0.01 of a guess on eight boards, and none on two."""
GRACE_SECONDS = 1.0
"""A short budget cuts the search for the best mean, but this much more time goes to not losing."""
_TABLE_BYTES = 256 * MEGABYTE
_FOR_ALL_WORDS, _FOR_LIKELY_IN_HARD_MODE = (0.17, 12_000), (0.12, 3500)
"""Unlisted words are many, and form traps, so a sure win is often absent, and slow to refute.

Each has the patience for one, and the words a second past which one is seldom found in time.
"""
_SHARE_OF_MENDING = 0.5


def within_budget(work: Callable[[Limits], Result], budget: float | None, usual: float) -> Result:
    """Run one request under one set of limits. With no `budget` the work is counted, so that it repeats."""
    if budget is not None and not 0 <= budget < math.inf:
        raise InputError(f"The budget cannot be {budget}. Give a number of seconds, from 0.")

    def run(seconds: float) -> Result:
        workers = Workers(1, metered=budget is None)  # One core: a server plans for several players at once.
        limits = Limits.from_now(workers, seconds, GRACE_SECONDS, _TABLE_BYTES)
        return workers.interruptibly(partial(work, limits))

    return run(usual) if budget is None else once_loaded(partial(run, budget), budget)


def choose_live(question: Question, left: WordsLeft, budget: float | None) -> Choice:
    def choose(limits: Limits) -> Choice:
        position, recipe = position_of(question, left.weights, limits.workers), question.tree.recipe
        found = plan_turn(question, left, position, goal_of(recipe), limits)
        branch = found.branches[0]
        # A tree for all words puts the listed ones first, so its total is not the one that a reply reports.
        proven = found.proof != "none" and recipe.objective == "mean" and recipe.cover != "all"
        words = left.counted if Caveat.UNLISTED_LEFT_OUT in found.caveats else left.weights
        turns = branch.turns_to_win(words, len(question.history), question.tree.game.tiling)
        return Choice(branch.guess, turns, found.is_known, proven, found.caveats, tuple(found.rivals))

    return within_budget(choose, budget, DEFAULT_BUDGET)


def choose_for_boards(boards: OpenBoards, budget: float | None) -> BoardsPlan:
    weights = {word: left.weights[word] for left in boards.open for word in left.counted}

    def choose(limits: Limits) -> BoardsPlan:
        question = boards.question._replace(banned=boards.question.banned | boards.refused)
        position = position_of(question, weights, limits.workers).with_turns(boards.turns)
        return BoardsSearch(position, [left.counted for left in boards.open]).plan(limits)

    return within_budget(choose, budget, _BOARDS_BUDGET)


def goal_of(recipe: Recipe) -> Goal:
    """What a tree plays for. One that was imported, or came from a function, has no strategy to run."""
    policy = strategy_named(recipe.strategy).policy(recipe) if recipe.strategy in STRATEGIES else None
    return Goal(recipe.goal.aim, policy)


def plan_turn(question: Question, left: WordsLeft, position: Position, goal: Goal, limits: Limits) -> Plan:
    """The plan for a player: better than the tree's own, if the history is on it, and than its rivals."""
    known = _mended_tree(question, position, goal, limits.share(_SHARE_OF_MENDING))
    # A strategy that does not search gives its own guess, better or not, unless it never saw these odds.
    keeps_its_guess = goal.policy and not question.has_other_past
    listed = len(left.counted) if len(left.counted) < len(position) else None
    goal = replace(goal, known=known, listed=listed, rivals="shown" if keeps_its_guess else "played")
    return plan([position], _with_patience(goal, question.tree.recipe, len(position), limits), limits)


def _with_patience(goal: Goal, recipe: Recipe, words: int, limits: Limits) -> Goal:
    if goal.listed:
        patience, most_a_second = _FOR_ALL_WORDS
    elif recipe.cover == "likely" and recipe.mode != "normal":
        patience, most_a_second = _FOR_LIKELY_IN_HARD_MODE
    else:
        return goal
    hopeless = words > most_a_second * max(limits.seconds_left, DEFAULT_BUDGET)
    return replace(goal, patience=0 if hopeless else patience)


def position_of(question: Question, weights: Mapping[str, int], workers: Workers) -> Position:
    tree, history, banned, *_ = question
    game, recipe = tree.game, tree.recipe
    return Position.start(
        game,
        weights,
        workers,
        mode=recipe.mode,
        turns=question.cap - len(history),
        history=history,
        banned=banned,
        may_probe=probes_of(game, recipe),
        opening=recipe.opening,
        preference=commonness(game, tree.language),
        within=recipe.goal.within,
    )


def _mended_tree(question: Question, position: Position, goal: Goal, limits: Limits) -> Branch | None:
    """The tree's own play, planned anew around bans and words that it lacks; None if it has no guess here."""
    tree = question.tree

    def stored_guess(at: Position) -> str | None:
        node = tree.node_after(at.history)
        return None if node is None or tree.words[node] in question.banned else tree.words[node]

    if stored_guess(position) is None or tree.weight_of.keys().isdisjoint(position.weights):
        return None
    stem = Stem(position, stored_guess)
    return stem.completed_by(plan(stem.gaps, goal, limits).branches)
