"""JSON as columns: all the keys or values that share a path are one."""

import json
import re
from collections.abc import Iterator
from itertools import chain, zip_longest
from typing import Any

from treegen.errors import InputError
from treegen.reading.figures import JsonNumber
from treegen.reading.wordlists.columns import Column, Wanted, is_heading, is_label
from treegen.reading.wordlists.text import pieces

# A JSON document, perhaps as the value of a variable in source code; but not a log's [date].
JSON_START = re.compile(r"\s*+(?:[\w .:\[\]]{1,80}=\s*|export default )?(?=[\[{])(?!\[[\d :./-]+\] *\w)")
_STRING_OR_LAST_COMMA = re.compile(r'("(?:[^"\\\n]|\\.)*+"?)|,(?=\s*+[\]}])')
_MOST_FIELDS = 50


def json_columns(text: str, wanted: Wanted) -> list[Column]:
    text = JSON_START.sub(lambda start: "\n" * start[0].count("\n"), text, count=1)
    text = _STRING_OR_LAST_COMMA.sub(r"\1", text.rstrip().removesuffix(";"))
    text = re.sub(r"(?<=\})\n(?=\n*\{)", ",\n", text)  # JSON Lines.
    try:
        documents = json.loads(f"[{text}]", parse_int=JsonNumber, parse_float=JsonNumber)
        return list(_columns("", "", (), documents, wanted)) or [Column("1", "", ())]
    except json.JSONDecodeError as error:
        if re.fullmatch(r"\s*\[[^\[\]{}:]*\]", text):  # Source code may have single quotes.
            return [Column("1", "", pieces(text))]
        raise InputError(f"line {error.lineno} is not valid JSON ({error.msg}). Mend it.") from error
    except RecursionError as error:
        raise InputError("the JSON is nested too deeply. Give an array of words.") from error


def _columns(path: str, heading: str, shape: object, values: list[Any], wanted: Wanted) -> Iterator[Column]:
    if any(cells := list(map(_cell, values))) or not any(isinstance(value, list | dict) for value in values):
        yield Column(path.removeprefix("[]").lstrip(".") or "1", heading, cells, shape)
    objects = [value if isinstance(value, dict) else {} for value in values]
    keys, members = list(chain(*objects)), list(chain(*map(dict.values, objects)))
    if keys and _are_fields(keys, members, wanted):
        for key in dict.fromkeys(keys):
            yield from _columns(f"{path}.{key[:40]}", key, shape, [each.get(key) for each in objects], wanted)
    elif keys:
        yield Column(f"{path}.keys".lstrip("."), heading if keys[0].isalpha() else "", keys, (shape, keys))
        if wanted.role == "past" and isinstance(members[0], list | dict):  # For the days in them.
            yield Column(f"{path}.values".lstrip("."), "", list(map(str, members)), (shape, keys))
        yield from _columns(f"{path}.values", heading, (shape, keys), members, wanted)
    arrays = [value if isinstance(value, list) else [] for value in values]
    members, widths = list(chain(*arrays)), list(map(len, arrays))
    # Short arrays side by side are a table's rows, unless they hold only words of one length.
    if members and path.endswith("[]") and max(widths) <= _MOST_FIELDS and not _is_list(members, wanted):
        for number, side in enumerate(zip_longest(*arrays), start=1):
            yield from _columns(f"{path[:-2]}.{number}", "", shape, list(side), wanted)
    elif members:
        yield from _columns(f"{path}[]", heading, (shape, widths), members, wanted)


def _are_fields(keys: list[str], members: list[Any], wanted: Wanted) -> bool:
    """Whether the keys name the parts of a record. If not, they are data: words, dates or numbers."""
    if len(names := set(keys)) > _MOST_FIELDS or all(key[:1].isdigit() for key in names):
        return False
    kinds = {type(member) if isinstance(member, list | dict) else str for member in members if member}
    if 2 * len(names) <= len(keys) or len(kinds) > 1 or any(map(wanted.names, names)):
        return True
    if (len(names) > 2 or len(keys[0]) == 1) and len(set(map(len, names))) == 1:
        return False
    pairs = [pair for pair in zip(keys, members, strict=True) if type(pair[1]) not in (JsonNumber, bool)]
    return any(is_heading(key) or (not is_label(key) and _is_list(member, wanted)) for key, member in pairs)


def _is_list(value: object, wanted: Wanted) -> bool:
    """Whether it holds several words of one length, and nothing else."""
    items = list(value.values()) if isinstance(value, dict) else value if isinstance(value, list) else []
    sizes = {wanted.size(_cell(item)) for item in items[:_MOST_FIELDS]}
    return len(items) > 1 and len(sizes) == 1 and 0 not in sizes


def _cell(value: object) -> str:
    if isinstance(value, str):
        return value if isinstance(value, JsonNumber) else value.strip()
    return f"<{value}>" if isinstance(value, bool | float) else ""
