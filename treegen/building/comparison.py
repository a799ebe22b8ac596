"""The results of an experiment: each run, and each variant's spread over its seeds."""

from collections.abc import Mapping
from dataclasses import dataclass
from statistics import fmean
from typing import Any, NamedTuple

from treegen.game.branch import Proof
from treegen.trees.audit import figures_as_json, games_past
from treegen.trees.data import SettingValue
from treegen.trees.formats.spreadsheet import as_csv

_SUMMARY_KEYS = ("strategy", "settings", "mean", "low", "high", "weighted_mean")


class Run(NamedTuple):
    """One build, and its audit over the listed answers."""

    strategy: str
    settings: Mapping[str, SettingValue]
    """With the objective and the cap, if those are swept."""
    seed: int
    total: int
    mean: float
    worst: int
    win_rate: float
    seconds: float
    opener: str
    weighted_mean: float | None
    proof: Proof
    note: str
    histogram: Mapping[int, int]


class Spread(NamedTuple):
    """The runs of one strategy with one set of settings."""

    strategy: str
    settings: Mapping[str, SettingValue]
    runs: tuple[Run, ...]

    @property
    def mean(self) -> float:
        return fmean(run.mean for run in self.runs)

    @property
    def low(self) -> float:
        return min(run.mean for run in self.runs)

    @property
    def high(self) -> float:
        return max(run.mean for run in self.runs)

    @property
    def weighted_mean(self) -> float | None:
        means = [run.weighted_mean for run in self.runs if run.weighted_mean is not None]
        return fmean(means) if means else None

    def share_past(self, guesses: int) -> float:
        """Of the games that take more guesses than that."""
        return fmean(games_past(guesses, run.histogram) / games_past(0, run.histogram) for run in self.runs)


@dataclass(frozen=True)
class Comparison:
    """The runs that have finished, in their order."""

    runs: tuple[Run, ...] = ()
    swept: tuple[str, ...] = ()
    """The names of the settings that were swept."""
    failures: tuple[str, ...] = ()
    """A sentence for each run that found no tree within the cap."""
    planned: int = 0
    """How many runs the whole experiment has, finished or not."""

    @property
    def long_games(self) -> list[int]:
        """If objectives or caps were swept, the lengths to count games past: each `within:N`, or 4."""
        if not {"objective", "max_guesses"} & set(self.swept):
            return []
        named = (str(run.settings.get("objective")).partition(":")[2] for run in self.runs)
        return sorted(set(map(int, filter(None, named)))) or [4]

    @property
    def summary(self) -> list[Spread]:
        groups: dict[tuple[object, ...], list[Run]] = {}
        for run in self.runs:
            groups.setdefault((run.strategy, *run.settings.items()), []).append(run)
        return [Spread(runs[0].strategy, runs[0].settings, tuple(runs)) for runs in groups.values()]

    def as_json(self) -> dict[str, Any]:
        """What `treegen compare --json` prints."""
        return {
            "runs": [figures_as_json(run._asdict()) for run in self.runs],
            "summary": [
                figures_as_json({key: getattr(each, key) for key in _SUMMARY_KEYS}) for each in self.summary
            ],
        }

    def as_csv(self) -> str:
        """A row for each run, with a column for each setting."""
        figures = [name for name in Run._fields if name not in ("settings", "histogram")]
        settings = list(dict.fromkeys(key for run in self.runs for key in run.settings))
        header = figures + [f"settings.{key}" if key in figures else key for key in settings]
        rows = (
            [*map(run.get, figures), *map(run["settings"].get, settings)] for run in self.as_json()["runs"]
        )
        return as_csv([header, *rows])
