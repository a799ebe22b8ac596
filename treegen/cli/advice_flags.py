"""The flags that `next`, `assist` and `review` share, and the histories that they read."""

import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

import treegen
from treegen.cli import options
from treegen.cli.terminal import counted, note, read_input, warn
from treegen.game.days import Days, latest_days
from treegen.game.lists import Game
from treegen.game.rules import Mode
from treegen.reading.history import MAX_CHARACTERS, HistoryLike, ParsedHistory, parse_history
from treegen.reading.loading import read_words
from treegen.reading.past import strangers_to
from treegen.reading.textfiles import DEFAULT_ENCODING
from treegen.reading.wordlists.columns import Wanted

_MAX_BYTES_A_CHARACTER = 4


@dataclass(frozen=True)
class AdviceFlags:
    tree: options.TreeName = None
    mode: Annotated[
        Mode | None,
        typer.Option("--mode", metavar="MODE", help="normal, hard or strict: take a tree for it."),
    ] = None
    used: options.UsedFile = None
    past: Annotated[bool, typer.Option(help="Use the answers that 'treegen past' keeps.")] = True
    encoding: Annotated[
        str, typer.Option(metavar="NAME", help="The encoding of --used, if not UTF-8.", show_default=False)
    ] = DEFAULT_ENCODING
    column: Annotated[str | None, typer.Option(metavar="NAME|NUMBER", help="The column of --used.")] = None
    budget: Annotated[
        float | None,
        typer.Option(
            metavar="SECONDS", min=0, help="Search for this long, instead of for a fixed amount of work."
        ),
    ] = None
    store: options.SourceStore = None

    def past_answers(self, game: Game) -> Days:
        given = read_used(self.used, game, self.encoding, self.column)
        try:
            saved = treegen.PastAnswers().of_game(game) if self.past else {}
        except treegen.InputError as error:
            if error.code != "no_home":
                raise
            saved = {}
        if saved:
            note(f"Using {counted(len(saved), 'saved past answer')}. --no-past leaves them out.")
        return latest_days([*given.items(), *saved.items()])


def read_used(path: Path | None, game: Game, encoding: str, column: str | None) -> Days:
    """The words of a list or a log, with any days. It says which of them the game lacks."""
    if path is None:
        return {}
    given = read_words(path, encoding, Wanted("past", game.tiling, game.length, note, column)).days
    if not given:
        warn(f"{path} has no words of {game.length} letters, outside # comments, so none counts.")
    warn(*(f"{path}: {remark}" for remark in strangers_to(game, given)))
    return given


def read_pasted(limit: int = MAX_CHARACTERS) -> str:
    """A history on standard input, or enough of one to show that it is past the limit."""
    most = _MAX_BYTES_A_CHARACTER * limit + 1
    pasted = read_input(lambda: sys.stdin.buffer.read(most)) if sys.stdin else b""
    return pasted.decode("utf-8", "replace")


def understood(history: HistoryLike, game: Game) -> ParsedHistory:
    """The history's rows. Much of a share text is ignored, so it says what was read."""
    parsed = parse_history(history, game)
    if parsed.from_grid:
        note(f"Read the game as {' '.join(map(str, parsed.rows))}.")
    return parsed
