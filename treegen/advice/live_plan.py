"""Advice that the tree cannot give as it stands: grow the rest of a tree from the position, now."""

from collections.abc import Mapping

import numpy as np

from treegen.advice.attempts import Attempt, afresh, attempt_of, covering, following_the_tree
from treegen.advice.choice import Caveat, Choice, forecast
from treegen.advice.question import Question
from treegen.advice.words_left import WordsLeft
from treegen.game.branch import Alternative
from treegen.game.likeness import commonness
from treegen.game.rules import MAX_TURNS
from treegen.search.alternatives import alternatives_to, greedy_branch
from treegen.search.growth import join
from treegen.search.loading import once_loaded
from treegen.search.position import Position
from treegen.search.solver import MEGABYTE, Solver
from treegen.search.workers import Workers
from treegen.strategies import STRATEGIES
from treegen.trees.data import probes_of

DEFAULT_BUDGET = 0.12
"""Seconds' worth of searching or learning. Setting up and reading out the plan come on top."""
_MOST_WORDS_TO_BEAT_THE_TREE = 300
"""With more, a fresh plan could not be searched well enough to improve on the tree's guess."""
_ROUNDING = 1e-9


def plan_live(question: Question, left: WordsLeft, budget: float | None) -> Choice:
    """The first guess of a plan. With no `budget`, the work is counted instead of timed, so it repeats."""
    workers = Workers(1, metered=budget is None)  # One core: a server plans for several players at once.
    position = workers.interruptibly(lambda: position_of(question, left.weights, workers))
    if budget is None:
        return workers.interruptibly(lambda: choose(question, left, position, DEFAULT_BUDGET))
    return workers.interruptibly(
        lambda: once_loaded(lambda: choose(question, left, position, budget), budget)
    )


def position_of(question: Question, weights: Mapping[str, int], workers: Workers) -> Position:
    tree, history, banned, _ = question
    game, recipe = tree.game, tree.recipe
    return Position.start(
        game,
        weights,
        workers,
        mode=recipe.mode,
        turns=recipe.max_guesses - len(history),
        history=history,
        banned=banned,
        may_probe=probes_of(game, recipe),
        opening=recipe.opening,
        preference=commonness(game, tree.language),
    )


def choose(question: Question, left: WordsLeft, position: Position, budget: float) -> Choice:
    """The guess of the best plan found, which wins every one of the counted words, in time if it can."""
    recipe, counted = question.tree.recipe, position.likeliest(len(left.counted))
    covers_unlisted = len(counted) < len(position)

    def standing(attempt: Attempt) -> tuple[bool, float, float]:
        outlook = forecast(left.counted, left.weights, attempt.choice.turns, recipe.max_guesses)
        return Caveat.UNLISTED_LEFT_OUT in attempt.choice.caveats, -outlook.win_chance, outlook.mean

    large = len(position) > _MOST_WORDS_TO_BEAT_THE_TREE
    stored = following_the_tree(question, position, counted, budget, improve=large and not covers_unlisted)
    if stored and large and not stored.choice.caveats:
        best = stored
    else:
        fresh = (
            covering(position, counted, recipe, budget)
            if covers_unlisted
            else afresh(position, recipe, budget)
        )
        best = min(filter(None, (fresh, stored)), key=standing)
    if best.choice.proven:
        best = _commonest_equal(best, position, budget)
    others = alternatives_to(best.branch.guess, counted)
    # A strategy that does not search gives its own guess, better or not, unless it never saw these odds.
    if recipe.strategy in STRATEGIES and not STRATEGIES[recipe.strategy].exact and not question.used:
        return best.choice._replace(alternatives=tuple(others))
    mean, worst = _figures(best, left, position)
    longest = min(worst, position.turns) if recipe.objective == "worst" else position.turns
    better = [
        other for other in others if other.expected_guesses < mean - _ROUNDING and other.worst_case <= longest
    ]
    if better and not covers_unlisted:
        best = attempt_of(greedy_branch(position, better[0].guess), position)
        mean = better[0].expected_guesses
        others.remove(better[0])
    # Any that still have a lower mean get it by risking a loss, so they are no alternative.
    return best.choice._replace(alternatives=tuple(_no_better(others, mean)))


def _figures(attempt: Attempt, left: WordsLeft, position: Position) -> tuple[float, int]:
    """The mean and the worst case, from this guess on."""
    outlook = forecast(left.counted, left.weights, attempt.choice.turns, MAX_TURNS)
    return outlook.mean - len(position.history), outlook.worst - len(position.history)


def _no_better(others: list[Alternative], mean: float) -> list[Alternative]:
    return [other for other in others if other.expected_guesses >= mean - _ROUNDING]


def _commonest_equal(best: Attempt, position: Position, budget: float) -> Attempt:
    """A plan with the same total and worst case that starts with a commoner word, if one is found."""
    if len(position) <= 2:
        return best  # The board has equally likely words in that order already.
    turns, played = best.choice.turns, len(position.history)
    total = sum(weight * (turns[word] - played) for word, weight in position.weights.items())
    as_quickly = position.with_turns(max(turns.values()) - played)
    preference = position.puzzle.preference[position.board.words]
    columns = np.array(position.options(len(preference), total + 1))
    commoner = columns[preference[columns] > preference[position.column(best.branch.guess)]]
    solver = Solver(MEGABYTE)

    def search() -> Attempt:
        for column in commoner[np.argsort(-preference[commoner], kind="stable")].tolist():
            if solver.total_after(as_quickly, column, total + 1) <= total:
                parts = as_quickly.after(column)
                branch = join(position.word(column), parts, [solver.branch(part) for part in parts])
                return attempt_of(branch, position, best.choice.caveats, proven=True)
        return best

    found = position.puzzle.workers.within(budget / 2, search)
    return found if isinstance(found, Attempt) else best
