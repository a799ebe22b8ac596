"""From a file to its words."""

import re
import reprlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from treegen.errors import InputError, some_of
from treegen.game.days import Days
from treegen.game.lists import MAX_WORDS
from treegen.reading.figures import Entry, read_counts, read_days
from treegen.reading.wordlists.columns import Wanted, entries_in, is_heading, is_label
from treegen.reading.wordlists.documents import JSON_START, json_columns
from treegen.reading.wordlists.text import Text, pieces

# Outside quotes: a comment, a Markdown fence or rule, Excel's line that names the separator, or empty cells.
_NO_CONTENT = r'(?m)("[^"\n]*")|(?<!\S)#(?![\d,;\t]| *\|).*|^ *+(```.*|sep=.|([,;|:-]|[^\S\n])*+|//{}.*)$'
_has_gap = re.compile(r"\s*+\w++\n\n+(.++\n){2}.").match


class WordList(NamedTuple):
    words: tuple[str, ...]  # Distinct, normalised, and in the file's order.
    counts: dict[str, float]  # For every word, or empty if the file gives none that can be trusted.
    days: Days  # Every word with its day, if the list is of past answers.


def words_in(text: str, wanted: Wanted) -> WordList:
    """Raises InputError for an unclear column, and for a list past the limit."""
    text = re.sub("[\ufeff\u200b]", "", re.sub(r"\r\n?", "\n", text))
    text = re.sub(_NO_CONTENT.format(" " if "/" in wanted.tiling.symbols else ""), r"\1", text)
    if JSON_START.match(text):
        found, text = _sift(entries_in(json_columns(text, wanted), wanted), wanted), ""
    else:
        found = _sift(_less_titles(iter(Text(text, wanted).entries()), text, wanted), wanted)
    words = tuple(dict.fromkeys(word for word, _ in found))
    size = wanted.usual_size(words[:100])
    others = set(map(wanted.tiling.spelling, pieces(re.sub(r"[():!.]", " ", text)))).difference(words)
    if left_out := sorted(word for word in others if wanted.size(word) == size):
        wanted.report(f"left out {some_of(left_out)}, as no part of the list.")
    if wanted.role == "past":
        return WordList(words, {}, read_days(found, wanted.report))
    return WordList(words, read_counts(found, wanted.report) if wanted.role == "answers" else {}, {})


def _less_titles(entries: Iterator[Entry], text: str, wanted: Wanted) -> Iterator[Entry]:
    """A title, a month or a total can be a word too, but is written unlike the others."""
    head = list(islice(entries, 500))
    first, *others = [word for word, _ in head if wanted.size(word)] or [""]
    cases = {(word.istitle(), word.isupper()) for word in others if not is_label(word)}
    stands_out = len(cases) == 1 and (first.istitle(), first.isupper()) not in cases
    in_order = [words == sorted(words, key=str.lower) for words in ([first, *others], others)]
    is_odd = wanted.size(first) != wanted.usual_size(others)
    is_title = (is_heading(first) and not in_order[0]) or (is_odd and (stands_out or is_heading(first)))
    if others and is_title and pieces(text.lstrip().partition("\n")[0][:200]) == [first]:
        wanted.report(f"skipped {head.pop(0)[0]!r} as a header or title.")
    elif stands_out or is_heading(first) or (others[9:] and in_order == [False, True]) or _has_gap(text):
        wanted.report(f"took {first!r} as a word. If it is a title, put # before it.")
    for word, given in chain(head, entries):
        if word.islower() or not is_label(word) or not cases or (word.istitle(), word.isupper()) in cases:
            yield word, given
    if others and word == "total":
        wanted.report("took 'total' as a word. If its row is one of totals, remove it.")


def _sift(entries: Iterable[Entry], wanted: Wanted) -> list[Entry]:
    """The wanted words, as the game spells them. A repeated entry counts once."""
    found: dict[str, dict[Entry, None]] = defaultdict(dict)
    skipped: dict[str, list[str]] = defaultdict(list)
    for text, given in (entry for entry in entries if entry[0]):
        if not (size := wanted.size(text)):
            skipped["with something other than letters or --symbols"].append(text)
        elif wanted.length not in (None, size):
            skipped[f"not {wanted.length} {wanted.tiling.unit} long"].append(text)
        else:
            if (word := wanted.tiling.spelling(text)) in found:
                skipped["already listed"].append(text)
            found[word][text, given] = None
        if len(found) >= 2 * MAX_WORDS:  # Most long lists are told their size, and the rest fail soon.
            break
    if len(found) > MAX_WORDS:
        raise InputError(f"it has at least {len(found):,} words; the limit is {MAX_WORDS:,}.", "too_large")
    for reason, texts in skipped.items():
        count = f"{len(texts):,} {'entries' if texts[1:] else 'entry'}"
        wanted.report(f"skipped {count} {reason} ({some_of([reprlib.repr(text) for text in texts], 3)}).")
    return [(word, given) for word, own in found.items() for _, given in own]
