"""Lists in JSON: an array of words or of records, or an object of word to count."""

import json
import re
import reprlib
from collections.abc import Iterator

from treegen.errors import InputError
from treegen.game.wordlists.entries import COUNT_HEADING, WORD_HEADINGS, Entry, Line, Report
from treegen.game.wordlists.plain import pieces

_FLAT_ARRAY = re.compile(r"\[([^\[\]{}:]*)\]")


def json_entries(lines: list[Line], report: Report) -> Iterator[Entry]:
    """The entries of the document on `lines`."""
    text = "\n".join(line.text for line in lines).rstrip().removesuffix(";")
    try:
        document = json.loads(text, parse_int=float)
    except json.JSONDecodeError as error:
        # An array copied from source code has single quotes, or a comma after its last word.
        if array := _FLAT_ARRAY.fullmatch(text):
            return map(Entry, pieces(array[1]))
        raise InputError(
            f"line {lines[error.lineno - 1].number} is not valid JSON ({error.msg}). "
            "Mend it, or save one word a line."
        ) from error
    except RecursionError as error:
        raise InputError("the JSON is nested too deeply. Give an array of words.") from error
    if isinstance(document, dict):
        nested = [key for key, value in document.items() if isinstance(value, list | dict)]
        if len(nested) > 1:
            raise InputError(
                f"the JSON holds several lists, {reprlib.repr(nested)}. Save one of them in its own file."
            )
        if nested:
            report(f"read only the list under {reprlib.repr(nested[0])}.")
            document = document[nested[0]]
    return map(_entry, map(list, document.items()) if isinstance(document, dict) else document)


def _entry(item: object) -> Entry:
    match item:
        case str():
            return Entry(item.strip())
        case [str(word), float(count)] | [float(count), str(word)]:
            return Entry(word.strip(), count)
        case [str(word), str(given)] if not given.isalpha():
            return Entry(word.strip(), given)
        case [str(label), str(word)] if not label.isalpha():  # Such as a date, and that day's answer.
            return Entry(word.strip())
        case [str(word)] | [str(word), None | bool()]:
            return Entry(word.strip())
        case dict():
            words = [value for key, value in item.items() if key.lower() in WORD_HEADINGS]
            counts = [value for key, value in item.items() if COUNT_HEADING.search(key)]
            if len(words) == 1:
                return _entry([*words, *counts] if len(counts) == 1 else words)
    return Entry(f"<{reprlib.repr(item)}>")  # Never a word, so it is skipped and reported.
