"""`rank`."""

import math
from collections.abc import Sequence
from typing import Annotated

import typer

import treegen
from treegen.building.ranking import RankedOpener
from treegen.cli import options
from treegen.cli.build_flags import WorkFlags
from treegen.cli.game_flags import GameFlags
from treegen.cli.progress import progress
from treegen.cli.terminal import filled_columns, show, show_json, table
from treegen.errors import InputError, NoTreeError
from treegen.game.rules import DEFAULT_MAX_GUESSES

_DEFAULT_TOP = 10


def rank(
    game_flags: GameFlags,
    work: WorkFlags,
    mode: options.ModeName = "normal",
    top: Annotated[
        int | None,
        typer.Option(
            metavar="N", min=1, help=f"How many openers or pairs to list; by default {_DEFAULT_TOP}."
        ),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Rank every legal word.")] = False,
    among: Annotated[
        list[str] | None, typer.Option(metavar="W,W", help="Rank only these openers; by default all of them.")
    ] = None,
    objective: options.Objective = "mean",
    pairs: Annotated[
        bool, typer.Option("--pairs", help="Rank fixed two-word openings, in normal mode.")
    ] = False,
    max_guesses: options.MaxGuesses = DEFAULT_MAX_GUESSES,
    as_json: options.Json = False,
) -> None:
    """Rank openers by the total of their best tree."""
    if every and top is not None:
        raise InputError("--top and --all each say how many openers to rank. Give only one of them.")
    top = top or (None if every or among else _DEFAULT_TOP)
    played = game_flags.load()
    with progress("rank") as report:
        openers = treegen.rank(
            played,
            mode=mode,
            top=top,
            among=among or None,
            pairs=pairs,
            objective=objective,
            max_guesses=max_guesses,
            progress=report,
            **vars(work),
        )
    if as_json:
        show_json({"openers": [opener.as_json() for opener in openers]})
    elif openers:
        rows = _ranked_rows(openers, len(played.answers), "Pair" if pairs else "Opener", objective)
        show(f"Game: {played}, {mode} mode", "", table(*filled_columns(rows)))
        if pairs:
            count = math.comb(len(played.guesses), 2)
            show("", f"Proved best of all {count:,} pairs, each in its better order.")
    if all(opener.total is None for opener in openers):
        start = "pair" if pairs else "of those openers" if among else "opener"
        raise NoTreeError(
            f"There is no tree within {max_guesses} guesses from any {start}. Raise --max-guesses."
        )


def _ranked_rows(
    openers: Sequence[RankedOpener], answers: int, kind: str, objective: str
) -> list[dict[str, str]]:
    """Openers with the same figures share a rank."""
    places: dict[object, int] = {}
    return [
        {
            ">Rank": f"{places.setdefault((opener.late, opener.total), place):,}",
            kind: opener.word,
            f">Past {objective.partition(':')[2].strip()}": "" if opener.late is None else f"{opener.late:,}",
            ">Total": "no tree" if opener.total is None else f"{opener.total:,}",
            ">Mean": "" if opener.total is None else f"{opener.total / answers:.4f}",
            "Proven": "yes" if opener.proven else "no",
        }
        for place, opener in enumerate(openers, start=1)
    ]
