"""How likely each word is to be the answer, as a whole number, so that totals are exact."""

import math
from collections.abc import Mapping, Sequence

from treegen.errors import InputError
from treegen.game.lists import Game

MAX_TOTAL = 1 << 36
"""The most that a game's weights add up to, before each is raised to at least 1."""
DEFAULT_LANGUAGE = "en"

_WORDFREQ = "wordfreq:"
_COMMONEST_UNLISTED = 16
_LISTED = 1 << 13
"""What a listed answer weighs in a tree that covers all words: far more than any unlisted word."""


def answer_weights(game: Game, source: str | None) -> dict[str, int]:
    """A weight for each answer, from `source`: None, `file` or `wordfreq:LANG`."""
    if source is None:
        return dict.fromkeys(game.answers, 1)
    if source == "file":
        return _from_counts(game)
    if source.startswith(_WORDFREQ):
        return by_frequency(game.answers, language_of(source))
    raise InputError(f"Unknown weights {source!r}. Use 'file' or 'wordfreq:LANG', such as wordfreq:en.")


def covering_weights(game: Game, source: str | None) -> dict[str, int]:
    """A weight for each legal word. The unlisted ones weigh only enough to break ties toward common words."""
    listed = answer_weights(game, source)
    unlisted = unlisted_weights(game.guesses[len(game.answers) :], source)
    mean = sum(listed.values()) / len(listed)
    return {
        **{
            word: max(_COMMONEST_UNLISTED + 1, round(_LISTED * weight / mean))
            for word, weight in listed.items()
        },
        **{word: min(_COMMONEST_UNLISTED, weight.bit_length()) for word, weight in unlisted.items()},
    }


def unlisted_weights(words: Sequence[str], source: str | None) -> dict[str, int]:
    """How likely legal words are to be the answer when they are not listed as answers."""
    return by_frequency(words, language_of(source)) if words else {}


def language_of(source: str | None) -> str:
    """The language whose frequencies suit a tree with these weights."""
    return source.removeprefix(_WORDFREQ) if source and source.startswith(_WORDFREQ) else DEFAULT_LANGUAGE


def by_frequency(words: Sequence[str], language: str) -> dict[str, int]:
    """The square root of each word's uses per billion, and at least 1.

    Puzzle setters prefer known words, but not in proportion to their use; the root tempers the commonest.
    """
    import wordfreq  # Slow to load, and a lookup on the tree never needs it.

    if language not in wordfreq.available_languages():
        known = ", ".join(sorted(wordfreq.available_languages()))
        raise InputError(f"wordfreq has no language {language!r}. Choose from {known}.")
    frequencies = wordfreq.get_frequency_dict(language)
    # wordfreq's lists are case-folded, which also turns ß into ss and a final sigma into a plain one.
    return {word: max(1, round(math.sqrt(1e9 * frequencies.get(word.casefold(), 0)))) for word in words}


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
