"""`audit`."""

from contextlib import nullcontext
from pathlib import Path
from typing import Annotated

import typer

from treegen.cli import completion, options
from treegen.cli.advice_flags import read_used
from treegen.cli.audit_view import note_other_trees, show_audits
from treegen.cli.game_flags import Column, Encoding
from treegen.cli.progress import progress
from treegen.cli.terminal import NEGATIVE_RESULT, counted, note
from treegen.game.rules import MAX_TURNS
from treegen.reading.textfiles import DEFAULT_ENCODING


def audit(
    trees: Annotated[
        list[str] | None,
        typer.Option(
            "--tree",
            metavar="NAME",
            help="A tree; repeat for more. By default, all that the file has.",
            autocompletion=completion.trees,
        ),
    ] = None,
    max_guesses: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=MAX_TURNS, help="Exit 1 if any game takes more guesses."),
    ] = None,
    words: Annotated[
        str | None,
        typer.Option(metavar="all|FILE", help="Also follow the advice against every legal word, or a list."),
    ] = None,
    opener: Annotated[str, typer.Option(metavar="W,W", help="With --words: start with your own words.")] = "",
    used: options.UsedFile = None,
    encoding: Encoding = DEFAULT_ENCODING,
    column: Column = None,
    plot: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Draw histograms and learning curves, as PNG or SVG.")
    ] = None,
    store: options.SourceStore = None,
    as_json: options.Json = False,
) -> None:
    """Replay every answer, and compare the trees.

    Exits 1 if a tree is unsound, or deeper than a given --max-guesses.
    """
    source = options.chosen_store(store)
    if plot is not None:
        from treegen.plot import format_of, plot_audits

        format_of(plot)  # Before the long work.
    game = source.game
    targets: str | list[str] | None = words
    if words is not None and words != "all":
        targets = [word for word in read_used(Path(words), game, encoding, column) if word in game.index]
    with progress("audit") if words else nullcontext() as report:
        past = read_used(used, game, encoding, column)
        audits = source.audit(
            trees or (), max_guesses, words=targets, opener=opener, used=past, progress=report
        )
    if plot is not None:
        plot_audits(plot, audits, {audit.name: source[audit.name].curve for audit in audits})
        note(f"Wrote {plot}.")
    show_audits(audits, source.game, as_json=as_json)
    if words is None and len(game.guesses) > len(game.answers):
        note(f"To follow the advice against all {len(game.guesses):,} legal words, add --words all.")
    if not trees:
        note_other_trees(source)
    failures = [f"{audit.name} is unsound." for audit in audits if not audit.verified]
    for audit in audits:
        worst = (audit.followed or audit.cover or audit.likely or audit).worst
        if max_guesses is not None and worst > max_guesses:
            failures.append(
                f"{audit.name} needs up to {counted(worst, 'guess')}, over the limit of {max_guesses}."
            )
    if failures:
        note("\n".join(failures))
        raise typer.Exit(NEGATIVE_RESULT)
