"""A game or a list from its owner's files."""

import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Unpack

from treegen.errors import InputError, some_of
from treegen.game.arguments import checked
from treegen.game.lists import Game
from treegen.game.tiling import TileRules, Tiling
from treegen.game.words import MAX_LENGTH, MIN_LENGTH
from treegen.reading.hints import flags_to_consider, notes_on_tiles
from treegen.reading.textfiles import DEFAULT_ENCODING, read_text
from treegen.reading.wordlists.columns import Wanted
from treegen.reading.wordlists.reader import WordList, words_in

_HUNSPELL = re.compile(r"\s*+\d++[ \t]*+(?:#.*)?(?=\n(?s:.{0,9999}?)[^\W\d]{2}/\w)")


@checked
def load_game(
    answers: str | Path,
    guesses: str | Path | None = None,
    *,
    length: int | None = None,
    encoding: str = DEFAULT_ENCODING,
    column: str | int | None = None,
    report: Callable[[str], None] | None = None,
    **rules: Unpack[TileRules],
) -> Game:
    """The game of one or two files. The answers are legal guesses, whether or not `guesses` has them.

    `rules` are as for `Game`. `report` hears of all that is skipped or merged. Raises InputError for a file
    that is unreadable, past a limit or without words, and for one that needs `length` or `column`.
    """
    tiling = Tiling(**rules)
    wanted = Wanted("answers", tiling, length, report or (lambda _note: None), column)
    listed = read_words(Path(answers), encoding, wanted)
    legal = (
        listed if guesses is None else read_words(Path(guesses), encoding, wanted._replace(role="guesses"))
    )
    for path, found in ((answers, listed), (guesses, legal)):
        if not found.words:
            cause = f" of {length} {tiling.unit}. Check --length" if length else ". Give one a line"
            raise InputError(f"{path} has no words{cause}, and name any digits or signs with --symbols.")
    answer_length, guess_length = (len(tiling.tiles(found.words[0])) for found in (listed, legal))
    if answer_length != guess_length:
        raise InputError(
            f"The words of {answers} have {answer_length} {tiling.unit}, "
            f"but those of {guesses} have {guess_length}. Give lists of one word length."
        )
    game = Game(listed.words, legal.words, counts=listed.counts, **rules)
    if report:
        hints = (f"{answers}: {hint}" for hint in flags_to_consider(listed.words, tiling))
        for note in (*hints, *notes_on_tiles(game)):
            report(note)
    return game


def read_words(path: Path, encoding: str, wanted: Wanted) -> WordList:
    """As `words_in`, for a file, which the notes and errors name. Its words must be of one length."""
    if wanted.length is not None and not MIN_LENGTH <= wanted.length <= MAX_LENGTH:
        raise InputError(f"--length must be from {MIN_LENGTH} to {MAX_LENGTH}, not {wanted.length}.")
    text = read_text(path, encoding)
    if "/" not in wanted.tiling.symbols and (count := _HUNSPELL.match(text)):
        wanted.report(f"{path} is a hunspell dictionary. Affixes are not expanded, so only stems are words.")
        text = re.sub(r"(?:[/\t]| \w\w:).*", "", text[count.end() :])
    try:
        found = words_in(text, wanted._replace(report=lambda note: wanted.report(f"{path}: {note}")))
    except InputError as error:
        raise InputError(f"{path}: {error}", error.code) from error
    if len(sizes := Counter(map(wanted.size, found.words))) > 1:
        shown, unit = {wanted.size(word): word for word in found.words}, wanted.tiling.unit
        parts = [f"{sizes[size]:,} of {size} {unit} ({shown[size]!r})" for size in sorted(sizes)]
        remedy = "Pick one with --length" + ("" if text.isascii() else ", or see --tiles")
        raise InputError(f"{path} has mixed lengths: {some_of(parts, 10)}. {remedy}.", "mixed_lengths")
    return found
