"""Explain a history that cannot be right, and find the one-tile slips that would mend it."""

from collections.abc import Iterator, Sequence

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


def dead_end(game: Game, history: History) -> HistoryError:
    """The error for a history that leaves no word, with its row and any corrections."""
    fitting = game.tiling.fitting
    if fits := fitting(game.guesses, history):
        return HistoryError(
            f"Every word that fits is banned: {', '.join(fits[:_SHOWN])}. Lift a ban.", "impossible_history"
        )
    number = next(turn for turn in range(len(history) + 1) if not fitting(game.guesses, history[:turn]))
    row = history[number - 1]
    possible = fitting(game.guesses, [row])
    cause = f"no word fits {row} after the rows before it" if possible else f"no word can score {row}"
    fixes = corrections(game, game.answers, history) or corrections(game, game.guesses, history)
    remedy = f"One tile would fix it: {fixes}." if fixes else "Check the colours and the words."
    return HistoryError(f"Row {number}: {cause}. {remedy}", "impossible_history")


def corrections(game: Game, words: Sequence[str], history: History) -> str:
    """The one-tile changes that some of `words` fit, the best supported first; or an empty string."""
    found = sorted(_one_tile_changes(game, words, history), key=lambda change: -change[0])
    others = f" (the likeliest of {len(found)} fixes)" if len(found) > _SHOWN else ""
    return ", or ".join(text for _, text in found[:_SHOWN]) + others


def _one_tile_changes(game: Game, words: Sequence[str], history: History) -> Iterator[tuple[int, str]]:
    fitting = game.tiling.fitting
    for turn, row in enumerate(history):
        others = fitting(words, history[:turn] + history[turn + 1 :])
        for place, tile in ((place, tile) for place in range(game.length) for tile in TILES):
            changed = Row(row.guess, row.feedback[:place] + tile + row.feedback[place + 1 :])
            if changed != row and not changed.won and (fits := len(fitting(others, [changed]))):
                yield fits, f"row {turn + 1} as {changed} (tile {place + 1} {_COLOURS[tile]})"
