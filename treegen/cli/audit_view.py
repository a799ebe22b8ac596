"""Show audits: a table that compares the trees, then a histogram for each."""

import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
from rich.text import Text

import treegen
from treegen import Store, Tree
from treegen.api.location import Location
from treegen.cli.terminal import (
    console,
    counted,
    filled_columns,
    note,
    percent,
    printable,
    setting_text,
    show,
    show_json,
    some_of,
    table,
    warn,
)
from treegen.game.lists import Game
from treegen.game.rules import MODES
from treegen.trees.audit import Audit, Figures, Followed, games_past

_BAR_WIDTH = 40
_WORDS_SHOWN = 8
_FAULTS_SHOWN = 5


def show_audits(audits: Sequence[Audit], game: Game, *, as_json: bool) -> None:
    if as_json:
        show_json({"trees": [audit.as_json() for audit in audits]})
        return
    show(f"Game: {game}")
    if len(game.guesses) > len(game.answers):
        show("The figures are for the listed answers.")
    audits = sorted(audits, key=lambda audit: (MODES.index(audit.mode), audit.mean))
    for mode in MODES:
        if same_mode := [audit for audit in audits if audit.mode == mode]:
            _show_comparison(same_mode)
    for audit in audits:
        _show_tree(audit)


def save_and_show(store: Path, trees: Sequence[Tree], *, replace: bool, as_json: bool) -> None:
    """Add the trees to the store in one write, audit what it holds of them, and say how to use them."""
    names = [tree.name for tree in trees]
    treegen.save_trees(store, trees, replace=replace, report=warn)
    saved = treegen.open_store(store)
    show_audits(saved.audit(names), saved.game, as_json=as_json)
    where = [] if store == Location.of(None).path else ["--store", str(store)]
    command = shlex.join(["treegen", "assist", "--tree", names[-1], *where])
    note(f"Saved {', '.join(names)} in {store}. To play with {names[-1]}: {command}")


def note_other_trees(store: Store) -> None:
    """For a command that has covered the store's file alone."""
    if others := [name for name in store if name not in store.own]:
        note(f"The prebuilt store adds {', '.join(others)}. To see those, give --store prebuilt.")


def show_histogram(histogram: Mapping[int, int], cap: int) -> None:
    """A bar for each length of game. Those past `cap` are marked as lost."""
    block = "#" if console().options.ascii_only else "█"
    games, tallest = sum(histogram.values()), max(histogram.values(), default=0)
    for turns in range(min(histogram, default=1), max(histogram, default=0) + 1):
        count = histogram.get(turns, 0)
        bar = block * max(round(_BAR_WIDTH * count / tallest), count > 0)
        share = f"{count / games:.1%}" if count == 0 or count >= games / 1000 else "<0.1%"
        figures = f"{turns:>3} {count:>{len(f'{games:,}') + 1},} {share:>6} "
        show(Text.assemble(figures, (f"{bar} lost", "red") if count and turns > cap else (bar, "green")))


def _show_comparison(audits: Sequence[Audit]) -> None:
    rows = [
        {
            f"{audit.mode.capitalize()} mode": audit.name,
            "Opener": ",".join(audit.opening) or audit.opener,
            ">Total": f"{audit.total:,}",
            ">Mean": f"{audit.mean:.4f}",
            ">Weighted": "" if audit.weighted_mean is None else f"{audit.weighted_mean:.4f}",
            ">Gap": f"{audit.gap:+.4f}" if audit.gap else "best",
            ">Worst": str(audit.worst),
            ">Wins": percent(audit.win_rate),
            "Proof": audit.proof if audit.verified else "UNSOUND",
        }
        for audit in audits
    ]
    columns, cells = filled_columns(rows)
    width = sum(max(len(column), *(len(row[column]) for row in rows)) + 2 for column in columns)
    show("", table(columns, cells, gap=2 if width <= console().width else 1))


def _show_tree(audit: Audit) -> None:
    recipe = audit.recipe
    made = [setting_text(key, value) for key, value in recipe.settings.items()]
    if recipe.objective != "mean":
        made.append(f"objective {recipe.objective}")
    if recipe.seed:
        made.append(f"seed {recipe.seed}")
    if recipe.weights:
        made.append(f"weights {recipe.weights}")
    strategy = [] if audit.name.startswith(audit.strategy) else [audit.strategy]
    show("", Text.assemble((audit.name, "bold"), (printable(f"  {', '.join(strategy + made)}"), "dim")))
    if recipe.note:
        show(recipe.note)
    _show_figures(audit, audit.max_guesses)
    if within := recipe.goal.within:
        show(f"  Past {within}: {counted(games_past(within, audit.histogram), 'game')}")
    if wider := audit.cover or audit.likely:
        words = (
            f"all {wider.answers:,} legal words"
            if audit.cover
            else f"{wider.answers:,} listed and likely words"
        )
        show(f"Over {words}: mean {wider.mean:.4f}, wins {percent(wider.win_rate)}")
        _show_figures(wider, audit.max_guesses)
    if followed := audit.followed:
        means = f"mean {followed.mean:.4f}, or {followed.weighted_mean:.4f} by their chances"
        after = f" after {','.join(followed.opening)}" if followed.opening else ""
        show(f"Following the advice{after} against {counted(followed.words, 'word')}: {means}")
        _show_figures(followed, audit.max_guesses)
        if followed.lost:
            risk = np.format_float_positional(100 * followed.loss_chance, 2, fractional=False, trim="-")
            show(f"  The chance of a loss is {risk}%. The likeliest lost words come first.")
    for fault in audit.faults[:_FAULTS_SHOWN]:
        show(f"Unsound: {fault}")
    if len(audit.faults) > _FAULTS_SHOWN:
        show(f"--json lists all {len(audit.faults):,} faults.")


def _show_figures(figures: Figures | Followed, cap: int) -> None:
    show_histogram(figures.histogram, cap)
    show(f"  Worst case {figures.worst}: {some_of(figures.worst_words, _WORDS_SHOWN)}")
    if figures.lost:
        show(f"  Loses {counted(len(figures.lost), 'game')}: {some_of(figures.lost, _WORDS_SHOWN)}")
