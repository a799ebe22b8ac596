"""JSON as columns: all the keys or values that share a path are one."""

import json
import re
from collections.abc import Iterator
from typing import Any

from treegen.errors import InputError
from treegen.reading.wordlists.columns import SAMPLE_SIZE, WORD_HEADINGS, Column, Wanted, pick, was_used
from treegen.reading.wordlists.counts import Entry, JsonNumber
from treegen.reading.wordlists.lines import ListLine, pieces

# A JSON document, perhaps as the value of a variable in source code; but not a log's [date].
JSON_START = re.compile(r"\s*(?:[\w .:\[\]]{1,80}=\s*|export default )?(?=[\[{])(?!\[[\d :./-]+\] *\w)")
_STRING_OR_LAST_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*+[\]}])')
_MOST_FIELDS = 50


def json_entries(lines: list[ListLine], start: int, wanted: Wanted) -> Iterator[Entry]:
    try:
        columns = list(_columns("", "", (), [_document(lines, start)]))
    except RecursionError as error:
        raise InputError("the JSON is nested too deeply. Give an array of words.") from error
    words = max(columns, key=wanted.standing)
    lists = [
        each.title
        for each in columns
        if re.fullmatch(r"[^[*]+\[]", each.title) and wanted.standing(each)[3] > 1
    ]
    if words.title in lists and len(lists) > 1 and not wanted.standing(words)[1]:
        raise InputError(
            f"the JSON holds several lists, {' and '.join(lists[:5])}. Save one in its own file."
        )
    words, counts, used = pick(columns, wanted)
    beside = [each.cells for each in columns if each.shape == words.shape]
    for row, word in enumerate(words.cells):
        if wanted.role != "past":
            yield word, counts and counts.cells[row]
        elif not used or was_used(used.cells[row], used):
            yield word, " ".join(cells[row] for cells in beside)


def _document(lines: list[ListLine], start: int) -> object:
    text = "\n".join(line.text for line in lines)[start:].rstrip().removesuffix(";")
    text = "[" + text.replace("\n", ",\n") + "]" if re.match(r"\{.*\}\n\{", text) else text  # JSON Lines.
    text = _STRING_OR_LAST_COMMA.sub(r"\1", text) if re.search(r",\s*+[\]}]", text) else text
    try:
        return json.loads(text, parse_int=JsonNumber, parse_float=JsonNumber)
    except json.JSONDecodeError as error:
        # An array copied from source code may have single quotes.
        if array := re.fullmatch(r"\[([^\[\]{}:]*)\]", text):
            return list(pieces(array[1]))
        problem = f"line {lines[error.lineno - 1].number} is not valid JSON ({error.msg})"
        raise InputError(f"{problem}. Mend it, or save one word a line.") from error


def _columns(path: str, heading: str, shape: object, values: list[Any]) -> Iterator[Column]:
    yield Column("the values" if path == ".*" else path.lstrip("."), heading, list(map(_cell, values)), shape)
    if objects := [value for value in values if isinstance(value, dict)]:
        keys = [key for each in objects for key in each]
        members = [member for each in objects for member in each.values()]
        if _are_fields(keys, members):
            for key in dict.fromkeys(keys):
                cells = [value.get(key) if isinstance(value, dict) else None for value in values]
                yield from _columns(f"{path}.{key[:40]}", key, shape, cells)
        else:
            yield Column(f"the keys of {path.lstrip('.')}".removesuffix(" of "), heading, keys, (shape, keys))
            yield from _columns(f"{path}.*", heading, (shape, keys), members)
    if arrays := [value for value in values if isinstance(value, list)]:
        members, widths = [member for each in arrays for member in each], list(map(len, arrays))
        sizes = {len(each) if type(each) is str and each.isalpha() else 0 for each in members[:SAMPLE_SIZE]}
        # Short arrays in an array are a table's rows, unless they hold only words of one length.
        if (
            path[-2:] == "[]"
            and min(widths) == max(widths) <= _MOST_FIELDS
            and (0 in sizes or len(sizes) > 1)
        ):
            for place in range(widths[0]):
                cells = [value[place] if isinstance(value, list) else None for value in values]
                yield from _columns(f"{path}[{place}]", "", shape, cells)
        else:
            yield from _columns(f"{path}[]", heading, (shape, widths), members)


def _are_fields(keys: list[str], members: list[Any]) -> bool:
    """Whether the keys name the parts of a record. If not, they are data: words, dates or numbers."""
    kinds, names = {type(member) for member in members if member is not None}, set(keys)
    if len(names) > _MOST_FIELDS or len(names) < len(keys):
        return len(names) <= _MOST_FIELDS and all(key[:1].isalpha() for key in names)
    if kinds <= {JsonNumber, float, bool} or (len(keys) > 2 and len(set(map(len, keys))) == len(kinds) == 1):
        return False
    named = any(Column("", key, ()).terms & {*WORD_HEADINGS, "date"} for key in keys)
    are_names = all(len(key) > 1 and key[0].isalpha() for key in keys)
    return named or (are_names and bool(kinds & {list, dict}) and kinds != {dict})


def _cell(value: object) -> str:
    if isinstance(value, str):
        return value if isinstance(value, JsonNumber) else value.strip()
    return f"<{value}>" if isinstance(value, bool | float) else ""
