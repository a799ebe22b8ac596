"""What every format comes down to: for each answer, the guesses that win it."""

import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from treegen.errors import InputError
from treegen.game.feedback import History
from treegen.game.lists import Game
from treegen.game.rules import MAX_TURNS

MAX_HEADING_LINES = 3
"""A table may have this many lines of title and column names above it."""

_CELL = re.compile(r"""[^\s,;"]+""")
_MAX_CELLS = 2 * MAX_TURNS


class Guess(NamedTuple):
    """A word as a file gives it, in any case, and where."""

    word: str
    line: int


class Play(NamedTuple):
    """One game as a file claims that it goes. The last guess is the answer."""

    guesses: tuple[Guess, ...]
    colours: tuple[str, ...] = ()
    """The feedback on each guess, in the formats that state it."""


class Line(NamedTuple):
    """The words on a line of a table."""

    number: int
    cells: list[str]


def refusal(line: int, problem: str, history: History = ()) -> InputError:
    """The error for a fault at `line` of a tree file."""
    after = f", after {' '.join(map(str, history))}" if history else ""
    return InputError(f"Line {line}{after}: {problem}", "bad_tree")


def unknown_shape(kind: str) -> InputError:
    return InputError(
        f"It is {kind} of an unknown shape. The shapes that are read are paths (a line of guesses for each "
        'answer), selby (guesses with their colours), olson (JSON with "guess" and "map") and csv (with the '
        "columns answer and path).",
        "bad_tree",
    )


def too_deep(line: int) -> InputError:
    """The error for a game that is longer than any tree may be."""
    return refusal(line, f"a game may take {MAX_TURNS} guesses at most. Shorten it.")


def spelled(cell: str, game: Game) -> str:
    """A cell's word as the game spells it. Apostrophes around it are quotes, unless they are its tiles."""
    forms = (cell, cell.removeprefix("'"), cell.strip("'")) if "'" in cell else (cell,)
    words = list(map(game.spelled, forms))
    return next((word for word in words if word in game.index), words[-1])


def table_lines(text: str) -> Iterator[Line]:
    """The lines that hold anything but comments, however a spreadsheet separated, quoted or padded them."""
    for number, line in enumerate(io.StringIO(text), start=1):
        cells = [cell[0] for cell in islice(_CELL.finditer(line.partition("#")[0]), _MAX_CELLS + 1)]
        if len(cells) > _MAX_CELLS:
            raise too_deep(number)
        if cells := [cell for cell in cells if cell.strip("'")]:
            yield Line(number, cells)
