"""CSV, for spreadsheets and data frames."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from treegen.game.feedback import History
from treegen.game.lists import Game
from treegen.trees.formats.plays import MAX_HEADING_LINES, Guess, Play, refusal, spelled, table_lines

HEADER = ("answer", "guesses", "path")
_FORMULA_SIGNS = ("=", "+", "-", "@", "\t", "\r")


def write(wins: Iterable[History]) -> str:
    """The text for the games that a tree wins."""
    games = sorted((rows[-1].guess, len(rows), " ".join(row.guess for row in rows)) for rows in wins)
    return as_csv([HEADER, *games])


def recognises(text: str) -> bool:
    """Whether `text` starts with this format's header, perhaps below a title."""
    return _header(text) is not None


def read(text: str, game: Game) -> Iterator[Play]:
    """The games that `text` claims. The columns may be in any order, among others."""
    start, lines = _header(text) or 1, text.split("\n")
    delimiter = max(",;\t|", key=lines[start - 1].count)
    reader = csv.DictReader(lines[start - 1 :], delimiter=delimiter, skipinitialspace=True)
    try:
        for record in reader:
            cells = {
                key.strip().lower(): [spelled(word, game) for word in cell.split() if word.strip("-:")]
                for key, cell in record.items()
                if key and cell
            }
            number, path = start - 1 + reader.line_num, cells.get("path", [])
            if not path:  # Such as a row of totals. The referee names any answer that is missing.
                continue
            if cells.get("answer") != path[-1:]:
                raise refusal(number, "the path does not end with the answer. Correct or remove the line.")
            yield Play(tuple(Guess(word, number) for word in path))
    except csv.Error as error:
        raise refusal(start + reader.line_num, f"this is not a valid row ({error}). Mend it.") from error


def _header(text: str) -> int | None:
    """The number of its line."""
    for number, cells in islice(table_lines(text), MAX_HEADING_LINES + 1):
        if {"answer", "path"} <= {cell.lower().strip("'") for cell in cells}:
            return number
    return None


def as_csv(rows: Iterable[Sequence[object]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe in front, and so stays text."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_SIGNS) else cell for cell in row]
        for row in rows
    )
    return text.getvalue()
