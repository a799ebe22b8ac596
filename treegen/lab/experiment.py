"""Run strategies over seeds and sweeps."""

import inspect
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from treegen.api.making import build
from treegen.building.batch import SWEPT_TERMS, batch
from treegen.building.comparison import Comparison, Run
from treegen.building.options import BuildOptions
from treegen.errors import NoTreeError
from treegen.game.arguments import ArgumentError, checked_as
from treegen.game.lists import Game
from treegen.game.rules import MAX_TURNS
from treegen.game.words import split_words
from treegen.search.workers import Progress
from treegen.strategies import STRATEGIES
from treegen.strategies.custom import Turn
from treegen.trees.data import SettingValue

_WORDS_TO_WARM_UP = 12


@checked_as(build)
def compare(
    strategies: str | Callable[[Turn], str] | Iterable[str | Callable[[Turn], str]] = (),
    *,
    seeds: int = 1,
    sweep: Mapping[str, Iterable[SettingValue]] | None = None,
    on_run: Callable[[Comparison], object] | None = None,
    **options: Any,
) -> Comparison:
    """Build each strategy with each combination of its swept settings, on each seed. It stores nothing.

    `options` are those of `build`. `on_run` is called with the results so far after each run, so that they
    outlast a KeyboardInterrupt. Raises InputError, before the first run, for an option that any would refuse.
    """
    defaults = {name: each.default for name, each in inspect.signature(build).parameters.items()}
    if unknown := options.keys() - (defaults.keys() - {"strategy"}):
        raise ArgumentError(
            f"compare() has no option {min(unknown)!r}. Give the strategies first, and a setting in "
            "settings= or sweep=."
        )
    values = {
        key: split_words(each) if isinstance(each, str) else list(each) for key, each in (sweep or {}).items()
    }
    chosen = [strategies] if isinstance(strategies, str) or callable(strategies) else strategies
    builds = batch(BuildOptions.among(defaults | options), chosen, values, seeds)
    swept = tuple(dict.fromkeys(key.rpartition(".")[2] for key in values))
    results = Comparison(swept=swept, planned=len(builds))
    labels, warm, progress = _labels(builds), set[object](), options.get("progress")
    # One at a time, on all the threads, so that their times can be compared.
    for number, each in enumerate(builds):
        name = labels[each.strategy]
        report = progress and partial(_report, progress, name, number, len(builds))
        if each.chosen.name in STRATEGIES and name not in warm:  # So that no run's time counts a compile.
            few = Game(each.game.answers[:_WORDS_TO_WARM_UP], **each.game.tiling.rules)
            build(each.strategy, game=few, max_guesses=MAX_TURNS, jobs=each.jobs, progress=report)
            warm.add(name)
        try:
            results = replace(results, runs=(*results.runs, _run(name, each, swept, report)))
        except NoTreeError as error:
            case = name if each.objective == "mean" else f"{name} for {each.objective}"
            results = replace(results, failures=(*results.failures, f"{case}, seed {each.seed}: {error}"))
        if on_run:
            on_run(results)
    return results


def _run(name: str, options: BuildOptions, swept: Sequence[str], progress: Progress | None) -> Run:
    started = time.monotonic()
    tree = build(**options.arguments, progress=progress)
    seconds, audit = time.monotonic() - started, tree.audit()
    figures = audit.total, audit.mean, audit.worst, audit.win_rate, seconds
    remarks = audit.opener, audit.weighted_mean, audit.proof, audit.recipe.note, audit.histogram
    terms = {key: getattr(audit.recipe, key) for key in SWEPT_TERMS if key in swept}
    return Run(name, {**audit.recipe.settings, **terms}, options.seed, *figures, *remarks)


def _labels(builds: Sequence[BuildOptions]) -> dict[object, str]:
    """A name for each strategy. Functions may share theirs, as lambdas do, and then get numbers."""
    names = {each.strategy: getattr(each.strategy, "__name__", each.chosen.name) for each in builds}
    counts = Counter(names.values())
    return {
        strategy: f"{name} {number}" if counts[name] > 1 else name
        for number, (strategy, name) in enumerate(names.items(), start=1)
    }


def _report(progress: Progress, name: str, done: int, runs: int, *_within_the_run: object) -> None:
    progress(name, done, runs)
