"""A game's tiles as numbers, which is all that arrays and kernels know of them."""

from collections.abc import Sequence
from functools import cached_property, lru_cache
from itertools import chain

import numpy as np
from numpy.typing import NDArray

from treegen.game.lists import Game


class Alphabet:
    """Numbers rise as the tiles do. One that no legal word has gets a number that none of theirs has."""

    def __init__(self, game: Game) -> None:
        self._game, self._tiling = game, game.tiling

    @cached_property
    def tiles(self) -> list[str]:
        """Every tile of a legal word, by code point."""
        return sorted(set(chain.from_iterable(map(self._tiling.tiles, self._game.guesses))))

    def number(self, tile: str) -> int:
        return ord(tile) if self._tiling.is_literal else self._places.get(tile, len(self._places))

    def numbers(self, words: Sequence[str]) -> NDArray[np.uint32]:
        """[word, position]"""
        if self._tiling.is_literal:
            flat = np.frombuffer("".join(words).encode("utf-32-le"), "<u4")
        else:
            flat = np.fromiter(
                map(self.number, chain.from_iterable(map(self._tiling.tiles, words))), np.uint32
            )
        return flat.reshape(-1, self._game.length)

    @cached_property
    def _places(self) -> dict[str, int]:
        return {tile: place for place, tile in enumerate(self.tiles)}


@lru_cache(maxsize=4)
def alphabet_of(game: Game) -> Alphabet:
    return Alphabet(game)
