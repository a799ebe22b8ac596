"""`compare`."""

import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path
from statistics import fmean
from typing import Annotated

import typer

import treegen
from treegen import Comparison, Spread
from treegen.cli import options
from treegen.cli.build_flags import RecipeFlags, WorkFlags, assigned
from treegen.cli.game_flags import GameFlags
from treegen.cli.progress import progress
from treegen.cli.terminal import (
    NEGATIVE_RESULT,
    counted,
    filled_columns,
    note,
    percent,
    setting_text,
    show,
    show_json,
    table,
    warn,
)
from treegen.errors import InputError
from treegen.game.words import split_words


def compare(
    context: typer.Context,
    game: GameFlags,
    recipe: RecipeFlags,
    work: WorkFlags,
    seeds: Annotated[
        int, typer.Option(metavar="N", min=1, help="Run each on this many seeds, from --seed up.")
    ] = 1,
    sweeps: Annotated[
        list[str] | None,
        typer.Option("--sweep", metavar="KEY=V,V", help="Try each value; repeat for every combination."),
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each run.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the totals, as PNG or SVG.")] = None,
    as_json: options.Json = False,
) -> None:
    """Run strategies over seeds and sweeps, and tabulate them. It stores nothing.

    Ctrl-C keeps the runs that have finished.
    """
    sweep: dict[str, list[str]] = {}
    for key, values in assigned("--sweep", sweeps, "V,V"):
        sweep.setdefault(key.replace("max-guesses", "max_guesses"), []).extend(split_words(values))
    _check_outputs(csv, plot, (game.answers, game.guesses, recipe.source, work.checkpoint))
    strategies, arguments = recipe.read(context, game, swept=list(sweep))
    results = Comparison()

    def keep(so_far: Comparison) -> None:
        nonlocal results
        results = so_far
        if csv is not None:  # After each run, so that not even a kill loses one.
            csv.write_text(results.as_csv(), encoding="utf-8")

    try:
        with progress("Comparing") as report, redirect_stdout(sys.stderr):  # A user's strategy may print.
            treegen.compare(
                strategies, seeds=seeds, sweep=sweep, on_run=keep, progress=report, **arguments, **vars(work)
            )
    finally:
        if results.runs or results.failures:
            title = f"Game: {arguments['game']}, in {arguments['mode']} mode"
            _report(results, title, csv, plot, as_json=as_json)
    if results.failures:
        raise typer.Exit(NEGATIVE_RESULT)


def _check_outputs(csv: Path | None, plot: Path | None, inputs: Iterable[Path | None]) -> None:
    """Before the work, and leaving any old file as it is."""
    if plot is not None:
        from treegen.plot import format_of

        format_of(plot)
    taken = {path.resolve() for path in inputs if path}
    for path in filter(None, (csv, plot)):
        if path.resolve() in taken:
            raise InputError(
                f"Two flags name the same file, {path}. Give --csv and --plot files of their own."
            )
        taken.add(path.resolve())
        is_new = not path.exists()
        if is_new or not path.is_fifo():
            path.open("a").close()
        if is_new:
            path.resolve().unlink()


def _report(results: Comparison, title: str, csv: Path | None, plot: Path | None, *, as_json: bool) -> None:
    if (done := len(results.runs) + len(results.failures)) < results.planned:
        warn(f"Stopped after {done:,} of {counted(results.planned, 'run')}.")
    for failure in results.failures:
        note(failure, "red")
    for remark in dict.fromkeys(f"{run.strategy}: {run.note}" for run in results.runs if run.note):
        note(remark)
    if as_json:
        show_json(results.as_json())
    elif results.runs:
        rows = [_row(spread, results) for spread in results.summary]
        show(title, "", table(*filled_columns(rows)))
    if csv is not None:
        note(f"Wrote {csv}.")
    if plot is not None and results.runs:
        from treegen.plot import plot_comparison

        plot_comparison(plot, results)
        note(f"Wrote {plot}.")


def _row(spread: Spread, results: Comparison) -> dict[str, str]:
    """Means over the seeds, but the range of their totals and the worst of their worst cases."""
    runs = spread.runs
    totals = sorted({run.total for run in runs})
    return {
        "Strategy": spread.strategy,
        "Settings": " ".join(
            setting_text(key, spread.settings[key]) for key in results.swept if key in spread.settings
        ),
        ">Seeds": str(len(runs)),
        ">Total": f"{totals[0]:,}-{totals[-1]:,}" if len(totals) > 1 else f"{totals[0]:,}",
        ">Mean": f"{spread.mean:.4f}",
        ">Weighted": f"{spread.weighted_mean:.4f}" if spread.weighted_mean else "",
        **{f">Past {guesses}": percent(spread.share_past(guesses)) for guesses in results.long_games},
        ">Worst": str(max(run.worst for run in runs)),
        ">Wins": percent(fmean(run.win_rate for run in runs)),
        ">Time": f"{fmean(run.seconds for run in runs):.1f} s",
    }
