"""Advice that the tree cannot give as it stands: grow the rest of a tree from the position, now.

The plan is that of the tree's own strategy, unless that could lose a game that can be won.
"""

from collections.abc import Callable, Mapping
from dataclasses import replace

import numpy as np

from treegen.advice.choice import Caveat, Choice, Forecast, forecast
from treegen.advice.question import Question
from treegen.advice.words_left import WordsLeft
from treegen.game.branch import Branch
from treegen.game.rules import MAX_TURNS
from treegen.game.weights import unlisted_weights
from treegen.search.alternatives import alternatives_to
from treegen.search.best_chance import best_chance
from treegen.search.growth import join
from treegen.search.loading import once_loaded
from treegen.search.position import Position
from treegen.search.solver import Solver
from treegen.search.workers import Failure, Workers
from treegen.strategies import STRATEGIES, Strategy
from treegen.strategies.optimal import OPTIMAL, solve
from treegen.strategies.protocol import Plan, Task
from treegen.trees.data import Recipe, TreeData

DEFAULT_BUDGET = 0.12
"""Seconds of searching or learning. Setting up and reading out the plan come on top."""
_LEAST_SECONDS_FOR_A_SURE_WIN = 0.6
"""A short budget cuts the search for the best mean, but this much more time goes to not losing."""
_MOST_WORDS_TO_BEAT_THE_TREE = 300
_MOST_WORDS_COVERED_A_SECOND = 20_000
_WORDS_TO_WARM_UP = 60
"""Enough that the graphs of Q-learning and MCTS must grow."""

_Attempt = tuple[Branch, Choice]


def plan_live(question: Question, left: WordsLeft, budget: float | None) -> Choice:
    """The first guess of a plan that wins every one of the candidates, in time if it can."""
    position = position_of(question, left.weights)
    seconds = DEFAULT_BUDGET if budget is None else budget
    branch, choice = position.puzzle.workers.interruptibly(
        lambda: once_loaded(lambda: _choose(question, left, position, seconds), seconds)
    )
    others = alternatives_to(branch.guess, position.likeliest(len(left.candidates)))
    return choice._replace(alternatives=tuple(others))


def position_of(question: Question, weights: Mapping[str, int]) -> Position:
    """The question's position, for one core: a server plans for several players at once."""
    tree, history, banned, _ = question
    turns = tree.recipe.max_guesses - len(history)
    return Position.start(
        tree.game, weights, Workers(1), mode=tree.recipe.mode, turns=turns, history=history, banned=banned
    )


def warm_up(tree: TreeData) -> None:
    """Plan a small position in each way that a live request can, so that every kernel is loaded."""
    question, words = Question(tree, ()), list(tree.game.answers[:_WORDS_TO_WARM_UP])
    weights = unlisted_weights(words, tree.recipe.weights)
    position = position_of(question, weights).with_turns(MAX_TURNS).narrowed()
    solver = Solver(0)
    solver.branches([position])
    solver.total_among(position, np.zeros(1, np.int64))
    best_chance(position.with_turns(2), 0)
    plan_live(question, WordsLeft(weights, words, False), None)


def _choose(question: Question, left: WordsLeft, position: Position, budget: float) -> _Attempt:
    """The better of a fresh plan and, where bans or past answers altered a node, the tree's own."""
    recipe, listed = question.tree.recipe, position.likeliest(len(left.candidates))
    attempts = []
    if branch := _stored(question, position, lambda at: _afresh(at, recipe, budget)[0]):
        loses = _outlook(branch, listed).win_chance < 1
        attempts.append(
            _attempt(branch, position, Caveat.TREE_MAY_LOSE if loses else Caveat.NONE, stored=True)
        )
        if not loses and len(position) > _MOST_WORDS_TO_BEAT_THE_TREE:
            return attempts[0]
    covers_unlisted = len(listed) < len(position)
    fresh = (
        _covering(position, listed, recipe, budget) if covers_unlisted else _afresh(position, recipe, budget)
    )

    def standing(attempt: _Attempt) -> tuple[bool, float, float]:
        outlook = forecast(left.candidates, left.weights, attempt[1].turns, recipe.max_guesses)
        return Caveat.UNLISTED_LEFT_OUT in attempt[1].caveats, -outlook.win_chance, outlook.mean

    return min([fresh, *attempts], key=standing)


def _stored(question: Question, position: Position, replan: Callable[[Position], Branch]) -> Branch | None:
    """The tree's branch, with `replan` wherever it would play a banned word; or None if it has none."""
    tree, history, banned, _ = question

    def follow(node: int, at: Position) -> Branch:
        if (word := tree.words[node]) in banned:
            return replan(at)
        children = at.after(at.column(word))
        branches = [follow(tree.children[node][child.history[-1].feedback], child) for child in children]
        return join(word, children, branches)

    start = tree.node_after(history)
    if start is None or tree.words[start] in banned or not position.weights.keys() <= tree.weight_of.keys():
        return None
    return follow(start, position)


def _covering(position: Position, listed: Position, recipe: Recipe, budget: float) -> _Attempt:
    """A plan for every legal word if there is time, else for the listed answers."""
    for_answers = replace(recipe, cover="answers")
    if position.turns <= 0:
        return _afresh(listed, for_answers, budget)
    hopeless = len(position) > _MOST_WORDS_COVERED_A_SECOND * budget
    outcome = _solved(position, recipe, budget, 0 if hopeless else budget)
    if isinstance(outcome, Plan):
        return _attempt(outcome.branches[0], position)
    refuted = outcome is Failure.REFUTED
    if refuted and _outlook(branch := best_chance(position, budget)[0], listed).win_chance == 1:
        return _attempt(branch, position, Caveat.UNLISTED_MAY_LOSE)
    branch, choice = _afresh(listed, for_answers, budget if refuted else budget / 4)
    left_out = Caveat.NONE if refuted and choice.caveats else Caveat.UNLISTED_LEFT_OUT
    return branch, choice._replace(proven=False, caveats=choice.caveats | left_out)


def _afresh(position: Position, recipe: Recipe, budget: float) -> _Attempt:
    # An imported tree, or one from a caller's function, has no strategy that we could run.
    own, caveats = STRATEGIES.get(recipe.strategy, OPTIMAL), Caveat.NONE
    if position.turns <= 0:
        task = _task(own, replace(recipe, objective="mean", cover="answers"), budget)
        branch = own.plan([position.with_turns(MAX_TURNS // 2)], task).branches[0]
        return _attempt(branch, position, Caveat.PAST_THE_CAP)
    if not own.exact:
        branch = own.plan([position], _task(own, recipe, budget)).branches[0]
        if _outlook(branch, position).win_chance == 1:
            return _attempt(branch, position)
        caveats = Caveat.STRATEGY_COULD_LOSE
    outcome = _solved(position, recipe, budget, budget + max(budget, _LEAST_SECONDS_FOR_A_SURE_WIN))
    if isinstance(outcome, Plan):
        proven = outcome.proven and (recipe.cover, recipe.objective) == ("answers", "mean")
        return _attempt(outcome.branches[0], position, caveats, proven=proven)
    branch, best_possible = best_chance(position, budget)
    if _outlook(branch, position).win_chance == 1:
        return _attempt(branch, position)
    caveats = Caveat.NO_SURE_WIN if outcome is Failure.REFUTED else Caveat.NO_SURE_WIN_FOUND
    return _attempt(branch, position, caveats if best_possible else caveats | Caveat.CHANCE_UNPROVEN)


def _solved(position: Position, recipe: Recipe, budget: float, most_seconds: float) -> Plan | Failure:
    task = _task(OPTIMAL, recipe, budget)
    return position.puzzle.workers.within(most_seconds, lambda: solve([position], task))


def _task(strategy: Strategy, recipe: Recipe, budget: float) -> Task:
    settings = strategy.resolve(recipe.settings if strategy.name == recipe.strategy else {})
    return Task(
        settings, recipe.seed, objective=recipe.objective, cover_all=recipe.cover == "all", seconds=budget
    )


def _attempt(
    branch: Branch,
    position: Position,
    caveats: Caveat = Caveat.NONE,
    *,
    stored: bool = False,
    proven: bool = False,
) -> _Attempt:
    turns = {word: len(position.history) + branch.turns_to_win(word) for word in position.weights}
    return branch, Choice(branch.guess, turns, stored, proven, caveats)


def _outlook(branch: Branch, position: Position) -> Forecast:
    weights = position.weights
    return forecast(weights, weights, {word: branch.turns_to_win(word) for word in weights}, position.turns)
