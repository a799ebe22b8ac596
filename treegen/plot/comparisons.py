"""Draw a comparison: totals against a swept setting, or strategy by strategy."""

import math
import os
from collections.abc import Sequence
from itertools import cycle
from pathlib import Path
from statistics import fmean

from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter, StrMethodFormatter

from treegen.building.comparison import Comparison, Spread
from treegen.errors import InputError
from treegen.game.arguments import checked
from treegen.plot.canvas import QUIET, drawing, shortened

_COLUMNS = 3
_PANEL_INCHES = (4.4, 3.4)
_ROW_INCHES = 0.3
_MOST_IN_A_LEGEND = 12


@checked
def plot_comparison(path: str | os.PathLike[str], comparison: Comparison) -> None:
    """Write a PNG or an SVG. Each swept strategy gets a panel, with its first swept setting along the foot.

    A line is the mean total over the seeds, and its band is their range. A sweep of objectives or caps
    shows the mean against the share of long games instead. Raises InputError as `plot_audits`.
    """
    if not comparison.runs:
        raise InputError(f"Cannot draw {path}: no run has finished.")
    if lengths := comparison.long_games:
        legend = _ROW_INCHES * math.ceil(len(comparison.summary) / len(lengths))
        with drawing(
            Path(path), max(len(lengths), 1.5) * _PANEL_INCHES[0], _PANEL_INCHES[1] + legend
        ) as figure:
            for panel, guesses in zip(
                figure.subplots(1, len(lengths), squeeze=False)[0], lengths, strict=True
            ):
                _draw_trade(panel, comparison, guesses)
            figure.legend(
                *panel.get_legend_handles_labels(),
                loc="outside lower center",
                ncols=len(lengths),
                frameon=False,
            )
        return
    swept: dict[str, list[Spread]] = {}
    plain = []
    for spread in comparison.summary:
        if spread.settings.keys() & set(comparison.swept):
            swept.setdefault(spread.strategy, []).append(spread)
        else:
            plain.append(spread)
    if not swept:
        with drawing(Path(path), 1.5 * _PANEL_INCHES[0], 0.9 + _ROW_INCHES * len(plain)) as figure:
            _draw_ranges(figure.subplots(), sorted(plain, key=_totals))
        return
    columns, rows = min(len(swept), _COLUMNS), math.ceil(len(swept) / _COLUMNS)
    with drawing(Path(path), max(columns, 1.5) * _PANEL_INCHES[0], rows * _PANEL_INCHES[1]) as figure:
        panels = figure.subplots(rows, columns, sharey=True, squeeze=False).ravel()
        for panel, spreads in zip(panels, swept.values(), strict=False):
            _draw_sweep(
                panel, spreads, [key for key in comparison.swept if key in spreads[0].settings], plain
            )
        for panel in panels[len(swept) :]:
            panel.remove()
        figure.supylabel(_scale(panels[0].yaxis, comparison.summary[0]), fontsize="medium")


def _totals(spread: Spread) -> tuple[float, float, float]:
    """With weights, the strategies play for the weighted mean, so that is what ranks them."""
    totals = [run.weighted_mean or run.total for run in spread.runs]
    return fmean(totals), min(totals), max(totals)


def _scale(axis: Axis, spread: Spread) -> str:
    """Set an axis up for `_totals`, and name it."""
    if spread.weighted_mean:
        axis.set_major_formatter(StrMethodFormatter("{x:.3f}"))
        return "Weighted mean guesses"
    axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10], integer=True, min_n_ticks=1))
    axis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    return "Total guesses"


def _draw_trade(panel: Axes, comparison: Comparison, guesses: int) -> None:
    """The mean against the share of long games. Marks are hollow, since several trees may be at one point."""
    for spread, marker in zip(comparison.summary, cycle("os^Dv<>ph")):
        terms = " ".join(
            f"{key}={spread.settings[key]}" for key in comparison.swept if key in spread.settings
        )
        point = spread.share_past(guesses), spread.weighted_mean or spread.mean
        panel.plot(
            *point, marker, fillstyle="none", markersize=9, label=f"{shortened(spread.strategy)} {terms}"
        )
    panel.xaxis.set_major_formatter(PercentFormatter(1))
    panel.set(xlabel=f"Games of more than {guesses} guesses", ylabel="Mean guesses")
    panel.margins(0.1)
    panel.grid(alpha=0.25)


def _draw_ranges(panel: Axes, spreads: Sequence[Spread]) -> None:
    title, shown = _scale(panel.xaxis, spreads[0]), panel.xaxis.get_major_formatter()
    for place, (mean, low, high) in enumerate(map(_totals, spreads)):
        panel.errorbar(mean, place, xerr=[[mean - low], [high - mean]], marker="o", capsize=3, color="C0")
        panel.annotate(shown(mean), (high, place), (7, 0), textcoords="offset points", va="center")
    panel.set_yticks(range(len(spreads)), [shortened(spread.strategy) for spread in spreads])
    panel.set_ylim(len(spreads) - 0.5, -0.5)
    panel.margins(x=0.12)
    panel.set_xlabel(f"{title}: the mean and the range over the seeds")
    panel.grid(axis="x", alpha=0.25)


def _draw_sweep(panel: Axes, spreads: Sequence[Spread], keys: Sequence[str], plain: Sequence[Spread]) -> None:
    along, *others = keys
    series: dict[str, list[tuple[float, ...]]] = {}
    for spread in spreads:
        label = " ".join(f"{key}={spread.settings[key]}" for key in others) or spread.strategy
        series.setdefault(label, []).append((float(spread.settings[along]), *_totals(spread)))
    lines = {}
    for label, points in series.items():
        values, means, lows, highs = zip(*sorted(points), strict=True)
        (lines[label],) = panel.plot(values, means, marker="o", markersize=4)
        panel.fill_between(values, lows, highs, color=lines[label].get_color(), alpha=0.2, linewidth=0)
    for place, spread in enumerate(plain):
        dashes = (0, (1 + 2 * place, 2))
        lines[shortened(spread.strategy)] = panel.axhline(_totals(spread)[0], color=QUIET, linestyle=dashes)
    if 1 < len(lines) <= _MOST_IN_A_LEGEND:
        panel.legend(lines.values(), lines, fontsize="small").set_in_layout(False)
    names = {float(spread.settings[along]): str(spread.settings[along]) for spread in spreads}
    places = sorted(names)
    if places[-1] >= 30 * places[0] > 0:
        panel.set_xscale("log")
    if places[-1] >= 1000:
        panel.xaxis.set_major_formatter(EngFormatter(sep=""))
    elif len(places) <= _MOST_IN_A_LEGEND:
        panel.set_xticks(places, [names[place] for place in places])
    panel.grid(alpha=0.25)
    panel.set_title(shortened(spreads[0].strategy), loc="left", fontweight="bold", fontsize="medium")
    panel.set_xlabel(along)
