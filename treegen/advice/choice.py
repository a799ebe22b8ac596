"""What the tree or a live plan decides, as values: the guess, how each game ends, and what to beware of."""

from collections.abc import Iterable, Mapping
from enum import Flag, auto
from typing import NamedTuple

from treegen.game.branch import Alternative


class Caveat(Flag):
    NONE = 0
    STRATEGY_COULD_LOSE = auto()
    """So the guess is from the exact search instead."""
    PAST_THE_CAP = auto()
    UNLISTED_LEFT_OUT = auto()
    """The tree covers every legal word, but this plan does not."""
    UNLISTED_MAY_LOSE = auto()
    """No plan wins every legal word; this one wins the listed answers."""
    TREE_MAY_LOSE = auto()
    NO_SURE_WIN = auto()
    NO_SURE_WIN_FOUND = auto()
    CHANCE_UNPROVEN = auto()
    """A better chance of a win may exist."""


class Choice(NamedTuple):
    guess: str | None
    """None once the game is won."""
    turns: Mapping[str, int]
    """The turn of the game on which each word is won."""
    stored: bool = False
    """Whether the guess is the tree's."""
    proven: bool = False
    caveats: Caveat = Caveat.NONE
    alternatives: tuple[Alternative, ...] = ()


class Forecast(NamedTuple):
    """`mean` and `worst` count every guess of the game, those already played included."""

    mean: float
    worst: int
    win_chance: float
    won: int
    words: int


def forecast(
    words: Iterable[str], weights: Mapping[str, int], turns: Mapping[str, int], cap: int
) -> Forecast:
    """How the game ends over `words`."""
    games = [(weights[word], turns[word]) for word in words]
    won = [weight for weight, length in games if length <= cap]
    mass = sum(weight for weight, _ in games)
    mean = sum(weight * length for weight, length in games) / mass
    return Forecast(mean, max(length for _, length in games), sum(won) / mass, len(won), len(games))
