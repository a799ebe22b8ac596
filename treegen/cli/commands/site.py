"""`site`."""

from pathlib import Path
from typing import Annotated

import typer

from treegen.cli import completion, options
from treegen.cli.terminal import note
from treegen.errors import InputError


def site(
    folder: Annotated[
        str, typer.Argument(metavar="DIR", help="A new or empty folder, or one that holds an earlier site.")
    ],
    tree: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="A tree to include; by default your own, and those that the page starts on.",
            autocompletion=completion.trees,
        ),
    ] = None,
    store: options.SourceStore = None,
) -> None:
    """Write the web page as a static site, which needs no server."""
    import treegen_server

    if not folder:  # As a path it would be the current folder.
        raise InputError("The folder's name is empty. Give one, such as public.")
    options.chosen_store(store)
    names = treegen_server.write_site(folder, store, trees=tree or ())
    note(f"Wrote {Path(folder) / 'index.html'}, with {', '.join(names)}. Put the folder on any static host.")
