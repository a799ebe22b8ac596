"""A game from its owner's files."""

from pathlib import Path
from typing import Unpack

from treegen.errors import InputError
from treegen.game.arguments import checked
from treegen.game.lists import Game
from treegen.game.tiling import TileRules, Tiling
from treegen.reading.hints import flags_to_consider, notes_on_tiles
from treegen.reading.textfiles import DEFAULT_ENCODING
from treegen.reading.wordlists import Report, read_words


@checked
def load_game(
    answers: str | Path,
    guesses: str | Path | None = None,
    *,
    length: int | None = None,
    encoding: str = DEFAULT_ENCODING,
    report: Report | None = None,
    **rules: Unpack[TileRules],
) -> Game:
    """The game of one or two files. The answers are legal guesses, whether or not `guesses` has them.

    `rules` are as for `Game`. `report` hears of all that is skipped or merged. Raises InputError for a file
    that is unreadable, past a limit or without words, and for mixed lengths with no `length`.
    """
    tiling = Tiling(**rules)
    listed = read_words(Path(answers), "answers", tiling, length, encoding, report)
    legal = (
        listed if guesses is None else read_words(Path(guesses), "guesses", tiling, length, encoding, report)
    )
    for path, found in ((answers, listed), (guesses, legal)):
        if not found.words:
            remedy = (
                f"of {length} {tiling.unit}. Check --length"
                if length
                else "that it can read. Give one a line"
            )
            raise InputError(f"{path} has no words {remedy}.")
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
