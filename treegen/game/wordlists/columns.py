"""Given a header and records of cells: which column holds the words, which the counts, and their values."""

import math
import re
import reprlib
import unicodedata
from collections import Counter
from collections.abc import Callable
from itertools import pairwise

from treegen.errors import InputError
from treegen.game.words import is_word, normalise

Cells = list[str]
Entry = tuple[str, str | None]  # What may be a word, and the count beside it if the list has counts.
Report = Callable[[str], None]  # Hears of all that is skipped, or could have been read another way.

WORD_HEADINGS = frozenset(
    {"word", "words", "answer", "answers", "solution", "solutions", "guess", "guesses", "lemma", "term"}
    | {"mot", "mots", "palabra", "palabras", "palavra", "parola", "woord", "wort", "wörter", "слово"}
)
COUNT_HEADING = re.compile(r"count|freq|frec|weight|occur|prob|anzahl|häufig|частот", re.IGNORECASE)
NO_COUNTS = "read no counts"
_LABEL_HEADING = re.compile(r"\b(?:rank|id|no|nr|number|index|day|date|year|length|puzzle)\b", re.IGNORECASE)
_GROUPING_SPACE = re.compile(r"(?<=\d)[ '’_](?=\d{3}(?!\d))")
_NUMBER = re.compile(r"\+?(?:[1-9]\d{0,2}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d*)?(?:[eE][-+]?\d+)?")
_SWAP_MARKS = str.maketrans(".,", ",.")
looks_numeric = re.compile(r"[-+#]?[.,]?\d[\d\s.,'’_/:%)eE+-]*").fullmatch


class JsonNumber(str):
    """A cell whose point is known to be a decimal mark."""


def looks_like_word(text: str) -> bool:
    return is_word(normalise(text))


def cell(cells: Cells, column: int) -> str:
    return cells[column] if column < len(cells) else ""


def columns_where(test: Callable[[str], object], records: list[Cells]) -> list[int]:
    """The columns in which at least half the cells pass `test`."""
    passes = Counter(column for cells in records for column, text in enumerate(cells) if test(text))
    return sorted(column for column, passed in passes.items() if 2 * passed >= len(records))


def choose_columns(header: Cells, sample: list[Cells], report: Report) -> tuple[int, int | None]:
    """The columns of words and of counts: each by heading and cells, else by cells, else by heading."""
    headed = [column for column, name in enumerate(header) if normalise(name) in WORD_HEADINGS]
    fitting = columns_where(looks_like_word, sample)
    choices = [column for column in fitting if column in headed] or fitting or headed
    if not choices:
        raise InputError("no one column holds the words. Save one word a line, with any count after it.")
    words = max(choices, key=lambda column: len({cell(cells, column) for cells in sample}))
    if len(choices) > 1:
        report(f"several columns hold words; read only column {words + 1}.")

    def is_label(column: int) -> bool:
        marks = (cell(cells, column).strip("#.)") for cells in sample)
        steps = {after - before for before, after in pairwise(map(int, filter(str.isdecimal, marks)))}
        return bool(_LABEL_HEADING.search(cell(header, column))) or (column < words and steps == {1})

    headed = [column for column, name in enumerate(header) if COUNT_HEADING.search(name) and column != words]
    numeric = [column for column in columns_where(looks_numeric, sample) if column != words]
    agreed = [column for column in numeric if column in headed]
    choices = agreed or [column for column in numeric if not is_label(column)] or headed
    if len(choices) > 1:
        report(f"{NO_COUNTS}: several columns could hold them. For --weights file, head one 'count'.")
    elif numeric and not choices:
        report(
            f"{NO_COUNTS}: the numbers only label the rows. If they are counts, head their column 'count'."
        )
    return words, choices[0] if len(choices) == 1 else None


def read_counts(entries: list[Entry]) -> list[float]:
    """Each entry's count, under the one decimal mark that suits them all; otherwise an InputError."""
    by_point, by_comma = ([_number(given or "", mark) for _, given in entries] for mark in ".,")
    whole = [reading for reading in (by_point, by_comma) if None not in reading]
    if whole and whole[0] == whole[-1]:
        return [count for count in whole[0] if count is not None]
    readings = zip(entries, by_point, by_comma, strict=True)
    doubts = [(entry, pair) for entry, *pair in readings if pair[0] != pair[1] or None in pair]
    (word, given), (point, comma) = max(doubts, key=lambda doubt: doubt[1].count(None))
    shown = f"{reprlib.repr(given)}, beside {word},"
    if point is None and comma is None:
        raise InputError(f"{shown} is not a number from 0 up" if given else f"{word} has none")
    if point is None or comma is None:
        raise InputError(f"{shown} is written with other marks than the rest")
    raise InputError(f"{shown} could be {point:g} or {comma:g}")


def _number(given: str, decimal_mark: str) -> float | None:
    text = _GROUPING_SPACE.sub("", unicodedata.normalize("NFKC", given)).rstrip("% ").lstrip()
    if decimal_mark == "," and not isinstance(given, JsonNumber):
        text = text.translate(_SWAP_MARKS)
    number = float(text.replace(",", "")) if _NUMBER.fullmatch(text) else math.inf
    return number if number < math.inf else None
