"""One word, or one row's tiles, however they are spelled."""

import re
import reprlib
from collections.abc import Iterable

from treegen.errors import HistoryError
from treegen.game.arguments import checked
from treegen.game.feedback import Row
from treegen.game.feedback import score as plain_score
from treegen.game.words import is_word, normalise, split_words

MAX_CHARACTERS = 10_000

_SPELLINGS = {"b": "bBxX0.-_⬛⬜◼◻", "y": "yY1🟨🟦", "g": "gG2🟩🟧"}
TILE_OF = {spelling: tile for tile, spellings in _SPELLINGS.items() for spelling in spellings}
_SQUARE_OF = {"black": "⬛", "white": "⬜", "yellow": "🟨", "blue": "🟦", "green": "🟩", "orange": "🟧"}
SQUARES = "".join(_SQUARE_OF.values()) + "◼◻"
_SHORTCODE = re.compile(rf":(?:large_)?({'|'.join(_SQUARE_OF)})(?:_large|_medium)?_square:", re.IGNORECASE)
# Drops invisible marks, and undoes what phones and East Asian keyboards make of typed punctuation.
_AS_TYPED = str.maketrans(
    {"…": "...", "—": "--", "–": "-", "：": ":", "＝": "=", "，": ",", "、": ",", "；": ";"}
    | dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060", "")
)
PIECE = re.compile(rf"""([{SQUARES}]+|[^\s,;:=|/<>!→'"`“”‘’()\[\]{{}}{SQUARES}]+)(["']? *[:=])?""")
"""A run of squares or of other text between separators, and the colon or equals sign after it, if any."""


def parse_word(text: str, length: int) -> str:
    """`text` as a normalised word of `length` letters, listed or not, or a HistoryError."""
    check_size(len(text))
    word = normalise(text.translate(_AS_TYPED).strip())
    if not is_word(word):
        raise HistoryError(f"{reprlib.repr(text)} is not a word. Use {length} letters and nothing else.")
    if len(word) != length:
        raise HistoryError(
            f"{reprlib.repr(word)} has the wrong length: words here have {length} letters, not {len(word)}."
        )
    return word


def parse_words(words: str | Iterable[str], length: int) -> list[str]:
    """Each word of a typed list, as `parse_word` gives it. Every door reads its lists of words here."""
    return [parse_word(word, length) for word in split_words(words)]


@checked
def score(guess: str, answer: str) -> str:
    """The feedback on `guess`: `g`, `y` or `b` for each tile. Raises InputError if the lengths differ."""
    length = len(normalise(answer.strip()))
    return plain_score(parse_word(guess, length), parse_word(answer, length))


def parse_feedback(text: str, length: int) -> str:
    """`text`, in any spelling of the tiles, as `length` of `g`, `y` and `b`, or a HistoryError."""
    check_size(len(text))
    tiles = "".join(match[1] for match in PIECE.finditer(plain_text(text)))
    for tile in tiles:
        if tile not in TILE_OF:
            raise HistoryError(
                f"{tile!r} in {reprlib.repr(tiles)} is not a tile. Use g (green), y (yellow) and b (grey)."
            )
    if len(tiles) != length:
        raise HistoryError(
            f"{reprlib.repr(tiles)} has the wrong length: a row here has {length} tiles, not {len(tiles)}."
        )
    return "".join(map(TILE_OF.__getitem__, tiles))


def parse_row(number: int, guess: str, feedback: str, length: int) -> Row:
    """A guess and its feedback, or a HistoryError that starts with the row's `number`."""
    try:
        return Row(parse_word(guess, length), parse_feedback(feedback, length))
    except HistoryError as error:
        raise HistoryError(f"Row {number}: {error}", error.code) from None


def is_feedback(text: str) -> bool:
    """Whether `text` is nothing but tiles, however many."""
    return bool(text) and all(tile in TILE_OF for tile in text)


def example_feedback(length: int) -> str:
    """Colours to show in a message."""
    return ("bybbg" * 2)[:length]


def check_size(characters: int) -> None:
    if characters > MAX_CHARACTERS:
        raise HistoryError(
            f"The text is over the limit of {MAX_CHARACTERS:,} characters. Give one game.", "too_large"
        )


def plain_text(text: str) -> str:
    """`text` with shortcodes as squares, and punctuation as it was meant."""
    return _SHORTCODE.sub(lambda code: _SQUARE_OF.get(code[1].lower(), code[0]), text.translate(_AS_TYPED))
