"""Read a history as people type and paste it."""

from treegen.reading.history.boards import MAX_BOARDS, BoardsHistoryLike, BoardsRow, as_boards, parse_boards
from treegen.reading.history.colours import MAX_CHARACTERS, example_feedback, is_feedback, parse_feedback
from treegen.reading.history.parser import MAX_ROWS, HistoryLike, ParsedHistory, parse_history
from treegen.reading.history.spelling import (
    parse_answer,
    parse_legal_words,
    parse_opening,
    parse_used,
    parse_word,
    parse_words,
)

__all__ = [
    "MAX_BOARDS",
    "MAX_CHARACTERS",
    "MAX_ROWS",
    "BoardsHistoryLike",
    "BoardsRow",
    "HistoryLike",
    "ParsedHistory",
    "as_boards",
    "example_feedback",
    "is_feedback",
    "parse_answer",
    "parse_boards",
    "parse_feedback",
    "parse_history",
    "parse_legal_words",
    "parse_opening",
    "parse_used",
    "parse_word",
    "parse_words",
]
