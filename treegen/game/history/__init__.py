"""Read a history as people type and paste it."""

from treegen.game.history.parser import MAX_ROWS, HistoryLike, ParsedHistory, parse_history
from treegen.game.history.spelling import (
    MAX_CHARACTERS,
    example_feedback,
    is_feedback,
    parse_feedback,
    parse_word,
    parse_words,
)

__all__ = [
    "MAX_CHARACTERS",
    "MAX_ROWS",
    "HistoryLike",
    "ParsedHistory",
    "example_feedback",
    "is_feedback",
    "parse_feedback",
    "parse_history",
    "parse_word",
    "parse_words",
]
