"""One set of options, shared out among several strategies, the values of a sweep, and seeds."""

import itertools
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from treegen.building.options import BuildOptions
from treegen.errors import InputError
from treegen.game.rules import DEFAULT_MAX_GUESSES, MAX_TURNS
from treegen.strategies import DEFAULT_STRATEGIES, Strategy
from treegen.strategies.custom import Turn
from treegen.strategies.protocol import Setting
from treegen.trees.data import SettingValue

MAX_RUNS = 10_000
SWEPT_TERMS: dict[str, Callable[[SettingValue], SettingValue]] = {
    "objective": str,
    "max_guesses": Setting("max_guesses", DEFAULT_MAX_GUESSES, "", low=1, high=MAX_TURNS).parse,
}
"""The options that a sweep may vary, besides the settings, and how it reads their values."""

Value = TypeVar("Value")


def batch(
    given: BuildOptions,
    strategies: Iterable[str | Callable[[Turn], str]],
    sweep: Mapping[str, Sequence[SettingValue]] | None = None,
    seeds: int = 1,
) -> list[BuildOptions]:
    """The builds, all checked. A key of the settings or the sweep may be `STRATEGY.KEY`.

    With no strategies, the default ones are built. The seeds count up from the given one.
    """
    sweep = dict(sweep or {})
    for key, swept in sweep.items():
        if not len(swept):
            raise InputError(f"The sweep of {key} has no values. Write {key}=V,V.")
    terms: dict[str, list[Any]] = {
        key: list(dict.fromkeys(map(parse, sweep.pop(key))))
        for key, parse in SWEPT_TERMS.items()
        if key in sweep
    }
    cases = [
        replace(given, **dict(zip(terms, values, strict=True)))
        for values in itertools.product(*terms.values())
    ]
    usual = [
        name
        for name in DEFAULT_STRATEGIES
        if not any(replace(case, strategy=name, prove=False).mismatch for case in cases)
    ]
    bases = [replace(given, strategy=each) for each in dict.fromkeys(strategies) or usual]
    chosen = [base.chosen for base in bases]
    if given.name is not None and len(bases) > 1:
        raise InputError("--name names one tree. Choose a single strategy with -s.")
    axes = [_parsed(each, swept) for each, swept in zip(chosen, shares(sweep, chosen), strict=True)]
    runs = seeds * len(cases) * sum(math.prod(map(len, axis.values())) for axis in axes)
    if not 1 <= runs <= MAX_RUNS:
        raise InputError(f"That makes {runs:,} runs. Use seeds and sweeps that make 1 to {MAX_RUNS:,}.")
    variants = []
    for base, fixed, axis in zip(bases, shares(given.settings or {}, chosen), axes, strict=True):
        if both := fixed.keys() & axis.keys():
            raise InputError(f"{min(both)} is both set and swept for {base.chosen.name}. Give it only once.")
        own = [replace(case, strategy=base.strategy) for case in cases]
        if "objective" in terms:  # Each strategy takes those that it can play for, if any.
            own = [case for case in own if not replace(case, prove=False, cover="answers").mismatch] or own
        # The exact options go to the exact strategy. With none, the others refuse them, with the reason.
        if not base.chosen.exact and any(strategy.exact for strategy in chosen):
            own = list(map(_without_exact_options, own))
        variants += [
            replace(case, settings=fixed | dict(zip(axis, values, strict=True)))
            for case in own
            for values in itertools.product(*axis.values())
        ]
    # The largest first, so that a refusal names a ceiling which suits them all.
    for variant in sorted(variants, key=lambda variant: -variant.memory_shares().needed()):
        variant.check()
    replace(variants[0], seed=given.seed + seeds - 1).check()
    return [replace(variant, seed=given.seed + step) for variant in variants for step in range(seeds)]


def _without_exact_options(options: BuildOptions) -> BuildOptions:
    objective = "mean" if options.objective == "worst" else options.objective
    return replace(options, prove=False, objective=objective, cover="answers", scheduler=None)


def shares(values: Mapping[str, Value], chosen: Sequence[Strategy]) -> list[dict[str, Value]]:
    """Each strategy's own. A key that names its strategy overrides one that does not."""
    known = dict.fromkeys(f"{each.name}.{setting.name}" for each in chosen for setting in each.settings)
    for key in values:
        if not any(key in (full, full.rpartition(".")[2]) for full in known):
            choices = f"Choose from {', '.join(known)}" if known else "See 'treegen strategies'"
            names = ", ".join(strategy.name for strategy in chosen)
            raise InputError(f"There is no setting {key!r} in {names}. {choices}.")
    return [
        {
            name: values.get(f"{strategy.name}.{name}", value)
            for key, value in values.items()
            if f"{strategy.name}.{(name := key.removeprefix(f'{strategy.name}.'))}" in known
        }
        for strategy in chosen
    ]


def _parsed(strategy: Strategy, swept: Mapping[str, Sequence[SettingValue]]) -> dict[str, list[SettingValue]]:
    return {
        key: list(dict.fromkeys(strategy.resolve({key: value})[key] for value in values))
        for key, values in swept.items()
    }
