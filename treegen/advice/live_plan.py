"""Which plan a player gets: the tree's own strategy, unless that could lose a game that can be won."""

from dataclasses import replace
from typing import NamedTuple

from treegen.advice.forecast import Forecast, forecast
from treegen.advice.live.rescue import best_chance
from treegen.advice.live.stored import stored_branch
from treegen.advice.situation import Field, Situation
from treegen.errors import NoTreeError
from treegen.game.branch import Branch
from treegen.game.rules import MAX_TURNS
from treegen.search.position import Position
from treegen.strategies import STRATEGIES, Strategy
from treegen.strategies.protocol import Plan, Task
from treegen.trees.data import Recipe

_LEAST_SECONDS_FOR_A_SURE_WIN = 0.6
"""A short budget cuts the search for the best mean, but this much more time goes to not losing."""
_MOST_WORDS_TO_BEAT_THE_TREE = 300
_MOST_WORDS_COVERED_A_SECOND = 20_000
_UNCOVERED_NOTE = (
    "No sure win for every legal word was found in time, so this guess plays for the listed answers alone."
)


class Choice(NamedTuple):
    branch: Branch
    proven: bool = False
    notes: tuple[str, ...] = ()
    stored: bool = False
    """Whether the guess is the tree's."""


def choose(position: Position, situation: Situation, field: Field, budget: float) -> Choice:
    """A branch that wins every one of the field's candidates, in time if it can."""
    recipe, remaining = situation.tree.recipe, len(field.candidates)
    choices = []
    if stored := stored_branch(situation, field, position, lambda at: _afresh(at, recipe, budget).branch):
        outlook = outlook_of(stored, position, remaining, recipe)
        warnings = () if outlook.win_chance == 1 else (outlook.warning(recipe.max_guesses),)
        choices.append(Choice(stored, notes=warnings, stored=True))
        if not warnings and len(position) > _MOST_WORDS_TO_BEAT_THE_TREE:
            return choices[0]
    if remaining < len(position):
        fresh = _covering(position, remaining, recipe, budget)
    else:
        fresh = _afresh(position, recipe, budget)

    def standing(choice: Choice) -> tuple[bool, float, float]:
        outlook = outlook_of(choice.branch, position, remaining, recipe)
        return _UNCOVERED_NOTE in choice.notes, -outlook.win_chance, outlook.mean

    return min(fresh, *choices, key=standing) if choices else fresh


def outlook_of(branch: Branch, position: Position, words: int, recipe: Recipe) -> Forecast:
    """How the game ends over the position's likeliest `words`."""
    rows = position.candidates[:words]
    weights = dict(zip(map(position.word, rows.tolist()), position.board.weights[rows].tolist(), strict=True))
    turns = {word: len(position.history) + branch.turns_to_win(word) for word in weights}
    return forecast(weights, weights, turns, recipe.max_guesses)


def _covering(position: Position, listed: int, recipe: Recipe, budget: float) -> Choice:
    """A plan for every legal word if there is time, else for the first `listed` rows: the listed answers."""
    answers, for_answers = (
        replace(position, candidates=position.candidates[:listed]),
        replace(recipe, cover="answers"),
    )
    if position.turns <= 0:
        return _afresh(answers, for_answers, budget)
    hopeless = len(position) > _MOST_WORDS_COVERED_A_SECOND * budget
    refuted = False
    with position.puzzle.workers.time_limit(0 if hopeless else budget):
        try:
            return Choice(_plan(STRATEGIES["optimal"], position, recipe, budget).branches[0])
        except NoTreeError:
            refuted = True
    if refuted:
        branch = best_chance(position, budget)[0]
        if outlook_of(branch, position, listed, recipe).win_chance == 1:
            won = outlook_of(branch, position, len(position), recipe).won
            note = (
                f"No guess can guarantee a win on all {len(position):,} legal words that fit. "
                f"This one wins {won:,} of them, every listed answer included."
            )
            return Choice(branch, notes=(note,))
    choice = _afresh(answers, for_answers, budget if refuted else budget / 4)
    return Choice(
        choice.branch, notes=choice.notes if refuted and choice.notes else (_UNCOVERED_NOTE, *choice.notes)
    )


def _afresh(position: Position, recipe: Recipe, budget: float) -> Choice:
    optimal, cap = STRATEGIES["optimal"], recipe.max_guesses
    # An imported tree, or one from a caller's function, has no strategy that we could run.
    own = STRATEGIES.get(recipe.strategy, optimal)
    notes: tuple[str, ...] = ()
    if position.turns <= 0:
        plan = _plan(
            own,
            position.with_turns(MAX_TURNS // 2),
            replace(recipe, objective="mean", cover="answers"),
            budget,
        )
        return Choice(plan.branches[0], notes=(f"All {cap} guesses are spent; this is how to go on.",))
    if not own.exact:
        branch = _plan(own, position, recipe, budget).branches[0]
        if outlook_of(branch, position, len(position), recipe).worst <= cap:
            return Choice(branch)
        notes = (f"{own.name} could lose from here, so this guess is from a search that cannot.",)
    refuted = False
    with position.puzzle.workers.time_limit(budget + max(budget, _LEAST_SECONDS_FOR_A_SURE_WIN)):
        try:
            plan = _plan(optimal, position, recipe, budget)
            return Choice(
                plan.branches[0],
                plan.proven and (recipe.cover, recipe.objective) == ("answers", "mean"),
                notes,
            )
        except NoTreeError:
            refuted = True
    return _best_chance(position, recipe, budget, refuted=refuted)


def _best_chance(position: Position, recipe: Recipe, budget: float, *, refuted: bool) -> Choice:
    cap = recipe.max_guesses
    branch, best_possible = best_chance(position, budget)
    outlook = outlook_of(branch, position, len(position), recipe)
    if outlook.worst <= cap:
        return Choice(branch)
    verdict = (
        f"No guess can guarantee a win within {cap} guesses"
        if refuted
        else f"No sure win within {cap} guesses was found in time"
    )
    best = "the best chance" if best_possible else "the best chance found"
    note = f"{verdict}, so a win is not certain. This guess gives {best}: {outlook.odds}."
    return Choice(branch, notes=(note,))


def _plan(strategy: Strategy, position: Position, recipe: Recipe, budget: float) -> Plan:
    settings = strategy.resolve(recipe.settings if strategy.name == recipe.strategy else {})
    task = Task(
        settings, recipe.seed, objective=recipe.objective, cover_all=recipe.cover == "all", seconds=budget
    )
    return strategy.plan([position], task)
