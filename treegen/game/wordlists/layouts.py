"""Recognise a list as JSON, a table or plain words, and give its entries less any title or footer."""

import csv
import json
import math
import re
import reprlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise, takewhile
from statistics import mode
from typing import NamedTuple

from treegen.errors import InputError
from treegen.game.wordlists.columns import (
    COUNT_HEADING,
    WORD_HEADINGS,
    Cells,
    Entry,
    JsonNumber,
    Report,
    cell,
    choose_columns,
    columns_where,
    looks_like_word,
    looks_numeric,
)
from treegen.game.words import normalise

_SAMPLE_SIZE = 200
_MAX_TITLE_LINES = 10
_LINE = re.compile(r"(\n*)(.*)")
# A comment, a Markdown code fence, Excel's line that names the separator, or a line of empty cells.
_NO_CONTENT = re.compile(r"\s*(?:#|//|```|sep=.$)|[\s,;]*$")
_TRAILING_COMMENT = re.compile(r"\s#(?!\d)")
# A JSON document, perhaps as the value of a variable in source code.
_JSON_START = re.compile(r"\s*(?:[\w .:\[\]]{1,80}=\s*|export default )?(?=[\[{])")
_DIGIT = re.compile(r"\d")
_PIECE = re.compile(r"[^\s,;|，、]+")
_SEPARATOR = re.compile(r"[,;|，、]")
_CLOSING_QUOTE = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’", "«": "»"}
_FOOTERS = frozenset({"total", "totals", "sum", "grand total"})
_TITLE = "skipped {} as a header or title."
_POSSIBLE_TITLE = "{} is read as part of the list. If it is a title, put # before it."


class ListLine(NamedTuple):
    number: int
    text: str

    def __str__(self) -> str:
        return f"line {self.number}, {reprlib.repr(self.text.strip())},"


def entries(text: str, report: Report) -> Iterable[Entry]:
    """Every entry of the list, lazily, so that one past the limit need not be read to its end."""
    if "\0" in text:
        raise InputError(
            "it holds NUL bytes. Save it as plain text or, if it is UTF-16, give --encoding utf-16."
        )
    rest = _lines(text.replace("\ufeff", "").replace("\u200b", ""))
    if not (sample := list(islice(rest, _SAMPLE_SIZE))):
        return ()
    if start := _JSON_START.match(sample[0].text):
        return _json_entries(_json_items([*sample, *rest], start.end(), report), report)
    if delimiter := _table_delimiter(sample):
        return _table_entries(sample, rest, delimiter, report)
    return ((word, None) for word in _plain_words(sample, rest, report))


def _lines(text: str) -> Iterator[ListLine]:
    number = 1
    for match in _LINE.finditer(text):
        number, line = number + len(match[1]), match[2]
        if not _NO_CONTENT.match(line):
            comment = _TRAILING_COMMENT.search(line)
            quoted = comment and line.count('"', 0, comment.start()) % 2
            yield ListLine(number, line[: comment.start()] if comment and not quoted else line)


def _unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and _CLOSING_QUOTE.get(text[0]) == text[-1] else text


def _pieces(text: str) -> Iterator[str]:
    return (_unquoted(match[0]) for match in _PIECE.finditer(text))


def _no_word(source: str) -> str:
    """Text that is never a word, so that `source` is skipped and reported."""
    return f"<{source.strip()}>"


def _in_order(words: list[str]) -> bool:
    return words == sorted(words, key=str.lower)


def _stands_out(first: str, others: list[str]) -> bool:
    """Whether `first` alone has a capital, or alone is out of order, as a title would."""
    if others and first != first.lower() and all(word == word.lower() for word in others):
        return True
    return len(others) >= 10 and _in_order(others) and not _in_order([first, others[0]])


def _json_items(lines: list[ListLine], start: int, report: Report) -> Iterator[object]:
    text = "\n".join(line.text for line in lines)[start:].rstrip().removesuffix(";")
    try:
        document = json.loads(text, parse_int=float)
    except json.JSONDecodeError as error:
        # An array copied from source code has single quotes, or a comma after its last word.
        if array := re.fullmatch(r"\[([^\[\]{}:]*)\]", text):
            return _pieces(array[1])
        problem = f"line {lines[error.lineno - 1].number} is not valid JSON ({error.msg})"
        raise InputError(f"{problem}. Mend it, or save one word a line.") from error
    except RecursionError as error:
        raise InputError("the JSON is nested too deeply. Give an array of words.") from error
    members = document.items() if isinstance(document, dict) else ()
    if nested := [key for key, value in members if isinstance(value, list | dict)]:
        if len(nested) > 1:
            names = reprlib.repr(nested)
            raise InputError(f"the JSON holds several lists, {names}. Save one of them in its own file.")
        report(f"read only the list under {reprlib.repr(nested[0])}.")
        document = document[nested[0]]
    return map(list, document.items()) if isinstance(document, dict) else iter(document)


def _json_entries(items: Iterator[object], report: Report) -> Iterator[Entry]:
    first = list(islice(items, _SAMPLE_SIZE))
    keys = dict.fromkeys(key for item in first for key in _json_fields(item))
    # Records hold scores, tiers and times too, so only a key that names words or counts makes a column.
    header = [key for key in keys if key in WORD_HEADINGS or COUNT_HEADING.search(key)]
    header += ["word"] if WORD_HEADINGS.isdisjoint(header) else []
    sample = [[_json_cell(fields.get(key)) for key in header] for fields in map(_json_fields, first)]
    words, counts = choose_columns(header, sample, report)
    for item in chain(first, items):
        fields = _json_fields(item)
        word = _json_cell(fields.get(header[words])) or _no_word(reprlib.repr(item))
        yield word, None if counts is None else _json_cell(fields.get(header[counts]))


def _json_fields(item: object) -> dict[str, object]:
    match item:
        case str(word) | [str(word)] | [str(word), None | bool()]:
            return {"word": word}
        case dict():
            return {key.lower(): value for key, value in item.items() if value is not None}
        case [str(word), float(count)] | [float(count), str(word)]:
            return {"word": word, "count": count}
        case [str(word), str(given)] if looks_like_word(word.strip()) and not given.isalpha():
            return {"word": word, "count": given}
        case [str(label), str(word)] if not label.isalpha():  # Such as a date, and that day's answer.
            return {"word": word}
    return {}


def _json_cell(value: object) -> str:
    if isinstance(value, float):
        return JsonNumber(value) if math.isfinite(value) else _no_word(str(value))
    return value.strip() if isinstance(value, str) else ""


def _table_delimiter(sample: list[ListLine]) -> str | None:
    """What splits a header that names the words, or else puts a number beside the word on most lines."""
    splits = {delimiter: _split_leniently(sample, delimiter) for delimiter in "\t;|,:= "}
    numbered = {delimiter: len(_with_word_and_number(records)) for delimiter, records in splits.items()}
    if headed := [delimiter for delimiter in "\t;|," if _below_named_header(splits[delimiter])]:
        return max(headed, key=numbered.__getitem__)
    best = max(numbered, key=numbered.__getitem__)
    is_table = 2 * numbered[best] >= len(sample) and (len(sample) > 1 or len(splits[best][0]) == 2)
    return best if is_table else None


def _table_entries(
    sample: list[ListLine], rest: Iterable[ListLine], delimiter: str, report: Report
) -> Iterator[Entry]:
    records = _split_leniently(sample, delimiter)
    named = _below_named_header(records)
    start = named or _below_titles(records)
    for line in sample[:start]:
        report(_TITLE.format(line))
    header, body = records[start - 1] if start else [], records[start:]
    words, counts = choose_columns(header, body, report)
    if not named and _stands_out(cell(body[0], words), [cell(cells, words) for cells in body[1:]]):
        report(_POSSIBLE_TITLE.format(sample[start]))
    width = len(header) if named else mode(map(len, body))
    usual_words = mode(map(_word_count, body))
    for line, cells in _without_footer(_split(chain(sample[start:], rest), delimiter), words, report):
        too_wide = len(cells) > width
        if not cell(cells, words) or (too_wide and delimiter == " " and _word_count(cells) > usual_words):
            yield _no_word(line.text), None
        elif counts is None:
            yield cells[words], None
        else:  # A delimiter inside a count, as in 1,200, must not leave its first part to be read alone.
            yield cells[words], delimiter.join(cells[counts:]) if too_wide else cell(cells, counts)


def _split_leniently(sample: list[ListLine], delimiter: str) -> list[Cells]:
    """The start of each line on its own: enough to recognise the layout."""
    readers = (csv.reader([line.text[:2000]], delimiter=delimiter, skipinitialspace=True) for line in sample)
    return [_trimmed(next(reader)) for reader in readers]


def _split(lines: Iterable[ListLine], delimiter: str) -> Iterator[tuple[ListLine, Cells]]:
    """Each record with its first line, strictly: a stray quote must not swallow the lines after it."""
    taken: list[ListLine] = []

    def take(line: ListLine) -> str:
        taken.append(line)
        return line.text.rstrip() + "\n"

    try:
        for cells in csv.reader(map(take, lines), delimiter=delimiter, skipinitialspace=True, strict=True):
            yield taken[0], _trimmed(cells)
            taken.clear()
    except csv.Error as error:
        raise InputError(f"line {taken[0].number} is not a valid row ({error}). Check its quotes.") from error


def _trimmed(raw: Cells) -> Cells:
    cells = list(map(_unquoted, raw))
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _word_count(cells: Cells) -> int:
    return sum(map(looks_like_word, cells))


def _with_word_and_number(records: list[Cells]) -> list[Cells]:
    return [cells for cells in records if any(map(looks_numeric, cells)) and _word_count(cells)]


def _below_named_header(records: list[Cells]) -> int:
    """The place after the header that names the column of words, or 0 if there is none."""
    for start in range(min(len(records) - 1, _MAX_TITLE_LINES), 0, -1):
        header, body = records[start - 1], records[start:]
        named = {column for column, name in enumerate(header) if normalise(name) in WORD_HEADINGS}
        if not named or len(header) < 2 or any(map(looks_numeric, header)):
            continue
        # A line of equally long words is part of a list that happens to include "words" or "guess".
        unlike_a_list = len(set(map(len, header))) > 1 or columns_where(_DIGIT.search, body)
        if unlike_a_list and named.intersection(columns_where(looks_like_word, body)):
            return start
    return 0


def _below_titles(records: list[Cells]) -> int:
    """The place of the first record with its words and numbers where most records have them."""
    numbered = _with_word_and_number(records)
    numeric, usual_words = columns_where(looks_numeric, numbered), mode(map(_word_count, reversed(numbered)))
    for start, cells in enumerate(records[: _MAX_TITLE_LINES + 1]):
        if _word_count(cells) <= usual_words and any(looks_numeric(cell(cells, at)) for at in numeric):
            return start
    return 0


def _without_footer(
    records: Iterator[tuple[ListLine, Cells]], words: int, report: Report
) -> Iterator[tuple[ListLine, Cells]]:
    """A spreadsheet may end with its total, but total is a word too. Either way, the user is told."""
    (line, cells), lower_case = next(records), True
    for following in records:
        lower_case &= cell(cells, words) == cell(cells, words).lower()
        yield line, cells
        line, cells = following
    if (word := cell(cells, words)).lower() in _FOOTERS:
        if lower_case and not word.islower():
            report(f"skipped {line} as a row of totals.")
            return
        report(f"{line} is read as a word. If it is a row of totals, remove it.")
    yield line, cells


def _plain_words(sample: list[ListLine], rest: Iterable[ListLine], report: Report) -> Iterator[str]:
    one_a_line = 2 * sum(len(_words([line])) <= 1 for line in sample) > len(sample)
    crowded = None
    for line in chain(_without_heading(_without_titles(sample, one_a_line, report), report), rest):
        if line.text.isalpha() or (one_a_line and _is_phrase(line) and not _SEPARATOR.search(line.text)):
            yield line.text.strip()  # Whole, since no part of "ice cream" is an entry.
            continue
        if one_a_line and not crowded and len(_words([line])) > 1:
            crowded = line
        yield from _pieces(line.text)
    if crowded:
        remedy = "Each word on such a line is read; put # before a line to skip it."
        report(f"most lines hold one word, but {crowded} holds more. {remedy}")


def _words(lines: list[ListLine]) -> list[str]:
    """The words at the start of each line, which may be as long as the file."""
    return [piece for line in lines for piece in islice(_pieces(line.text), 100) if looks_like_word(piece)]


def _lengths(lines: list[ListLine]) -> set[int]:
    return {len(normalise(word)) for word in _words(lines)}


def _is_phrase(line: ListLine) -> bool:
    return len(_lengths([line])) > 1 or line.text.rstrip().endswith(":")


def _without_titles(sample: list[ListLine], one_a_line: bool, report: Report) -> list[ListLine]:
    """Leading phrases are titles, unless the lines below are like them."""
    usual_lengths = _lengths(sample[len(sample) // 2 :])

    def is_title(line: ListLine) -> bool:
        unusual = _is_phrase(line) or (" " in line.text.strip() and not _lengths([line]) <= usual_lengths)
        return unusual and (one_a_line or not _SEPARATOR.search(line.text))

    titles = list(takewhile(is_title, sample[:-1][:_MAX_TITLE_LINES]))
    body = sample[len(titles) :]
    if not (one_a_line or _SEPARATOR.search(body[0].text) or len(_lengths(body)) == 1):
        return sample
    for line in titles:
        report(_TITLE.format(line))
    return body


def _without_heading(body: list[ListLine], report: Report) -> list[ListLine]:
    """A column's heading, such as `words`, can be a word too. Whichever it is taken for, the user is told."""
    first, others = _words(body[:1]), _words(body[1:])
    if others:
        named = len(first) == 1 and normalise(first[0]) in WORD_HEADINGS
        if named and not (_lengths(body[:1]) <= _lengths(body[1:]) and _in_order(first + others)):
            report(_TITLE.format(body[0]))
            return body[1:]
        gaps = [below.number - above.number > 1 for above, below in pairwise(body)]
        doubtful = named or (len(gaps) > 2 and gaps[0] and not any(gaps[1:]))
    else:  # Perhaps a table's header, with nothing below it.
        doubtful = all(normalise(word) in WORD_HEADINGS or COUNT_HEADING.match(word) for word in first)
    if first and (doubtful or _stands_out(first[0], others)):
        report(_POSSIBLE_TITLE.format(body[0]))
    return body
