"""`review`."""

from typing import Annotated

import typer

from treegen import Review, Row
from treegen.api.stores import tree_for
from treegen.cli import options
from treegen.cli.advice_flags import AdviceFlags, read_pasted, understood
from treegen.cli.progress import progress
from treegen.cli.terminal import chance, counted, show, show_json, table, warn
from treegen.cli.tiles import tiles
from treegen.errors import InputError
from treegen.game.tiling import Tiling
from treegen.game.words import split_words


def review(
    flags: AdviceFlags,
    words: Annotated[
        list[str] | None,
        typer.Argument(metavar="ANSWER GUESS...", help="The answer, then your guesses in order."),
    ] = None,
    history: Annotated[
        str | None,
        typer.Option(metavar="TEXT", help="The game as rows or share text instead; - reads standard input."),
    ] = None,
    answer: Annotated[
        str | None, typer.Option(metavar="WORD", help="With --history, the answer of a lost game.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Grade a game, turn by turn, for skill and for luck."""
    guesses = split_words(words or [])
    if history is None and answer is None:
        if len(guesses) < 2:
            raise InputError("Give the ANSWER and then each GUESS, or the game as --history TEXT.")
        answer, *guesses = guesses
    source = options.chosen_store(flags.store)
    typed = read_pasted() if history == "-" else history
    pasted = None if typed is None else understood(typed, source.game)
    picked = tree_for(source, flags.tree, flags.mode, pasted)
    past_answers = flags.past_answers(picked.game)
    with progress("Reviewing"):
        graded = picked.review(answer, guesses, history=pasted, used=past_answers, budget=flags.budget)
    if as_json:
        show_json(graded.as_json())
    else:
        _show_review(graded, picked.game.tiling)


def _show_review(graded: Review, tiling: Tiling) -> None:
    lines = (
        (
            tiles(Row(turn.guess, turn.feedback), tiling),
            f"{turn.fitting_before:,}",
            f"{turn.fitting_after:,}",
            turn.best_guess,
            f"{'' if turn.exact else '~'}{turn.guesses_lost:z.2f}",
            f"{turn.luck:+z.2f}",
            f"{'! ' if turn.gave_up else ''}{chance(turn.win_chance)}",
        )
        for turn in graded.turns
    )
    lost, luck = sum(turn.guesses_lost for turn in graded.turns), sum(turn.luck for turn in graded.turns)
    ending = "Solved in" if graded.solved else "Lost after" if graded.lost else "Not solved after"
    show(
        table(("Guess", ">Words before", ">After", "Best", ">Guesses lost", ">Luck", ">Win chance"), lines),
        "",
        f"{ending} {counted(len(graded.turns), 'guess')}. Your choices cost {lost:z.2f} guesses, "
        f"and luck {'saved' if luck >= 0 else 'cost'} {abs(luck):.2f}.",
        f"Graded by the rules of the tree {graded.tree}.",
    )
    if any(turn.gave_up for turn in graded.turns):
        show("! marks a guess that gave up a sure win, or half a point or more of the chance of one.")
    if not all(turn.exact for turn in graded.turns):
        show("~ marks a cost from the best play found, not from a proof. A larger --budget may settle it.")
    warn(*graded.notes)
