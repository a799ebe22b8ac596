"""`past`: the player's saved past answers."""

from pathlib import Path
from typing import Annotated

import typer

from treegen import Game, PastAnswers, StoreError, open_store
from treegen.cli import game_flags, options
from treegen.cli.terminal import counted, note, show_json, warn
from treegen.reading.past import strangers_to
from treegen.reading.textfiles import DEFAULT_ENCODING

past = typer.Typer(help="Keep the past answers that next, assist and review use.")

_RulesStore = Annotated[
    Path | None,
    typer.Option("--store", metavar="FILE", help="Spell the words by the rules of this store's game."),
]


@past.command("add")
def add(
    words: Annotated[list[str], typer.Argument(metavar="WORD", help="Words that have been the answer.")],
    day: Annotated[
        str | None, typer.Option("--date", metavar="DAY", help="Such as 2026-01-31; by default today.")
    ] = None,
    store: _RulesStore = None,
) -> None:
    """Save past answers."""
    saved, game = PastAnswers(), _game_of(store)
    _report(saved, saved.add(words, game=game, day=day), game)


@past.command("remove")
def remove(
    words: Annotated[list[str], typer.Argument(metavar="WORD", help="Saved words.")],
    store: _RulesStore = None,
) -> None:
    """Forget some past answers."""
    saved = PastAnswers()
    note(f"Removed {', '.join(saved.remove(words, game=_game_of(store)))} from {saved.path}.")


@past.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A list or a log of past answers.")],
    length: game_flags.Length = None,
    column: game_flags.Column = None,
    encoding: game_flags.Encoding = DEFAULT_ENCODING,
    store: _RulesStore = None,
) -> None:
    """Save every word of a file, beside those already saved."""
    saved, game = PastAnswers(), _game_of(store)
    length = length or (game.length if game and store else None)
    new = saved.import_file(file, length=length, encoding=encoding, column=column, report=note, game=game)
    _report(saved, new, game)


@past.command("list")
def list_words(as_json: options.Json = False) -> None:
    """Print the saved words, oldest first."""
    saved = PastAnswers()
    days = saved.days
    words = list(days)
    note(f"{counted(len(words), 'past answer')} in {saved.path}.")
    if as_json:
        show_json({"words": words, "days": {word: str(day) for word, day in days.items() if day}})
    elif words:
        print("\n".join(words))


@past.command("clear")
def clear() -> None:
    """Forget them all. The old list stays beside the file, as a backup."""
    saved = PastAnswers()
    forgotten = saved.clear()
    backup = f" To get them back: treegen past import {saved.path}.bak" if forgotten else ""
    note(f"Forgot {counted(forgotten, 'past answer')}.{backup}")


def _game_of(store: Path | None) -> Game | None:
    """That of the store which is named, or else of the usual one: past answers can be saved without any."""
    try:
        return open_store(store).game
    except StoreError:
        if store is None:
            return None
        raise


def _report(saved: PastAnswers, new: list[str], game: Game | None) -> None:
    note(f"Added {counted(len(new), 'word')}. {saved.path} has {counted(len(saved.days), 'past answer')}.")
    if game:
        warn(*(f"Saved, but {remark}" for remark in strangers_to(game, new)))
