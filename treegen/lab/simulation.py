"""Play a tree against answers drawn at random."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np

from treegen.api.trees import Tree
from treegen.errors import InputError
from treegen.game.arguments import checked

MAX_GAMES = 10**12


@dataclass(frozen=True)
class Simulation:
    """How a tree fared. A lost game is played to its end, so `histogram` and `mean` have its full length."""

    tree: str
    seed: int
    max_guesses: int
    histogram: dict[int, int]
    """The number of games of each length."""

    @property
    def games(self) -> int:
        return sum(self.histogram.values())

    @property
    def win_rate(self) -> float:
        """The share of games won within `max_guesses`."""
        return sum(count for turns, count in self.histogram.items() if turns <= self.max_guesses) / self.games

    @property
    def mean(self) -> float:
        return sum(turns * count for turns, count in self.histogram.items()) / self.games

    @property
    def capped_mean(self) -> float:
        """The mean with a loss counted as `max_guesses`."""
        cap = self.max_guesses
        return sum(min(turns, cap) * count for turns, count in self.histogram.items()) / self.games

    def as_json(self) -> dict[str, Any]:
        """The figures as `treegen simulate --json` reports them."""
        return {
            "tree": self.tree,
            "games": self.games,
            "seed": self.seed,
            "max_guesses": self.max_guesses,
            "win_rate": self.win_rate,
            "mean": round(self.mean, 4),
            "capped_mean": round(self.capped_mean, 4),
            "histogram": {str(turns): count for turns, count in self.histogram.items()},
        }


@checked
def simulate(tree: Tree, games: int, *, seed: int = 0) -> Simulation:
    """Play `games` games, on answers drawn with replacement, by the tree's weights if it has any.

    Time and memory do not grow with `games`. Raises InputError for a negative seed, or games past the limit.
    """
    if not isinstance(games, int | np.integer) or not 1 <= games <= MAX_GAMES:
        raise InputError(f"Cannot play {games!r} games. Give a whole number from 1 to {MAX_GAMES:,}.")
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"The seed cannot be {seed!r}. Give a whole number, 0 or more.")
    # A tree plays an answer the same way each time, so only the number of draws of each answer matters.
    answers = tree.game.answers
    weights = np.array([tree.data.weight_of[answer] for answer in answers], np.float64)
    draws = np.random.default_rng(seed).multinomial(games, weights / weights.sum())
    histogram: Counter[int] = Counter()
    for answer, count in zip(answers, draws.tolist(), strict=True):
        if count:
            histogram[len(tree.path(answer))] += count
    return Simulation(tree.name, int(seed), tree.recipe.max_guesses, dict(sorted(histogram.items())))
