"""Draw audits: a histogram for each tree, and the learning curves."""

import math
import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import SubFigure
from matplotlib.ticker import EngFormatter, MaxNLocator, PercentFormatter
from numpy.typing import NDArray

from treegen.errors import InputError
from treegen.game.arguments import checked
from treegen.plot.canvas import QUIET, drawing, shortened
from treegen.trees.audit import Audit

MAX_TREES = 100

_COLUMNS = 4
_PANEL_INCHES = (3.0, 2.3)
_CURVE_INCHES = 2.8
_LONGEST_BAR = 12
_WON, _LOST = "#538d4e", "#c8553d"

_Curves = dict[str, NDArray[np.float64]]


@checked
def plot_audits(
    path: str | os.PathLike[str],
    audits: Audit | Sequence[Audit],
    curves: Mapping[str, NDArray[np.float64]] | None = None,
) -> None:
    """Write a PNG or an SVG, as the suffix of `path` says. `curves` has each tree's `curve`, by name.

    Raises InputError for another suffix, no audits or too many, or a file that cannot be written.
    """
    audits = [audits] if isinstance(audits, Audit) else audits
    if not 1 <= len(audits) <= MAX_TREES:
        raise InputError(f"Cannot draw {len(audits)} trees in {path}. Choose 1 to {MAX_TREES}, with --tree.")
    audits = list(map(_as_followed, audits))
    # Strategies learn on very different scales, so each gets a panel, which its trees share.
    learners: dict[str, _Curves] = {}
    for audit in audits:
        if curves and len(curves.get(audit.name, ())):
            learners.setdefault(audit.strategy, {})[audit.name] = curves[audit.name]
    columns = math.ceil(len(audits) / math.ceil(len(audits) / _COLUMNS))
    rows = math.ceil(len(audits) / columns)
    heights = [rows * _PANEL_INCHES[1] + 0.3]
    if learners:
        heights.append(_CURVE_INCHES)
    with drawing(Path(path), max(columns, 2) * _PANEL_INCHES[0], sum(heights)) as figure:
        parts = figure.subfigures(len(heights), squeeze=False, height_ratios=heights)[:, 0]
        _draw_histograms(parts[0], audits, rows, columns)
        if learners:
            panels = parts[1].subplots(1, len(learners), squeeze=False)[0]
            for panel, (strategy, curves) in zip(panels, learners.items(), strict=True):
                _draw_curves(panel, strategy, curves)
            panels[0].set_ylabel("Mean guesses, without exploring")


def _as_followed(audit: Audit) -> Audit:
    """If the advice was followed, those are the games to draw."""
    if not (games := audit.followed):
        return audit
    figures = {key: getattr(games, key) for key in ("mean", "worst", "histogram", "lost")}
    name = f"{audit.name}, {' '.join(games.opening) or f'{games.words:,} words'}"
    return replace(
        audit, name=name, answers=games.words, win_rate=1 - len(games.lost) / games.words, **figures
    )


def _draw_histograms(part: SubFigure, audits: Sequence[Audit], rows: int, columns: int) -> None:
    cap = max(audit.max_guesses for audit in audits)
    worst = max(audit.worst for audit in audits)
    # Long games share the last bar, so that one deep tree does not squeeze all the others.
    last = max(1, min(worst, cap + 2, _LONGEST_BAR))
    last_label = f"{last}+" if worst > last else str(last)
    panels = part.subplots(rows, columns, sharey=True, squeeze=False).ravel()
    for panel, audit in zip(panels, audits, strict=False):
        _draw_histogram(panel, audit, last)
        panel.set_xticks(range(1, last + 1), [*map(str, range(1, last)), last_label])
    for panel in panels[len(audits) :]:
        panel.remove()
    losses = " (red: lost)" if any(audit.worst > audit.max_guesses for audit in audits) else ""
    part.supxlabel(f"Guesses to find the answer{losses}", fontsize="medium")
    part.supylabel("Share of answers", fontsize="medium")


def _draw_histogram(panel: Axes, audit: Audit, last: int) -> None:
    won: Counter[int] = Counter()
    lost: Counter[int] = Counter()
    for turns, count in audit.histogram.items():
        (won if turns <= audit.max_guesses else lost)[min(turns, last)] += count
    lengths = range(1, last + 1)
    shares = [won[turns] / audit.answers for turns in lengths]
    panel.bar(lengths, shares, color=_WON)
    tops = panel.bar(lengths, [lost[turns] / audit.answers for turns in lengths], bottom=shares, color=_LOST)
    for bar in tops:
        bar.sticky_edges.y.clear()
    counts = won + lost
    labels = [f"{counts[turns]:,}" if counts[turns] else "" for turns in lengths]
    panel.bar_label(tops, labels, fontsize="small", color=QUIET, padding=1)
    panel.margins(y=0.12)
    panel.yaxis.set_major_locator(MaxNLocator(5, steps=[1, 2, 5, 10]))
    panel.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    panel.set_title(shortened(audit.name), loc="left", fontweight="bold", fontsize="medium", pad=16)
    wins = f"{min(audit.win_rate, 0.999):.1%}" if audit.lost else "100%"
    summary = f"mean {audit.mean:.4f}, worst {audit.worst}, wins {wins}" if audit.verified else "unsound"
    panel.annotate(summary, (0, 1), (0, 4), xycoords="axes fraction", textcoords="offset points", color=QUIET)


def _draw_curves(panel: Axes, strategy: str, curves: _Curves) -> None:
    lines = [panel.plot(curve[:, 0], curve[:, 1], marker=".")[0] for curve in curves.values()]
    # Given outright, because a legend that finds its own labels drops names that start with an underscore.
    names = [shortened(name) for name in curves]
    legend = panel.legend(lines, names, fontsize="small", loc="best", ncols=1 + len(names) // 10)
    legend.set_in_layout(False)
    episodes = np.concatenate([curve[:, 0] for curve in curves.values()])
    if episodes.max() >= 100 * episodes.min() > 0:
        panel.set_xscale("log")
    else:
        panel.xaxis.set_major_locator(MaxNLocator(integer=True))
    panel.xaxis.set_major_formatter(EngFormatter(sep=""))
    panel.grid(alpha=0.25)
    panel.set_title(f"Learning: {shortened(strategy)}", loc="left", fontweight="bold", fontsize="medium")
    panel.set_xlabel("Episodes played")
