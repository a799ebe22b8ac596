"""Single flags that several commands share, and the stores and words that they name."""

from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

import treegen
from treegen import Store
from treegen.api.location import LOCAL_STORE, STORE_VARIABLE
from treegen.cli import completion
from treegen.cli.terminal import note
from treegen.errors import InputError
from treegen.game.lists import Game
from treegen.game.resources import PREBUILT_STORE
from treegen.game.rules import MAX_TURNS, Mode
from treegen.reading.history import (
    MAX_BOARDS,
    parse_words,
)

SourceStore = Annotated[
    Path | None,
    typer.Option(
        "--store",
        metavar="FILE",
        help=f"A file or prebuilt; by default ${STORE_VARIABLE}, else {LOCAL_STORE} with the prebuilt trees.",
    ),
]
TargetStore = Annotated[
    Path | None,
    typer.Option(
        "--store", metavar="FILE", help=f"The store to change; by default ${STORE_VARIABLE} or {LOCAL_STORE}."
    ),
]
Replace = Annotated[bool, typer.Option("--replace", help="Overwrite a different tree of the same name.")]
TreeName = Annotated[
    str | None,
    typer.Option(
        "--tree",
        metavar="NAME",
        help="The tree; by default daily or, in a store with no such tree, the best.",
        autocompletion=completion.trees,
    ),
]
ModeName = Annotated[Mode, typer.Option("--mode", metavar="MODE", help="normal, hard or strict.")]
MaxGuesses = Annotated[
    int, typer.Option(metavar="N", min=1, max=MAX_TURNS, help="The guesses that a game allows.")
]
GameCap = Annotated[
    int | None, typer.Option(metavar="N", min=1, max=MAX_TURNS, help="The game's cap, if not the usual.")
]
Seed = Annotated[int, typer.Option(metavar="N", min=0, help="The seed of every random choice.")]
BoardCount = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=2, max=MAX_BOARDS, help="Play N answers at once: 2 for Dordle, 4 for Quordle."
    ),
]
UsedFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Past answers, which count as less likely.")
]
Objective = Annotated[
    str,
    typer.Option(
        metavar="GOAL", help="What comes before the mean: worst, or within:N for the most won in N."
    ),
]
Ban = Annotated[list[str] | None, typer.Option(metavar="W,W", help="Words never to suggest.")]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]


def chosen_store(path: Path | None) -> Store:
    """The store, having said which it is."""
    store = treegen.open_store(path)
    note("Using the prebuilt store." if store.path == PREBUILT_STORE else f"Using the store {store.path}.")
    return store


def listed_words(flag: str, values: Iterable[str] | None, game: Game) -> list[str]:
    """The words of an option that may be repeated, and that takes several with commas between."""
    try:
        return parse_words(values or (), game)
    except InputError as error:
        raise InputError(f"{flag}: {error}") from error
