"""One row's colours, however they are spelled."""

import re
import reprlib
from collections.abc import Mapping
from functools import cache

from treegen.errors import HistoryError
from treegen.game.tiling import Tiling

MAX_CHARACTERS = 10_000

_SPELLINGS = {"b": "bBxX0.-_⬛⬜◼◻⚫⚪", "y": "yY1🟨🟦🟡🟪", "g": "gG2🟩🟧🟢🟥"}
SQUARES = "".join(sign for signs in _SPELLINGS.values() for sign in signs if not sign.isascii())
_COLOUR_NAMES = ("black", "white", "yellow", "green", "blue", "orange", "red", "purple")
_SHAPES = {
    "square": dict(zip(_COLOUR_NAMES, "⬛⬜🟨🟩🟦🟧🟥🟪", strict=True)),
    "circle": dict(zip(_COLOUR_NAMES, "⚫⚪🟡🟢", strict=False)),
}
_SHORTCODE = re.compile(r":(?:large_)?([a-z]+)(?:_large|_medium)?_(square|circle):", re.IGNORECASE)
# Drops invisible marks, and undoes what phones and East Asian keyboards make of typed punctuation.
AS_TYPED = str.maketrans(
    {"…": "...", "—": "--", "–": "-", "：": ":", "＝": "=", "，": ",", "、": ",", "；": ";"}
    | dict.fromkeys("\ufe0e\ufe0f\ufeff\u200b\u200e\u200f\u2060", "")
)
_SEPARATORS = """,;:=|/<>!→'"`“”‘’()[]{}"""


def parse_feedback(text: str, length: int, tiling: Tiling) -> str:
    """`text`, in any spelling of the tiles, as `length` of `g`, `y` and `b`, or a HistoryError."""
    check_size(len(text))
    colour_of = colours_in(tiling.symbols)
    tiles = "".join(match[1] for match in piece_pattern("").finditer(plain_text(text, length)))
    for tile in tiles:
        if tile not in colour_of:
            why = (
                "is part of this game's words, so it is no colour"
                if tile in tiling.symbols
                else "is not a tile"
            )
            raise HistoryError(
                f"{tile!r} in {reprlib.repr(tiles)} {why}. Use g (green), y (yellow) and b (grey)."
            )
    if len(tiles) != length:
        raise HistoryError(
            f"{reprlib.repr(tiles)} has the wrong length: a row here has {length} tiles, not {len(tiles)}."
        )
    return "".join(map(colour_of.__getitem__, tiles))


def is_feedback(text: str, symbols: str = "") -> bool:
    """Whether `text` is nothing but colours, however many."""
    return bool(text) and all(map(colours_in(symbols).__contains__, text))


def example_feedback(length: int) -> str:
    """Colours to show in a message."""
    return ("bybbg" * 2)[:length]


@cache
def colours_in(symbols: str) -> Mapping[str, str]:
    """Each spelling of a colour, in a game with these symbols."""
    return {sign: colour for colour, signs in _SPELLINGS.items() for sign in signs if sign not in symbols}


@cache
def piece_pattern(symbols: str) -> re.Pattern[str]:
    """A run of squares or of other text between separators, and the colon or equals sign after it, if any."""
    separators = re.escape("".join(sign for sign in _SEPARATORS if sign not in symbols))
    label = ":" if "=" in symbols else "[:=]"
    return re.compile(rf"""([{SQUARES}]+|[^\s{separators}{SQUARES}]+)(["']? *{label})?""")


def check_size(characters: int, limit: int = MAX_CHARACTERS) -> None:
    if characters > limit:
        raise HistoryError(f"The text is over the limit of {limit:,} characters. Give one game.", "too_large")


def plain_text(text: str, length: int) -> str:
    """`text` with shortcodes as squares, punctuation as it was meant, and blue as grey where it is that."""
    text = _SHORTCODE.sub(
        lambda code: _SHAPES[code[2].lower()].get(code[1].lower(), code[0]), text.translate(AS_TYPED)
    )
    grid = "".join(re.findall(rf"(?:[{SQUARES}] ?){{{length},}}", text))
    if "🟥" in grid and not set(grid).isdisjoint("🟩🟢🟧"):
        raise HistoryError(
            "The grid has both red and green, so red could mean a letter in place or an absent one. "
            "Type the colours as g, y and b."
        )
    return text.replace("🟦", "⬛") if "🟥" in grid or "🟡" in grid else text  # As SUTOM draws them.
