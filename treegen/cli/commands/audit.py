"""`audit`."""

from pathlib import Path
from typing import Annotated

import typer

from treegen.cli import completion, options
from treegen.cli.audit_view import note_other_trees, show_audits
from treegen.cli.terminal import NEGATIVE_RESULT, counted, note
from treegen.game.rules import MAX_TURNS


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
    audits = source.audit(trees or (), max_guesses)
    if plot is not None:
        from treegen.plot import plot_audits

        plot_audits(plot, audits, {audit.name: source[audit.name].curve for audit in audits})
        note(f"Wrote {plot}.")
    show_audits(audits, source.game, as_json=as_json)
    if not trees:
        note_other_trees(source)
    failures = [f"{audit.name} is unsound." for audit in audits if not audit.verified]
    for audit in audits:
        worst = (audit.cover or audit.likely or audit).worst
        if max_guesses is not None and worst > max_guesses:
            failures.append(
                f"{audit.name} needs up to {counted(worst, 'guess')}, over the limit of {max_guesses}."
            )
    if failures:
        note("\n".join(failures))
        raise typer.Exit(NEGATIVE_RESULT)
