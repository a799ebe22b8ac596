"""The advice that a player gets, and the one function that builds it.

The text in each `Annotated` of a reply also describes that key in the server's OpenAPI document.
"""

import math
from dataclasses import dataclass, fields, is_dataclass
from itertools import islice
from typing import Annotated, Any, Literal, NamedTuple

from treegen.advice.choice import Choice
from treegen.advice.notes import advice_notes
from treegen.advice.question import Question
from treegen.advice.words_left import WordsLeft
from treegen.game.branch import Alternative
from treegen.game.chances import Basis

MAX_WORDS_SHOWN = 50


class WordChance(NamedTuple):
    """A legal word that fits, and the probability that it is the answer."""

    word: Annotated[str, "A legal word that fits."]
    chance: Annotated[float, "The probability that it is the answer."]
    listed: Annotated[bool, "Whether it is on the answer list."]


@dataclass(frozen=True, slots=True)
class Advice:
    """The next guess. Its figures count from it on, over the words that the tree plays for.

    Those are the candidates and, on a tree with `likely` weights, the likely unlisted words too.
    """

    guess: Annotated[str | None, "The word to play; none only after an all-green row."]
    tree: Annotated[str, "The tree that answered."]
    source: Annotated[Literal["tree", "live"], "Read off the tree, or planned now."]
    solved: Annotated[bool, "Whether the last row is all green."]
    widened: Annotated[bool, "Whether no listed answer fits, so that candidates come from all legal words."]
    remaining: Annotated[int, "How many candidates are left."]
    candidates: Annotated[tuple[str, ...], "The likeliest 50, or all if that was asked."]
    expected_guesses: Annotated[float, "The mean number of guesses, from this one on."]
    worst_case: Annotated[int, "The most guesses, from this one on."]
    win_chance: Annotated[float, "The chance that the plan wins within the cap, over all words that fit."]
    candidate: Annotated[bool, "Whether the figures count `guess` as a possible answer, and not a probe."]
    groups: Annotated[int, "How many different feedbacks `guess` can get."]
    proven: Annotated[bool, "Whether it is proved that no play that wins within the cap has a lower mean."]
    alternatives: Annotated[tuple[Alternative, ...], "Other good guesses, with greedy play after them."] = ()
    used: Annotated[tuple[str, ...], "Those of `candidates` that were given as past answers."] = ()
    notes: Annotated[tuple[str, ...], "Sentences for the player: warnings, and what was done."] = ()
    fitting: Annotated[int, "How many legal words fit."] = 0
    words: Annotated[tuple[WordChance, ...], "The likeliest 50 that fit, or all if that was asked."] = ()
    basis: Annotated[Basis, "Where the unlisted words' chances come from."] = "equal"
    coverage: Annotated[float, "The chance that the figures count the answer."] = 1.0
    sure: Annotated[bool, "Whether the plan wins every legal word that fits, within the cap."] = False

    def as_json(self) -> dict[str, Any]:
        """The advice as `treegen next --json` reports it."""
        return json_of(self)


def build_reply(question: Question, left: WordsLeft, choice: Choice, *, all_words: bool = False) -> Advice:
    """The one place that makes an `Advice`, whether the tree or a live plan chose."""
    tree, guess, played = question.tree, choice.guess, len(question.history)
    cap, listed = question.cap, tree.listed
    games = [(left.weights[word], choice.turns[word]) for word in left.counted]
    mean = sum(weight * length for weight, length in games) / sum(weight for weight, _ in games)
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
        expected_guesses=mean - played,
        worst_case=max(length for _, length in games) - played,
        win_chance=1.0 if sure else min(math.fsum(won), math.nextafter(1, 0)),
        candidate=guess in left.counted,
        groups=len({tree.game.tiling.score(guess, word) for word in left.counted}) if guess else 0,
        proven=choice.proven,
        alternatives=choice.alternatives,
        used=tuple(word for word in candidates if word in question.used) if guess else (),
        notes=tuple(advice_notes(question, left, choice)),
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
