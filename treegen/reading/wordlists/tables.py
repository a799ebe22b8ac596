"""Tables and logs: what sets their cells apart, and where their titles end."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise, zip_longest
from operator import itemgetter
from statistics import mode

from treegen.errors import InputError
from treegen.reading.wordlists.columns import WORD_HEADINGS, Column, Wanted, pick, was_used
from treegen.reading.wordlists.counts import Entry
from treegen.reading.wordlists.lines import TITLE_LINES, ListLine, unquoted, warn_of_titles

_OF_CSV = "\t;|,"
_LAST_SPACE = "\0"
"""For a log whose lines differ in length, but end with the word."""
_DASHES = {*"-–—"}
_FOOTERS = ("total", "totals", "sum", "grand total")


class Table:
    """The first lines of a text, as one delimiter splits them."""

    def __init__(self, sample: list[ListLine], delimiter: str, wanted: Wanted) -> None:
        self._sample, self._delimiter, self._wanted = sample, delimiter, wanted
        records = [next(self._split([line._replace(text=line.text[:2000])], strict=False)) for line in sample]
        self._start, self._named = self._below_header(records)
        header, self._body = records[self._start - 1] * bool(self._start), records[self._start :]
        self._width = len(header) if self._named else mode(map(len, self._body))
        self.columns: list[Column] = []
        label = ""  # In a log, a word that every line has heads the next one: "answer cigar".
        for place, (name, *cells) in enumerate(zip_longest(header, *self._body, fillvalue=""), start=1):
            self.columns.append(
                Column(f"column {place}" + f" ({name[:40]})" * bool(name), name or label, cells)
            )
            label = cells[0] * (len(set(cells)) == 1 and not header)

    @classmethod
    def found_in(cls, sample: list[ListLine], wanted: Wanted) -> "Table | None":
        """By the delimiter that gives the best column of words, with a header or with data beside it."""
        present = set().union(*(line.text[:2000] for line in sample)) - set(wanted.tiling.symbols)
        signs = [sign for sign in f"{_OF_CSV}:= " if sign in present] + [_LAST_SPACE] * (" " in present)
        tables = [table for sign in signs if (table := cls(sample, sign, wanted))._is_real()]
        merits = itemgetter(0, 1, 2, 4)  # Not how many words: a wrong delimiter can leave more.
        return max(tables, key=lambda table: merits(max(map(wanted.standing, table.columns))), default=None)

    def entries(self, rest: Iterable[ListLine]) -> Iterator[Entry]:
        report = self._wanted.report
        words, counts, used = pick(self.columns, self._wanted)
        titles = [column.title for column in self.columns]
        word_at, count_at, used_at = (titles.index((each or words).title) for each in (words, counts, used))
        warn_of_titles(self._sample, self._start, () if self._named else words.cells, report)
        usual_words, lower_case = mode(map(self._word_count, self._body)), True
        lines = chain(self._sample[self._start :], rest)
        for cells, following in pairwise(chain(self._split(lines), [[]])):
            padded, too_wide = cells + [""] * len(self.columns), len(cells) > self._width
            word = cells[0] if len(cells) == 1 and cells[0].isalpha() else padded[word_at]
            if not following and word.lower() in _FOOTERS:  # But total is a word too.
                if lower_case and not word.islower():
                    return report(f"skipped the last line, {word}, as a row of totals.")
                report(f"the last line, {word}, is read as a word. If it is a row of totals, remove it.")
            lower_case &= word == word.lower()
            is_prose = too_wide and self._delimiter == " " and cells[1] not in _DASHES
            if not word or (is_prose and self._word_count(cells) > usual_words):
                yield f"<{' '.join(cells)}>", None  # No word, so it is skipped and reported.
            elif not used or was_used(padded[used_at], used):
                # A delimiter inside a count, as in 1,200, must not leave its first part to be read alone.
                count = self._delimiter.join(cells[count_at:]) if too_wide else padded[count_at]
                yield word, " ".join(cells) if self._wanted.role == "past" else counts and count

    def _split(self, lines: Iterable[ListLine], *, strict: bool = True) -> Iterator[list[str]]:
        """If `strict`, a stray quote does not swallow the lines after it."""
        taken: list[ListLine] = []

        def take(line: ListLine) -> str:
            taken.append(line)
            return _LAST_SPACE.join(line.text.rstrip().rsplit(" ", self._delimiter == _LAST_SPACE)) + "\n"

        marks = "" if self._delimiter in _OF_CSV else ",:;!*()"
        try:
            for raw in csv.reader(
                map(take, lines), delimiter=self._delimiter, skipinitialspace=True, strict=strict
            ):
                cells = [unquoted(cell.strip(marks)) for cell in raw]
                yield cells[: max((place + 1 for place, cell in enumerate(cells) if cell), default=1)]
                taken.clear()
        except csv.Error as error:
            raise InputError(
                f"line {taken[0].number} is not a valid row ({error}). Check its quotes."
            ) from error

    def _is_data(self, cell: str) -> bool:
        return bool(re.search(r"\d|^(?i:true|false)$", cell)) and (
            cell.isalpha() or not self._wanted.size(cell)
        )

    def _word_count(self, cells: list[str]) -> int:
        return sum(bool(self._wanted.size(cell)) for cell in cells)

    def _is_full(self, cells: list[str]) -> bool:
        return self._word_count(cells) > 0 and any(map(self._is_data, cells))

    def _below_header(self, records: list[list[str]]) -> tuple[int, bool]:
        """The place of the first row, and whether the line above it names the column of words."""
        for start, (header, below) in reversed(
            list(enumerate(pairwise(records[: TITLE_LINES + 1]), start=1))
        ):
            named = [cell for name, cell in zip(header, below, strict=False) if name.lower() in WORD_HEADINGS]
            # Lines of equally long words are a list that happens to include "words" or "guess".
            is_row = self._is_full(below) or (
                self._delimiter in _OF_CSV and len(set(map(len, header + below))) > 1
            )
            if self._word_count(named) and is_row and len(header) > 1 and not any(map(self._is_data, header)):
                return start, True
        usual = mode([self._word_count(cells) for cells in reversed(records) if self._is_full(cells)] or [0])
        like_most = [
            self._is_full(cells) and self._word_count(cells) <= usual for cells in records[: TITLE_LINES + 1]
        ]
        return like_most.index(True) if any(like_most) else 0, False

    def _is_real(self) -> bool:
        full = sum(map(self._is_full, self._body))
        if len(self._sample) == 1:  # As likely a list on one line.
            return bool(full) and self._wanted.standing(Column("", "", self._sample[0].text.split()))[3] <= 1
        # A column of equally long words beside one of anything else, such as their meanings.
        sizes = {frozenset(map(self._wanted.size, each.cells)) for each in self.columns if all(each.cells)}
        unlike = len(sizes) > 1 and any(len(own) == 1 and 0 not in own for own in sizes)
        has_cells = self._delimiter in f"{_OF_CSV}:=" or any(
            set(each.cells) <= _DASHES for each in self.columns
        )
        return self._named or 2 * full >= len(self._sample) or (unlike and has_cells)
