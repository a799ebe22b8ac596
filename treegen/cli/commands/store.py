"""`store`: list, remove, rename and copy trees."""

import dataclasses
from pathlib import Path
from typing import Annotated

import typer

import treegen
from treegen.api.location import store_to_change
from treegen.cli import completion, options
from treegen.cli.audit_view import note_other_trees, show_audits
from treegen.cli.terminal import filled_columns, note, show, table, warn
from treegen.errors import StoreError

store_commands = typer.Typer(help="List, remove, rename and copy the trees of a store.")

_Tree = Annotated[str, typer.Argument(metavar="NAME", help="A tree's name.", autocompletion=completion.trees)]


@store_commands.command("list")
def list_trees(store: options.SourceStore = None, as_json: options.Json = False) -> None:
    """List the trees, and how each was made."""
    source = options.chosen_store(store)
    audits = source.audit()
    note_other_trees(source)
    if as_json:
        show_audits(audits, source.game, as_json=True)
        return
    rows = [
        {
            "Tree": audit.name,
            "Strategy": audit.strategy,
            "Mode": audit.mode,
            "Weights": audit.recipe.weights or "",
            "Opener": ",".join(audit.opening) or audit.opener,
            ">Total": f"{audit.total:,}",
            ">Worst": str(audit.worst),
            "Proof": audit.proof,
        }
        for audit in audits
    ]
    show(f"Game: {source.game}", "", table(*filled_columns(rows)))


@store_commands.command("remove")
def remove(name: _Tree, store: options.TargetStore = None) -> None:
    """Remove a tree."""
    store = store_to_change(store)
    treegen.remove_tree(store, name)
    note(f"Removed {name} from {store}.")


@store_commands.command("rename")
def rename(
    old: Annotated[
        str, typer.Argument(metavar="OLD", help="A tree's name.", autocompletion=completion.trees)
    ],
    new: Annotated[str, typer.Argument(metavar="NEW", help="A name that no other tree has.")],
    store: options.TargetStore = None,
) -> None:
    """Rename a tree."""
    store = store_to_change(store)
    treegen.rename_tree(store, old, new)
    note(f"Renamed {old} to {new} in {store}.")


@store_commands.command("copy")
def copy(
    name: _Tree,
    to: Annotated[Path, typer.Option(metavar="FILE", help="The store to add it to, which may be new.")],
    new_name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Its name there, if not the same.")
    ] = None,
    replace: options.Replace = False,
    store: options.SourceStore = None,
) -> None:
    """Copy a tree to another store of the same game."""
    tree = treegen.Tree(dataclasses.replace(options.chosen_store(store)[name].data, name=new_name or name))
    try:
        treegen.save_trees(to, tree, replace=replace, report=warn)
    except StoreError as error:  # Elsewhere, the file that is written is the one of --store.
        raise StoreError(str(error).replace("with --store", "with --to"), error.code) from error
    note(f"{to} has {tree.name}.")
