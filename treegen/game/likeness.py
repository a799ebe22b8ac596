"""How like a listed answer each word is, and how common. data/README.md has the method."""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.game.frequencies import DEFAULT_LANGUAGE, by_frequency, is_english
from treegen.game.lists import Game
from treegen.game.resources import DATA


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
def commonness(game: Game, language: str | None) -> NDArray[np.int64]:
    """A number for each legal word, higher for a commoner one."""
    facts = word_facts(game) if is_english(language) else None
    return (
        facts.zipf
        if facts
        else np.array(by_frequency(game.guesses, language or DEFAULT_LANGUAGE, game.tiling))
    )


def common_probes(game: Game) -> NDArray[np.bool_] | None:
    """Which legal words are listed or common, or None if the model does not know the game's words."""
    facts = word_facts(game)
    return facts and (facts.common > 0) | (np.arange(len(game.guesses)) < len(game.answers))


@cache
def _bundled_model() -> tuple[dict[str, int], NDArray[np.int64]]:
    lines = (DATA / "likely.csv").read_text(encoding="ascii").splitlines()
    _header, *records = (line for line in lines if line[0] != "#")
    places = {record[: record.index(",")]: place for place, record in enumerate(records)}
    return places, np.loadtxt(records, np.int64, delimiter=",", usecols=(1, 2, 3)).T
