"""The advice that a player gets, and the one function that builds it."""

import math
from dataclasses import dataclass, fields, is_dataclass
from itertools import islice
from typing import Any, Literal, NamedTuple

from treegen.advice.choice import Choice, forecast
from treegen.advice.notes import advice_notes
from treegen.advice.question import Question
from treegen.advice.words_left import WordsLeft
from treegen.game.branch import Alternative
from treegen.game.chances import Basis

MAX_WORDS_SHOWN = 50


class WordChance(NamedTuple):
    """A legal word that fits, and the probability that it is the answer."""

    word: str
    chance: float
    listed: bool


@dataclass(frozen=True, slots=True)
class Advice:
    """The next guess. Its figures count from it on, over the words that the tree plays for.

    Those are the candidates and, on a tree with `likely` weights, the likely unlisted words too.
    """

    guess: str | None
    """None only after an all-green row."""
    tree: str
    source: Literal["tree", "live"]
    solved: bool
    widened: bool
    """Whether no listed answer fits, so that the candidates come from all legal words."""
    remaining: int
    candidates: tuple[str, ...]
    """The likeliest 50, or all if that was asked."""
    expected_guesses: float
    worst_case: int
    win_chance: float
    """Over every legal word that fits: the chance of those that the plan wins within the cap."""
    candidate: bool
    """Whether the figures count `guess` as a possible answer; if not, it is played as a probe."""
    groups: int
    """How many different feedbacks `guess` can get."""
    proven: bool
    """Whether the search proved that no play that wins those words within the cap has a lower mean."""
    alternatives: tuple[Alternative, ...] = ()
    used: tuple[str, ...] = ()
    """Those of `candidates` that the caller marked as past answers."""
    notes: tuple[str, ...] = ()
    """Sentences for the player: warnings, and what was done about them."""
    fitting: int = 0
    """How many legal words fit."""
    words: tuple[WordChance, ...] = ()
    """The likeliest 50 of them, or all if that was asked."""
    basis: Basis = "equal"
    """Where the unlisted words' chances come from."""
    coverage: float = 1.0
    """The chance that the figures count the answer."""
    sure: bool = False
    """Whether the plan wins every legal word that fits, within the cap."""

    def as_json(self) -> dict[str, Any]:
        """The advice as `treegen next --json` reports it."""
        return json_of(self)


def build_reply(question: Question, left: WordsLeft, choice: Choice, *, all_words: bool = False) -> Advice:
    """The one place that makes an `Advice`, whether the tree or a live plan chose."""
    tree, guess, played = question.tree, choice.guess, len(question.history)
    cap, listed = tree.recipe.max_guesses, tree.listed
    outlook = forecast(left.counted, left.weights, choice.turns, cap)
    shown = None if all_words else MAX_WORDS_SHOWN
    candidates, likeliest = tuple(left.candidates[:shown]), dict(islice(left.chances.items(), shown))
    # The guess wins at once if it is the answer, whether or not the plan counts it.
    won = [
        chance
        for word, chance in left.chances.items()
        if (played + 1 if word == guess else choice.turns.get(word, cap + 1)) <= cap
    ]
    sure = len(won) == len(left.chances)
    counts_all = len(left.counted) == len(left.chances)
    return Advice(
        guess=guess,
        tree=tree.name,
        source="tree" if choice.stored else "live",
        solved=guess is None,
        widened=left.widened,
        remaining=len(left.candidates),
        candidates=candidates,
        expected_guesses=outlook.mean - played,
        worst_case=outlook.worst - played,
        win_chance=1.0 if sure else min(math.fsum(won), math.nextafter(1, 0)),
        candidate=guess in left.counted,
        groups=len({tree.game.tiling.score(guess, word) for word in left.counted}) if guess else 0,
        proven=choice.proven,
        alternatives=choice.alternatives,
        used=tuple(word for word in candidates if word in question.used) if guess else (),
        notes=tuple(advice_notes(question, left, choice, outlook)),
        fitting=len(left.chances),
        words=tuple(WordChance(word, chance, word in listed) for word, chance in likeliest.items()),
        basis=left.basis,
        coverage=1.0 if counts_all else sum(map(left.chances.__getitem__, left.counted)),
        sure=sure,
    )


def json_of(reply: Any) -> dict[str, Any]:
    """A reply's fields as JSON values. `dataclasses.asdict` copies every word, and is much slower."""
    return {field.name: _plain(field.name, getattr(reply, field.name)) for field in fields(reply)}


def _plain(name: str, value: object) -> object:
    if isinstance(value, WordChance):
        # Significant digits, so that no chance is shown as 0 and they still sum to 1.
        chance = float(f"{value.chance:.7g}")
        return {"word": value.word, "chance": chance if chance < 1 else value.chance, "listed": value.listed}
    if isinstance(value, float) and name.endswith("win_chance") and value < 1:
        return min(math.floor(value * 1e6 + 1e-6) / 1e6, 0.999999)  # Down, but for the error of a sum.
    if isinstance(value, float):
        uncertain = name == "coverage" and 0 < value < 1
        # Adding zero turns -0.0 into 0.0. A chance is never rounded to a certainty.
        return min(max(round(value, 4), 0.0001), 0.9999) if uncertain else round(value, 4) + 0.0
    if isinstance(value, tuple):
        return [_plain(name, item) for item in value]
    return json_of(value) if is_dataclass(value) else value
