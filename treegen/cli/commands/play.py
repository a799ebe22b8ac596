"""`play`: a person guesses or, with --reverse, a tree does."""

import random
from collections.abc import Callable
from functools import partial
from itertools import count
from typing import Annotated, NamedTuple

import typer

import treegen
from treegen import Tree
from treegen.advice.slips import require_fit
from treegen.cli import options
from treegen.cli.advice_view import advice_for
from treegen.cli.game_flags import GameFlags
from treegen.cli.terminal import QUIT, ask, counted, show, some_of, warn
from treegen.cli.tiles import board, keyboard, legend
from treegen.errors import HistoryError, InputError
from treegen.game.feedback import History, Row
from treegen.game.lists import Game
from treegen.game.rules import DEFAULT_MAX_GUESSES
from treegen.reading.history import is_feedback, parse_feedback

_WORDS_SHOWN = 5


class _Round(NamedTuple):
    won: bool
    guesses: int


def play(
    game_flags: GameFlags,
    mode: options.ModeName = "normal",
    max_guesses: options.MaxGuesses = DEFAULT_MAX_GUESSES,
    adversary: Annotated[
        bool, typer.Option("--adversary", help="The answer dodges into the largest group.")
    ] = False,
    reverse: Annotated[
        bool, typer.Option("--reverse", help="You think of a word, and a tree guesses.")
    ] = False,
    tree: options.TreeName = None,
    games: Annotated[int | None, typer.Option(metavar="N", min=1, help="Stop after N games.")] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Get the same answers each time.")
    ] = None,
    store: options.SourceStore = None,
) -> None:
    """Play in the terminal, game after game."""
    if reverse:
        if game_flags.given or adversary or mode != "normal" or max_guesses != DEFAULT_MAX_GUESSES:
            raise InputError(
                "--reverse takes its game and rules from a tree. Choose one with --store and --tree."
            )
        _play_in_reverse(options.chosen_store(store).pick(tree), games)
        return
    if tree is not None:
        raise InputError("--tree names the opponent in a reverse game. Add --reverse, or leave it out.")
    played = game_flags.load(lambda: options.chosen_store(store).game)
    seed = random.SystemRandom().getrandbits(32) if seed is None else seed
    environment = treegen.Environment(
        played, mode=mode, max_guesses=max_guesses, seed=seed, adversary=adversary
    )
    show(
        f"Find a word of {played.length} {played.tiling.unit} in {counted(max_guesses, 'guess')}, "
        f"in {mode} mode. Type q to stop.",
        *(["The answer changes whenever that keeps more words alive."] if adversary else []),
        legend(),
    )
    _play_rounds(partial(_person_guesses, environment), games, "Won")


def _person_guesses(environment: treegen.Environment) -> _Round | None:
    game, max_guesses = environment.game, environment.max_guesses
    environment.reset()
    while not environment.over:
        line = _ask_move(f"Guess {len(environment.history) + 1}/{max_guesses}> ", game)
        if line is None:
            return None
        try:
            environment.step(line)
        except HistoryError as error:
            warn(str(error))
            continue
        show("", board(environment.history, game.tiling), "")
        if not environment.over:
            show(keyboard(game, environment.history), "")
    turns = len(environment.history)
    show(
        f"Solved in {counted(turns, 'guess')}."
        if environment.won
        else f"The answer was {environment.answer}."
    )
    return _Round(environment.won, turns)


def _play_in_reverse(tree: Tree, games: int | None) -> None:
    show(
        f"Think of a word of {tree.game.length} {tree.game.tiling.unit}, "
        f"and the tree {tree.name} will hunt it.",
        "Type each guess's colours (g green, y yellow, b grey), "
        "or type your word to have them filled in. Also: undo, quit.",
    )
    _play_rounds(partial(_tree_guesses, tree), games, "The tree won")


def _tree_guesses(tree: Tree) -> _Round | None:
    rows: History = ()
    secret, game = None, tree.game
    while guess := advice_for(tree, rows).guess:
        if secret:
            rows += (Row(guess, game.tiling.score(guess, secret)),)
            continue
        line = _ask_move(f"Guess {len(rows) + 1} is {guess}> ", tree.game)
        if line is None:
            return None
        try:
            if game.spelled(line) in game.index and not is_feedback(line, game):
                require_fit(game, game.spelled(line), rows, "Type undo to correct the row.")
                secret = game.spelled(line)
            elif line.lower() == "undo":
                rows = rows[:-1]
            else:
                coloured = (*rows, Row(guess, parse_feedback(line, game)))
                advice_for(tree, coloured)  # Impossible colours are refused here, before they count.
                rows = coloured
        except HistoryError as error:
            warn(str(error))
    audit = tree.audit()
    longest = audit.cover or audit
    show(
        "",
        board(rows, game.tiling),
        "",
        f"Your word lasted {counted(len(rows), 'guess')}. The longest that any "
        f"{'legal word' if audit.cover else 'listed answer'} lasts is {longest.worst}: "
        f"{some_of(longest.worst_words, _WORDS_SHOWN)}.",
    )
    return _Round(len(rows) <= audit.max_guesses, len(rows))


def _play_rounds(one_game: Callable[[], _Round | None], games: int | None, won: str) -> None:
    """Play until `one_game` returns None, with the running figures after each game."""
    wins: list[int] = []
    for number in count(1):
        show("", f"Game {number}")
        result = one_game()
        if result is None:
            return
        if result.won:
            wins.append(result.guesses)
        mean = f", mean {sum(wins) / len(wins):.2f} guesses a win" if wins else ""
        show(f"{won} {len(wins)} of {number} ({len(wins) / number:.0%}){mean}.")
        if number == games:
            return


def _ask_move(prompt: str, game: Game) -> str | None:
    """The player's line, or None to stop. In a four-letter game, quit is a guess."""
    line = ask(prompt)
    return None if line is None or (line.lower() in QUIT and line.lower() not in game.index) else line
