"""The numbers beside a list's words."""

import math
import re
import reprlib
import unicodedata

from treegen.errors import InputError

Entry = tuple[str, str | None]  # What may be a word, and its count or, for a past answer, its row.

NO_COUNTS = "read no counts"
_GROUPING_SPACE = re.compile(r"(?<=\d)[ '’_](?=\d{3}(?!\d))")
_NUMBER = re.compile(r"\+?(?:[1-9]\d{0,2}(?:,\d{3})+|\d+|(?=\.\d))(?:\.\d*)?(?:[eE][-+]?\d+)?")
_SWAP_MARKS = str.maketrans(".,", ",.")
looks_numeric = re.compile(r"[-+#]?[.,]?\d[\d\s.,'’_/:%)eE+-]*").fullmatch


class JsonNumber(str):
    """A cell whose point is known to be a decimal mark."""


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
