"""`export`."""

import sys
from typing import Annotated

import typer

from treegen.cli import options
from treegen.trees.formats import EXPORT_FORMATS


def export(
    tree: options.TreeName = None,
    format: Annotated[
        str,
        typer.Option(
            metavar="NAME",
            help="paths, selby, olson, csv, dot or markdown.",
            autocompletion=lambda: list(EXPORT_FORMATS),
        ),
    ] = "paths",
    depth: Annotated[
        int | None, typer.Option(metavar="N", help="For dot and markdown: show only the first N turns.")
    ] = None,
    store: options.SourceStore = None,
) -> None:
    """Write a tree to standard output, in UTF-8."""
    text = options.chosen_store(store).pick(tree).export(format, depth=depth)
    # Bytes, because a file that others read must not depend on this terminal's encoding.
    sys.stdout.buffer.writelines(text.encode().splitlines(keepends=True))
