"""A table, a log or a plain list. Most of the lines say which it is, so that no odd one changes that."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, compress, filterfalse, repeat
from statistics import mode

from treegen.errors import InputError
from treegen.reading.figures import Entry
from treegen.reading.wordlists.columns import CALENDAR, Column, Wanted, entries_in, is_heading, mostly, spread

Row = list[str]
_DAY = rf"(?:(?:{CALENDAR})[.,]? +){{1,2}}\d\w*(?:,? \d{{4}})?"
_parts_of_log = re.compile(rf'{_DAY}|\([^()]*\)|(?:[^\s",:;!]|(?<=\d)[,:](?=\d))+').findall
_LOG = "\x1f"  # A log has no sign between its cells, so it is given this one.
_TIDIED: dict[str, Callable[[str], str]] = {
    "|": partial(re.sub, r"^\| ", ""),  # Markdown's rows start with a bar.
    "—": partial(re.sub, " [-–—] ", "—"),
    _LOG: lambda line: _LOG.join(_parts_of_log(line)),
}
_EACH_WORD = "took each word of {!r:.40}. To skip such a line, put # before it."
_is_number = re.compile(r"\W*+\d[\W\d]*").fullmatch
_unquoted = partial(re.compile(r"""^["'`“‘«(*]++(.+?)["'`”’»)*]{1,3}$""").sub, r"\1")


def pieces(text: str) -> list[str]:
    return list(map(_unquoted, re.findall(r'[^\s,;|，、"\[\]]+', text)))


class Text:
    def __init__(self, text: str, wanted: Wanted) -> None:
        self._lines, self._wanted = list(filter(None, text.split("\n"))), wanted
        self._sample = spread(self._lines)
        self._usual = wanted.usual_size(pieces(" ".join(self._sample).replace(":", " ")))

    def entries(self) -> Iterable[Entry]:
        """By the first sign that gives a table: those of CSV, those before a meaning, then a log's."""
        may_be_log = mostly(not all(map(self._wanted.size, _parts_of_log(line))) for line in self._sample)
        sampled = "\n".join(self._sample)
        for sign in "\t;|,:=—" + (_LOG if may_be_log else ""):
            if sign not in _TIDIED.get(sign, str)(sampled):
                continue
            rows = [next(_rows([line], sign, strict=False))[1] for line in self._sample]
            if (header := self._header(rows)) and sign == _LOG and len(header) != mode(map(len, rows[::-1])):
                header = []  # It is a title.
            # Titles stand above the header, unless a sort has moved that down among the rows.
            start = rows.index(header) + 1 if header else 0
            above = (cell for row in rows[:start] if row != header and row[1:] for cell in row)
            start = 0 if any(self._is_usual(cell) and not cell.istitle() for cell in above) else start
            if sign not in self._wanted.tiling.symbols and self._is_table(header, rows[start:]):
                return self._of_table(header, list(_rows(self._lines[start:], sign)), sign)
        return self._of_list()

    def _header(self, rows: list[Row]) -> Row:
        """Of the first ten rows, one with a known heading; or else the first, if it is unlike the rest."""
        top = [row for row in rows[:10] if any(row[1:])]
        has_data = mostly(any(map(self._is_data, row)) for row in rows)
        for row in sorted(top, key=len, reverse=True):
            names = row if row is top[0] else filterfalse(self._is_usual, row)  # For guess is a word too.
            is_named = any(map(is_heading, names)) or any(map(self._wanted.names, row))
            if is_named and not any(map(_is_number, row)) and (has_data or not all(map(self._is_usual, row))):
                return row
        pairs = (zip(top[0], row, strict=False) for row in top[1:])
        if not top[1:] or mostly(any(all(map(self._is_data, pair)) for pair in row) for row in pairs):
            return []
        # Above bare words, one of another length shows a header. Above meanings, all must be so.
        is_bare = mostly(all(map(self._is_usual, row)) for row in top) and all(map(self._wanted.size, top[0]))
        return top[0] if has_data or not (all if is_bare else any)(map(self._is_usual, top[0])) else []

    def _is_table(self, header: Row, rows: list[Row]) -> bool:
        """As against a list with several words a line, or a table with another sign."""
        if any(map(is_heading, header)) and (any(row[1:] for row in rows) or not rows):
            return True
        # A cell such as `5 Jan lunge` is part of a log's line.
        data = [_parts_of_log(" ".join(filter(self._is_data, row))) for row in rows if not header]
        if not mostly(row[1:] for row in rows) or mostly(any(map(self._is_usual, parts)) for parts in data):
            return False
        claims = [column.claim(self._wanted) for column in _columns(header, rows)]
        wordy = [claim for claim in claims if claim.has_words]
        if not wordy or any(claim.chosen for claim in wordy):
            return bool(wordy)
        if mostly(all(map(self._is_usual, pieces(re.sub("^[^,]*: ", "", ",".join(row))))) for row in rows):
            return len(header) == len(claims)  # Else it is a list, perhaps after a label.
        return sum(claim.one_length for claim in wordy) == 1 or len(wordy) < len(claims)

    def _of_table(self, header: Row, lines: list[tuple[str, Row]], sign: str) -> Iterable[Entry]:
        """A line with a word where the table has numbers, or has ended, is a remark or a typed list."""
        columns, rows, typed = _columns(header, [row for _, row in lines if row[1:]]), [], list[str]()
        width, data = len(columns), [mostly(map(self._is_data, spread(each.cells))) for each in columns]
        for line, row in lines:
            strays = [cell for cell in compress(row, chain(data, repeat(True))) if cell[1:].isalpha()]
            is_remark = strays and (sign == _LOG or row[width:] or row[0] in strays)
            is_loose = strays if row[1:] else " " in row[0] or (strays and not line.istitle())
            if is_loose and all(map(self._is_usual, pieces(line))):
                if width in (len(row), line.count(sign) + 1) and ", " not in line:
                    raise InputError(f"{line!r} could be a row, or a list. Give each word its own line.")
                self._wanted.report(_EACH_WORD.format(line))
                typed += pieces(line)
            elif row != header and not (is_remark and any(data)):
                # A sign inside a count, as in 1,200, must not leave its first part to be read alone.
                rows.append([*row[: width - 1], sign.join(row[width - 1 :])] if data[-1] else row)
        return chain(entries_in(_columns(header, rows), self._wanted), zip(typed, repeat(None)))

    def _of_list(self) -> Iterator[Entry]:
        """Spaces part words of the usual length. A phrase, such as a title or `ice cream`, stays whole."""
        split = re.compile(r"[,;|，、\t]|(?<=:)\s").split
        texts = [text.strip() for line in self._sample for text in split(line)]
        spaced = [text for text in texts if " " in text]
        is_dictionary = 2 * len(spaced) > len(texts) and all(map(self._is_phrase, spaced))  # Of many lengths.
        if 2 * len(spaced) < len(texts) and (odd := [text for text in spaced if not self._is_phrase(text)]):
            self._wanted.report(_EACH_WORD.format(odd[0]))
        for text in (text.strip() for line in self._lines for text in split(line)):
            is_whole = text.isalpha() or (self._is_phrase(text) and not is_dictionary)
            for word in [text] if is_whole else pieces(text):
                yield word, text[:40] if self._wanted.role == "past" else None

    def _is_usual(self, text: str) -> bool:
        return self._wanted.size(text) == self._usual

    def _is_data(self, text: str) -> bool:
        return any(map(str.isdigit, text)) and not self._is_usual(text)  # Some games' words have digits.

    def _is_phrase(self, text: str) -> bool:
        sizes = set(map(self._wanted.size, pieces(text) if " " in text else ()))
        return text.endswith(":") or not sizes <= {0, self._usual}


def _rows(lines: list[str], sign: str, *, strict: bool = True) -> Iterator[tuple[str, Row]]:
    """Each row's first line, and its cells. If `strict`, a stray quote does not swallow the later lines."""
    tidied, done = map(_TIDIED.get(sign, str), lines), 0
    quote = '"' if sign in "\t;|," else None  # Outside CSV, a quote is only punctuation.
    rows = csv.reader(tidied, delimiter=sign, quotechar=quote, skipinitialspace=True, strict=strict)
    try:
        for row in rows:
            width = max((at for at, cell in enumerate(row, 1) if cell.strip()), default=0)
            yield lines[done], [_unquoted(cell.strip()) for cell in row[:width]] or [""]
            done = rows.line_num
    except csv.Error as error:
        raise InputError(f"{lines[done][:40]!r} is not a valid row ({error}). Check its quotes.") from error


def _columns(header: Row, rows: list[Row]) -> list[Column]:
    width = max(len(header), mode([len(row) for row in rows if row[1:]] or [1]))
    cells = [[row[at] if at < len(row) else "" for row in rows] for at in range(width)]
    return [Column(str(at + 1), "".join(header[at : at + 1]), cells[at]) for at in range(width)]
