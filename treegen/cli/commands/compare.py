"""`compare`."""

import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path
from statistics import fmean
from typing import TYPE_CHECKING, Annotated

import typer

from treegen.cli import build_flags, options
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
)
from treegen.errors import InputError
from treegen.game.rules import DEFAULT_MAX_GUESSES
from treegen.game.words import split_words
from treegen.reading.textfiles import DEFAULT_ENCODING

if TYPE_CHECKING:
    from treegen.building.comparison import Comparison, Spread


def compare(
    context: typer.Context,
    game: options.GameName = None,
    answers: options.Answers = None,
    guesses: options.Guesses = None,
    length: options.Length = None,
    encoding: options.Encoding = DEFAULT_ENCODING,
    same: options.Same = None,
    distinct: options.Distinct = None,
    language: options.Language = None,
    tiles: options.Tiles = None,
    symbols: options.Symbols = None,
    strategy_names: build_flags.Strategies = None,
    seeds: Annotated[
        int, typer.Option(metavar="N", min=1, help="Run each on this many seeds, from --seed up.")
    ] = 1,
    sweeps: Annotated[
        list[str] | None,
        typer.Option("--sweep", metavar="KEY=V,V", help="Try each value; repeat for every combination."),
    ] = None,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write a row for each run.")] = None,
    plot: Annotated[Path | None, typer.Option(metavar="FILE", help="Draw the totals, as PNG or SVG.")] = None,
    mode: options.ModeName = "normal",
    opener: build_flags.Opener = None,
    max_guesses: options.MaxGuesses = DEFAULT_MAX_GUESSES,
    objective: build_flags.Goal = "mean",
    prove: build_flags.Prove = False,
    cover: build_flags.Words = "answers",
    weights: build_flags.Weights = None,
    assignments: build_flags.Assignments = None,
    like: build_flags.Like = None,
    source: build_flags.Source = None,
    seed: options.Seed = 0,
    checkpoint: options.CheckpointFile = None,
    scheduler: options.Scheduler = None,
    jobs: options.Jobs = None,
    memory: options.Memory = None,
    as_json: options.Json = False,
) -> None:
    """Run strategies over seeds and sweeps, and tabulate them. It stores nothing.

    Ctrl-C keeps the runs that have finished.
    """
    flags = locals() | {"name": None}
    from treegen.lab.experiment import results_so_far

    sweep: dict[str, list[str]] = {}
    for each in sweeps or ():
        for key, values in build_flags.assigned("--sweep", [each], "V,V").items():
            sweep.setdefault(key, []).extend(split_words(values))
    _check_outputs(csv, plot, (answers, guesses, source, checkpoint))
    results = None
    try:
        with progress("Comparing") as report, redirect_stdout(sys.stderr):  # A user's strategy may print.
            builds = build_flags.chosen_builds(context, flags, sweep, seeds)
            for results in results_so_far(builds, sweep, jobs, report):
                if csv is not None:  # After each run, so that not even a kill loses one.
                    csv.write_text(results.as_csv(), encoding="utf-8")
    finally:
        if results is not None:
            if (done := len(results.runs) + len(results.failures)) < len(builds):
                note(f"Stopped after {done:,} of {counted(len(builds), 'run')}.", "yellow")
            _report(results, f"Game: {builds[0].game}, in {builds[0].mode} mode", csv, plot, as_json=as_json)
    if results and results.failures:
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


def _report(results: "Comparison", title: str, csv: Path | None, plot: Path | None, *, as_json: bool) -> None:
    for failure in results.failures:
        note(failure, "red")
    for remark in dict.fromkeys(f"{run.strategy}: {run.note}" for run in results.runs if run.note):
        note(remark)
    if as_json:
        show_json(results.as_json())
    elif results.runs:
        rows = [_row(spread, results.swept) for spread in results.summary]
        show(title, "", table(*filled_columns(rows)))
    if csv is not None:
        note(f"Wrote {csv}.")
    if plot is not None and results.runs:
        from treegen.plot import plot_comparison

        plot_comparison(plot, results)
        note(f"Wrote {plot}.")


def _row(spread: "Spread", swept: tuple[str, ...]) -> dict[str, str]:
    """Means over the seeds, but the range of their totals and the worst of their worst cases."""
    runs = spread.runs
    totals = sorted({run.total for run in runs})
    return {
        "Strategy": spread.strategy,
        "Settings": " ".join(
            setting_text(key, spread.settings[key]) for key in swept if key in spread.settings
        ),
        ">Seeds": str(len(runs)),
        ">Total": f"{totals[0]:,}" + f"-{totals[-1]:,}" * (len(totals) > 1),
        ">Mean": f"{spread.mean:.4f}",
        ">Weighted": f"{spread.weighted_mean:.4f}" if spread.weighted_mean else "",
        ">Worst": str(max(run.worst for run in runs)),
        ">Wins": percent(fmean(run.win_rate for run in runs)),
        ">Time": f"{fmean(run.seconds for run in runs):.1f} s",
    }
