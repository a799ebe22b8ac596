"""`past`: the player's saved past answers."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from treegen import Game, PastAnswers, StoreError, open_store
from treegen.cli import completion, options
from treegen.cli.terminal import counted, note, show_json, warn
from treegen.game.textfiles import DEFAULT_ENCODING
from treegen.game.tiling import PLAIN

past = typer.Typer(help="Keep a list of past answers, for --past.")
_RulesStore = Annotated[
    Path | None,
    typer.Option("--store", metavar="FILE", help="Spell the words by the rules of this store's game."),
]


@past.command("add")
def add(
    words: Annotated[list[str], typer.Argument(metavar="WORD", help="Words that have been the answer.")],
    store: _RulesStore = None,
) -> None:
    """Save past answers."""
    saved, game = PastAnswers(), _game_of(store)
    _report(saved, saved.add(words, game=game), game)


@past.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A list or a log of past answers.")],
    length: options.Length = None,
    encoding: options.Encoding = DEFAULT_ENCODING,
    store: _RulesStore = None,
) -> None:
    """Save every word of a file, beside those already saved."""
    saved, game = PastAnswers(), _game_of(store)
    length = length or (game.length if game and store else None)
    _report(saved, saved.import_file(file, length=length, encoding=encoding, report=note, game=game), game)


@past.command("list")
def list_words(as_json: options.Json = False) -> None:
    """Print the saved words, oldest first."""
    saved = PastAnswers()
    words = list(saved)
    note(f"{counted(len(words), 'past answer')} in {saved.path}.")
    if as_json:
        show_json({"words": words})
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
    if store is not None:
        return open_store(store).game
    with suppress(StoreError):
        return open_store(os.environ.get(completion.STORE_VARIABLE) or options.LOCAL_STORE).game
    return None


def _report(saved: PastAnswers, new: list[str], game: Game | None) -> None:
    words, tiles = list(saved), (game.tiling if game else PLAIN).tiles
    note(f"Added {counted(len(new), 'word')}. {saved.path} has {counted(len(words), 'past answer')}.")
    if len(words) > len(new) and (odd := [word for word in new if len(tiles(word)) != len(tiles(words[0]))]):
        warn(f"{odd[0]} differs in length from {words[0]}. A game uses only the words of its own length.")
