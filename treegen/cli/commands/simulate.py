"""`simulate`."""

from contextlib import nullcontext
from typing import Annotated

import typer

import treegen
from treegen import Tree
from treegen.cli import options
from treegen.cli.audit_view import show_histogram
from treegen.cli.progress import progress
from treegen.cli.terminal import counted, game_length, percent, show, show_json, table
from treegen.cli.tiles import boards_side_by_side, tiles
from treegen.errors import InputError
from treegen.game.feedback import History
from treegen.reading.history import parse_word
from treegen.reading.history.boards import SPARE_GUESSES

_DEFAULT_GAMES = 1000


def simulate(
    tree: options.TreeName = None,
    games: Annotated[
        int | None, typer.Option(metavar="N", min=1, help=f"How many games; by default {_DEFAULT_GAMES:,}.")
    ] = None,
    seed: options.Seed = 0,
    boards: options.BoardCount = None,
    answer: Annotated[
        str | None,
        typer.Option(metavar="WORD", help="Trace the game on this legal word instead; with --boards, W,W."),
    ] = None,
    store: options.SourceStore = None,
    as_json: options.Json = False,
) -> None:
    """Play a tree against random answers, or trace one game."""
    if answer is not None and games is not None:
        raise InputError("--answer traces one game, and --games plays many. Give only one of them.")
    picked = options.chosen_store(store).pick(tree)
    if answer is not None and boards is not None:
        _trace_boards(picked, answer, boards, as_json=as_json)
        return
    if answer is not None:
        _trace(picked, answer, as_json=as_json)
        return
    with nullcontext() if boards is None else progress("Playing") as report:
        result = treegen.simulate(picked, games or _DEFAULT_GAMES, seed=seed, boards=boards, progress=report)
    if as_json:
        show_json(result.as_json())
        return
    cap = result.max_guesses
    where = f" on {boards} boards" if boards else ""
    show(f"{picked.name}: {counted(result.games, 'game')}{where}, seed {seed}")
    show_histogram(result.histogram, cap)
    show(
        f"Wins {percent(result.win_rate)}. Mean {result.mean:.4f}, "
        f"or {result.capped_mean:.4f} with a loss counted as {cap}."
    )


def _trace(tree: Tree, answer: str, *, as_json: bool) -> None:
    rows = _game(tree, answer)
    word = rows[-1].guess
    listed = word in tree.game.answers
    fits = [tree.game.tiling.fitting(tree.game.guesses, rows[:turn]) for turn in range(len(rows) + 1)]
    left = [len(tree.data.listed.intersection(words) if listed else words) for words in fits]
    sources = ["live" if tree.data.node_after(rows[:turn]) is None else "tree" for turn in range(len(rows))]
    won = len(rows) <= tree.recipe.max_guesses
    if as_json:
        turns = [
            {
                **row._asdict(),
                "remaining_before": left[turn],
                "remaining_after": left[turn + 1],
                "fitting_before": len(fits[turn]),
                "fitting_after": len(fits[turn + 1]),
                "source": sources[turn],
            }
            for turn, row in enumerate(rows)
        ]
        show_json({"tree": tree.name, "answer": word, "won": won, "turns": turns})
        return
    lines = (
        (str(turn), tiles(row, tree.game.tiling), row.feedback, f"{len(fits[turn]):,}", sources[turn - 1])
        for turn, row in enumerate(rows, start=1)
    )
    show(table((">Turn", "Guess", "Feedback", ">Words left", "From"), lines), "")
    show(f"{tree.name} finds {word} in {game_length(len(rows), tree.recipe.max_guesses)}.")


def _trace_boards(tree: Tree, typed: str, boards: int, *, as_json: bool) -> None:
    answers = options.listed_words("--answer", [typed], tree.game)
    if len(answers) != boards:
        raise InputError(
            f"--answer has {counted(len(answers), 'word')} for {boards} boards. Give one for each."
        )
    with progress("Planning"):
        rows = tree.play_boards(answers)
    cap = boards + SPARE_GUESSES
    if as_json:
        turns = [row._asdict() for row in rows]
        show_json({"tree": tree.name, "answers": answers, "won": len(rows) <= cap, "turns": turns})
        return
    show(boards_side_by_side(rows, tree.game.tiling), "")
    show(f"{tree.name} solves {boards} boards in {game_length(len(rows), cap)}.")


def _game(tree: Tree, answer: str) -> History:
    if parse_word(answer, tree.game) in tree.data.weight_of:
        return tree.path(answer)  # This needs no kernels.
    with progress("Planning"):
        return tree.play(answer)
