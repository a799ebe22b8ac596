"""The one rule for tables, logs and JSON: which column holds the words, and what stands beside them."""

import calendar
import re
import reprlib
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import filterfalse, pairwise
from typing import Literal, NamedTuple

from treegen.game.tiling import Tiling
from treegen.reading.wordlists.counts import NO_COUNTS, looks_numeric

Report = Callable[[str], None]  # Hears of all that is skipped, or could have been read another way.
Role = Literal["answers", "guesses", "past"]

SAMPLE_SIZE = 200
_ANSWERS = {"answer", "answers", "solution", "solutions", "lösung"}
_GUESSES = {"guess", "guesses"}
WORD_HEADINGS = {"word", "words", "lemma", "term", "mot", "mots", "palabra", "palabras", "palavra", "parola"}
WORD_HEADINGS |= {"woord", "wort", "wörter", "слово", *_ANSWERS, *_GUESSES}
COUNT_HEADING = re.compile(r"count|freq|frec|weight|occur|prob|anzahl|häufig|частот", re.IGNORECASE)
_LABELS = {"rank", "id", "no", "nr", "number", "index", "day", "date", "year", "length", "puzzle", "wordle"}
_USED = {"used", "past", "previous", "played", "seen", "appeared"}
_PLAYED = {*_GUESSES, "opener", "start", "starter", "starting", "first"}
_OWN_HEADINGS = {"answers": _ANSWERS, "past": _ANSWERS | _USED, "guesses": {*_GUESSES, "allowed", "valid"}}
_NO = {"false", "no", "n", "f", "nein", "non", "0", "0.0", "unused", "none", "null", "never", *"-✗❌", ""}
_FLAGS = {"true", "yes", "y", "t", "ja", "oui", "sí", "x", "1", "1.0", "used", *"✓✔✅", *_NO}
DATES = {*calendar.month_name, *calendar.month_abbr, *calendar.day_name, *calendar.day_abbr}
_NO_EVIDENCE = {*WORD_HEADINGS, *_LABELS, *_FLAGS, *map(str.lower, DATES), "count"}


class Column(NamedTuple):
    title: str
    heading: str
    cells: Sequence[str]
    shape: object = None
    """Equal for columns that stand side by side."""

    @property
    def terms(self) -> set[str]:
        """The words of its heading, be that `is_used` or `wordList`."""
        return set(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", self.heading).lower()))

    def mostly(self, test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(cell)) for cell in self.cells[:SAMPLE_SIZE]) >= len(self.cells[:SAMPLE_SIZE])


class Wanted(NamedTuple):
    """What a file is read for."""

    role: Role
    tiling: Tiling
    length: int | None
    report: Report

    def size(self, text: str) -> int:
        """The tiles of a word; 0 for anything else."""
        word = self.tiling.spelling(text)
        return len(self.tiling.tiles(word)) if len(word) < 100 and self.tiling.is_word(word) else 0

    def standing(self, column: Column) -> tuple[bool, int, float, int, bool]:
        """Highest for the column of words: by its heading, then by its different words of one length."""
        sample, terms = column.cells[:SAMPLE_SIZE], column.terms
        sizes = Counter(
            size for size in map(self.size, set(map(str.lower, sample)) - _NO_EVIDENCE) if size > 1
        )
        alike = sizes[self.length] if self.length else max(sizes.values(), default=0)
        suits = self.role == "guesses" or not terms & _PLAYED  # A log may have its owner's openers too.
        named = 2 * bool(sizes and terms & _OWN_HEADINGS[self.role]) + bool(terms & WORD_HEADINGS)
        variety, capitals = alike**2 / (sizes.total() or 1) / (2 - suits), any(map(str.isupper, sample))
        return column.mostly(self.size), named * suits, variety, sizes.total(), capitals


def pick(columns: list[Column], wanted: Wanted) -> tuple[Column, Column | None, Column | None]:
    """The columns of the words, of their counts, and of whether each was used. It says what it skips."""
    words = max(columns, key=wanted.standing)
    # An object's keys and its values have one heading, which describes the words.
    others = [each._replace(heading="") if each.heading == words.heading else each for each in columns]
    beside = [each for each in others if each.shape == words.shape and each.title != words.title]
    counts = _counts(words, beside, wanted.report) if wanted.role == "answers" else None
    used = next(filter(_marks_use, beside), None) if wanted.role == "past" else None
    taken = [each.title for each in (words, counts, used) if each]
    if skipped := [each.title for each in columns if each.title not in taken and any(each.cells)]:
        more = f" and {len(skipped) - 5:,} more" * (len(skipped) > 5)
        wanted.report(f"took the words from {words.title}, and skipped {', '.join(skipped[:5])}{more}.")
    if used:
        unused = {cell for cell in used.cells[:SAMPLE_SIZE] if not was_used(cell, used)}
        marks = reprlib.repr(sorted(cell.strip("<>") for cell in unused))
        wanted.report(
            f"took only the rows marked as used in {used.title}" + f", not {marks[1:-1]}" * bool(unused) + "."
        )
    return words, counts, used


def was_used(cell: str, column: Column) -> bool:
    """A yes, a date or a count. Under a heading such as `unused`, a no."""
    mark = _as_mark(cell)
    if column.terms & {"unused", "not", "never"}:
        return mark in _NO
    return mark not in _NO and _is_mark(mark)


def _as_mark(cell: str) -> str:
    return cell.lower().strip("<>\ufe0f")


def _is_mark(text: str) -> bool:
    return text in _FLAGS or any(map(str.isdigit, text))


def _marks_use(column: Column) -> bool:
    cells = set(map(_as_mark, column.cells[:SAMPLE_SIZE]))
    if column.terms & {*_USED, "unused"} or "unused" in cells:
        return any(map(_is_mark, cells)) and not column.terms & _GUESSES
    return cells <= _FLAGS and bool(column.terms & _ANSWERS if column.heading else cells & {"false", "no"})


def _counts(words: Column, beside: list[Column], report: Report) -> Column | None:
    """By heading and cells, else by cells, else by heading."""

    def is_label(column: Column) -> bool:
        marks = [cell.strip("#.)") for cell in column.cells[:SAMPLE_SIZE] if type(cell) is str]
        steps = {after - before for before, after in pairwise(map(int, filter(str.isdecimal, marks)))}
        # Records in JSON hold scores, tiers and times too, so there a count must be named as one.
        named = column.terms & _LABELS or (
            column.shape and (column.heading or column.title.startswith("the keys"))
        )
        return bool(named) or (steps == {1} and column.title < words.title)

    headed = [each for each in beside if COUNT_HEADING.search(each.heading) and "keys of" not in each.title]
    numeric = [column for column in beside if column.mostly(looks_numeric)]
    choices = [each for each in numeric if each in headed] or list(filterfalse(is_label, numeric)) or headed
    if len(choices) > 1:
        report(f"{NO_COUNTS}: several columns could hold them. For --weights file, head one 'count'.")
    return choices[0] if len(choices) == 1 else None
