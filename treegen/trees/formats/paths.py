"""The public leaderboard's format: a line for each answer, as in `salet,cadet,facet`."""

from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice

from treegen.game.feedback import History
from treegen.game.lists import Game
from treegen.game.words import normalise
from treegen.trees.formats.plays import MAX_HEADING_LINES, Guess, Line, Play, table_lines


def write(wins: Iterable[History]) -> str:
    """The text for the games that a tree wins."""
    return "".join(",".join(row.guess for row in rows) + "\n" for rows in wins)


def read(text: str, game: Game) -> Iterator[Play]:
    """The games that `text` claims."""
    lines = (Line(number, list(map(normalise, cells))) for number, cells in table_lines(text))
    top = list(islice(lines, MAX_HEADING_LINES + 1))

    # A first game with a slip in it must be refused, not skipped, so any likeness to a game counts.
    def is_heading(line: Line) -> bool:
        return not (
            line.cells[0] == top[-1].cells[0]
            or line.cells[-1] in game.index
            or all(len(cell) == game.length for cell in line.cells)
        )

    for number, words in chain(dropwhile(is_heading, top), lines):
        yield Play(tuple(Guess(word, number) for word in words))
