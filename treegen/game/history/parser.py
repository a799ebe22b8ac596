"""From any form of a history to its rows."""

import reprlib
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from treegen.errors import HistoryError
from treegen.game.feedback import History, Row
from treegen.game.history.spelling import MAX_CHARACTERS, check_size, parse_feedback, parse_row, parse_word
from treegen.game.history.tokens import pair_up, tokenise

MAX_ROWS = 30

HistoryLike = str | Iterable[str | Sequence[str]]
"""Pasted text, or rows as text, or (guess, feedback) pairs."""


class ParsedHistory(NamedTuple):
    """A history's rows, and whether a pasted header had the star of hard mode."""

    rows: History
    hard: bool


def parse_history(history: HistoryLike, length: int) -> ParsedHistory:
    """The rows of `history`, for words of `length` letters. Whether the colours are possible is not checked.

    Raises HistoryError, naming the row, for anything malformed, a row after a win, or input past a limit.
    """
    if isinstance(history, str):
        check_size(len(history))
        parsed = _already_rows(history.split(",") if history else (), length) or _parse_text(history, length)
    else:
        entries = list(islice(history, MAX_CHARACTERS + 1))
        check_size(len(entries))
        parsed = _already_rows(entries, length) or _parse_text(_as_text(entries, length), length)
    rows = parsed.rows
    if len(rows) > MAX_ROWS:
        raise HistoryError(
            f"The history has {len(rows):,} rows; the limit is {MAX_ROWS}. Give one game.", "too_large"
        )
    won = "g" * length
    for number, row in enumerate(rows[:-1], start=1):
        if row.feedback == won:
            raise HistoryError(
                f"Row {number + 1} comes after the win in row {number}. Remove one of the two."
            )
    return parsed


def _already_rows(entries: Iterable[str | Sequence[str]], length: int) -> ParsedHistory | None:
    """The fast path, for entries that are each one guess and its feedback; None for anything else."""
    rows = []
    try:
        for entry in entries:
            guess, feedback = entry.split(":") if isinstance(entry, str) else entry
            if not len(guess) == length == len(feedback):
                return None
            rows.append(_cached_row(guess, feedback))
    except (AttributeError, TypeError, ValueError):  # The slow path says what is wrong.
        return None
    return ParsedHistory(tuple(rows), False)


@lru_cache(maxsize=4096)
def _cached_row(guess: str, feedback: str) -> Row:
    return Row(parse_word(guess, len(guess)), parse_feedback(feedback, len(guess)))


def _as_text(entries: Iterable[str | Sequence[str]], length: int) -> str:
    lines = []
    for number, entry in enumerate(entries, start=1):
        match entry:
            case str():
                lines.append(entry)
            case (str(guess), str(feedback)):
                lines.append(str(parse_row(number, guess, feedback, length)))
            case _:
                raise HistoryError(
                    f"Row {number}: {reprlib.repr(entry)} is not a row. Give 'guess:feedback' or two strings."
                )
    return "\n".join(lines)


def _parse_text(text: str, length: int) -> ParsedHistory:
    check_size(len(text))
    tokens, hard = tokenise(text, length)
    return ParsedHistory(pair_up(tokens, length), hard)
