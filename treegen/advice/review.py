"""Grade a game: each guess against the best one, and each feedback against the odds."""

import time
from collections.abc import Iterable
from functools import partial
from typing import NamedTuple

from treegen.advice.live_plan import position_of
from treegen.advice.notes import unknown_guesses
from treegen.advice.question import Question
from treegen.advice.reply import Review, TurnReview
from treegen.advice.words_left import words_left
from treegen.errors import InputError
from treegen.game.feedback import History, Row, score
from treegen.game.history import MAX_ROWS, parse_word
from treegen.game.rules import MAX_TURNS, require_legal
from treegen.game.words import split_words
from treegen.search.loading import once_loaded
from treegen.search.position import Position
from treegen.search.solver import Solver
from treegen.trees.data import TreeData

DEFAULT_BUDGET = 1.5
_TABLE_BYTES = 1 << 24
_ATTEMPTS = ((None, 0.0), (3, 0.5))
"""A search's width, and how long past the deadline it may run. After these, play is greedy."""
_LAST_GUESSES_TRIED = 20


class _Grade(NamedTuple):
    """Costs are mean guesses from this turn on."""

    remaining: int
    best_guess: str
    best_cost: float
    own_cost: float
    exact: bool


def review(tree: TreeData, answer: str, guesses: Iterable[str], budget: float | None) -> Review:
    """Costs ignore the cap, so that every guess has one. The opener is graded against the tree's."""
    answer = parse_word(answer, tree.game.length)
    history = _history(tree, answer, guesses)
    seconds = DEFAULT_BUDGET if budget is None else budget
    turns = once_loaded(lambda: _graded_turns(tree, history, time.monotonic() + seconds), seconds)
    notes = list(unknown_guesses(Question(tree, history)))
    if answer not in tree.game.answers:
        notes.append(
            f"{answer} is not a listed answer, so turns are graded on the listed ones while any fit."
        )
    return Review(answer, tree.name, history[-1].won, turns, tuple(notes))


def _graded_turns(tree: TreeData, history: History, deadline: float) -> tuple[TurnReview, ...]:
    final = None if history[-1].won else _grade(Question(tree, history), None, deadline)
    turns: list[TurnReview] = []
    grades: dict[object, _Grade] = {}
    # Late turns are quick to solve exactly, so they get the budget first.
    for turn in reversed(range(len(history))):
        # Repeating a guess leads back to the same position.
        key = (frozenset(history[:turn]), history[turn].guess, turn + 1 == tree.recipe.max_guesses)
        if key not in grades:
            grades[key] = _grade(Question(tree, history[:turn]), history[turn].guess, deadline)
        grade = grades[key]
        turns.append(
            TurnReview(
                *history[turn],
                remaining_before=grade.remaining,
                remaining_after=final.remaining if final else 1,
                best_guess=grade.best_guess,
                guesses_lost=max(0.0, grade.own_cost - grade.best_cost),
                luck=grade.own_cost - 1 - (final.best_cost if final else 0),
                exact=grade.exact and (final is None or final.exact),
            )
        )
        final = grade
    return tuple(reversed(turns))


def _history(tree: TreeData, answer: str, guesses: Iterable[str]) -> History:
    if answer not in tree.game.index:
        raise InputError(f"The answer {answer} is not in the word lists. Check its spelling.")
    typed = split_words(guesses)
    if not 1 <= len(typed) <= MAX_ROWS:
        raise InputError(
            f"A game has 1 to {MAX_ROWS} guesses, not {len(typed):,}. Give the words that were played."
        )
    words = [parse_word(word, tree.game.length) for word in typed]
    if answer in words[:-1]:
        raise InputError(
            f"The game was won on guess {words.index(answer) + 1}. Leave out the guesses after it."
        )
    history = tuple(Row(word, score(word, answer)) for word in words)
    require_legal(history, tree.recipe.mode)
    return history


def _grade(question: Question, guess: str | None, deadline: float) -> _Grade:
    left = words_left(question)
    position = position_of(question, {word: left.weights[word] for word in left.candidates})
    opener = None if question.history else question.tree.words[0]
    workers = position.puzzle.workers

    def within_time() -> _Grade:
        for width, grace in _ATTEMPTS:
            attempt = partial(_grade_with, Solver(_TABLE_BYTES, width), position, guess, opener)
            if isinstance(grade := workers.within(deadline + grace - time.monotonic(), attempt), _Grade):
                return grade
        return _grade_with(Solver(_TABLE_BYTES, 1), position, guess, opener)

    return workers.interruptibly(within_time)


def _grade_with(solver: Solver, position: Position, guess: str | None, opener: str | None) -> _Grade:
    last_turn = position.turns == 1
    position = position.with_turns(MAX_TURNS)
    if opener is not None:
        rivals = [opener]
    elif last_turn:
        # Only a candidate can still win the game.
        rivals = [position.word(each) for each in position.candidates[:_LAST_GUESSES_TRIED]]
    else:
        position = position.narrowed() if solver.exact else position
        rivals = [position.word(solver.best_guess(position)[1])]
    costs = {
        word: 1 + sum(map(solver.total, position.after_word(word))) / position.weight
        for word in dict.fromkeys([*rivals, guess or rivals[0]])
    }
    best = min(rivals if last_turn else costs, key=costs.__getitem__)
    return _Grade(len(position), best, costs[best], costs[guess or best], solver.exact)
