"""From any form of a history to its rows."""

import re
import reprlib
from collections.abc import Iterable, Sequence
from itertools import islice
from typing import NamedTuple

from treegen.errors import HistoryError
from treegen.game.feedback import History, Row
from treegen.game.lists import Game
from treegen.game.sisters import with_true_answer
from treegen.reading.history.colours import MAX_CHARACTERS, check_size, colours_in
from treegen.reading.history.grid import SharedGrid
from treegen.reading.history.spelling import parse_row
from treegen.reading.history.tokens import TypedRows
from treegen.reading.history.wrapping import HEADER, unwrapped

MAX_ROWS = 30


class ParsedHistory(NamedTuple):
    """A history's rows, and whether a pasted header had the star of hard mode."""

    rows: History
    hard: bool = False
    notes: tuple[str, ...] = ()
    """Sentences on what could have been read another way."""
    from_grid: bool = False
    """Whether it was share text, so that some of it may have been ignored."""
    answer: str | None = None
    """The word that the text gives as the answer."""


HistoryLike = str | Iterable[str | Sequence[str]] | ParsedHistory
"""Pasted text, or rows as text, or (guess, feedback) pairs."""


def parse_history(history: HistoryLike, game: Game) -> ParsedHistory:
    """The rows of `history`, as the game spells them. Whether the colours are possible is not checked.

    Raises HistoryError, naming the row, for anything malformed, a row after a win, or input past a limit.
    """
    if isinstance(history, ParsedHistory):
        return history
    if isinstance(history, str):
        check_size(len(history))
        parsed = _already_rows(history.split(",") if history else (), game) or _parse_text(history, game)
    else:
        entries = list(islice(history, MAX_CHARACTERS + 1))
        check_size(len(entries))
        parsed = _already_rows(entries, game) or _parse_text(_as_text(entries, game), game)
    rows = parsed.rows
    if len(rows) > MAX_ROWS:
        raise HistoryError(
            f"The history has {len(rows):,} rows; the limit is {MAX_ROWS}. Give one game.", "too_large"
        )
    if won := next((number for number, row in enumerate(rows[:-1], start=1) if row.won), 0):
        raise HistoryError(f"Row {won + 1} comes after the win in row {won}. Remove one of the two.")
    return parsed._replace(rows=with_true_answer(game.guesses, rows)) if game.tiling.symbols else parsed


def _already_rows(entries: Iterable[str | Sequence[str]], game: Game) -> ParsedHistory | None:
    """The fast path, for rows as treegen writes them, with legal guesses; None for anything else."""
    try:
        rows = tuple(Row(*(entry.split(":") if isinstance(entry, str) else entry)) for entry in entries)
        for guess, feedback in rows:
            if guess not in game.index or len(feedback) != game.length or feedback.strip("gyb"):
                return None
    except (AttributeError, TypeError):  # The slow path says what is wrong.
        return None
    return ParsedHistory(rows)


def _as_text(entries: Iterable[str | Sequence[str]], game: Game) -> str:
    lines = []
    for number, entry in enumerate(entries, start=1):
        match entry:
            case str():
                lines.append(entry)
            case (str(guess), str(feedback)):
                lines.append(str(parse_row(number, guess, feedback, game)))
            case _:
                raise HistoryError(
                    f"Row {number}: {reprlib.repr(entry)} is not a row. Give 'guess:feedback' or two strings."
                )
    return "\n".join(lines)


def _parse_text(text: str, game: Game) -> ParsedHistory:
    check_size(len(text))
    found = unwrapped(text, game)
    typed = TypedRows(found.text.replace(HEADER, "\n"), game)
    grid = None if typed.has_typed_colours else SharedGrid.found_in(found.text, game)
    try:
        rows, notes = (grid.rows(), ()) if grid else typed.rows()
    except HistoryError as fault:
        raise (not grid and _for_several_boards(text, game)) or fault from None
    return ParsedHistory(rows, found.hard, notes + found.doubts(rows), bool(grid), found.answer)


def _for_several_boards(text: str, game: Game) -> HistoryError | None:
    feedback = f"[{re.escape(''.join(colours_in(game)))}]{{{game.length}}}"
    if not (row := re.search(f"{feedback}(?:/{feedback})+", text)):
        return None
    boards = row[0].count("/") + 1
    return HistoryError(
        f"{reprlib.repr(row[0])} has colours for {boards} boards. Give one feedback for each guess or, "
        f"to play them at once, --boards {boards}."
    )
