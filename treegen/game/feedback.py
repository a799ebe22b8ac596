"""The plain scorer: the oracle for every faster one."""

from collections.abc import Iterable, Sequence
from typing import Annotated, NamedTuple, TypeVar

Tiles = Sequence[str]
"""A word as it scores: see `tiling.py`. In most games that is the word itself."""
Word = TypeVar("Word", bound=Tiles)

TILES = "byg"
_TILES_TO_DIGITS = str.maketrans(TILES, "012")


class Row(NamedTuple):
    """A guess and its feedback, written `g`, `y` or `b` for each tile."""

    guess: Annotated[str, "The word played."]
    feedback: Annotated[str, "`g`, `y` or `b` for each tile."]

    def __str__(self) -> str:
        return f"{self.guess}:{self.feedback}"

    @property
    def won(self) -> bool:
        """Whether every tile is green."""
        return not self.feedback.strip("g")


History = tuple[Row, ...]


def score(guess: Tiles, answer: Tiles) -> str:
    """The feedback on `guess`. Greens claim their letters first; yellows take the rest from the left."""
    unclaimed = [wanted for played, wanted in zip(guess, answer, strict=True) if played != wanted]
    tiles = ""
    for position, played in enumerate(guess):
        if played == answer[position]:
            tiles += "g"
        elif played in unclaimed:
            unclaimed.remove(played)
            tiles += "y"
        else:
            tiles += "b"
    return tiles


def fitting(words: Iterable[Word], history: Iterable[tuple[Tiles, str]]) -> list[Word]:
    """The words that would have given every row its feedback, in their own order."""
    left = list(words)
    for guess, feedback in history:
        # Coloured letters are in every word that fits, and testing for them is far quicker than scoring.
        for letter, tile in zip(guess, feedback, strict=True):
            if tile != "b":
                left = [word for word in left if letter in word]
            elif guess.count(letter) == 1:
                left = [word for word in left if letter not in word]
        left = [word for word in left if score(guess, word) == feedback]
    return left


def encode(feedback: str) -> int:
    """Feedback as a pattern: a number in base 3, first tile highest, with b=0, y=1 and g=2."""
    return int(feedback.translate(_TILES_TO_DIGITS), 3)


def decode(pattern: int, length: int) -> str:
    """The feedback that `encode` turned into `pattern`."""
    return "".join(TILES[pattern // 3**power % 3] for power in reversed(range(length)))
