"""`import`."""

from pathlib import Path
from typing import Annotated

import typer

import treegen
from treegen.api.location import store_to_change
from treegen.cli import options
from treegen.cli.audit_view import save_and_show
from treegen.cli.game_flags import GameFlags
from treegen.cli.progress import progress
from treegen.game.rules import DEFAULT_MAX_GUESSES
from treegen.trees.data import IMPORTED
from treegen.trees.storage import check_target
from treegen.trees.storage.names import name_taken


def import_tree(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A tree as paths, selby, olson or csv.")],
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="The tree's name in the store.")],
    game_flags: GameFlags,
    mode: options.ModeName = "normal",
    max_guesses: options.MaxGuesses = DEFAULT_MAX_GUESSES,
    store: options.TargetStore = None,
    replace: options.Replace = False,
    as_json: options.Json = False,
) -> None:
    """Replay someone else's tree and, if it is sound, store it."""
    game = game_flags.load()
    store = store_to_change(store)
    # Whether it is the tree that was imported before shows only once the file is read.
    if (old := check_target(store, game).get(name)) and not (replace or old.recipe.strategy == IMPORTED):
        raise name_taken(store, name)
    with progress("Importing"):
        tree = treegen.import_tree(
            file, name=name, game=game, mode=mode, max_guesses=max_guesses, encoding=game_flags.encoding
        )
    save_and_show(store, [tree], replace=replace, as_json=as_json)
