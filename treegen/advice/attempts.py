"""The ways to plan a position: by the tree's strategy, for every legal word, or along the stored tree."""

from dataclasses import replace
from typing import NamedTuple

from treegen.advice.choice import Caveat, Choice
from treegen.advice.question import Question
from treegen.game.branch import Branch
from treegen.game.rules import MAX_TURNS
from treegen.search.alternatives import barely_splits, greedy_branch
from treegen.search.best_chance import best_chance
from treegen.search.bounded import BoundedSolver
from treegen.search.growth import join
from treegen.search.position import Position
from treegen.search.solver import MEGABYTE
from treegen.search.workers import Failure
from treegen.strategies import STRATEGIES, Strategy
from treegen.strategies.optimal import OPTIMAL, solve
from treegen.strategies.protocol import Plan, Task
from treegen.trees.data import Recipe

_LEAST_SECONDS_FOR_A_SURE_WIN = 0.6
"""A short budget cuts the search for the best mean, but this much more time goes to not losing."""
_MOST_WORDS_COVERED_A_SECOND = 20_000
_MOST_HARD_WORDS_A_SECOND = 3500
_WIDTH_UNDER_THE_TREES_GUESS = 2


class Attempt(NamedTuple):
    branch: Branch
    choice: Choice


def attempt_of(
    branch: Branch,
    position: Position,
    caveats: Caveat = Caveat.NONE,
    *,
    stored: bool = False,
    proven: bool = False,
) -> Attempt:
    turns = position.turns_to_win(branch, len(position.history))
    return Attempt(branch, Choice(branch.guess, turns, stored, proven, caveats))


def afresh(position: Position, recipe: Recipe, budget: float) -> Attempt:
    """The plan of the tree's own strategy; if that could lose, a sure win; failing that, the best chance."""
    # An imported tree, or one from a caller's function, has no strategy that we could run.
    own, caveats = STRATEGIES.get(recipe.strategy, OPTIMAL), Caveat.NONE
    if position.turns <= 0:
        task = _task(own, replace(recipe, objective="mean", cover="answers"), budget)
        branch = own.plan([position.with_turns(MAX_TURNS // 2)], task).branches[0]
        return attempt_of(branch, position, Caveat.PAST_THE_CAP)
    if not own.exact:
        branch = own.plan([position], _task(own, recipe, budget)).branches[0]
        if _wins_all(branch, position):
            return attempt_of(branch, position)
        if barely_splits(position):  # A search would have time only for another greedy plan.
            return attempt_of(branch, position, Caveat.NO_SURE_WIN_FOUND | Caveat.CHANCE_UNPROVEN)
        caveats = Caveat.STRATEGY_COULD_LOSE
    # Likely words are many, and form traps. Often no sure win exists, so less time goes to looking for one.
    likely = recipe.cover == "likely"
    extra = budget / 4 if likely else max(budget, _LEAST_SECONDS_FOR_A_SURE_WIN)
    hopeless = likely and recipe.mode != "normal" and len(position) > _MOST_HARD_WORDS_A_SECOND * budget
    outcome = _solved(position, recipe, budget, give_up_after=0 if hopeless else budget + extra)
    if isinstance(outcome, Plan):
        proven = outcome.proven and recipe.objective == "mean" and recipe.cover != "all"
        return attempt_of(outcome.branches[0], position, caveats, proven=proven)
    branch, best_possible = best_chance(
        position, budget if outcome is Failure.REFUTED else min(budget, extra)
    )
    if _wins_all(branch, position):
        return attempt_of(branch, position)
    caveats = Caveat.NO_SURE_WIN if outcome is Failure.REFUTED else Caveat.NO_SURE_WIN_FOUND
    return attempt_of(branch, position, caveats if best_possible else caveats | Caveat.CHANCE_UNPROVEN)


def covering(position: Position, listed: Position, recipe: Recipe, budget: float) -> Attempt:
    """A plan for every legal word if there is time, else for the listed answers."""
    for_answers = replace(recipe, cover="answers")
    if position.turns <= 0:
        return afresh(listed, for_answers, budget)
    hopeless = len(position) > _MOST_WORDS_COVERED_A_SECOND * budget
    outcome = _solved(position, recipe, budget, give_up_after=0 if hopeless else budget)
    if isinstance(outcome, Plan):
        return attempt_of(outcome.branches[0], position)
    refuted = outcome is Failure.REFUTED
    if refuted and _wins_all(branch := best_chance(position, budget)[0], listed):
        return attempt_of(branch, position, Caveat.UNLISTED_MAY_LOSE)
    # A search that ran out of time has spent the budget, so this one gets only a little more.
    branch, choice = afresh(listed, for_answers, budget if refuted else budget / 4)
    # Where even the listed answers may be lost, that caveat says it all.
    left_out = Caveat.NONE if refuted and choice.caveats else Caveat.UNLISTED_LEFT_OUT
    return Attempt(branch, choice._replace(proven=False, caveats=choice.caveats | left_out))


def following_the_tree(
    question: Question, position: Position, counted: Position, budget: float, *, improve: bool
) -> Attempt | None:
    """The tree's own play, mended around bans and words that it lacks; or None if the history leaves it.

    With `improve`, each part after the first guess is planned again for these odds, if that wins in time.
    """
    tree, history, banned, used = question
    start = tree.node_after(history)
    if start is None or tree.words[start] in banned or tree.weight_of.keys().isdisjoint(position.weights):
        return None
    workers = position.puzzle.workers
    solver, deadline = (
        BoundedSolver(_WIDTH_UNDER_THE_TREES_GUESS, MEGABYTE, wary=False),
        workers.elapsed + 2 * budget,
    )

    def replanned(at: Position) -> Branch | None:
        branch = greedy_branch(at)
        if _wins_all(branch, at):
            return branch
        found = workers.within(deadline - workers.elapsed, lambda: solver.branches([at]))
        return found[0] if isinstance(found, list) else None

    def follow(node: int | None, at: Position) -> Branch:
        if improve and used and len(at.history) > len(history) and (branch := replanned(at)):
            return branch
        if node is None or (word := tree.words[node]) in banned:
            return afresh(at, tree.recipe, budget).branch
        parts = at.after_word(word)
        return join(
            word, parts, [follow(tree.children[node].get(part.history[-1].feedback), part) for part in parts]
        )

    branch = follow(start, position)
    return attempt_of(
        branch, position, Caveat.NONE if _wins_all(branch, counted) else Caveat.TREE_MAY_LOSE, stored=True
    )


def _solved(position: Position, recipe: Recipe, budget: float, *, give_up_after: float) -> Plan | Failure:
    """The exact search gets `budget`, and the bounded one whatever is left."""
    task = _task(OPTIMAL, recipe, budget)
    return position.puzzle.workers.within(give_up_after, lambda: solve([position], task))


def _task(strategy: Strategy, recipe: Recipe, budget: float) -> Task:
    settings = strategy.resolve(recipe.settings if strategy.name == recipe.strategy else {})
    return Task(
        settings, recipe.seed, objective=recipe.objective, cover_all=recipe.cover == "all", seconds=budget
    )


def _wins_all(branch: Branch, position: Position) -> bool:
    return max(position.turns_to_win(branch).values()) <= position.turns
