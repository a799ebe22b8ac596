"""Run strategies over seeds and sweeps."""

import inspect
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from treegen.api.making import build
from treegen.api.trees import Tree
from treegen.building.batch import batch
from treegen.building.comparison import Comparison, Run
from treegen.building.options import BuildOptions
from treegen.errors import NoTreeError
from treegen.game.arguments import ArgumentError, checked_as
from treegen.game.lists import Game
from treegen.game.rules import MAX_TURNS
from treegen.game.words import split_words
from treegen.search.workers import Progress, Workers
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
    if unknown := options.keys() - (inspect.signature(build).parameters.keys() - {"strategy"}):
        raise ArgumentError(
            f"compare() has no option {min(unknown)!r}. Give the strategies first, and a setting in "
            "settings= or sweep=."
        )
    arguments = inspect.signature(build).bind(**options)
    arguments.apply_defaults()
    values = {
        key: split_words(each) if isinstance(each, str) else list(each) for key, each in (sweep or {}).items()
    }
    chosen = [strategies] if isinstance(strategies, str) or callable(strategies) else strategies
    builds = batch(BuildOptions.among(arguments.arguments), chosen, values, seeds)
    results = Comparison()
    for results in results_so_far(builds, values, options.get("jobs"), options.get("progress")):
        if on_run:
            on_run(results)
    return results


def results_so_far(
    builds: Sequence[BuildOptions], swept: Iterable[str], jobs: int | None, progress: Progress | None
) -> Iterator[Comparison]:
    """Build one tree at a time, on all the threads, so that their times can be compared."""
    from treegen.building.builder import build_tree

    results = Comparison(swept=tuple(dict.fromkeys(key.rpartition(".")[2] for key in swept)))
    labels, warm = _labels(builds), set[object]()
    for number, options in enumerate(builds):
        name, recipe = labels[options.strategy], options.recipe
        report = progress and partial(_report, progress, name, number, len(builds))
        if options.chosen.name in STRATEGIES and name not in warm:  # So that no run's time counts a compile.
            few = Game(options.game.answers[:_WORDS_TO_WARM_UP], **options.game.tiling.rules)
            build(options.strategy, game=few, max_guesses=MAX_TURNS, jobs=jobs, progress=report)
            warm.add(name)
        started = time.monotonic()
        try:
            # A copy, so that its cached weights go with the run.
            tree = Tree(build_tree(replace(options), Workers(jobs, report)))
        except NoTreeError as error:
            results = replace(results, failures=(*results.failures, f"{name}, seed {recipe.seed}: {error}"))
        else:
            seconds, audit = time.monotonic() - started, tree.audit()
            figures = audit.total, audit.mean, audit.worst, audit.win_rate, seconds
            remarks = audit.opener, audit.weighted_mean, audit.proof, audit.recipe.note
            run = Run(name, recipe.settings, recipe.seed, *figures, *remarks)
            results = replace(results, runs=(*results.runs, run))
        yield results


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
