"""`review`."""

from typing import Annotated

import typer

from treegen.advice.reply import Review
from treegen.cli import options
from treegen.cli.progress import progress
from treegen.cli.terminal import counted, show, show_json, table, warn
from treegen.game.feedback import Row

_REVIEW_SECONDS = 5.0


def review(
    answer: Annotated[str, typer.Argument(metavar="ANSWER", help="The game's answer.")],
    guesses: Annotated[list[str], typer.Argument(metavar="GUESS", help="Your guesses, in order.")],
    tree: options.TreeName = None,
    budget: options.Budget = _REVIEW_SECONDS,
    store: options.SourceStore = None,
    as_json: options.Json = False,
) -> None:
    """Grade a game, turn by turn, for skill and for luck."""
    picked = options.chosen_store(store).pick(tree)
    played = options.listed_words("GUESS", guesses, picked.game.length)
    with progress("Reviewing"):
        graded = picked.review(answer, played, budget=budget)
    if as_json:
        show_json(graded.as_json())
    else:
        _show_review(graded)


def _show_review(graded: Review) -> None:
    from treegen.cli.tiles import tiles

    rows = (
        (
            tiles(Row(turn.guess, turn.feedback)),
            f"{turn.remaining_before:,}",
            f"{turn.remaining_after:,}",
            turn.best_guess,
            f"{'' if turn.exact else '~'}{turn.guesses_lost:z.2f}",
            f"{turn.luck:+z.2f}",
        )
        for turn in graded.turns
    )
    lost, luck = sum(turn.guesses_lost for turn in graded.turns), sum(turn.luck for turn in graded.turns)
    ending = "Solved in" if graded.solved else "Not solved after"
    show(
        table(("Guess", ">Words before", ">After", "Best guess", ">Guesses lost", ">Luck"), rows),
        "",
        f"{ending} {counted(len(graded.turns), 'guess')}. Your choices cost {lost:z.2f} guesses, "
        f"and luck {'saved' if luck >= 0 else 'cost'} {abs(luck):.2f}.",
    )
    if not all(turn.exact for turn in graded.turns):
        show("~ marks a cost from the best play found, not from a proof. A larger --budget may settle it.")
    warn(*graded.notes)
