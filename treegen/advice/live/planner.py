"""Advice that the tree cannot give as it stands: grow the rest of a tree from the position, now."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from treegen.advice.live.choosing import choose, outlook_of
from treegen.advice.live.clock import once_loaded
from treegen.advice.replies import MAX_CANDIDATES_SHOWN, Advice
from treegen.advice.situation import Field, Situation
from treegen.game.feedback import score
from treegen.search.alternatives import alternatives_to
from treegen.search.position import Position
from treegen.search.workers import Workers

DEFAULT_BUDGET = 0.12
"""Seconds of searching or learning. Setting up and reading out the plan come on top."""


def plan_live(situation: Situation, field: Field, budget: float | None) -> Advice:
    """The first guess of a plan for the field, with its figures and alternatives."""
    position = position_of(situation, field.weights)
    seconds = DEFAULT_BUDGET if budget is None else budget
    plan = partial(choose, position, situation, field, seconds)
    choice = position.puzzle.workers.interruptibly(lambda: once_loaded(plan, seconds))
    guess, played, remaining = choice.branch.guess, len(situation.history), len(field.candidates)
    outlook = outlook_of(choice.branch, position, remaining, situation.tree.recipe)
    shown = tuple(field.candidates[:MAX_CANDIDATES_SHOWN])
    notes = [*field.notes, *choice.notes]
    if guess in situation.used and guess in field.candidates:
        notes.append(f"{guess} has been the answer before, but answers can repeat.")
    return Advice(
        guess=guess,
        tree=situation.tree.name,
        source="tree" if choice.stored else "live",
        solved=False,
        widened=field.widened,
        remaining=remaining,
        candidates=shown,
        expected_guesses=outlook.mean - played,
        worst_case=outlook.worst - played,
        win_chance=outlook.win_chance,
        candidate=guess in field.candidates,
        groups=len({score(guess, word) for word in field.candidates}),
        proven=choice.proven,
        alternatives=tuple(
            alternatives_to(guess, replace(position, candidates=position.candidates[:remaining]))
        ),
        used=tuple(word for word in shown if word in situation.used),
        notes=tuple(notes),
    )


def position_of(situation: Situation, weights: Mapping[str, int]) -> Position:
    """The situation's position, for one core: a server plans for several players at once."""
    recipe = situation.tree.recipe
    return Position.start(
        situation.tree.game,
        weights,
        Workers(1),
        mode=recipe.mode,
        turns=recipe.max_guesses - len(situation.history),
        history=situation.history,
        banned=situation.banned,
    )
