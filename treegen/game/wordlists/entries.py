"""What every layout of a word list is reduced to."""

import re
import reprlib
from collections.abc import Callable
from typing import NamedTuple

from treegen.game.words import is_word, normalise

Report = Callable[[str], None]
"""Receives a sentence on each thing that was skipped, or that could have been read another way."""

WORD_HEADINGS = frozenset(
    {"word", "words", "answer", "answers", "solution", "solutions", "guess", "guesses", "lemma", "term"}
    | {"mot", "mots", "palabra", "palabras", "palavra", "parola", "woord", "wort", "wörter", "слово"}
)
COUNT_HEADING = re.compile(r"count|freq|frec|weight|occur|prob|anzahl|häufig|частот", re.IGNORECASE)
MAX_TITLE_LINES = 10
NO_COUNTS = "read no counts"
"""How every report on unusable counts starts."""
_CLOSING_QUOTE = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’", "«": "»"}


class Line(NamedTuple):
    """A line that is neither blank nor a comment."""

    number: int
    text: str


class Entry(NamedTuple):
    """Something that may be a word, and the count beside it, if any."""

    text: str
    count_given: str | float | None = None


def unquoted(text: str) -> str:
    """`text` less surrounding space and one pair of quotes. A lone apostrophe stays."""
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and _CLOSING_QUOTE.get(text[0]) == text[-1] else text


def looks_like_word(text: str) -> bool:
    return is_word(normalise(text))


def report_title(line: Line, report: Report) -> None:
    report(f"skipped line {line.number}, {reprlib.repr(line.text.strip())}, as a header or title.")


def report_possible_title(line: Line, report: Report) -> None:
    report(
        f"line {line.number}, {reprlib.repr(line.text.strip())}, is read as part of the list. "
        "If it is a title, put # before it."
    )


def stands_out(first: str, others: list[str]) -> bool:
    """Whether `first` alone has a capital, or alone is out of order, as a title would."""
    if not others:
        return False
    if first != first.lower() and all(word == word.lower() for word in others):
        return True
    return len(others) >= 10 and in_order(others) and not in_order([first, others[0]])


def in_order(words: list[str]) -> bool:
    return words == sorted(words, key=str.lower)
