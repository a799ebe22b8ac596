"""One row's colours, however they are spelled."""

import re
import reprlib
from collections.abc import Mapping
from functools import cache, lru_cache

from treegen.errors import HistoryError
from treegen.game.alphabet import alphabet_of
from treegen.game.lists import Game

MAX_CHARACTERS = 10_000

_SPELLINGS = {"b": "bBxX0.-_⬛⬜◼◻⚫⚪", "y": "yYpP1🟨🟦🟡🟪", "g": "gG2🟩🟧🟢🟥"}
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


def parse_feedback(text: str, game: Game) -> str:
    """`text`, in any spelling of the tiles, as a `g`, `y` or `b` for each; or a HistoryError."""
    check_size(len(text))
    colour_of, length = colours_in(game), game.length
    tiles = "".join(match[1] for match in piece_pattern("").finditer(plain_text(text, length)))
    shown = reprlib.repr(tiles)
    if tile := next((tile for tile in tiles if tile not in colour_of), ""):
        is_symbol = tile in game.tiling.symbols
        why = "is part of this game's words, so it is no colour" if is_symbol else "is not a tile"
        raise HistoryError(f"{tile!r} in {shown} {why}. Use g (green), y (yellow) and b (grey).")
    if len(tiles) != length:
        raise HistoryError(f"{shown} has the wrong length: a row here has {length} tiles, not {len(tiles)}.")
    return "".join(map(colour_of.__getitem__, tiles))


def is_feedback(text: str, game: Game) -> bool:
    """Whether `text` is nothing but colours, however many."""
    return bool(text) and set(text) <= colours_in(game).keys()


def example_feedback(length: int) -> str:
    """Colours to show in a message."""
    return ("bybbg" * 2)[:length]


@lru_cache(maxsize=4)
def colours_in(game: Game) -> Mapping[str, str]:
    """Each spelling of a colour. Where no word has a letter, p is Nerdle's purple."""
    taken = game.tiling.symbols + ("pP" if has_letters(game) else "")
    return {sign: colour for colour, signs in _SPELLINGS.items() for sign in signs if sign not in taken}


def has_letters(game: Game) -> bool:
    return not game.tiling.symbols or any(map(str.isalpha, "".join(alphabet_of(game).tiles)))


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
