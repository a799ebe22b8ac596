"""Rows of tiles and a keyboard, readable with or without colour."""

import string
from collections.abc import Sequence

from rich.columns import Columns
from rich.text import Text

from treegen.cli.terminal import console
from treegen.game.alphabet import alphabet_of
from treegen.game.feedback import TILES, History, Row
from treegen.game.lists import Game
from treegen.game.tiling import Tiling
from treegen.reading.history import BoardsRow

_STYLES = {"g": "bold white on green4", "y": "bold black on gold3", "b": "bold white on grey35"}
_MARKS = {"g": "[{}]", "y": "({})", "b": " {} "}
_QWERTY = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_KEYS_A_ROW = 12
_MAX_KEYS = 96


def legend() -> Text:
    parts = zip("ABC", "gyb", ("in place  ", "elsewhere  ", "absent"), strict=True)
    return Text.assemble(*(_tile(letter, tile) + f" {meaning}" for letter, tile, meaning in parts))


def tiles(row: Row, tiling: Tiling) -> Text:
    faces = map(tiling.capital, tiling.faces(row.guess))
    return Text.assemble(*(_tile(face, tile) for face, tile in zip(faces, row.feedback, strict=True)))


def board(history: History, tiling: Tiling) -> Text:
    """Each row's tiles with its feedback spelled out, for those who cannot tell the colours apart."""
    return Text("\n").join(
        Text.assemble((f"{turn:>2} ", "dim"), tiles(row, tiling), (f"  {row.feedback}", "dim"))
        for turn, row in enumerate(history, start=1)
    )


def boards_side_by_side(rows: Sequence[BoardsRow], tiling: Tiling) -> Columns:
    """As many on a line as fit the width."""
    grids = (
        Text("\n").join(
            [Text(f"Board {board + 1}", "dim")]
            + [tiles(Row(row.guess, row.feedbacks[board]), tiling) for row in rows if row.feedbacks[board]]
        )
        for board in range(len(rows[0].feedbacks))
    )
    return Columns(grids, padding=(1, 3))


def keyboard(game: Game, history: History) -> Text:
    """Each letter with the best colour that it has had. Absent letters become dots."""
    best: dict[str, str] = {}
    for guess, feedback in history:
        for letter, tile in zip(game.tiling.tiles(guess), feedback, strict=True):
            best[letter] = max(best.get(letter, tile), tile, key=TILES.index)
    lines = []
    for indent, letters in _key_rows(alphabet_of(game).tiles):
        keys = (_key(game.tiling.capital(letter), best.get(letter)) for letter in letters)
        lines.append(Text.assemble(" " * (3 + indent), *keys))
    return Text("\n").join(lines)


def _key_rows(alphabet: Sequence[str]) -> list[tuple[int, Sequence[str]]]:
    if set(alphabet) <= set(string.ascii_lowercase):
        return list(zip((0, 1, 4), _QWERTY, strict=True))
    starts = range(0, len(alphabet), _KEYS_A_ROW) if len(alphabet) <= _MAX_KEYS else ()
    return [(0, alphabet[start : start + _KEYS_A_ROW]) for start in starts]


def _key(letter: str, tile: str | None) -> Text:
    if tile is None:
        return Text(f" {letter} ")
    return Text(" . ", "dim") if tile == "b" else _tile(letter, tile)


def _tile(letter: str, tile: str) -> Text:
    screen = console()
    mark = " {} " if screen.color_system and not screen.no_color else _MARKS[tile]
    return Text(mark.format(letter), _STYLES[tile])
