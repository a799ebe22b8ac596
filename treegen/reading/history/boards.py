"""The history of a game on several boards: `salet:bbbbb/gybbb//bbbyb`."""

import re
import reprlib
from collections.abc import Iterable, Sequence
from itertools import islice
from operator import index
from typing import Annotated, NamedTuple

from treegen.errors import HistoryError, InputError
from treegen.game.feedback import History, Row
from treegen.game.lists import Game
from treegen.reading.history.colours import (
    MAX_CHARACTERS,
    SQUARES,
    check_size,
    example_feedback,
    is_feedback,
    parse_feedback,
    plain_text,
)
from treegen.reading.history.parser import MAX_ROWS
from treegen.reading.history.spelling import in_row, parse_word

MAX_BOARDS = 32
SPARE_GUESSES = 5
"""A game allows this many guesses more than it has boards."""
MAX_BOARDS_CHARACTERS = 3 * MAX_CHARACTERS

BoardsHistoryLike = str | Iterable[str | Sequence[str | Sequence[str]]]
"""Text, or rows as text, or pairs of a guess and its feedbacks."""


class BoardsRow(NamedTuple):
    """A guess, and its feedback on each board."""

    guess: Annotated[str, "The word played."]
    feedbacks: Annotated[tuple[str, ...], "One for each board; empty on one that was solved before."]

    def __str__(self) -> str:
        return f"{self.guess}:{'/'.join(self.feedbacks)}"


def as_boards(count: int) -> int:
    """`count` as a number of boards, or an InputError."""
    if not 2 <= index(count) <= MAX_BOARDS:
        raise InputError(
            f"The number of boards cannot be {count}. Give 2 to {MAX_BOARDS}, or leave it out for one."
        )
    return index(count)


def rows_of_board(rows: Sequence[BoardsRow], board: int) -> History:
    return tuple(Row(guess, feedbacks[board]) for guess, feedbacks in rows if feedbacks[board])


def parse_boards(
    history: BoardsHistoryLike, game: Game, boards: int, *, skips_solved: bool = False
) -> tuple[BoardsRow, ...]:
    """As `parse_history`; an error names the board too. With `skips_solved`, a row may skip those boards."""
    entries = [history] if isinstance(history, str) else list(islice(history, MAX_BOARDS_CHARACTERS + 1))
    text = "\n".join(map(_as_text, entries))
    check_size(len(text), MAX_BOARDS_CHARACTERS)
    rows: list[BoardsRow] = []
    solved_in: dict[int, int] = {}
    for number, (guess, *groups) in enumerate(_typed_rows(plain_text(text, game.length), game), start=1):
        if number > boards + MAX_ROWS:
            raise HistoryError(
                f"The history is over the limit of {number - 1} rows. Give one game.", "too_large"
            )
        typed = "/".join(groups).split("/") if groups else []
        if skips_solved and len(typed) == boards - len(solved_in):
            given = iter(typed)
            typed = ["" if board in solved_in else next(given) for board in range(boards)]
        with in_row(number):
            rows.append(_row(parse_word(guess, game), typed, game, boards, solved_in))
        solved_in |= {board: number for board, tiles in enumerate(rows[-1].feedbacks) if set(tiles) == {"g"}}
    return tuple(rows)


def _as_text(entry: object) -> str:
    match entry:
        case str():
            return entry
        case (str(guess), str(feedbacks)):
            return f"{guess}:{feedbacks}"
        case (str(guess), [*feedbacks]):
            return f"{guess}:{'/'.join(map(str, feedbacks))}"
    raise HistoryError(f"{reprlib.repr(entry)} is not a row. Give 'guess:feedback/feedback', or a pair.")


def _typed_rows(text: str, game: Game) -> list[list[str]]:
    """Each guess, then its colours. Spaces set boards apart as slashes do."""
    symbols = game.tiling.symbols
    label = ":" if "=" in symbols else ":="
    rows: list[list[str]] = []
    labelled = False
    for piece, mark in re.findall(
        rf"([{SQUARES}/]*[{SQUARES}][{SQUARES}/]*|[^\s,;{label}{SQUARES}]+)( *[{label}])?", text
    ):
        is_colours = is_feedback(piece.replace("/", "g"), game) or ("/" in piece and "/" not in symbols)
        if not rows or mark or not (labelled or is_colours):
            rows.append([piece])
        elif len(rows[-1]) > 1 and (rows[-1][-1].endswith("/") or piece.startswith("/")):
            rows[-1][-1] += piece  # A slash with spaces around it is still one slash.
        else:
            rows[-1].append(piece)
        labelled = bool(mark)
    return rows


def _row(guess: str, typed: list[str], game: Game, boards: int, solved_in: dict[int, int]) -> BoardsRow:
    if len(solved_in) == boards:
        raise HistoryError(
            f"every board was solved by row {max(solved_in.values())}. Remove the rows after it."
        )
    if len(typed) != boards:
        example = "/".join(
            "" if board in solved_in else example_feedback(game.length) for board in range(boards)
        )
        given = "1 board" if len(typed) == 1 else f"{len(typed)} boards"
        raise HistoryError(
            f"{guess} has colours for {given}, and the game has {boards}. "
            f"Put / between boards, and leave a solved one empty: {guess}:{example}"
        )
    feedbacks = []
    for board, tiles in enumerate(typed):
        if tiles and board in solved_in:
            raise HistoryError(
                f"board {board + 1} was solved in row {solved_in[board]}. Leave its colours empty."
            )
        if not tiles and board not in solved_in:
            raise HistoryError(f"board {board + 1} has no colours, but is not solved. Give its colours.")
        with in_row(board + 1, "board"):
            feedbacks.append(tiles and parse_feedback(tiles, game))
    return BoardsRow(guess, tuple(feedbacks))
