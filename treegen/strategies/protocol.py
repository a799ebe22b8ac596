"""What a strategy is given, and what it gives back."""

import math
import zlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from treegen.errors import InputError
from treegen.game.feedback import History
from treegen.machine import MEGABYTE
from treegen.search.goal import Plan
from treegen.search.limits import Limits
from treegen.trees.data import Recipe, SettingValue

if TYPE_CHECKING:
    from treegen.search.position import Position

_TRUTH = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(("false", "no", "off", "0"), False)


@dataclass(frozen=True)
class Setting:
    """A strategy's knob. Its type is that of its default."""

    name: str
    default: bool | int | float
    help: str
    low: float = 0
    high: float = 10**12

    def parse(self, value: SettingValue) -> bool | int | float:
        """`value`, perhaps as it was typed, in the setting's type; or an InputError."""
        if isinstance(self.default, bool):
            if str(value).lower() not in _TRUTH:
                raise InputError(f"{self.name} cannot be {value!r}. Use true or false.")
            return _TRUTH[str(value).lower()]
        whole = isinstance(self.default, int)
        try:
            number = float(value)
        except (TypeError, ValueError, OverflowError):
            number = math.nan
        if not self.low <= number <= self.high or (whole and not number.is_integer()):
            kind = "a whole number" if whole else "a number"
            raise InputError(
                f"{self.name} cannot be {value!r}. Use {kind} from {self.low:,} to {self.high:,}."
            )
        return int(number) if whole else number


@dataclass(frozen=True)
class Task:
    """The terms of one plan: a whole tree offline, or the rest of a game live."""

    settings: Mapping[str, Any]
    limits: Limits
    """Offline they have no deadline, and the settings fix the work."""
    seed: int = 0
    choose_opener: bool = False
    """Whether the one position is the start of the game, which deserves a wider look."""

    def random(self, history: History) -> np.random.Generator:
        """The generator for one position: the same whichever thread gets there, and when."""
        return np.random.default_rng([self.seed, zlib.crc32(" ".join(map(str, history)).encode())])

    def out_of_room(self, taken: int, wanted: int) -> str:
        """The note of a learner whose tables had room for only so many samples; empty if that is all."""
        if taken == wanted:
            return ""
        return (
            f"Its tables filled their {self.limits.table_bytes / MEGABYTE:,.0f} MB, so it took {taken:,} of "
            f"{wanted:,} samples. A higher --memory lets it learn more."
        )


class Size(NamedTuple):
    """What the memory of a build depends on."""

    candidates: int
    guesses: int
    length: int
    questions: int
    """See `kernels.board`. There are a few for each letter of the alphabet."""
    constrained: bool
    """Whether the mode is hard or strict."""
    cap: int
    opening: int
    """How many guesses are fixed."""

    @property
    def parts(self) -> int:
        """The most that a guess can make."""
        return min(self.candidates, int(3**self.length))


class Needs(NamedTuple):
    """What a strategy takes of the memory. `building.memory` adds what every build takes."""

    boards: int = 1
    """How many copies of the whole board it holds."""
    narrows: bool = False
    """Whether each thread makes boards of its own."""
    thread_bytes: int = 0
    least_tables: int = 0
    usual_tables: int | None = None
    """How much more its tables get when the caller gives no ceiling; None for all that is left."""
    tables_shape_tree: bool = False
    """Whether smaller tables give another tree, and not just a slower build."""


@dataclass(frozen=True)
class Strategy:
    """A way to pick guesses.

    `plan` gets one or more positions: the start, those that a fixed opening leads
    to, or those of a game in progress. It is None for the exact search, which is the planner's own.
    """

    name: str
    summary: str
    plan: Callable[[Sequence["Position"], Task], Plan] | None
    settings: tuple[Setting, ...] = ()
    needs: Callable[[Size, Mapping[str, Any]], Needs] = lambda size, settings: Needs()
    """What it takes of the memory, given its settings."""
    weighs_late_games: bool = False
    """Whether it can play for the objective `within:N`."""

    @property
    def exact(self) -> bool:
        """Whether it holds the cap, and so can prove, minimise the worst case and cover all words."""
        return self.plan is None

    def policy(
        self, recipe: Recipe, *, choose_opener: bool = False
    ) -> Callable[[Sequence["Position"], Limits], Plan] | None:
        """Its play with a recipe's settings and seed, for a `Goal`."""
        if (play := self.plan) is None:
            return None
        settings = self.resolve(recipe.settings)
        return lambda positions, limits: play(positions, Task(settings, limits, recipe.seed, choose_opener))

    def resolve(self, given: Mapping[str, SettingValue]) -> dict[str, SettingValue]:
        """Every setting's value; an InputError for one that is unknown or out of range."""
        names = [setting.name for setting in self.settings]
        for name in given:
            if name not in names:
                known = f"It has {', '.join(names)}." if names else "It has none."
                raise InputError(f"{self.name} has no setting {name!r}. {known}")
        return {
            setting.name: setting.parse(given.get(setting.name, setting.default)) for setting in self.settings
        }
