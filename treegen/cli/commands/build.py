"""`build`."""

import sys
import time
import traceback
from collections import Counter
from collections.abc import Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

import treegen
from treegen import Tree
from treegen.api.location import store_to_change
from treegen.building.batch import batch
from treegen.building.options import BuildOptions
from treegen.cli import options
from treegen.cli.audit_view import save_and_show
from treegen.cli.build_flags import RecipeFlags, WorkFlags
from treegen.cli.game_flags import GameFlags
from treegen.cli.progress import progress
from treegen.cli.terminal import NEGATIVE_RESULT, note, show_json
from treegen.errors import InputError, NoTreeError, TreegenError
from treegen.trees.storage import check_target
from treegen.trees.storage.names import has_recipe, name_taken


def build(
    context: typer.Context,
    game: GameFlags,
    recipe: RecipeFlags,
    work: WorkFlags,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The tree's name, for one strategy.")
    ] = None,
    store: options.TargetStore = None,
    replace: options.Replace = False,
    as_json: options.Json = False,
) -> None:
    """Build, verify and store trees, then audit them.

    With no --strategy it builds entropy, qlearning, mcts and optimal.
    """
    with redirect_stdout(sys.stderr):  # A user's strategy may print.
        strategies, arguments = recipe.read(context, game, name)
        builds = batch(BuildOptions.among({"strategy": "", **arguments, **vars(work)}), strategies)
    for tree_name, count in Counter(each.tree_name for each in builds).items():
        if count > 1:
            raise InputError(f"{count} trees would be named {tree_name}. Build them one by one, with --name.")
    store = store_to_change(store)
    stored = check_target(store, builds[0].game)
    for each in builds:
        if (old := stored.get(each.tree_name)) and not (
            replace or has_recipe(old, each.recipe, each.weight_of)
        ):
            raise name_taken(store, each.tree_name)
    trees: list[Tree] = []
    for each in builds:
        started = time.monotonic()
        try:
            with progress(each.chosen.name) as report, redirect_stdout(sys.stderr):
                trees.append(treegen.build(**each.arguments, progress=report))
        except NoTreeError as error:
            note(f"{each.chosen.name}: {error}", "red")
        except Exception as error:  # Not Ctrl-C, which stores nothing.
            traceback.clear_frames(error.__traceback__)  # They hold its tables, and memory may be short.
            _keep_finished(store, trees, each.chosen.name, replace)
            raise
        else:
            note(f"Built {trees[-1].name} in {time.monotonic() - started:.1f} s.")
    if trees:
        save_and_show(store, trees, replace=replace, as_json=as_json)
    elif as_json:
        show_json({"trees": []})
    if len(trees) < len(builds):
        raise typer.Exit(NEGATIVE_RESULT)


def _keep_finished(store: Path, trees: Sequence[Tree], failed: str, replace: bool) -> None:
    """Store the trees that came before a failure. A failure to do so must not hide the first."""
    if not trees:
        return
    names = ", ".join(tree.name for tree in trees)
    try:
        treegen.save_trees(store, trees, replace=replace, report=note)
    except TreegenError as error:
        note(f"{failed} failed, and {names} could not be saved: {error}", "red")
    else:
        note(f"{failed} failed. Saved {names} in {store}.")
