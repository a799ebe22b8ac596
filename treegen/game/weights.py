"""How likely each word is to be the answer, as a whole number, so that totals are exact."""

import math
from collections.abc import Mapping
from typing import TypeGuard

import numpy as np
from numpy.typing import ArrayLike

from treegen.errors import InputError
from treegen.game.chances import Basis, Odds
from treegen.game.frequencies import DEFAULT_LANGUAGE, by_frequency, list_for, require_list
from treegen.game.lists import Game

MAX_TOTAL = 1 << 36
"""The most that a game's weights add up to, before each is raised to at least 1."""

_CERTAIN = 1 << 32
_FINEST_SHARE = 10_000
"""Weights are whole numbers, so they are scaled by this before a past answer takes its share."""
_MOST_LIKELY_UNLISTED = 1500
"""In the bundled game they hold 94% of the unlisted words' chance, and an exact search takes seconds."""
_COMMONEST_UNLISTED = 16
_YEAR_2001 = 10**9
"""In seconds since 1970."""
_LISTED = 1 << 13
"""What a listed answer weighs in a tree that covers all words: far more than any unlisted word."""


def answer_weights(game: Game, source: str | None) -> dict[str, int]:
    """A weight for each answer, from `source`: None, `file`, `wordfreq[:LANG]` or `likely`."""
    if source is None:
        return dict.fromkeys(game.answers, 1)
    if source == "file":
        return _from_counts(game)
    if source.partition(":")[0] == "wordfreq":
        if not (language := language_of(game, source)):
            raise InputError(
                "The weights 'wordfreq' need a language. Give wordfreq:LANG, or the game's --language."
            )
        require_list(language)
        return dict(zip(game.answers, by_frequency(game.answers, language, game.tiling), strict=True))
    if is_likely(source):
        return dict(zip(game.answers, likely_weights(game, source)[0], strict=False))
    raise InputError(
        f"Unknown weights {source!r}. Use 'likely', 'file' or 'wordfreq:LANG', such as wordfreq:en."
    )


def covering_weights(game: Game, source: str | None) -> dict[str, int]:
    """A weight for each legal word. The unlisted ones weigh only enough to break ties toward common words."""
    listed = answer_weights(game, source)
    others = game.guesses[len(game.answers) :]
    frequencies = by_frequency(others, language_of(game, source) or DEFAULT_LANGUAGE, game.tiling)
    unlisted = dict(zip(others, frequencies, strict=True))
    mean = sum(listed.values()) / len(listed)
    return {
        **{
            word: max(_COMMONEST_UNLISTED + 1, round(_LISTED * weight / mean))
            for word, weight in listed.items()
        },
        **{word: min(_COMMONEST_UNLISTED, weight.bit_length()) for word, weight in unlisted.items()},
    }


def likely_weights(game: Game, source: str) -> tuple[list[int], list[int], Basis]:
    """Each legal word's chance as a weight; the places of the likely unlisted words; and the basis."""
    everything = Game.named("all")
    if game == everything:  # Every word is listed there, so the model's own list must tell them apart.
        nyt = Game.named("nyt")
        weights = likely_weights(nyt, source)[0]
        return [weights[nyt.index[word]] for word in game.guesses], [], "model"
    language = language_of(game, source) or DEFAULT_LANGUAGE
    if ":" in source and len(game.guesses) > len(game.answers):
        require_list(language)
    odds = Odds.of(game, [1] * len(game.answers), language)
    count = 0 if odds.basis == "equal" else min(_MOST_LIKELY_UNLISTED, 2 * len(game.answers) // 3)
    likeliest = np.sort(np.argsort(-odds.unlisted, kind="stable")[:count]) + len(game.answers)
    return whole_weights(odds.chances()), likeliest.tolist(), odds.basis


def after_past_answers(weights: Mapping[str, int], shares: Mapping[str, float]) -> dict[str, int]:
    """The weights, if each past answer keeps only its share."""
    if shares.keys().isdisjoint(weights):
        return dict(weights)
    scale = max(1, min(_FINEST_SHARE, MAX_TOTAL // sum(weights.values())))
    return {word: max(1, round(weight * scale * shares.get(word, 1))) for word, weight in weights.items()}


def whole_weights(chances: ArrayLike) -> list[int]:
    """Chances that sum to 1 or less, as positive whole numbers."""
    weights: list[int] = np.maximum(1, np.rint(np.multiply(chances, _CERTAIN))).astype(np.int64).tolist()
    return weights


def is_likely(source: str | None) -> TypeGuard[str]:
    return source is not None and source.partition(":")[0] == "likely"


def language_of(game: Game, source: str | None) -> str | None:
    """The language that a source of weights names, or else the game's, if any."""
    return (source or "").partition(":")[2] or game.tiling.language


def note_on_weights(game: Game, source: str | None) -> str:
    """What the owner of a list should know of its weights, if anything."""
    if source == "file":
        least, most = min(game.counts.values(), default=0), max(game.counts.values(), default=0)
        are_times = any(_YEAR_2001 * unit <= least and most < 2 * _YEAR_2001 * unit for unit in (1, 1000))
        return "The counts look like Unix times, so they weigh every word about alike." if are_times else ""
    language = language_of(game, source)
    if source is None or language is None or list_for(language) in (None, language):
        return ""
    return f"The word frequencies are wordfreq's for {list_for(language)}, the nearest to {language}."


def _from_counts(game: Game) -> dict[str, int]:
    counts: Mapping[str, float] = game.counts
    missing = [word for word in game.answers if word not in counts]
    if missing:
        raise InputError(
            f"Weights from the file need a count for every answer, and {len(missing):,} have none, "
            f"such as {missing[0]}. Write each line as 'word count', or use wordfreq:LANG."
        )
    values = [counts[word] for word in game.answers]
    total = sum(values)
    if min(values) < 0 or not 0 < total < math.inf:
        raise InputError("Counts must be finite, not negative, and not all zero. Correct the answer list.")
    # Whole counts stay exact. Others are spread over the full range, where a weight of 1 is negligible.
    exact = total <= MAX_TOTAL and all(value >= 1 and value == int(value) for value in values)
    return {
        word: max(1, round(counts[word] if exact else counts[word] / total * MAX_TOTAL))
        for word in game.answers
    }
