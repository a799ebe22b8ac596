"""Past answers with their days: how they are given, and how much each one's age lowers its chance."""

import math
from collections.abc import Iterable, Mapping
from datetime import date

from treegen.errors import InputError

Days = Mapping[str, date | None]
"""Each past answer, with the latest day on which it was the answer, if that is known."""
Used = Iterable[str] | Mapping[str, date | str | None]
"""Past answers as callers give them: words, or each word with its day."""

UNDATED_SHARE = 1 / 20
"""What a past answer keeps of a listed word's chance if its day is unknown: see `chances.py`."""
# Of the real game's 22 repeats from February to August 2026, 20 had first been used over 1,400 days before.
# Such words came back about a third as often as a fresh listed word, and newer ones a hundredth as often.
_RECENT_SHARE, _OLD_SHARE, _OLD_FROM_DAYS = 1 / 100, 1 / 3, 1400
_DAYS_TO_RISE = 30
"""Chosen, not fitted: the scale of the logistic curve between the two shares."""


def as_day(day: date | str | None) -> date | None:
    if day is None or isinstance(day, date):
        return day and date(day.year, day.month, day.day)  # A datetime is a date too.
    try:
        return date.fromisoformat(str(day).strip())
    except ValueError:
        raise InputError(f"{str(day)[:40]!r} is not a day. Write it like 2026-01-31.") from None


def latest_days(uses: Iterable[tuple[str, date | None]]) -> dict[str, date | None]:
    days: dict[str, date | None] = {}
    for word, day in uses:
        days[word] = max(filter(None, (day, days.get(word))), default=None)
    return days


def shares_kept(days: Days) -> dict[str, float]:
    """What each word keeps of its chance. Age counts from the newest day, not today, so advice repeats."""
    newest = max(filter(None, days.values()), default=date.min)
    return {word: _share((newest - day).days) if day else UNDATED_SHARE for word, day in days.items()}


def _share(age: int) -> float:
    return _RECENT_SHARE + (_OLD_SHARE - _RECENT_SHARE) / (
        1 + math.exp((_OLD_FROM_DAYS - age) / _DAYS_TO_RISE)
    )
