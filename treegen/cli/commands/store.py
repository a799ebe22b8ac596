"""`store`: list, remove, rename and copy trees."""

from pathlib import Path
from typing import Annotated

import typer

import treegen
from treegen.cli import completion, options
from treegen.cli.audit_view import show_audits
from treegen.cli.terminal import filled_columns, note, show, table
from treegen.errors import StoreError

store_commands = typer.Typer(help="List, remove, rename and copy the trees of a store.")

_Tree = Annotated[str, typer.Argument(metavar="NAME", help="A tree's name.", autocompletion=completion.trees)]


@store_commands.command("list")
def list_trees(store: options.SourceStore = None, as_json: options.Json = False) -> None:
    """List the trees, and how each was made."""
    source = options.chosen_store(store)
    audits = source.audit()
    if as_json:
        show_audits(audits, source.game, as_json=True)
        return
    rows = [
        {
            "Tree": audit.name,
            "Strategy": audit.strategy,
            "Mode": audit.mode,
            "Weights": audit.recipe.weights or "",
            "Opener": audit.opener,
            ">Total": f"{audit.total:,}",
            ">Worst": str(audit.worst),
            "Proof": audit.proof,
        }
        for audit in audits
    ]
    show(f"Game: {source.game}", "", table(*filled_columns(rows)))


@store_commands.command("remove")
def remove(name: _Tree, store: options.TargetStore = options.LOCAL_STORE) -> None:
    """Remove a tree."""
    treegen.remove_tree(store, name)
    note(f"Removed {name} from {store}.")


@store_commands.command("rename")
def rename(
    old: Annotated[
        str, typer.Argument(metavar="OLD", help="A tree's name.", autocompletion=completion.trees)
    ],
    new: Annotated[str, typer.Argument(metavar="NEW", help="A name that no other tree has.")],
    store: options.TargetStore = options.LOCAL_STORE,
) -> None:
    """Rename a tree."""
    treegen.rename_tree(store, old, new)
    note(f"Renamed {old} to {new} in {store}.")


@store_commands.command("copy")
def copy(
    name: _Tree,
    to: Annotated[Path, typer.Option(metavar="FILE", help="The store to add it to, which may be new.")],
    store: options.SourceStore = None,
) -> None:
    """Copy a tree to another store of the same game, replacing a tree of the same name."""
    tree = options.chosen_store(store)[name]
    try:
        treegen.save_trees(to, tree)
    except StoreError as error:  # Elsewhere, the file that is written is the one of --store.
        raise StoreError(str(error).replace("with --store", "with --to"), error.code) from error
    note(f"Saved {name} in {to}.")
