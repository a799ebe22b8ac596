"""The review of a game: what was played, its grades turn by turn, and the sentences about them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, Literal

from treegen.advice.notes import unknown_guesses
from treegen.advice.question import Question
from treegen.advice.reply import json_of
from treegen.advice.slips import require_fit, require_legal
from treegen.errors import InputError
from treegen.game.feedback import History, Row
from treegen.game.sisters import with_true_answer
from treegen.game.words import split_words
from treegen.reading.history import MAX_ROWS, ParsedHistory, parse_word
from treegen.trees.data import TreeData

GaveUp = Literal["sure_win", "planned_win", "chance"]


@dataclass(frozen=True, slots=True)
class TurnReview:
    """One turn, graded. Costs are in guesses, over the words that the advice plays for."""

    guess: Annotated[str, "The word played."]
    feedback: Annotated[str, "`g`, `y` or `b` for each tile."]
    remaining_before: Annotated[int, "Candidates before the guess."]
    remaining_after: Annotated[int, "Candidates after its feedback."]
    best_guess: Annotated[str, "The best word to have played."]
    guesses_lost: Annotated[float, "The guess's expected cost above the best guess's."]
    luck: Annotated[float, "The expected cost before the feedback, less the cost after it."]
    exact: Annotated[bool, "False if the budget ran out, so that the costs are those of the best play found."]
    fitting_before: Annotated[int, "Legal words that fit before the guess."] = 0
    fitting_after: Annotated[int, "Legal words that fit after its feedback."] = 0
    win_chance: Annotated[float, "Within the cap, over all that fit, with the best play found after."] = 0.0
    best_win_chance: Annotated[float, "The `win_chance` of `safest_guess`."] = 0.0
    safest_guess: Annotated[str, "The guess with the best chance of a win that was found."] = ""
    gave_up: Annotated[
        GaveUp | None,
        "A win sure over all words; one sure over those that the advice plays for; or part of the chance.",
    ] = None


@dataclass(frozen=True, slots=True)
class Review:
    """A game, graded turn by turn."""

    answer: Annotated[str | None, "The answer; none if it was neither given nor played."]
    tree: Annotated[str, "The tree whose mode and weights the game was graded by."]
    solved: Annotated[bool, "Whether the answer was played within the cap."]
    turns: Annotated[tuple[TurnReview, ...], "Each turn, graded."]
    notes: Annotated[tuple[str, ...], "Sentences for the player."] = ()
    lost: Annotated[bool, "Whether the cap was reached without a win."] = False

    def as_json(self) -> dict[str, Any]:
        """The review as `treegen review --json` reports it."""
        return json_of(self)


def game_played(
    tree: TreeData, answer: str | None, guesses: Iterable[str], history: ParsedHistory | None
) -> tuple[str | None, History]:
    """The answer, if it is known, and the rows: from guesses and the answer, or from a history."""
    game, typed = tree.game, split_words(guesses)
    answer = None if answer is None else parse_word(answer, game)
    if history is not None and typed:
        raise InputError("The guesses and the history each give the game. Give only one of them.")
    if history is not None:
        rows = history.rows
        answer = answer or (rows[-1].guess if rows and rows[-1].won else history.answer)
    elif answer is None:
        raise InputError("Give the answer and the guesses, or a history with its colours.")
    else:
        words = [parse_word(word, game) for word in typed[: MAX_ROWS + 1]]
        rows = tuple(Row(word, game.tiling.score(word, answer)) for word in words)
    if answer is not None and answer not in game.index:
        raise InputError(f"The answer {answer} is not in the word lists. Check its spelling.")
    if not 1 <= len(rows) <= MAX_ROWS:
        raise InputError(
            f"A game has 1 to {MAX_ROWS} guesses, not {len(typed):,}. Give the words that were played."
        )
    if answer is not None:
        rows = with_true_answer((), rows, answer) if history is None or rows[-1].won else rows
        require_fit(game, answer, rows, "Correct the row or the answer.")
    if won_on := next((turn for turn, row in enumerate(rows[:-1], start=1) if row.won), None):
        raise InputError(f"The game was won on guess {won_on}. Leave out the guesses after it.")
    require_legal(game, rows, tree.recipe.mode)
    return answer, rows


def build_review(question: Question, answer: str | None, turns: tuple[TurnReview, ...]) -> Review:
    tree, history = question.tree, question.history
    solved = history[-1].won and len(history) <= tree.recipe.max_guesses
    lost = not solved and len(history) >= tree.recipe.max_guesses
    return Review(answer, tree.name, solved, turns, tuple(_notes(question, answer, turns)), lost)


def _notes(question: Question, answer: str | None, turns: tuple[TurnReview, ...]) -> Iterator[str]:
    tree = question.tree
    likely = tree.recipe.cover == "likely"
    planned = "on the list or likely" if likely else "on the list"
    for number, turn in enumerate(turns, start=1):
        who, chance, best = (
            f"Turn {number}: {turn.guess}",
            _share(turn.win_chance),
            _share(turn.best_win_chance),
        )
        if turn.gave_up == "sure_win":
            yield f"{who} gave up a sure win, for a chance of {chance}. {turn.safest_guess} kept it."
        elif turn.gave_up == "planned_win":
            yield (
                f"{who} gave up a win that was sure if the answer is {planned}, "
                f"for a chance of {chance}. {turn.best_guess} kept it."
            )
        elif turn.gave_up:
            yield f"{who} left a chance of winning of {chance}. {turn.safest_guess} gave {best}."
    yield from unknown_guesses(question)
    if answer is None:
        yield "No row is all green, so the game is not solved. The grades do not depend on the answer."
    elif answer not in tree.listed and not likely:
        yield f"{answer} is not a listed answer. The costs count only listed answers while any fit."


def _share(chance: float) -> str:
    return f"{min(max(chance, 0.001), 0.999):.1%}" if 0 < chance < 1 else f"{chance:.0%}"
