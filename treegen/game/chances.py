"""Each legal word's chance of being the answer. docs/daily.md explains the model."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.game.frequencies import by_frequency, is_english
from treegen.game.likeness import word_facts
from treegen.game.lists import Game

# From February to August 2026, 81% of the real game's days had a listed word not used before, 11% a repeat
# and 8% a new unlisted word. With 1,700 past answers, this and `days.UNDATED_SHARE` give the same shares.
NEW_UNLISTED_SHARE = 0.08

Basis = Literal["model", "frequencies", "equal"]
"""What tells the unlisted words apart."""


class Odds(NamedTuple):
    """Relative weights among the listed words, and among the others."""

    game: Game
    listed: NDArray[np.float64]
    unlisted: NDArray[np.float64]
    basis: Basis

    @classmethod
    def of(cls, game: Game, listed: Sequence[int], language: str | None) -> "Odds":
        """By the bundled model if it knows the words, else by frequency in `language`, else all alike."""
        others, weights = game.guesses[len(game.answers) :], np.array(listed, float)
        if others and is_english(language) and (facts := word_facts(game)):
            return cls(game, weights, facts.likeness[len(game.answers) :].astype(float), "model")
        # Frequencies that miss most of the listed answers are those of another language.
        if others and language and np.median(by_frequency(game.answers, language, game.tiling)) > 1:
            return cls(
                game, weights, np.array(by_frequency(others, language, game.tiling), float), "frequencies"
            )
        return cls(game, weights, np.ones(len(others)), "equal")

    def chances(self, used: Mapping[str, float] | None = None) -> NDArray[np.float64]:
        """A chance above zero for each legal word, given what each past answer keeps of its own."""
        kept = {
            self.game.index[word]: share for word, share in (used or {}).items() if word in self.game.index
        }
        repeats = np.array(list(kept), np.intp)
        chances = np.concatenate([self.listed, self.unlisted])
        new_unlisted = np.arange(len(chances)) >= len(self.listed)
        # A word that has been the answer is as good as listed, whether or not it is.
        chances[repeats[new_unlisted[repeats]]] = self.listed.mean()
        chances[repeats] *= list(kept.values())
        new_unlisted[repeats] = False
        for group, share in ((new_unlisted, NEW_UNLISTED_SHARE), (~new_unlisted, 1 - NEW_UNLISTED_SHARE)):
            chances[group] *= share / (chances[group].sum() or 1)
        total: float = chances.sum()
        return chances / total
