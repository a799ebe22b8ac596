"""Play a tree against answers drawn at random."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.api.trees import Tree
from treegen.errors import InputError
from treegen.game.arguments import checked
from treegen.reading.history.boards import SPARE_GUESSES, as_boards
from treegen.search.workers import Progress, Workers

MAX_GAMES = 10**12
MAX_LIVE_GAMES = 10**5
"""On several boards, where each is planned live."""


@dataclass(frozen=True)
class Simulation:
    """How a tree fared. A lost game is played to its end, so `histogram` and `mean` have its full length."""

    tree: str
    seed: int
    max_guesses: int
    histogram: dict[int, int]
    """The number of games of each length."""
    boards: int = 1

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
            "boards": self.boards,
            "seed": self.seed,
            "max_guesses": self.max_guesses,
            "win_rate": self.win_rate,
            "mean": round(self.mean, 4),
            "capped_mean": round(self.capped_mean, 4),
            "histogram": {str(turns): count for turns, count in self.histogram.items()},
        }


@checked
def simulate(
    tree: Tree, games: int, *, seed: int = 0, boards: int | None = None, progress: Progress | None = None
) -> Simulation:
    """Play `games` games, on answers drawn with replacement, by the tree's weights if it has any.

    On one board, time and memory do not grow with `games`. On several, a game's answers differ, and each game
    is planned live. Raises InputError for a negative seed, or games past the limit.
    """
    most = MAX_GAMES if boards is None else MAX_LIVE_GAMES
    if not isinstance(games, int | np.integer) or not 1 <= games <= most:
        raise InputError(f"Cannot play {games!r} games. Give a whole number from 1 to {most:,}.")
    if not isinstance(seed, int | np.integer) or seed < 0:
        raise InputError(f"The seed cannot be {seed!r}. Give a whole number, 0 or more.")
    histogram: Counter[int] = Counter()
    if boards is None:
        # A tree plays an answer the same way each time, so only the number of draws of each answer matters.
        draws = np.random.default_rng(seed).multinomial(games, _chances(tree))
        for answer, count in zip(tree.game.answers, draws.tolist(), strict=True):
            if count:
                histogram[len(tree.path(answer))] += count
    else:
        drawn = drawn_answers(tree, games, as_boards(boards), seed)
        histogram.update(map(len, Workers(None, progress).map(tree.play_boards, drawn, "Playing")))
    cap = tree.recipe.max_guesses if boards is None else int(boards) + SPARE_GUESSES
    return Simulation(tree.name, int(seed), cap, dict(sorted(histogram.items())), int(boards or 1))


def drawn_answers(tree: Tree, games: int, boards: int, seed: int) -> list[list[str]]:
    """For each game, a different listed answer for each board."""
    answers, chances, random = tree.game.answers, _chances(tree), np.random.default_rng(seed)
    if boards > len(answers):
        raise InputError(
            f"{boards} boards need as many answers, and the game has {len(answers)}. Play fewer."
        )
    return [[answers[at] for at in random.choice(len(answers), boards, False, chances)] for _ in range(games)]


def _chances(tree: Tree) -> NDArray[np.float64]:
    weights = np.array([tree.data.weight_of[answer] for answer in tree.game.answers], np.float64)
    return weights / float(weights.sum())
