"""`next`."""

import re
from typing import Annotated, Any

import typer

from treegen import BoardsAdvice
from treegen.api.stores import tree_for
from treegen.cli import options
from treegen.cli.advice_flags import AdviceFlags, read_pasted, understood
from treegen.cli.advice_view import advice_for, show_advice
from treegen.cli.boards_view import show_boards_advice
from treegen.cli.terminal import show_json, warn
from treegen.errors import InputError
from treegen.reading.history import MAX_CHARACTERS, parse_boards
from treegen.reading.history.boards import MAX_BOARDS_CHARACTERS


def next_guess(
    flags: AdviceFlags,
    rows: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="ROW",
            help="The game so far, such as crane:bybbg (g green, y yellow, b grey), or pasted share text. "
            "With --boards, crane:bybbg/gbbbb. A first ROW of - reads standard input.",
        ),
    ] = None,
    boards: options.BoardCount = None,
    max_guesses: options.GameCap = None,
    ban: options.Ban = None,
    all_words: Annotated[bool, typer.Option("--all", help="List every word that fits.")] = False,
    as_json: options.Json = False,
) -> None:
    """Suggest the next guess."""
    typed = _typed_history(rows or [], MAX_CHARACTERS if boards is None else MAX_BOARDS_CHARACTERS)
    source = options.chosen_store(flags.store)
    banned, used = options.listed_words("--ban", ban, source.game), flags.past_answers(source.game)
    history: Any
    if boards is None:
        history = understood(typed, source.game)
        tree = tree_for(source, flags.tree, flags.mode, history)
        if history.hard and tree.recipe.mode == "normal":
            warn(
                f"The star means hard mode, but {tree.name} is a normal-mode tree: its guess may be refused."
            )
    else:
        history = parse_boards(typed, source.game, boards)
        tree = source.pick(flags.tree, mode=flags.mode)
    terms = {"boards": boards, "ban": banned, "used": used, "all": all_words, "max_guesses": max_guesses}
    advice = advice_for(tree, history, flags.budget, **terms)
    if as_json:
        show_json(advice.as_json())
    elif isinstance(advice, BoardsAdvice):
        show_boards_advice(advice, len(history), all_words=all_words)
    else:
        show_advice(advice, tree, history.rows, max_guesses, all_words=all_words)


def _typed_history(arguments: list[str], limit: int) -> list[str]:
    for argument in arguments:
        name = re.split(r"[\s,;=]", argument)[0]
        if re.fullmatch(r"--[a-zA-Z][a-zA-Z-]*|-[a-zA-Z]", name) and name.lower().strip("-gybx"):
            raise InputError(f"{name} is neither an option nor a row's colours. See 'treegen next --help'.")
    if arguments[:1] != ["-"]:
        return arguments
    return [read_pasted(limit), *arguments[1:]]
