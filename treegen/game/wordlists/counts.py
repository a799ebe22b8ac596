"""Read a list's counts, whose points and commas may be decimal marks or may group thousands."""

import math
import re
import reprlib
import unicodedata
from collections.abc import Sequence

from treegen.errors import InputError
from treegen.game.wordlists.entries import Entry

_GROUPING_SPACE = re.compile(r"(?<=\d)[ '’_](?=\d{3}(?!\d))")
_GROUPING_MARK = {".": ",", ",": "."}
_NUMBER = {
    decimal: re.compile(
        rf"\+?(?:[1-9]\d{{0,2}}(?:[{grouping}]\d{{3}})+|\d*)(?:[{decimal}]\d*)?(?:[eE][-+]?\d+)?"
    )
    for decimal, grouping in _GROUPING_MARK.items()
}


def read_counts(entries: Sequence[Entry]) -> list[float]:
    """Each entry's count, under the one decimal mark that suits them all; otherwise an InputError."""
    by_point, by_comma = ([_number(entry.count_given, mark) for entry in entries] for mark in ".,")
    readings = [
        [count for count in reading if count is not None]
        for reading in (by_point, by_comma)
        if None not in reading
    ]
    if readings and readings[0] == readings[-1]:
        return readings[0]
    doubtful = [
        (entry, pair)
        for entry, *pair in zip(entries, by_point, by_comma, strict=True)
        if pair[0] != pair[1] or None in pair
    ]
    entry, (point, comma) = min(doubtful, key=lambda doubt: -doubt[1].count(None))
    if entry.count_given in (None, ""):
        raise InputError(f"{entry.text} has none")
    shown = f"{reprlib.repr(entry.count_given)}, beside {entry.text},"
    if point is None and comma is None:
        raise InputError(f"{shown} is not a number from 0 up")
    if point is None or comma is None:
        raise InputError(f"{shown} is written with other marks than the rest")
    raise InputError(f"{shown} could be {point:g} or {comma:g}")


def _number(given: str | float | None, decimal: str) -> float | None:
    if isinstance(given, str):
        text = _GROUPING_SPACE.sub("", unicodedata.normalize("NFKC", given)).rstrip("% ").lstrip()
        if not _NUMBER[decimal].fullmatch(text):
            return None
        try:
            given = float(text.replace(_GROUPING_MARK[decimal], "").replace(decimal, "."))
        except ValueError:  # A mark or an exponent with no digits.
            return None
    return given if given is not None and 0 <= given < math.inf else None
