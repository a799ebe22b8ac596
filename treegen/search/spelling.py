"""A game's words as numbers: their letters, and the questions that they ask."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.game.alphabet import alphabet_of
from treegen.game.lists import Game


class Spelling:
    """Questions are numbered from 0, over those that some legal word asks."""

    def __init__(self, game: Game) -> None:
        self._alphabet = alphabet_of(game)
        numbers = self._alphabet.numbers(game.guesses)
        alphabet = np.unique(numbers)
        letters = np.searchsorted(alphabet, numbers)
        self.letters: NDArray[Any] = letters.astype(np.uint8 if len(alphabet) <= 256 else np.uint16)
        """[word, position]"""
        codes = _question_codes(numbers)
        self._codes = np.unique(codes)
        self.questions: NDArray[np.uint32] = np.searchsorted(self._codes, codes).astype(np.uint32)
        """[word, 2 * length]: first a question for each position, then one for each copy of a letter."""
        self.question_count = len(self._codes)

    def asked_by(self, word: str) -> NDArray[np.intp]:
        """The questions of any word, listed or not. One that is true of no legal word constrains nothing."""
        return np.flatnonzero(np.isin(self._codes, _question_codes(self._alphabet.numbers([word]))))


@lru_cache(maxsize=4)
def spelling_of(game: Game) -> Spelling:
    return Spelling(game)


def _question_codes(words: NDArray[np.uint32]) -> NDArray[np.int64]:
    length = words.shape[1]
    copies_before = [(words[:, :place] == words[:, place, None]).sum(axis=1) for place in range(length)]
    first_code = words.astype(np.int64) * 2 * length
    return np.hstack([first_code + np.arange(length), first_code + length + np.stack(copies_before, axis=1)])
