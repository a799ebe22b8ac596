"""Explain a history that cannot be right, and find the one-tile slips that would mend it."""

from collections.abc import Iterator

import numpy as np

from treegen.advice.fitting import WordFilter
from treegen.errors import HistoryError
from treegen.game.feedback import TILES, History, Row
from treegen.game.lists import Game
from treegen.game.rules import Mode, breach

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


def require_legal(game: Game, history: History, mode: Mode) -> None:
    """Raise a HistoryError for a guess that breaks the mode's rule. The slip may be in an earlier row."""
    for turn, row in enumerate(history):
        if reason := breach(row.guess, history[:turn], mode, game.tiling):
            remedy = f"{_remedy(WordFilter(game), history, mode)} Or use a normal-mode tree."
            fault = f"Row {turn + 1}: {row.guess} is illegal in {mode} mode: {reason}."
            raise HistoryError(f"{fault} {remedy}", "illegal_guess")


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
    return HistoryError(f"Row {number}: {cause}. {_remedy(words, history, 'normal')}", "impossible_history")


def _remedy(words: WordFilter, history: History, mode: Mode) -> str:
    listed, legal = len(words.game.answers), len(words.game.guesses)
    fixes = corrections(words, history, listed, mode) or corrections(words, history, legal, mode)
    return f"One tile would fix it: {fixes}." if fixes else "Check the colours and the words."


def corrections(words: WordFilter, history: History, among: int, mode: Mode = "normal") -> str:
    """The one-tile changes that some of the first `among` words fit, the best supported first; or none."""
    found = sorted(_fixes(words, history, among, mode), key=lambda change: -change[0])
    others = f" (the likeliest of {len(found)} fixes)" if len(found) > _SHOWN else ""
    return ", or ".join(text for _, text in found[:_SHOWN]) + others


def _fixes(words: WordFilter, history: History, among: int, mode: Mode) -> Iterator[tuple[int, str]]:
    misses = [~words.fits((row,))[:among] for row in history]
    rows_missed = np.sum(misses, axis=0)
    for turn, row in enumerate(history):
        if not (fit_the_others := rows_missed == misses[turn]).any():
            continue
        for place, tile in ((place, tile) for place in range(words.game.length) for tile in TILES):
            changed = Row(row.guess, row.feedback[:place] + tile + row.feedback[place + 1 :])
            mended = (*history[:turn], changed, *history[turn + 1 :])
            faults = (breach(r.guess, mended[:at], mode, words.game.tiling) for at, r in enumerate(mended))
            if changed == row or changed.won or any(faults):
                continue
            if fits := np.count_nonzero(words.fits((changed,))[:among] & fit_the_others):
                yield int(fits), f"row {turn + 1} as {changed} (tile {place + 1} {_COLOURS[tile]})"
