"""`next`."""

import re
import sys
from typing import Annotated

import typer

from treegen.cli import options
from treegen.cli.advice_view import advice_for, show_advice
from treegen.cli.terminal import show_json, warn
from treegen.errors import InputError
from treegen.game.history import MAX_CHARACTERS, is_feedback, parse_history
from treegen.game.textfiles import DEFAULT_ENCODING

_MAX_BYTES_A_CHARACTER = 4


def next_guess(
    rows: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="ROW",
            help="The game so far, such as crane:bybbg (g green, y yellow, b grey), or pasted share text. "
            "A first ROW of - reads standard input.",
        ),
    ] = None,
    tree: options.TreeName = None,
    ban: options.Ban = None,
    used: options.Used = None,
    encoding: options.UsedEncoding = DEFAULT_ENCODING,
    budget: options.Budget = options.PLANNING_SECONDS,
    store: options.SourceStore = None,
    as_json: options.Json = False,
) -> None:
    """Suggest the next guess."""
    typed = _typed_history(rows or [])
    source = options.chosen_store(store)
    length = source.game.length
    history = parse_history(typed, length)
    picked = source.pick(tree, hard=history.hard)
    if history.hard and picked.recipe.mode == "normal":
        warn(f"The star means hard mode, but {picked.name} is a normal-mode tree: its guess may be refused.")
    banned = options.listed_words("--ban", ban, length)
    advice = advice_for(picked, history.rows, banned, options.used_words(used, length, encoding), budget)
    if as_json:
        show_json(advice.as_json())
    else:
        show_advice(advice, source.game, history.rows)


def _typed_history(arguments: list[str]) -> list[str]:
    for argument in arguments:
        name = re.split(r"[\s,;=]", argument)[0]
        if (
            re.fullmatch(r"--?[a-zA-Z][a-zA-Z-]*", name)
            and (name[1] == "-" or len(name) == 2)
            and not is_feedback(name)
        ):
            raise InputError(f"{name} is neither an option nor a row's colours. See 'treegen next --help'.")
    if arguments[:1] != ["-"]:
        return arguments
    pasted = sys.stdin.buffer.read(_MAX_BYTES_A_CHARACTER * MAX_CHARACTERS + 1) if sys.stdin else b""
    return [pasted.decode("utf-8", "replace"), *arguments[1:]]
