"""Lists that are words and nothing else: one a line, or many."""

import re
import reprlib
from collections.abc import Iterable, Iterator
from itertools import chain, islice, pairwise, takewhile

from treegen.game.wordlists.entries import (
    COUNT_HEADING,
    MAX_TITLE_LINES,
    WORD_HEADINGS,
    Entry,
    Line,
    Report,
    in_order,
    looks_like_word,
    report_possible_title,
    report_title,
    stands_out,
    unquoted,
)
from treegen.game.words import normalise

_PIECE = re.compile(r"[^\s,;|，、]+")
_SEPARATOR = re.compile(r"[,;|，、]")
_SAMPLE_PIECES = 100


def plain_entries(sample: list[Line], rest: Iterable[Line], report: Report) -> Iterator[Entry]:
    """The entries of `sample` and then `rest`, less any title."""
    one_a_line = 2 * sum(len(_words(line)) <= 1 for line in sample) > len(sample)
    body = _without_heading(_without_titles(sample, one_a_line, report), report)
    crowded: Line | None = None
    for line in chain(body, rest):
        if line.text.isalpha():
            yield Entry(line.text)
        elif one_a_line and _is_phrase(line) and not _SEPARATOR.search(line.text):
            yield Entry(line.text.strip())  # Such as "ice cream": no part of it is an entry.
        else:
            if one_a_line and crowded is None and len(_words(line)) > 1:
                crowded = line
            yield from map(Entry, pieces(line.text))
    if crowded:
        report(
            f"most lines hold one word, but line {crowded.number}, {reprlib.repr(crowded.text)}, holds more. "
            "Each word on such a line is read; put # before a line to skip it."
        )


def pieces(text: str) -> Iterator[str]:
    """What stands between the spaces, commas and semicolons of `text`, unquoted."""
    return (unquoted(match[0]) for match in _PIECE.finditer(text))


def _words(line: Line) -> list[str]:
    return list(filter(looks_like_word, islice(pieces(line.text), _SAMPLE_PIECES)))


def _lengths(lines: Iterable[Line]) -> set[int]:
    return {len(normalise(word)) for line in lines for word in _words(line)}


def _is_phrase(line: Line) -> bool:
    return len(_lengths([line])) > 1 or line.text.rstrip().endswith(":")


def _without_titles(sample: list[Line], one_a_line: bool, report: Report) -> list[Line]:
    """Leading phrases are titles, unless the lines below are like them."""

    def unlike_the_list(line: Line) -> bool:
        return _is_phrase(line) or (
            " " in line.text.strip() and not _lengths([line]) <= _lengths(sample[len(sample) // 2 :])
        )

    leading = takewhile(unlike_the_list, sample[:-1][:MAX_TITLE_LINES])
    titles = list(takewhile(lambda line: one_a_line or not _SEPARATOR.search(line.text), leading))
    body = sample[len(titles) :]
    if not (one_a_line or _SEPARATOR.search(body[0].text) or len(_lengths(body)) == 1):
        return sample
    for line in titles:
        report_title(line, report)
    return body


def _without_heading(body: list[Line], report: Report) -> list[Line]:
    """A column's heading, such as `words`, can be a word too. Whichever it is taken for, the user is told."""
    first, others = _words(body[0]), [word for line in body[1:] for word in _words(line)]
    if not others:
        if first and all(normalise(word) in WORD_HEADINGS or COUNT_HEADING.match(word) for word in first):
            report_possible_title(body[0], report)  # A table with a header and no rows.
        return body
    if not first:
        return body
    named = len(first) == 1 and normalise(first[0]) in WORD_HEADINGS
    if named and not (_lengths(body[:1]) <= _lengths(body[1:]) and in_order(first + others)):
        report_title(body[0], report)
        return body[1:]
    gaps = [below.number - above.number > 1 for above, below in pairwise(body)]
    set_apart = len(gaps) > 2 and gaps[0] and not any(gaps[1:])
    if named or set_apart or stands_out(first[0], others):
        report_possible_title(body[0], report)
    return body
