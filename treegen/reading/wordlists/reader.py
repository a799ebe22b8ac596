"""From a file to its words."""

import re
import reprlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from treegen.errors import InputError
from treegen.game.days import Days, latest_days
from treegen.game.lists import MAX_WORDS
from treegen.game.tiling import PLAIN, Tiling
from treegen.game.words import MAX_LENGTH, MIN_LENGTH
from treegen.reading.textfiles import DEFAULT_ENCODING, read_text
from treegen.reading.wordlists.columns import SAMPLE_SIZE, Report, Role, Wanted
from treegen.reading.wordlists.counts import NO_COUNTS, Entry, read_counts
from treegen.reading.wordlists.dates import read_days
from treegen.reading.wordlists.documents import JSON_START, json_entries
from treegen.reading.wordlists.lines import lines_of, plain_words
from treegen.reading.wordlists.tables import Table

# Far enough past the limit to give most oversized lists their exact size, and still quick.
_STOP_COUNTING_AT = 2 * MAX_WORDS
_EXAMPLES = 3
_HUNSPELL = re.compile(r"\s*+\d++[^\n,;]{0,80}+(?=\n(?s:.{0,9999}?)[^\W\d]/\w)")
_AFTER_THE_STEM = re.compile(r"(?:[/\t]| \w\w:).*")


class WordList(NamedTuple):
    """A list's distinct words, normalised, in the file's order."""

    words: tuple[str, ...]
    counts: Mapping[str, float]
    """A count for every word, or empty if the file gives none that can be trusted."""
    days: Days
    """Every word with its day, if the list is of past answers."""


def read_words(
    path: Path,
    role: Role,
    tiling: Tiling = PLAIN,
    length: int | None = None,
    encoding: str = DEFAULT_ENCODING,
    report: Report | None = None,
) -> WordList:
    """As `words_in`, for a file. Raises InputError if that is unreadable too."""
    text = read_text(path, encoding)
    try:
        return words_in(
            text, Wanted(role, tiling, length, lambda note: report(f"{path}: {note}") if report else None)
        )
    except InputError as error:
        raise InputError(f"{path}: {error}", error.code) from error


def words_in(text: str, wanted: Wanted) -> WordList:
    """Raises InputError for a list past a limit, and for mixed lengths unless one is wanted."""
    if wanted.length is not None and not MIN_LENGTH <= wanted.length <= MAX_LENGTH:
        raise InputError(f"--length must be from {MIN_LENGTH} to {MAX_LENGTH}, not {wanted.length}.")
    found = _sift(_entries(text.replace("\ufeff", "").replace("\u200b", ""), wanted), wanted)
    _require_one_length(found, wanted.tiling)
    if len(found) > MAX_WORDS:
        raise _too_many(f"{len(found):,}", "Use a shorter list")
    if wanted.role == "past":
        return WordList(tuple(found), {}, _days(found, wanted))
    return WordList(tuple(found), _counts(found, wanted), {})


def _entries(text: str, wanted: Wanted) -> Iterable[Entry]:
    if "\0" in text:
        raise InputError("it holds NUL bytes. Save it as plain text or, if UTF-16, give --encoding utf-16.")
    if "/" not in wanted.tiling.symbols and (count := _HUNSPELL.match(text)):
        wanted.report("read it as a hunspell dictionary. Affixes are not expanded, so only stems are words.")
        text = _AFTER_THE_STEM.sub("", text[count.end() :])
    rest = lines_of(text)
    if not (sample := list(islice(rest, SAMPLE_SIZE))):
        return ()
    if start := JSON_START.match(sample[0].text):
        return json_entries([*sample, *rest], start.end(), wanted)
    if table := Table.found_in(sample, wanted):
        return table.entries(rest)
    return ((word, None) for word in plain_words(sample, rest, wanted))


def _sift(listed: Iterable[Entry], wanted: Wanted) -> dict[str, dict[Entry, None]]:
    """Each wanted word, with the different entries that spell it."""
    _, tiling, length, report = wanted
    found: dict[str, dict[Entry, None]] = {}
    skipped: Counter[str] = Counter()
    examples: dict[str, list[str]] = defaultdict(list)
    for text, given in listed:
        word = tiling.spelling(text)
        if not tiling.is_word(word):
            reason = "with something other than letters or --symbols"
        elif length and len(tiling.tiles(word)) != length:
            reason = f"not {length} {tiling.unit} long"
        elif word in found:
            reason = "already listed"
            found[word][text, given] = None
        elif len(found) < _STOP_COUNTING_AT:
            found[word] = {(text, given): None}
            continue
        else:
            raise _too_many(f"over {_STOP_COUNTING_AT:,}", "Pick one --length, or use a shorter list")
        skipped[reason] += 1
        if skipped[reason] <= _EXAMPLES:
            examples[reason].append(reprlib.repr(text))
    for reason, count in skipped.items():
        shown = ", ".join(examples[reason]) + (", ..." if count > _EXAMPLES else "")
        report(f"skipped {count:,} {'entry' if count == 1 else 'entries'} {reason} ({shown}).")
    return found


def _too_many(size: str, remedy: str) -> InputError:
    return InputError(f"it has {size} words; the limit is {MAX_WORDS:,}. {remedy}.", "too_large")


def _require_one_length(words: Iterable[str], tiling: Tiling) -> None:
    sizes = Counter(map(len, map(tiling.tiles, words)))
    if len(sizes) < 2:
        return
    example = {len(tiling.tiles(word)): word for word in words}
    parts = [
        f"{count:,} of {length} {tiling.unit}" + (f" ({reprlib.repr(example[length])})" if count == 1 else "")
        for length, count in sorted(sizes.items())
        if MIN_LENGTH <= length <= MAX_LENGTH
    ]
    if unplayable := sum(count for length, count in sizes.items() if not MIN_LENGTH <= length <= MAX_LENGTH):
        parts.append(f"{unplayable:,} too short or too long to play")
    remedy = "Pick one with --length" + ", or see --tiles" * (not "".join(example.values()).isascii())
    raise InputError(f"its words have mixed lengths: {', '.join(parts)}. {remedy}.", "mixed_lengths")


def _counts(found: Mapping[str, Iterable[Entry]], wanted: Wanted) -> dict[str, float]:
    """Different entries for one word, such as Polish and polish, add up; a repeated line counts once."""
    listed = [entry for spellings in found.values() for entry in spellings]
    if all(given is None for _, given in listed):
        return {}
    try:
        numbers = read_counts(listed)
    except InputError as error:
        wanted.report(f"{NO_COUNTS}: {error}. For --weights file, give plain numbers, like 1200 or 1.2.")
        return {}
    counts = dict.fromkeys(found, 0.0)
    for (text, _), number in zip(listed, numbers, strict=True):
        counts[wanted.tiling.spelling(text)] += number
    if len(listed) > len(found):
        wanted.report("added up the different counts of each repeated word.")
    return counts


def _days(found: Mapping[str, Iterable[Entry]], wanted: Wanted) -> Days:
    uses = [(word, row or "") for word, entries in found.items() for _, row in entries]
    try:
        days = read_days([row for _, row in uses])
    except InputError as error:
        wanted.report(f"read no days: {error}. To weigh the words by their age, write days like 2026-01-31.")
        return dict.fromkeys(found)
    return latest_days((word, day) for (word, _), day in zip(uses, days, strict=True))
