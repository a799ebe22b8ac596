"""Rows of tiles and a keyboard, readable with or without colour."""

import string
from collections.abc import Iterable

from rich.text import Text

from treegen.cli.terminal import console
from treegen.game.feedback import TILES, History, Row

_STYLES = {"g": "bold white on green4", "y": "bold black on gold3", "b": "bold white on grey35"}
_MARKS = {"g": "[{}]", "y": "({})", "b": " {} "}
_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS_A_ROW = 12
_MAX_KEYS = 96


def legend() -> Text:
    parts = zip("abc", "gyb", ("in place  ", "elsewhere  ", "absent"), strict=True)
    return Text.assemble(*(_tile(letter, tile) + f" {meaning}" for letter, tile, meaning in parts))


def tiles(row: Row) -> Text:
    return Text.assemble(*(_tile(letter, tile) for letter, tile in zip(*row, strict=True)))


def board(history: History) -> Text:
    """Each row's tiles with its feedback spelled out, for those who cannot tell the colours apart."""
    return Text("\n").join(
        Text.assemble((f"{turn:>2} ", "dim"), tiles(row), (f"  {row.feedback}", "dim"))
        for turn, row in enumerate(history, start=1)
    )


def keyboard(alphabet: Iterable[str], history: History) -> Text:
    """Each letter with the best colour that it has had. Absent letters become dots."""
    best: dict[str, str] = {}
    for row in history:
        for letter, tile in zip(*row, strict=True):
            best[letter] = max(best.get(letter, tile), tile, key=TILES.index)
    lines = []
    for indent, keys in _key_rows("".join(sorted(alphabet))):
        lines.append(Text.assemble(" " * (3 + indent), *(_key(letter, best.get(letter)) for letter in keys)))
    return Text("\n").join(lines)


def _key_rows(alphabet: str) -> list[tuple[int, str]]:
    if set(alphabet) <= set(string.ascii_lowercase):
        return list(zip((0, 1, 4), _QWERTY, strict=True))
    starts = range(0, len(alphabet), _KEYS_A_ROW) if len(alphabet) <= _MAX_KEYS else ()
    return [(0, alphabet[start : start + _KEYS_A_ROW]) for start in starts]


def _key(letter: str, tile: str | None) -> Text:
    if tile is None:
        return Text(f" {_capital(letter)} ")
    return Text(" . ", "dim") if tile == "b" else _tile(letter, tile)


def _tile(letter: str, tile: str) -> Text:
    screen = console()
    mark = " {} " if screen.color_system and not screen.no_color else _MARKS[tile]
    return Text(mark.format(_capital(letter)), _STYLES[tile])


def _capital(letter: str) -> str:
    return letter.upper() if len(letter.upper()) == 1 else letter
