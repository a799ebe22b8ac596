"""From any form of a history to its rows."""

import re
import reprlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from treegen.errors import HistoryError
from treegen.game.feedback import History, Row
from treegen.game.lists import Game
from treegen.game.tiling import Tiling
from treegen.reading.history.colours import MAX_CHARACTERS, check_size, colours_in, parse_feedback
from treegen.reading.history.grid import SharedGrid
from treegen.reading.history.spelling import parse_row, parse_word, well_formed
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
    won = "g" * game.length
    for number, row in enumerate(rows[:-1], start=1):
        if row.feedback == won:
            raise HistoryError(
                f"Row {number + 1} comes after the win in row {number}. Remove one of the two."
            )
    return parsed


def _already_rows(entries: Iterable[str | Sequence[str]], game: Game) -> ParsedHistory | None:
    """The fast path, for entries that are each one guess and its feedback; None for anything else."""
    rows, length, tiling = [], game.length, game.tiling
    try:
        for entry in entries:
            guess, feedback = entry.split(":") if isinstance(entry, str) else entry
            if len(feedback) != length:
                return None
            rows.append(_cached_row(guess, feedback, tiling))
        if not tiling.is_plain:
            rows = [Row(parse_word(guess, game), feedback) for guess, feedback in rows]
    except (AttributeError, TypeError, ValueError):  # The slow path says what is wrong.
        return None
    return ParsedHistory(tuple(rows), False, (), False)


@lru_cache(maxsize=4096)
def _cached_row(guess: str, feedback: str, tiling: Tiling) -> Row:
    if not feedback.isalnum():  # Dots may need a note, and blue depends on the other rows.
        raise ValueError(feedback)
    return Row(well_formed(guess, len(feedback), tiling), parse_feedback(feedback, len(feedback), tiling))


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
    text, hard = unwrapped(text, game)
    typed = TypedRows(text.replace(HEADER, "\n"), game)
    if not typed.has_typed_colours and (grid := SharedGrid.found_in(text, game)):
        return ParsedHistory(grid.rows(), hard, from_grid=True)
    try:
        rows, notes = typed.rows()
    except HistoryError as fault:
        raise _for_several_boards(text, game) or fault from None
    return ParsedHistory(rows, hard, notes)


def _for_several_boards(text: str, game: Game) -> HistoryError | None:
    feedback = f"[{re.escape(''.join(colours_in(game.tiling.symbols)))}]{{{game.length}}}"
    if not (row := re.search(f"{feedback}(?:/{feedback})+", text)):
        return None
    boards = row[0].count("/") + 1
    return HistoryError(
        f"{reprlib.repr(row[0])} has colours for {boards} boards. Give one feedback for each guess or, "
        f"to play them at once, --boards {boards}."
    )
