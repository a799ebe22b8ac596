"""Counts, days and ticks, as people write them. One way to read them must suit the whole file."""

import calendar
import math
import re
import reprlib
import unicodedata
from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import date

from treegen.game.days import Days, latest_days

Entry = tuple[str, str | None]  # What may be a word, and its count or, for a past answer, its row.

_GROUPING_SPACE = re.compile(r"(?<=\d)[ '’_](?=\d{3}(?!\d))")
_NUMBER = re.compile(r"\+?(?:[1-9]\d{0,2}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d*)?(?:[eE][-+]?\d+)?")
_MONTHS = [name.lower() for name in calendar.month_abbr[1:]]
_MONTH, _DAY = rf"((?:{'|'.join(_MONTHS)})[a-z]*)\.?", r"(\d\d?)(?:st|nd|rd|th|\.)?"
_DATE = re.compile(
    rf"(?<![\w#])(?:(\d{{4}}|\d\d?)[-/.](\d\d?)[-/.](\d{{4}}|\d\d?)|{_MONTH} +{_DAY}[,; ]+(\d{{4}})"
    rf"|{_DAY}[ -]{_MONTH},?[ -](\d{{4}}|\d\d))(?!\d)"
)
_NO = "false|no?|f|nein|non|unused|never|[0✗❌]"
is_flag = re.compile(f"(?i)<?(true|y(es)?|t|ja|oui|sí|used|[1x✓✔✅]\ufe0f?|{_NO})>?").fullmatch
is_no = re.compile(rf"(?i)<?({_NO}|0\.0|-|none|null|)>?").fullmatch
is_count = re.compile(r"[-+]?[.,]?\d[\d\s.,'’_%]*([eE][-+]?\d+)?").fullmatch


class JsonNumber(str):
    """A cell whose point is known to be a decimal mark."""


def is_mark(cell: str) -> bool:
    """Whether it is a yes or a no, a tick, a date or a count."""
    return bool(is_flag(cell)) or any(map(str.isdigit, cell))


def is_yes(cell: str) -> bool:
    return is_mark(cell) and not is_no(cell)


def read_counts(entries: list[Entry], report: Callable[[str], None]) -> dict[str, float]:
    """Each word's count, or none at all. Those of one word, such as Polish and polish, add up."""
    if all(given is None for _, given in entries):
        return {}
    readings = [[_number(given or "", mark) for _, given in entries] for mark in ".,"]
    if (whole := [each for each in readings if math.inf not in each]) and whole[0] == whole[-1]:
        counts = dict.fromkeys((word for word, _ in entries), 0.0)
        for (word, _), number in zip(entries, whole[0], strict=True):
            counts[word] += number
        return counts
    rows = zip(entries, *readings, strict=True)
    (word, given), *pair = max(rows, key=lambda row: (row.count(math.inf), row[1] != row[2]))
    doubts = "could be {:g} or {:g}", "has other marks than the rest", "is not a number from 0 up"
    doubt = doubts[pair.count(math.inf)].format(*pair)
    cause = f"{reprlib.repr(given)}, beside {word}, {doubt}" if given else f"{word} has none"
    report(f"read no counts: {cause}. For --weights file, give plain numbers, like 1200 or 1.2.")
    return {}


def _number(given: str, decimal_mark: str) -> float:
    """Infinity for anything else."""
    text = _GROUPING_SPACE.sub("", unicodedata.normalize("NFKC", given)).rstrip("% ").lstrip()
    if decimal_mark == "," and not isinstance(given, JsonNumber):
        text = text.translate(str.maketrans(".,", ",."))
    return float(text.replace(",", "")) if _NUMBER.fullmatch(text) else math.inf


def read_days(entries: list[Entry], report: Callable[[str], None]) -> Days:
    """Each word, with the latest day in its rows."""
    dates = [(word, parts) for word, row in entries for parts in _DATE.findall((row or "").lower())]
    readings, undated = [], dict.fromkeys(word for word, _ in entries)
    for day_first in (True, False):
        with suppress(ValueError):
            readings.append(latest_days((word, _day(parts, day_first)) for word, parts in dates))
    if readings and readings[0] == readings[-1]:
        return undated | readings[0]
    cause = "the day or the month could come first" if readings else "no one order of day and month fits"
    report(f"read no days: {cause}. To weigh the words by their age, write days like 2026-01-31.")
    return undated


def _day(parts: Sequence[str], day_first: bool) -> date:
    first, second, third = filter(None, parts)
    if len(first) == 4 and first.isdecimal():
        year, month, day = first, second, third
    elif second.isalpha() or (day_first and first.isdecimal()):
        day, month, year = first, second, third
    else:
        month, day, year = first, second, third
    number = _MONTHS.index(month[:3]) + 1 if month.isalpha() else int(month)
    return date(int(year) + (2000 if len(year) < 4 else 0), number, int(day))
