"""From a file's entries to its words, and from word lists to a game."""

import reprlib
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from treegen.errors import InputError
from treegen.game.arguments import checked
from treegen.game.lists import MAX_WORDS, Game
from treegen.game.textfiles import DEFAULT_ENCODING, read_text
from treegen.game.wordlists.columns import NO_COUNTS, Entry, Report, read_counts
from treegen.game.wordlists.layouts import entries
from treegen.game.words import MAX_LENGTH, MIN_LENGTH, is_word, normalise

# Far enough past the limit to give most oversized lists their exact size, and still quick.
_STOP_COUNTING_AT = 2 * MAX_WORDS
_EXAMPLES = 3


class WordList(NamedTuple):
    """A list's distinct words, normalised, in the file's order."""

    words: tuple[str, ...]
    counts: Mapping[str, float]
    """A count for every word, or empty if the file gives none that can be trusted."""


@checked
def load_game(
    answers: str | Path,
    guesses: str | Path | None = None,
    *,
    length: int | None = None,
    encoding: str = DEFAULT_ENCODING,
    report: Report | None = None,
) -> Game:
    """The game of one or two files. The answers are legal guesses, whether or not `guesses` has them.

    Raises InputError as `read_words` does, and for a file with no words or files of two word lengths.
    """
    lists: list[WordList] = []
    for path in map(Path, [answers] if guesses is None else [answers, guesses]):
        lists.append(read_words(path, length=length, encoding=encoding, with_counts=not lists, report=report))
        if not lists[-1].words:
            wanted = f"words of {length} letters. Check --length" if length else "words. Give one word a line"
            raise InputError(f"{path} has no {wanted}.")
    answer_length, guess_length = len(lists[0].words[0]), len(lists[-1].words[0])
    if answer_length != guess_length:
        raise InputError(
            f"The words of {answers} have {answer_length} letters, "
            f"but those of {guesses} have {guess_length}. Give lists of one word length."
        )
    return Game(lists[0].words, lists[-1].words, counts=lists[0].counts)


def read_words(
    path: Path,
    *,
    length: int | None = None,
    encoding: str = DEFAULT_ENCODING,
    with_counts: bool = True,
    report: Report | None = None,
) -> WordList:
    """The words in a file: those of `length` letters if it is given. `report` hears of all that is skipped.

    Raises InputError for a file that is unreadable or past a limit, and for mixed lengths with no `length`.
    """
    if length is not None and not MIN_LENGTH <= length <= MAX_LENGTH:
        raise InputError(f"--length must be from {MIN_LENGTH} to {MAX_LENGTH}, not {length}.")

    def report_file(sentence: str) -> None:
        if report and (with_counts or not sentence.startswith(NO_COUNTS)):
            report(f"{path}: {sentence}")

    text = read_text(path, encoding)
    try:
        found = _sift(entries(text, report_file), length, report_file)
        _require_one_length(found)
        if len(found) > MAX_WORDS:
            raise _too_many(f"{len(found):,}", "Use a shorter list")
    except InputError as error:
        raise InputError(f"{path}: {error}", error.code) from error
    return WordList(tuple(found), _counts(found, report_file) if with_counts else {})


def _sift(listed: Iterable[Entry], length: int | None, report: Report) -> dict[str, dict[Entry, None]]:
    """Each wanted word, with the different entries that spell it."""
    found: dict[str, dict[Entry, None]] = {}
    skipped: Counter[str] = Counter()
    examples: dict[str, list[str]] = defaultdict(list)
    for text, given in listed:
        word = normalise(text)
        if not is_word(word):
            reason = "with something other than letters"
        elif length and len(word) != length:
            reason = f"not {length} letters long"
        elif word in found:
            reason = "already listed"
            found[word][text, given] = None
        elif len(found) < _STOP_COUNTING_AT:
            found[word] = {(text, given): None}
            continue
        else:
            remedy = (
                "Use a shorter list" if length else "Pick one length with --length, or use a shorter list"
            )
            raise _too_many(f"over {_STOP_COUNTING_AT:,}", remedy)
        skipped[reason] += 1
        if skipped[reason] <= _EXAMPLES:
            examples[reason].append(reprlib.repr(text))
    for reason, count in skipped.items():
        shown = ", ".join(examples[reason]) + (", ..." if count > _EXAMPLES else "")
        report(f"skipped {count:,} {'entry' if count == 1 else 'entries'} {reason} ({shown}).")
    return found


def _too_many(size: str, remedy: str) -> InputError:
    return InputError(f"it has {size} words; the limit is {MAX_WORDS:,}. {remedy}.", "too_large")


def _require_one_length(words: Iterable[str]) -> None:
    sizes = Counter(map(len, words))
    if len(sizes) < 2:
        return
    example = {len(word): word for word in words}
    parts = [
        f"{count:,} of {length} letters" + (f" ({reprlib.repr(example[length])})" if count == 1 else "")
        for length, count in sorted(sizes.items())
        if MIN_LENGTH <= length <= MAX_LENGTH
    ]
    if unplayable := sum(count for length, count in sizes.items() if not MIN_LENGTH <= length <= MAX_LENGTH):
        parts.append(f"{unplayable:,} too short or too long to play")
    raise InputError(
        f"its words have mixed lengths: {', '.join(parts)}. Pick one with --length.", "mixed_lengths"
    )


def _counts(found: Mapping[str, Iterable[Entry]], report: Report) -> dict[str, float]:
    """Different entries for one word, such as Polish and polish, add up; a repeated line counts once."""
    listed = [entry for spellings in found.values() for entry in spellings]
    if all(given is None for _, given in listed):
        return {}
    try:
        numbers = read_counts(listed)
    except InputError as error:
        report(f"{NO_COUNTS}: {error}. For --weights file, give each word a plain number, like 1200 or 1.2.")
        return {}
    counts = dict.fromkeys(found, 0.0)
    for (text, _), number in zip(listed, numbers, strict=True):
        counts[normalise(text)] += number
    if len(listed) > len(found):
        report("added up the different counts of each repeated word.")
    return counts
