"""The one rule for tables, logs and JSON: a heading decides, or else the only column of words does."""

import re
from calendar import day_abbr, day_name, month_abbr, month_name
from collections.abc import Callable, Iterable, Sequence
from itertools import compress, pairwise, repeat
from statistics import fmean, mode
from typing import Literal, NamedTuple

from treegen.errors import InputError, some_of
from treegen.game.tiling import Tiling
from treegen.reading.figures import Entry, is_count, is_flag, is_mark, is_no, is_yes

CALENDAR = "|".join([*month_name[1:], *month_abbr[1:], *day_name, *day_abbr])
_ANSWERS = "answers?|solutions?|lösung"
_WORDS = "word(s|le| ?list)?|lemma|term|mots?|palabras?|palavra|parola|woord|wort|wörter|слово"
_COUNTS = r"counts?|\w*(freq|frec|weight|occur|prob|anzahl|häufig|частот)\w*"
_OTHER_NUMBERS = "rank|id|no|nr|number|index|day|date|year|length|puzzle|wordle"
is_heading = re.compile(f"(?i){_WORDS}|{_ANSWERS}|guess(es)?").fullmatch
is_label = re.compile(f"(?i){_WORDS}|{_ANSWERS}|{_OTHER_NUMBERS}|totals?|sum|{CALENDAR}").fullmatch


class Wanted(NamedTuple):
    """What a file is read for. `report` hears of all that is skipped, or could be read another way."""

    role: Literal["answers", "guesses", "past"]
    tiling: Tiling
    length: int | None
    report: Callable[[str], None]
    column: str | int | None = None

    def size(self, text: str) -> int:
        """The tiles of a word; 0 for anything else."""
        word = self.tiling.spelling(text)
        return len(self.tiling.tiles(word)) if len(word) < 100 and self.tiling.is_word(word) else 0

    def usual_size(self, texts: Iterable[str]) -> int:
        sizes = [self.size(text) for text in dict.fromkeys(texts) if not is_label(text)]
        return self.length or mode([size for size in sizes if size > 1] or [-1])

    def names(self, name: str) -> bool:
        return self.column is not None and str(self.column).strip().lower() == name.lower()


class Claim(NamedTuple):
    """A column's claim to hold the list. Each field counts only where those above it are equal."""

    chosen: bool
    headed: int  # 2 if its heading names the list that is being read, and 1 for a mere `word`.
    has_words: bool = False
    varied: bool = False  # Unlike `easy` and `hard`, over and over.
    one_length: bool = False


class Column(NamedTuple):
    name: str
    heading: str
    cells: Sequence[str]
    shape: object = None  # Equal for columns that stand side by side.

    def __str__(self) -> str:
        return f"column {self.name}" + ("" if self.heading in self.name else f" ({self.heading[:40]})")

    def says(self, pattern: str) -> bool:
        """Whether its heading has such a word, be that heading `is_used` or `isUsed`."""
        return bool(re.search(rf"(?i)\b({pattern})\b", re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", self.heading)))

    def claim(self, wanted: Wanted) -> Claim:
        cells, chosen = spread(self.cells), wanted.names(self.name) or wanted.names(self.heading)
        sizes, usual = list(map(wanted.size, cells)), wanted.usual_size(cells)
        words = any(wanted.size(cell) > 1 and not is_label(cell) and not is_flag(cell) for cell in cells)
        own = self.says("guess(es)?|allowed|valid" if wanted.role == "guesses" else _ANSWERS)
        plain = re.fullmatch(f"(?i){_WORDS}" + ("|used|past" if wanted.role == "past" else ""), self.heading)
        # A heading decides even while its column is empty, but not over numbers or ticks.
        headed = (2 if own else int(bool(plain))) if words or not any(map(is_mark, cells)) else 0
        varied = len(set(cells)) ** 2 >= len(cells) and len(self.cells) > 1
        if not words or not mostly(sizes):
            return Claim(chosen, headed)
        return Claim(chosen, headed, True, varied, mostly(size == usual for size in sizes))

    def may_count(self) -> bool:
        """Whether it has numbers, other than the rows' own. A record in JSON must name its count as one."""
        cells = [cell.rstrip(".") for cell in spread(self.cells)]
        steps = [after - before == 1 for before, after in pairwise(map(int, filter(str.isdecimal, cells)))]
        is_other = self.says(_OTHER_NUMBERS) or (self.shape and self.heading) or mostly(steps)
        return mostly(map(is_count, cells)) and not is_other

    def marks_use(self) -> bool:
        cells = {cell.lower().strip("<>") for cell in spread(self.cells)}
        if self.says("(un)?used|past|previous|played|seen|appeared") or "unused" in cells:
            return any(map(is_mark, cells)) and not self.says("guess(es)?")
        is_named = self.says(_ANSWERS) if self.heading else cells & {"false", "no"}
        return bool(cells and is_named) and all(map(is_flag, cells))


def mostly(findings: Iterable[object]) -> bool:
    return fmean([*map(bool, findings)] or [0]) >= 1 / 2


def spread(texts: Sequence[str]) -> list[str]:
    """Those that are not empty, or a sample from all over a long file."""
    filled = list(filter(None, texts))
    return [text[:2000] for text in filled[:500] + filled[500 :: 1 + len(filled) // 500]]


def entries_in(columns: list[Column], wanted: Wanted) -> Iterable[Entry]:
    """The words with their counts or, for past answers, those that were used with their rows."""
    words = _words_column(columns, wanted)
    beside = [each for each in columns if each.shape == words.shape and each is not words]
    # An object's keys and its values have one heading, which describes the words.
    beside = [each._replace(heading="") if each.heading == words.heading else each for each in beside]
    if wanted.role != "past":
        counts = [each for each in beside if each.says(_COUNTS)] or list(filter(Column.may_count, beside))
        if counts[1:]:
            wanted.report("read no counts: several columns could hold them. Head one of them 'count'.")
        return zip(words.cells, counts[0].cells if len(counts) == 1 else repeat(None), strict=False)
    rows = (" ".join(each.cells[at] for each in beside) for at in range(len(words.cells)))
    used: Iterable[object] = words.cells
    if marks := next(filter(Column.marks_use, beside), None):
        wanted.report(f"took only the rows marked as used in {marks}.")
        used = map(is_no if marks.says("unused|not|never") else is_yes, marks.cells)
    return compress(zip(words.cells, rows, strict=True), used)


def _words_column(columns: list[Column], wanted: Wanted) -> Column:
    claims = [column.claim(wanted) for column in columns]
    best, ask = max(claims), "Choose one with --column."
    words, *rivals = (column for column, claim in zip(columns, claims, strict=True) if claim == best)
    # One --column serves both of a game's files, and the guesses may be laid out in another way.
    if wanted.column is not None and not best.chosen and columns[1:] and wanted.role != "guesses":
        raise InputError(f"it has no column {wanted.column}, but {some_of(columns)}. {ask}", "column_needed")
    if rivals and best.has_words:
        choices = [f"{next(filter(wanted.size, each.cells))} in {each}" for each in (words, *rivals)]
        raise InputError(f"several columns hold words: {some_of(choices)}. {ask}", "column_needed")
    if others := [column for column in columns if column is not words and any(column.cells)]:
        wanted.report(f"took the words from {words}, not from {some_of(others)}.")
    return words
