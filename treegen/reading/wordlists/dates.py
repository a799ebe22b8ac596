"""The days beside a log's words."""

import calendar
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from treegen.errors import InputError

_MONTHS = [name.lower() for name in calendar.month_abbr[1:]]
_MONTH, _DAY = rf"((?:{'|'.join(_MONTHS)})[a-z]*)\.?", r"(\d\d?)(?:st|nd|rd|th|\.)?"
_DATE = re.compile(
    rf"(?<![\w#])(?:(\d{{4}}|\d\d?)[-/.](\d\d?)[-/.](\d{{4}}|\d\d?)|{_MONTH} {_DAY},? (\d{{4}})"
    rf"|{_DAY}[ -]{_MONTH},?[ -](\d{{4}}|\d\d))(?!\d)"
)
_FIRST_YEAR = 2000


def read_days(rows: Sequence[str]) -> list[date | None]:
    """The latest day in each row, if any. Raises InputError unless one order of day and month suits all."""
    found = [[tuple(filter(None, parts)) for parts in _DATE.findall(row.lower())] for row in rows]
    readings = []
    for day_first in (True, False):
        with suppress(ValueError):
            readings.append([max((_day(each, day_first) for each in dates), default=None) for dates in found])
    if not readings:
        raise InputError("some are no days of the calendar, or they are in different orders")
    if readings[0] != readings[-1]:
        raise InputError("the day or the month could come first")
    return readings[0]


def _day(parts: Sequence[str], day_first: bool) -> date:
    first, second, third = parts
    if len(first) == 4 and first.isdecimal():
        year, month, day = first, second, third
    elif second.isalpha() or (day_first and first.isdecimal()):
        day, month, year = first, second, third
    else:
        month, day, year = first, second, third
    number = _MONTHS.index(month[:3]) + 1 if month.isalpha() else int(month)
    return date(int(year) + (_FIRST_YEAR if len(year) < 4 else 0), number, int(day))
