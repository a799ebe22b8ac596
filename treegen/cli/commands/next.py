"""`next`."""

import re
from typing import Annotated

import typer

from treegen.api.stores import tree_for
from treegen.cli import options
from treegen.cli.advice_view import advice_for, show_advice
from treegen.cli.boards_view import boards_advice_for, show_boards_advice
from treegen.cli.terminal import show_json, warn
from treegen.errors import InputError
from treegen.reading.history import MAX_CHARACTERS, is_feedback, parse_boards
from treegen.reading.history.boards import MAX_BOARDS_CHARACTERS
from treegen.reading.textfiles import DEFAULT_ENCODING


def next_guess(
    rows: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="ROW",
            help="The game so far, such as crane:bybbg (g green, y yellow, b grey), or pasted share text. "
            "With --boards, crane:bybbg/gbbbb. A first ROW of - reads standard input.",
        ),
    ] = None,
    tree: options.TreeName = None,
    mode: options.TreeMode = None,
    boards: options.BoardCount = None,
    ban: options.Ban = None,
    used: options.Used = None,
    past: options.Past = True,
    encoding: options.UsedEncoding = DEFAULT_ENCODING,
    budget: options.Budget = None,
    all_words: Annotated[bool, typer.Option("--all", help="List every word that fits.")] = False,
    store: options.SourceStore = None,
    as_json: options.Json = False,
) -> None:
    """Suggest the next guess."""
    typed = _typed_history(rows or [], MAX_CHARACTERS if boards is None else MAX_BOARDS_CHARACTERS)
    source = options.chosen_store(store)
    banned = options.listed_words("--ban", ban, source.game)
    past_answers = options.used_words(used, source.game, encoding, past=past)
    if boards is not None:
        played = parse_boards(typed, source.game, boards)
        picked = source.pick(tree, mode=mode)
        plan = boards_advice_for(picked, played, boards, banned, past_answers, budget, all_words=all_words)
        if as_json:
            show_json(plan.as_json())
        else:
            show_boards_advice(plan, len(played), all_words=all_words)
        return
    history = options.understood(typed, source.game)
    picked = tree_for(source, tree, mode, history)
    if history.hard and picked.recipe.mode == "normal":
        warn(f"The star means hard mode, but {picked.name} is a normal-mode tree: its guess may be refused.")
    advice = advice_for(picked, history, banned, past_answers, budget, all_words=all_words)
    if as_json:
        show_json(advice.as_json())
    else:
        show_advice(advice, picked, history.rows, all_words=all_words)


def _typed_history(arguments: list[str], limit: int) -> list[str]:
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
    return [options.read_pasted(limit), *arguments[1:]]
