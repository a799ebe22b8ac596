"""What the shell offers for a flag's value."""

from pathlib import Path

import typer

import treegen
from treegen.errors import TreegenError
from treegen.game.lists import BUNDLED_GAMES
from treegen.strategies import STRATEGIES
from treegen.trees.formats import EXPORT_FORMATS


def games() -> list[str]:
    return list(BUNDLED_GAMES)


def strategies() -> list[str]:
    return list(STRATEGIES)


def formats() -> list[str]:
    return list(EXPORT_FORMATS)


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
