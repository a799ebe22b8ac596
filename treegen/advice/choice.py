"""What the tree or a live plan decides, as values: the guess, how each game ends, and what to beware of."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from treegen.game.branch import Alternative
from treegen.search.goal import Caveat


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
