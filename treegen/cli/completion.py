"""The names of trees, for the shell to offer as a flag's value."""

from pathlib import Path

import typer

import treegen
from treegen.errors import TreegenError


def trees(context: typer.Context) -> list[str]:
    """Those of the store that the command would read."""
    return _trees_of(context.params.get("store"))


def recipes(context: typer.Context) -> list[str]:
    return _trees_of(context.params.get("source"))


def _trees_of(path: str | Path | None) -> list[str]:
    try:
        return list(treegen.open_store(path and Path(path).expanduser()))
    except TreegenError:  # The command itself will say what is wrong.
        return []
