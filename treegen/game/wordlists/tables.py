"""Lists that are tables: a column of words among others, perhaps below a title and a header."""

import csv
import re
import reprlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from treegen.errors import InputError
from treegen.game.wordlists.entries import (
    COUNT_HEADING,
    MAX_TITLE_LINES,
    NO_COUNTS,
    WORD_HEADINGS,
    Entry,
    Line,
    Report,
    looks_like_word,
    report_possible_title,
    report_title,
    stands_out,
    unquoted,
)
from treegen.game.words import normalise

_LABEL_HEADING = re.compile(r"\b(?:rank|id|no|nr|number|index|day|date|year|length|puzzle)\b", re.IGNORECASE)
_NUMERIC = re.compile(r"[-+#]?[.,]?\d[\d\s.,'’_/:%)eE+-]*")
_DELIMITERS = "\t;|,:= "
_MAX_ROW_CHARACTERS = 2_000
_FOOTERS = frozenset({"total", "totals", "sum", "grand total"})


class _Row(NamedTuple):
    line: Line
    cells: list[str]
    """Without the empty ones at the end."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    def count_cells(self, test: Callable[[str], object]) -> int:
        return sum(bool(test(cell)) for cell in self.cells)


def table_delimiter(sample: list[Line]) -> str | None:
    """What separates the columns, or None if the lines are not a table."""
    splits = {delimiter: [_split(line, delimiter) for line in sample] for delimiter in _DELIMITERS}
    numbered = {delimiter: sum(map(_has_word_and_number, rows)) for delimiter, rows in splits.items()}
    best = max(numbered, key=numbered.__getitem__)
    if len(sample) > 1 and 2 * numbered[best] >= len(sample):
        return best
    if len(sample) == 1 and len(splits[best][0].cells) == 2 and numbered[best]:
        return best
    headed = (delimiter for delimiter in _DELIMITERS[:4] if _named_header(splits[delimiter]) is not None)
    return next(headed, None)


def table_entries(
    sample: list[Line], rest: Iterable[Line], delimiter: str, report: Report
) -> Iterator[Entry]:
    """The entries in the column of words, each with its count if one column holds counts."""
    rows = [_split(line, delimiter) for line in sample]
    named = _named_header(rows)
    start = _first_data_row(rows) if named is None else named + 1
    for row in rows[:start]:
        report_title(row.line, report)
    header, body = rows[start - 1] if start else _Row(Line(0, ""), []), rows[start:]
    word_column = _word_column(header, body, report)
    count_column = _count_column(header, body, word_column, report)
    if named is None and stands_out(body[0].cell(word_column), [row.cell(word_column) for row in body[1:]]):
        report_possible_title(body[0].line, report)
    width = _usual(len(row.cells) for row in body) if named is None else len(header.cells)
    usual_words = _usual(row.count_cells(looks_like_word) for row in body)
    for row in _without_footer(_rows(chain(sample[start:], rest), delimiter), word_column, report):
        too_wide = len(row.cells) > width
        if not row.cell(word_column) or (
            too_wide and delimiter == " " and row.count_cells(looks_like_word) > usual_words
        ):
            yield Entry(f"<{row.line.text.strip()}>")  # Never a word, so it is skipped and reported.
        elif count_column is None:
            yield Entry(row.cell(word_column))
        else:
            # A delimiter inside a count, as in 1,200, must not leave its first part to be read alone.
            given = delimiter.join(row.cells[count_column:]) if too_wide else row.cell(count_column)
            yield Entry(row.cell(word_column), given)


def _split(line: Line, delimiter: str) -> _Row:
    """One line as a row, leniently: enough to recognise the layout."""
    return _row(
        line, next(csv.reader([line.text[:_MAX_ROW_CHARACTERS]], delimiter=delimiter, skipinitialspace=True))
    )


def _rows(lines: Iterable[Line], delimiter: str) -> Iterator[_Row]:
    """The rows, strictly: a stray quote must not swallow the lines after it."""
    taken: list[Line] = []

    def texts() -> Iterator[str]:
        for line in lines:
            taken.append(line)
            yield line.text.rstrip() + "\n"

    try:
        for cells in csv.reader(texts(), delimiter=delimiter, skipinitialspace=True, strict=True):
            yield _row(taken[0], cells)
            taken.clear()
    except csv.Error as error:
        raise InputError(f"line {taken[0].number} is not a valid row ({error}). Check its quotes.") from error


def _row(line: Line, raw_cells: list[str]) -> _Row:
    cells = list(map(unquoted, raw_cells))
    while cells and not cells[-1]:
        cells.pop()
    return _Row(line, cells)


def _usual(values: Iterable[int]) -> int:
    return Counter(values).most_common(1)[0][0]


def _has_word_and_number(row: _Row) -> bool:
    return bool(row.count_cells(_NUMERIC.fullmatch) and row.count_cells(looks_like_word))


def _columns(rows: list[_Row], test: Callable[[str], object]) -> list[int]:
    """The columns in which at least half the cells pass `test`."""
    passes = Counter(column for row in rows for column, cell in enumerate(row.cells) if test(cell))
    return sorted(column for column, passed in passes.items() if 2 * passed >= len(rows))


def _headed_columns(header: _Row, body: list[_Row]) -> list[int]:
    named = [column for column, cell in enumerate(header.cells) if normalise(cell) in WORD_HEADINGS]
    return named and [column for column in _columns(body, looks_like_word) if column in named]


def _named_header(rows: list[_Row]) -> int | None:
    """The place of the row that names the column of words."""
    for place, row in reversed(list(enumerate(rows[:-1][:MAX_TITLE_LINES]))):
        body = rows[place + 1 :]
        if len(row.cells) < 2 or row.count_cells(_NUMERIC.fullmatch) or not _headed_columns(row, body):
            continue
        # A line of equally long words is part of a list that happens to include "words" or "guess".
        if len(set(map(len, row.cells))) > 1 or _columns(body, _NUMERIC.fullmatch):
            return place
    return None


def _first_data_row(rows: list[_Row]) -> int:
    """The place of the first row with its words and numbers where most rows have them."""
    numbered = list(filter(_has_word_and_number, rows))
    numeric = _columns(numbered, _NUMERIC.fullmatch)
    most_words = _usual(row.count_cells(looks_like_word) for row in reversed(numbered))
    fits = (
        place
        for place, row in enumerate(rows[: MAX_TITLE_LINES + 1])
        if any(_NUMERIC.fullmatch(row.cell(column)) for column in numeric)
        and row.count_cells(looks_like_word) <= most_words
    )
    return next(fits, 0)


def _word_column(header: _Row, body: list[_Row], report: Report) -> int:
    columns = _headed_columns(header, body) or _columns(body, looks_like_word)
    if not columns:
        raise InputError(
            "no one column holds the words. Save one word a line, with its count after it if any."
        )
    column = max(columns, key=lambda column: len({row.cell(column) for row in body}))
    if len(columns) > 1:
        report(f"several columns hold words; read only column {column + 1}.")
    return column


def _count_column(header: _Row, body: list[_Row], word_column: int, report: Report) -> int | None:
    numeric = [column for column in _columns(body, _NUMERIC.fullmatch) if column != word_column]
    columns = [column for column in numeric if COUNT_HEADING.search(header.cell(column))] or [
        column
        for column in numeric
        if not _LABEL_HEADING.search(header.cell(column))
        and not (column < word_column and _numbers_the_rows([row.cell(column) for row in body]))
    ]
    if len(columns) == 1:
        return columns[0]
    if columns:
        report(f"{NO_COUNTS}: several columns could hold them. For --weights file, head one 'count'.")
    elif numeric:
        report(
            f"{NO_COUNTS}: the numbers only label the rows. If they are counts, head their column 'count'."
        )
    return None


def _numbers_the_rows(cells: list[str]) -> bool:
    numbers = [int(digits) for cell in cells if (digits := cell.strip("#.)")).isdecimal()]
    return len(numbers) > 1 and all(after == before + 1 for before, after in pairwise(numbers))


def _without_footer(rows: Iterator[_Row], word_column: int, report: Report) -> Iterator[_Row]:
    """A spreadsheet's last row may be its total, but total is a word too. Either way, the user is told."""
    last = next(rows)
    lower_case = True
    for row in rows:
        lower_case &= last.cell(word_column) == last.cell(word_column).lower()
        yield last
        last = row
    word, shown = last.cell(word_column), f"line {last.line.number}, {reprlib.repr(last.line.text)},"
    if word.lower() in _FOOTERS and lower_case and not word.islower():
        report(f"skipped {shown} as a row of totals.")
        return
    if word.lower() in _FOOTERS:
        report(f"{shown} is read as a word. If it is a row of totals, remove it.")
    yield last
