"""What a player is answered with: advice on a position, and the review of a game."""

from dataclasses import dataclass
from typing import Any, Literal

from treegen.advice.choice import Choice, forecast
from treegen.advice.notes import advice_notes
from treegen.advice.question import Question
from treegen.advice.words_left import WordsLeft
from treegen.game.branch import Alternative
from treegen.game.feedback import score

MAX_CANDIDATES_SHOWN = 50


@dataclass(frozen=True, slots=True)
class Advice:
    """The next guess. `expected_guesses` and `worst_case` count from it on, over the candidates."""

    guess: str | None
    """None only after an all-green row."""
    tree: str
    source: Literal["tree", "live"]
    solved: bool
    widened: bool
    """Whether no listed answer fits, so that the candidates come from all legal words."""
    remaining: int
    candidates: tuple[str, ...]
    """The likeliest 50 at most."""
    expected_guesses: float
    worst_case: int
    win_chance: float
    """The chance of winning within the tree's cap by following this advice."""
    candidate: bool
    """Whether `guess` could be the answer; if not, it is a pure probe."""
    groups: int
    """How many different feedbacks `guess` can get."""
    proven: bool
    """Whether the search proved that no play that is sure to win within the cap has a lower mean."""
    alternatives: tuple[Alternative, ...] = ()
    used: tuple[str, ...] = ()
    """Those of `candidates` that the caller marked as past answers."""
    notes: tuple[str, ...] = ()
    """Sentences for the player: warnings, and what was done about them."""

    def as_json(self) -> dict[str, Any]:
        """The advice as `treegen next --json` reports it."""
        return _json(self)


def build_reply(question: Question, left: WordsLeft, choice: Choice) -> Advice:
    """The one place that makes an `Advice`, whether the tree or a live plan chose."""
    tree, guess, played = question.tree, choice.guess, len(question.history)
    outlook = forecast(left.candidates, left.weights, choice.turns, tree.recipe.max_guesses)
    shown = tuple(left.candidates[:MAX_CANDIDATES_SHOWN])
    return Advice(
        guess=guess,
        tree=tree.name,
        source="tree" if choice.stored else "live",
        solved=guess is None,
        widened=left.widened,
        remaining=len(left.candidates),
        candidates=shown,
        expected_guesses=outlook.mean - played,
        worst_case=outlook.worst - played,
        win_chance=outlook.win_chance,
        candidate=guess in left.candidates,
        groups=len({score(guess, word) for word in left.candidates}) if guess else 0,
        proven=choice.proven,
        alternatives=choice.alternatives,
        used=tuple(word for word in shown if word in question.used) if guess else (),
        notes=tuple(advice_notes(question, left, choice, outlook)),
    )


@dataclass(frozen=True, slots=True)
class TurnReview:
    """One turn, graded. Costs are in guesses."""

    guess: str
    feedback: str
    remaining_before: int
    remaining_after: int
    best_guess: str
    guesses_lost: float
    """The guess's expected cost above the best guess's."""
    luck: float
    """The expected cost before the feedback, less the cost after it."""
    exact: bool
    """False if the time budget ran out, so that the costs are those of the best play found."""


@dataclass(frozen=True, slots=True)
class Review:
    """A game, graded turn by turn."""

    answer: str
    tree: str
    solved: bool
    turns: tuple[TurnReview, ...]
    notes: tuple[str, ...] = ()

    def as_json(self) -> dict[str, Any]:
        """The review as `treegen review --json` reports it."""
        return _json(self)


def _json(reply: Advice | Alternative | Review | TurnReview) -> dict[str, Any]:
    # `dataclasses.asdict` copies every word, and takes several times as long.
    return {name: _plain(getattr(reply, name)) for name in reply.__slots__}


def _plain(value: object) -> object:
    if isinstance(value, float):
        return round(value, 4) + 0.0  # Adding zero turns -0.0 into 0.0.
    if isinstance(value, tuple):
        return [item if isinstance(item, str) else _json(item) for item in value]
    return value
