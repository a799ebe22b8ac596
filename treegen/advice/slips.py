"""Explain a history that cannot be right, and find the one-tile slips that would mend it."""

from collections.abc import Iterator

import numpy as np

from treegen.advice.fitting import WordFilter
from treegen.errors import HistoryError
from treegen.game.feedback import TILES, History, Row
from treegen.game.lists import Game

_SHOWN = 4
_COLOURS = {"b": "grey", "y": "yellow", "g": "green"}


def require_fit(game: Game, answer: str, history: History, remedy: str) -> None:
    """Raise a HistoryError for the first row that `answer` would not have given."""
    for number, row in enumerate(history, start=1):
        if (feedback := game.tiling.score(row.guess, answer)) != row.feedback:
            raise HistoryError(
                f"Row {number}: if the answer is {answer}, {row.guess} scores {feedback}, "
                f"not {row.feedback}. {remedy}",
                "impossible_history",
            )


def dead_end(words: WordFilter, history: History) -> HistoryError:
    """The error for a history that leaves no word, with its row and any corrections."""
    game = words.game
    if fits := [game.guesses[place] for place in np.flatnonzero(words.fits(history))[:_SHOWN]]:
        return HistoryError(
            f"Every word that fits is banned: {', '.join(fits)}. Lift a ban.", "impossible_history"
        )
    number = next(turn for turn in range(1, len(history) + 1) if not words.fits(history[:turn]).any())
    row = history[number - 1]
    possible = words.fits((row,)).any()
    cause = f"no word fits {row} after the rows before it" if possible else f"no word can score {row}"
    fixes = corrections(words, history, len(game.answers)) or corrections(words, history, len(game.guesses))
    remedy = f"One tile would fix it: {fixes}." if fixes else "Check the colours and the words."
    return HistoryError(f"Row {number}: {cause}. {remedy}", "impossible_history")


def corrections(words: WordFilter, history: History, among: int) -> str:
    """The one-tile changes that some of the first `among` words fit, the best supported first; or none."""
    found = sorted(_one_tile_changes(words, history, among), key=lambda change: -change[0])
    others = f" (the likeliest of {len(found)} fixes)" if len(found) > _SHOWN else ""
    return ", or ".join(text for _, text in found[:_SHOWN]) + others


def _one_tile_changes(words: WordFilter, history: History, among: int) -> Iterator[tuple[int, str]]:
    misses = [~words.fits((row,))[:among] for row in history]
    rows_missed = np.sum(misses, axis=0)
    for turn, row in enumerate(history):
        if not (fit_the_others := rows_missed == misses[turn]).any():
            continue
        for place, tile in ((place, tile) for place in range(words.game.length) for tile in TILES):
            changed = Row(row.guess, row.feedback[:place] + tile + row.feedback[place + 1 :])
            if changed == row or changed.won:
                continue
            if fits := np.count_nonzero(words.fits((changed,))[:among] & fit_the_others):
                yield int(fits), f"row {turn + 1} as {changed} (tile {place + 1} {_COLOURS[tile]})"
