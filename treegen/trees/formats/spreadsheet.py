"""CSV, for spreadsheets and data frames."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from treegen.game.feedback import History
from treegen.game.words import normalise
from treegen.trees.formats.plays import Guess, Play, refusal, table_lines

HEADER = ("answer", "guesses", "path")
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def write(wins: Iterable[History]) -> str:
    """The text for the games that a tree wins."""
    games = sorted((rows[-1].guess, len(rows), " ".join(row.guess for row in rows)) for rows in wins)
    return as_csv([HEADER, *games])


def recognises(text: str) -> bool:
    """Whether `text` starts with this format's header."""
    return any(tuple(map(normalise, line.cells)) == HEADER for line in islice(table_lines(text), 1))


def read(text: str) -> Iterator[Play]:
    """The games that `text` claims."""
    for number, cells in islice(table_lines(text), 1, None):
        claim, path = list(map(normalise, cells[:2])), list(map(normalise, cells[2:]))
        if claim != [*path[-1:], str(len(path))]:
            raise refusal(
                number,
                "the answer, guesses and path disagree. Correct them, or drop other columns.",
            )
        yield Play(tuple(Guess(word, number) for word in path))


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front, and so stays text."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_SIGNS) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()
