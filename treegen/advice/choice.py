"""How a game will end, over the words that can still be the answer."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple


class Forecast(NamedTuple):
    """`mean` and `worst` count every guess of the game, those already played included."""

    mean: float
    worst: int
    win_chance: float
    won: int
    words: int

    @property
    def odds(self) -> str:
        return f"{min(self.win_chance, 0.999):.1%} ({self.won:,} of {self.words:,} words)"

    def warning(self, cap: int) -> str:
        return f"A win within {cap} guesses is not certain on this tree. The chance is {self.odds}."


def forecast(
    words: Iterable[str], weights: Mapping[str, int], turns: Mapping[str, int], cap: int
) -> Forecast:
    """The outlook, given the turn on which each word is won."""
    mass = cost = won_mass = worst = won = count = 0
    for word in words:
        weight, length = weights[word], turns[word]
        mass += weight
        cost += weight * length
        count += 1
        if length > worst:
            worst = length
        if length <= cap:
            won_mass += weight
            won += 1
    return Forecast(cost / mass, worst, won_mass / mass, won, count)
