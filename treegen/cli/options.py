"""Options that several commands share, and the games, stores and words that they name."""

import sys
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, cast

import typer

import treegen
from treegen import Store
from treegen.api.location import LOCAL_STORE, STORE_VARIABLE
from treegen.cli import completion
from treegen.cli.terminal import counted, note, read_input, warn
from treegen.errors import InputError
from treegen.game.days import Days, latest_days
from treegen.game.lists import BUNDLED_GAMES, DEFAULT_GAME, Game, with_rules
from treegen.game.resources import PREBUILT_STORE
from treegen.game.rules import MAX_TURNS, Mode
from treegen.game.tiling import PLAIN, TileKind, TileRules
from treegen.reading.hints import notes_on_tiles
from treegen.reading.history import (
    MAX_BOARDS,
    MAX_CHARACTERS,
    HistoryLike,
    ParsedHistory,
    parse_history,
    parse_words,
)
from treegen.reading.past import strangers_to
from treegen.reading.wordlists import read_words

_GAME_PANEL = "Game"
_TILES_PANEL = "Tiles"
_LIST_FLAGS = ("game", "answers", "guesses", "length")
_TILE_FLAGS = tuple(PLAIN.rules)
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
    typer.Option(metavar="N", help="Take only the words of N tiles.", rich_help_panel=_GAME_PANEL),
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
Same = Annotated[
    list[str] | None,
    typer.Option(
        metavar="RULE",
        help="Letters that score as one: accents, or X=Y,X=Y; repeat for more.",
        rich_help_panel=_TILES_PANEL,
    ),
]
Distinct = Annotated[
    str | None,
    typer.Option(
        metavar="LETTERS", help="Exceptions to --same accents, such as ñ.", rich_help_panel=_TILES_PANEL
    ),
]
Language = Annotated[
    str | None,
    typer.Option(
        metavar="CODE", help="For capitals and word frequencies, such as tr.", rich_help_panel=_TILES_PANEL
    ),
]
Tiles = Annotated[
    TileKind | None,
    typer.Option(
        metavar="KIND", help="What a tile holds: characters, graphemes or jamo.", rich_help_panel=_TILES_PANEL
    ),
]
Symbols = Annotated[
    str | None,
    typer.Option(metavar="CHARACTERS", help="Other characters that are tiles.", rich_help_panel=_TILES_PANEL),
]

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
TreeMode = Annotated[
    Mode | None, typer.Option("--mode", metavar="MODE", help="normal, hard or strict: take a tree for it.")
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
BoardCount = Annotated[
    int | None,
    typer.Option(
        metavar="N", min=2, max=MAX_BOARDS, help="Play N answers at once: 2 for Dordle, 4 for Quordle."
    ),
]
Ban = Annotated[list[str] | None, typer.Option(metavar="W,W", help="Words never to suggest.")]
Used = Annotated[Path | None, typer.Option(metavar="FILE", help="Past answers, which count as less likely.")]
Past = Annotated[bool, typer.Option("--past/--no-past", help="Use the answers that 'treegen past' keeps.")]
UsedEncoding = Annotated[
    str, typer.Option(metavar="NAME", help="The encoding of --used, if not UTF-8.", show_default=False)
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON document.")]


def chosen_game(flags: Mapping[str, Any], otherwise: Callable[[], Game] | None = None) -> Game:
    """The game that a command's arguments describe. If they name no list, `otherwise` has the words."""
    name, answers, guesses, length = (flags[flag] for flag in _LIST_FLAGS)
    rules = cast(TileRules, {flag: flags[flag] for flag in _TILE_FLAGS if flags[flag] not in (None, [], ())})
    if answers is not None:
        if name is not None:
            raise InputError("--game and --answers each name a game. Give only one of them.")
        return treegen.load_game(
            answers, guesses, length=length, encoding=flags["encoding"], report=note, **rules
        )
    if guesses is not None or length is not None:
        raise InputError("--guesses and --length describe your own lists. Give --answers FILE as well.")
    if name is None and otherwise:
        game = with_rules(otherwise(), rules)
    else:
        game = Game.named(DEFAULT_GAME if name is None else name, **rules)
    for remark in notes_on_tiles(game) if rules else ():
        note(remark)
    return game


def describes_a_game(flags: Mapping[str, Any]) -> bool:
    return any(flags[flag] not in (None, [], ()) for flag in (*_LIST_FLAGS, *_TILE_FLAGS))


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


def used_words(path: Path | None, game: Game, encoding: str, *, past: bool) -> Days:
    """The past answers of --used and the saved ones, together, less any that the game lacks."""
    given: Days = {}
    if path is not None:
        given = read_words(path, "past", game.tiling, game.length, encoding, note).days
        if not given:
            warn(f"{path} has no words of {game.length} letters, outside # comments, so none counts as used.")
        warn(*(f"{path}: {remark}" for remark in strangers_to(game, given)))
    saved = treegen.PastAnswers().of_game(game) if past else {}
    if saved:
        note(f"Using {counted(len(saved), 'saved past answer')}. --no-past leaves them out.")
    return latest_days([*given.items(), *saved.items()])


def read_pasted(limit: int = MAX_CHARACTERS) -> str:
    """A history on standard input, or enough of one to show that it is past the limit."""
    most = _MAX_BYTES_A_CHARACTER * limit + 1
    pasted = read_input(lambda: sys.stdin.buffer.read(most)) if sys.stdin else b""
    return pasted.decode("utf-8", "replace")


def understood(history: HistoryLike, game: Game) -> ParsedHistory:
    """The history's rows. Much of a share text is ignored, so it says what was read."""
    parsed = parse_history(history, game)
    if parsed.from_grid:
        note(f"Read the game as {' '.join(map(str, parsed.rows))}.")
    return parsed
