"""A text as lines, and the words of a list that is no table, less any title."""

import re
import reprlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise, takewhile
from typing import NamedTuple

from treegen.reading.wordlists.columns import COUNT_HEADING, DATES, WORD_HEADINGS, Report, Wanted

TITLE_LINES = 10
_LINE = re.compile(r"(\n*)(.*)")
# A comment, a Markdown fence or rule, Excel's line that names the separator, or a line of empty cells.
_NO_CONTENT = re.compile(r"\s*(?:#(?![,;|\t])|//|```|sep=.$)|[\s,;|:-]*$")
_NUMBERED = re.compile(r"\s*#\d")
_TRAILING_COMMENT = re.compile(r"\s#(?!\d| *\|)")
_LABEL = re.compile(r"[^,;:]*:\s(?=.*[,;])")
_PIECE = re.compile(r"[^\s,;|，、]+")
_SEPARATOR = re.compile(r"[,;|，、]")
_CLOSING_QUOTE = {'"': '"', "'": "'", "`": "`", "“": "”", "‘": "’", "«": "»"}


class ListLine(NamedTuple):
    number: int
    text: str

    def __str__(self) -> str:
        return f"line {self.number}, {reprlib.repr(self.text.strip())},"


def lines_of(text: str) -> Iterator[ListLine]:
    """Lazily, so that a list past the limit need not be read to its end."""
    head = text[:2000].strip().split("\n")
    is_log = 2 * sum(bool(_NUMBERED.match(line)) for line in head) > len(head)  # Its # is no comment.
    number = 1
    for match in _LINE.finditer(text):
        number, line = number + len(match[1]), match[2]
        if not _NO_CONTENT.match(line) or (is_log and _NUMBERED.match(line)):
            comment = _TRAILING_COMMENT.search(line)
            quoted = comment and line.count('"', 0, comment.start()) % 2
            yield ListLine(number, line[: comment.start()] if comment and not quoted else line)


def unquoted(text: str) -> str:
    text = text.strip()
    return text[1:-1].strip() if len(text) > 1 and _CLOSING_QUOTE.get(text[0]) == text[-1] else text


def pieces(text: str) -> Iterator[str]:
    return (unquoted(match[0]) for match in _PIECE.finditer(text))


def warn_of_titles(
    lines: list[ListLine], start: int, words: Sequence[str], report: Report, *, doubtful: bool = False
) -> None:
    """Of those skipped; and of a first word that alone has a capital or is out of order, like a title."""
    for line in lines[:start]:
        report(f"skipped {line} as a header or title.")
    first, *others = words or [""]
    has_capital = others and first != first.lower() and all(word == word.lower() for word in others)
    if (
        doubtful
        or has_capital
        or (len(others) >= 10 and _in_order(others) and not _in_order([first, others[0]]))
    ):
        report(f"{lines[start]} is read as part of the list. If it is a title, put # before it.")


def plain_words(sample: list[ListLine], rest: Iterable[ListLine], wanted: Wanted) -> Iterator[str]:
    def words(*lines: ListLine) -> list[str]:  # Those at the start of each line, which may be the whole file.
        return [piece for line in lines for piece in islice(pieces(line.text), 100) if wanted.size(piece)]

    def lengths(*lines: ListLine) -> set[int]:
        return set(map(wanted.size, words(*lines)))

    def is_phrase(line: ListLine) -> bool:
        return len(lengths(line)) > 1 or line.text.rstrip().endswith(":")

    def is_title(line: ListLine) -> bool:
        unusual = is_phrase(line) or (" " in line.text.strip() and not lengths(line) <= usual_lengths)
        return unusual and (one_a_line or not _SEPARATOR.search(line.text))

    one_a_line = 2 * sum(len(words(line)) <= 1 for line in sample) > len(sample)
    usual_lengths = lengths(*sample[len(sample) // 2 :])
    # Leading phrases are titles, unless the lines below are like them.
    start = len(list(takewhile(is_title, sample[:-1][:TITLE_LINES])))
    start *= one_a_line or bool(_SEPARATOR.search(sample[start].text)) or len(lengths(*sample[start:])) == 1
    # A heading, such as `words`, can be a word too. Whichever it is taken for, the user is told.
    first, others = words(sample[start]), words(*sample[start + 1 :])
    headed = len(first) == 1 and first[0].lower() in WORD_HEADINGS
    if (
        headed
        and others
        and not (lengths(sample[start]) <= lengths(*sample[start + 1 :]) and _in_order(first + others))
    ):
        start, first, headed = start + 1, [], False
    gaps = [below.number - above.number > 1 for above, below in pairwise(sample[start:])]
    only_headings = not others and all(
        word.lower() in WORD_HEADINGS or COUNT_HEADING.match(word) for word in first
    )
    doubtful = bool(first) and (headed or only_headings or (len(gaps) > 2 and gaps[0] and not any(gaps[1:])))
    warn_of_titles(sample, start, first[:1] and first[:1] + others, wanted.report, doubtful=doubtful)
    crowded, in_capitals = None, 2 * sum(line.text.isupper() for line in sample) > len(sample)
    for line in chain(sample[start:], rest):
        name = line.text.strip(" 0123456789,:")
        if name in DATES and (in_capitals or name != line.text.strip()):
            yield f"<{line.text.strip()}>"  # A month's heading: no word, so it is skipped and reported.
            continue
        if line.text.isalpha() or (one_a_line and is_phrase(line) and not _SEPARATOR.search(line.text)):
            yield line.text.strip()  # Whole, since no part of "ice cream" is an entry.
            continue
        crowded = crowded or (line if one_a_line and len(words(line)) > 1 else None)
        label = _LABEL.match(line.text)
        yield from [label[0].strip(), *pieces(line.text[label.end() :])] if label else pieces(line.text)
    if crowded:
        remedy = "Each word on such a line is read; put # before a line to skip it."
        wanted.report(f"most lines hold one word, but {crowded} holds more. {remedy}")


def _in_order(words: list[str]) -> bool:
    return words == sorted(words, key=str.lower)
