"""Alex Selby's format: `salet BGBGG1 cadet YGBGG2 facet GGGGG3`, with blanks for what the line above said."""

import re
from collections.abc import Iterable, Iterator
from itertools import dropwhile, islice

from treegen.errors import InputError
from treegen.game.feedback import History
from treegen.game.words import MAX_LENGTH, MIN_LENGTH
from treegen.trees.formats.plays import MAX_HEADING_LINES, Guess, Line, Play, refusal, table_lines

_COLOURS = re.compile(rf"'?([bgyBGY]{{{MIN_LENGTH},{MAX_LENGTH}}})([1-9][0-9]{{0,2}})'?")


def write(wins: Iterable[History]) -> str:
    """The text for the games that a tree wins."""
    lines = []
    above: list[str] = []
    for rows in sorted(wins):
        cells = [
            cell
            for turn, row in enumerate(rows, start=1)
            for cell in (row.guess, f"{row.feedback.upper()}{turn}")
        ]
        shared = next(place for place, cell in enumerate(cells) if above[place : place + 1] != [cell])
        lines.append(" ".join([" " * len(cell) for cell in cells[:shared]] + cells[shared:]) + "\n")
        above = cells
    return "".join(lines)


def recognises(text: str) -> bool:
    """Whether `text` starts as this format does."""
    return not all(map(_lacks_colours, islice(table_lines(text), MAX_HEADING_LINES + 1)))


def read(text: str) -> Iterator[Play]:
    """The games that `text` claims."""
    cells: list[str] = []
    for line in dropwhile(_lacks_colours, table_lines(text)):
        cells = cells[: _repeated(line, len(cells))] + line.cells
        colours = []
        for turn, cell in enumerate(cells[1::2], start=1):
            match = _COLOURS.fullmatch(cell)
            if not match or int(match[2]) != turn:
                raise _malformed(line, f"guess {turn} is not followed by its colours and the number {turn}")
            colours.append(match[1].lower())
        if len(cells) % 2 or colours[-1].strip("g"):
            raise _malformed(line, "the game does not end in a win")
        yield Play(tuple(Guess(word, line.number) for word in cells[::2]), tuple(colours))


def _lacks_colours(line: Line) -> bool:
    return not any(map(_COLOURS.fullmatch, line.cells))


def _repeated(line: Line, cells_above: int) -> int:
    """How many cells the leading blanks stand for. The turn's number tells, even if an editor ate them."""
    for place, cell in enumerate(line.cells[:2]):
        if match := _COLOURS.fullmatch(cell):
            repeated = 2 * int(match[2]) - 1 - place
            if repeated > cells_above:
                raise _malformed(line, f"it starts in turn {match[2]}, which the line above does not reach")
            return repeated
    raise _malformed(line, "it does not start with colours, or with a guess and its colours")


def _malformed(line: Line, problem: str) -> InputError:
    return refusal(line.number, f"{problem}. Write a game as: salet BGBGG1 cadet YGBGG2 facet GGGGG3")
