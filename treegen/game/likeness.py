"""How like a listed answer each word is, and how common. data/README.md has the method."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.errors import InputError
from treegen.game.lists import Game
from treegen.game.resources import DATA

DEFAULT_LANGUAGE = "en"


class WordFacts(NamedTuple):
    """The columns of likely.csv, with an entry for each legal word of a game."""

    likeness: NDArray[np.int64]
    zipf: NDArray[np.int64]
    common: NDArray[np.int64]


@lru_cache(maxsize=4)
def word_facts(game: Game) -> WordFacts | None:
    """The bundled model of the game's words, or None unless it knows them all."""
    places, columns = _bundled_model()
    try:
        return WordFacts(*columns[:, [places[word] for word in game.guesses]])
    except KeyError:
        return None


@lru_cache(maxsize=4)
def commonness(game: Game, language: str) -> NDArray[np.int64]:
    """A number for each legal word, higher for a commoner one."""
    facts = word_facts(game) if language == DEFAULT_LANGUAGE else None
    return facts.zipf if facts else np.array(by_frequency(game.guesses, language))


def common_probes(game: Game) -> NDArray[np.bool_] | None:
    """Which legal words are listed or common, or None if the model does not know the game's words."""
    facts = word_facts(game)
    return facts and (facts.common > 0) | (np.arange(len(game.guesses)) < len(game.answers))


def by_frequency(words: Sequence[str], language: str) -> list[int]:
    """The square root of each word's uses per billion, and at least 1.

    Puzzle setters prefer known words, but not in proportion to their use; the root tempers the commonest.
    """
    import wordfreq  # Slow to load, and a lookup in the bundled games never needs it.

    if language not in wordfreq.available_languages():
        known = ", ".join(sorted(wordfreq.available_languages()))
        raise InputError(f"wordfreq has no language {language!r}. Choose from {known}.")
    frequencies = wordfreq.get_frequency_dict(language)
    # wordfreq's lists are case-folded, which also turns ß into ss and a final sigma into a plain one.
    return [max(1, round(math.sqrt(1e9 * frequencies.get(word.casefold(), 0)))) for word in words]


@cache
def _bundled_model() -> tuple[dict[str, int], NDArray[np.int64]]:
    lines = (DATA / "likely.csv").read_text(encoding="ascii").splitlines()
    _header, *records = (line for line in lines if line[0] != "#")
    places = {record[: record.index(",")]: place for place, record in enumerate(records)}
    return places, np.loadtxt(records, np.int64, delimiter=",", usecols=(1, 2, 3)).T
