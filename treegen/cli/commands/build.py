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

from treegen import Tree, save_trees
from treegen.api.location import store_to_change
from treegen.cli import build_flags, options
from treegen.cli.audit_view import save_and_show
from treegen.cli.progress import progress
from treegen.cli.terminal import NEGATIVE_RESULT, note, show_json
from treegen.errors import InputError, NoTreeError, TreegenError
from treegen.game.rules import DEFAULT_MAX_GUESSES
from treegen.reading.textfiles import DEFAULT_ENCODING
from treegen.search.workers import Workers
from treegen.trees.storage import check_target
from treegen.trees.storage.names import has_recipe, name_taken


def build(
    context: typer.Context,
    game: options.GameName = None,
    answers: options.Answers = None,
    guesses: options.Guesses = None,
    length: options.Length = None,
    encoding: options.Encoding = DEFAULT_ENCODING,
    same: options.Same = None,
    distinct: options.Distinct = None,
    language: options.Language = None,
    tiles: options.Tiles = None,
    symbols: options.Symbols = None,
    strategy_names: build_flags.Strategies = None,
    mode: options.ModeName = "normal",
    opener: build_flags.Opener = None,
    max_guesses: options.MaxGuesses = DEFAULT_MAX_GUESSES,
    objective: build_flags.Goal = "mean",
    prove: build_flags.Prove = False,
    cover: build_flags.Words = "answers",
    weights: build_flags.Weights = None,
    assignments: build_flags.Assignments = None,
    like: build_flags.Like = None,
    source: build_flags.Source = None,
    seed: options.Seed = 0,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The tree's name, for one strategy.")
    ] = None,
    checkpoint: options.CheckpointFile = None,
    scheduler: options.Scheduler = None,
    jobs: options.Jobs = None,
    memory: options.Memory = None,
    store: options.TargetStore = None,
    replace: options.Replace = False,
    as_json: options.Json = False,
) -> None:
    """Build, verify and store trees, then audit them.

    With no --strategy it builds entropy, qlearning, mcts and optimal.
    """
    flags = locals().copy()
    from treegen.building.builder import build_tree

    with redirect_stdout(sys.stderr):  # A user's strategy may print.
        builds = build_flags.chosen_builds(context, flags)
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
                trees.append(Tree(build_tree(each, Workers(jobs, report))))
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
        save_trees(store, trees, replace=replace, report=note)
    except TreegenError as error:
        note(f"{failed} failed, and {names} could not be saved: {error}", "red")
    else:
        note(f"{failed} failed. Saved {names} in {store}.")
