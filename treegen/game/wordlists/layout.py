"""Recognise a word list's layout from its first lines."""

import re
from collections.abc import Iterator
from itertools import islice

from treegen.errors import InputError
from treegen.game.wordlists.entries import Entry, Line, Report
from treegen.game.wordlists.json_lists import json_entries
from treegen.game.wordlists.plain import plain_entries
from treegen.game.wordlists.tables import table_delimiter, table_entries

_SAMPLE_LINES = 200
_LINE = re.compile(r"(\n*)(.*)")
# A comment, a Markdown code fence, Excel's line that names the separator, or a row of empty cells.
_NO_CONTENT = re.compile(r"\s*(?:#|//|```|sep=.$)|[\s,;]*$")
_TRAILING_COMMENT = re.compile(r"\s#(?!\d)")
# A JSON document, perhaps as the value of a variable in source code.
_JSON_START = re.compile(r"\s*(?:[\w .:\[\]]{1,80}=\s*|export default )?(?=[\[{])")


def entries(text: str, report: Report) -> Iterator[Entry]:
    """Every entry of the list, lazily, so that one past the limit need not be read to its end."""
    if "\0" in text:
        raise InputError(
            "it holds NUL bytes. Save it as plain text or, if it is UTF-16, give --encoding utf-16."
        )
    lines = _lines(text.replace("\ufeff", "").replace("\u200b", ""))
    sample = list(islice(lines, _SAMPLE_LINES))
    if not sample:
        return iter(())
    if start := _JSON_START.match(sample[0].text):
        opening = Line(sample[0].number, sample[0].text[start.end() :])
        return json_entries([opening, *sample[1:], *lines], report)
    if delimiter := table_delimiter(sample):
        return table_entries(sample, lines, delimiter, report)
    return plain_entries(sample, lines, report)


def _lines(text: str) -> Iterator[Line]:
    number = 1
    for match in _LINE.finditer(text):
        number, line = number + len(match[1]), match[2]
        if not _NO_CONTENT.match(line):
            comment = _TRAILING_COMMENT.search(line)
            quoted = comment and line.count('"', 0, comment.start()) % 2
            yield Line(number, line[: comment.start()] if comment and not quoted else line)
