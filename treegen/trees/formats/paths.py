"""The public leaderboard's format: a line for each answer, as in `salet,cadet,facet`."""

from collections.abc import Iterable, Iterator
from itertools import chain, dropwhile, islice

from treegen.game.feedback import History
from treegen.game.lists import Game
from treegen.reading.history import is_feedback
from treegen.trees.formats.plays import (
    MAX_HEADING_LINES,
    Guess,
    Line,
    Play,
    spelled,
    table_lines,
    unknown_shape,
)

_LINES_FOR_THE_SHAPE = 10


def write(wins: Iterable[History]) -> str:
    """The text for the games that a tree wins."""
    return "".join(",".join(row.guess for row in rows) + "\n" for rows in wins)


def read(text: str, game: Game) -> Iterator[Play]:
    """The games that `text` claims."""
    lines = (Line(number, [spelled(cell, game) for cell in cells]) for number, cells in table_lines(text))
    top = list(islice(lines, MAX_HEADING_LINES + 1))
    sample = list(islice(lines, _LINES_FOR_THE_SHAPE))

    # A first game with a slip in it must be refused, not skipped, so any likeness to a game counts.
    def is_heading(line: Line) -> bool:
        alike = sum(len(game.tiling.tiles(cell)) == game.length for cell in line.cells)
        is_known = line.cells[0] == top[-1].cells[0] or line.cells[-1] in game.index
        return alike < (len(line.cells) // 2 if is_known else len(line.cells))

    def is_game_like(cells: list[str]) -> bool:
        colours = (cell not in game.index and is_feedback(cell, game) for cell in cells)
        sizes = {len(game.tiling.tiles(cell)) for cell in cells}
        return len(sizes) == 1 and not any(colours) and all(map(game.tiling.is_word, cells))

    # A slip in one line is for the referee to name.
    body = [line.cells for line in (*top[1:], *sample)][-_LINES_FOR_THE_SHAPE:]
    if (
        len(body) > 1
        and 2 * sum(map(is_game_like, body)) < len(body)
        and not (len(top) > len(sample) and is_game_like(body[-1]))
    ):
        raise unknown_shape("a table")
    if len(body) > MAX_HEADING_LINES + 1 and len({cells[0] for cells in body}) == len(body):  # No one opener.
        raise unknown_shape("a table")
    for number, words in chain(dropwhile(is_heading, top), sample, lines):
        yield Play(tuple(Guess(word, number) for word in words))
