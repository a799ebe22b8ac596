"""Options that several commands share, and the games, stores and words that they name."""

import sys
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

import treegen
from treegen import Store
from treegen.cli import completion
from treegen.cli.terminal import note, read_input, some_of, warn
from treegen.errors import InputError
from treegen.game.history import MAX_CHARACTERS, parse_words
from treegen.game.lists import BUNDLED_GAMES, DEFAULT_GAME, Game
from treegen.game.rules import MAX_TURNS, Mode
from treegen.game.wordlists import load_game, read_words

LOCAL_STORE = completion.LOCAL_STORE
_GAME_PANEL = "Game"
_MAX_BYTES_A_CHARACTER = 4

GameName = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="NAME",
        help=f"A bundled game: {', '.join(BUNDLED_GAMES)}; by default {DEFAULT_GAME}.",
        autocompletion=completion.games,
        rich_help_panel=_GAME_PANEL,
    ),
]
Answers = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Your own list of answers.", rich_help_panel=_GAME_PANEL)
]
Guesses = Annotated[
    Path | None,
    typer.Option(metavar="FILE", help="Further words that may be guessed.", rich_help_panel=_GAME_PANEL),
]
Length = Annotated[
    int | None,
    typer.Option(metavar="N", help="Take only the words of N letters.", rich_help_panel=_GAME_PANEL),
]
Encoding = Annotated[
    str,
    typer.Option(
        metavar="NAME",
        help="The encoding of your files, if not UTF-8.",
        show_default=False,
        rich_help_panel=_GAME_PANEL,
    ),
]

SourceStore = Annotated[
    Path | None,
    typer.Option(
        "--store",
        envvar=completion.STORE_VARIABLE,
        metavar="FILE",
        help=f"The store to read; by default {LOCAL_STORE} if it exists, else the prebuilt one.",
    ),
]
TargetStore = Annotated[
    Path,
    typer.Option("--store", envvar=completion.STORE_VARIABLE, metavar="FILE", help="The store to change."),
]
TreeName = Annotated[
    str | None,
    typer.Option(
        "--tree",
        metavar="NAME",
        help="The tree, such as optimal-hard; by default the best for normal mode.",
        autocompletion=completion.trees,
    ),
]
TreeMode = Annotated[
    Mode | None,
    typer.Option("--mode", metavar="MODE", help="normal, hard or strict: take the best tree for it."),
]
ModeName = Annotated[Mode, typer.Option("--mode", metavar="MODE", help="normal, hard or strict.")]
MaxGuesses = Annotated[
    int, typer.Option(metavar="N", min=1, max=MAX_TURNS, help="The guesses that a game allows.")
]
Seed = Annotated[int, typer.Option(metavar="N", min=0, help="The seed of every random choice.")]
Jobs = Annotated[int | None, typer.Option(metavar="N", min=1, help="Threads to use; by default one a core.")]
Memory = Annotated[
    int | None,
    typer.Option(
        metavar="MB", min=1, help="The most memory to use; by default the container's or machine's."
    ),
]
CheckpointFile = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Keep finished work here, and resume from it.")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Try the openers on this Dask cluster.")
]
Budget = Annotated[
    float | None,
    typer.Option(
        metavar="SECONDS", min=0, help="Search for this long, instead of for a fixed amount of work."
    ),
]
Ban = Annotated[list[str] | None, typer.Option(metavar="W,W", help="Words never to suggest.")]
Used = Annotated[Path | None, typer.Option(metavar="FILE", help="Past answers, which count as less likely.")]
Past = Annotated[bool, typer.Option("--past", help="As --used, with the list that 'treegen past' keeps.")]
UsedEncoding = Annotated[
    str, typer.Option(metavar="NAME", help="The encoding of --used, if not UTF-8.", show_default=False)
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]


def chosen_game(
    name: str | None, answers: Path | None, guesses: Path | None, length: int | None, encoding: str
) -> Game:
    """The game that the options of the Game panel describe."""
    if answers is None:
        if guesses is not None or length is not None:
            raise InputError("--guesses and --length describe your own lists. Give --answers FILE as well.")
        return Game.named(DEFAULT_GAME if name is None else name)
    if name is not None:
        raise InputError("--game and --answers each name a game. Give only one of them.")
    return load_game(answers, guesses, length=length, encoding=encoding, report=note)


def chosen_store_path(path: Path | None) -> Path | None:
    """The file that a reader uses, or None for the prebuilt store. It says which."""
    if path is None and LOCAL_STORE.exists():
        path = LOCAL_STORE
    note(f"Using the store {path}." if path else "Using the prebuilt store.")
    return path


def chosen_store(path: Path | None) -> Store:
    return treegen.open_store(chosen_store_path(path))


def listed_words(flag: str, values: Iterable[str] | None, length: int) -> list[str]:
    """The words of an option that may be repeated, and that takes several with commas between."""
    try:
        return parse_words(values or (), length)
    except InputError as error:
        raise InputError(f"{flag}: {error}") from error


def used_words(
    path: Path | None, game: treegen.Game, encoding: str, *, past: bool = False
) -> tuple[str, ...]:
    """The past answers of --used and of --past, together."""
    length = game.length
    words: tuple[str, ...] = ()
    if path is not None:
        words = read_words(path, length=length, encoding=encoding, with_counts=False, report=note).words
        if not words:
            warn(f"{path} has no words of {length} letters, outside # comments, so no answer counts as used.")
    saved = treegen.PastAnswers().of_length(length) if past else []
    if past and not saved:
        warn(f"No past answer of {length} letters is saved. See 'treegen past --help'.")
    if strangers := [word for word in saved if word not in game.index]:
        warn(f"These saved past answers are not words of this game: {some_of(strangers, 5)}.")
    return (*words, *saved)


def read_pasted() -> str:
    """A history on standard input, or enough of one to show that it is past the limit."""
    most = _MAX_BYTES_A_CHARACTER * MAX_CHARACTERS + 1
    pasted = read_input(lambda: sys.stdin.buffer.read(most)) if sys.stdin else b""
    return pasted.decode("utf-8", "replace")
