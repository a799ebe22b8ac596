"""Find the words that fit a history: as `Tiling.fitting` does, and a hundred times quicker."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from treegen.game.alphabet import alphabet_of
from treegen.game.feedback import History, Row
from treegen.game.lists import Game

_MASKS_KEPT = 512


class WordFilter:
    """Words go by their places in the game's list. Safe to share between threads."""

    def __init__(self, game: Game) -> None:
        self.game, self._alphabet = game, alphabet_of(game)
        self._letters = self._alphabet.numbers(game.guesses).T.copy()
        self._placed = lru_cache(_MASKS_KEPT)(self._find_placed)
        self._copies = lru_cache(_MASKS_KEPT)(self._count_copies)

    def fits(self, history: History) -> NDArray[np.bool_]:
        """For each word, whether it would have given every row."""
        fits = np.ones(self._letters.shape[1], bool)
        for row in history:
            self._narrow(fits, row)
        # The words left all get the same colours, but not these if a yellow follows a grey of its letter.
        first, score = self.game.guesses[fits.argmax()], self.game.tiling.score
        return fits if all(score(row.guess, first) == row.feedback for row in history) else fits & False

    def _narrow(self, fits: NDArray[np.bool_], row: Row) -> None:
        played = list(zip(self.game.tiling.tiles(row.guess), row.feedback, strict=True))
        coloured = [letter for letter, tile in played if tile != "b"]
        for place, (letter, tile) in enumerate(played):
            if tile != "b" or letter in coloured:
                fits &= self._placed(letter, place) if tile == "g" else ~self._placed(letter, place)
            # A grey tile shows that the answer has no more copies than were coloured.
            copies, shown = self._copies(letter), coloured.count(letter)
            fits &= copies == shown if tile == "b" else copies >= shown

    def _find_placed(self, letter: str, place: int) -> NDArray[np.bool_]:
        return np.asarray(self._letters[place] == self._alphabet.number(letter))

    def _count_copies(self, letter: str) -> NDArray[np.uint8]:
        return np.asarray((self._letters == self._alphabet.number(letter)).sum(axis=0, dtype=np.uint8))
