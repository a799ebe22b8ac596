"""Fit the constant of the estimate that orders guesses. Run `python -m benchmarks.fit_estimate`.

A set of n words takes at least 2n - 1 guesses. The excess over that is modelled as c * n * log(n)^2, and c is
fitted by least squares to the proven totals of the sets that good openers leave.
"""

import argparse

import numpy as np

import treegen
from treegen.search.kernels.partition import FITTED_EXCESS
from treegen.strategies.greedy import TOP


def sets_left(game: treegen.Game, seed: int) -> list[tuple[int, int]]:
    """The size and the least total of each set that follows one of the 100 openers of most entropy."""
    opener = treegen.build("entropy", game=game, settings={TOP.name: 100}, seed=seed).next().guess
    tree = treegen.build("optimal", game=game, opener=opener, max_guesses=20, settings={"seconds": 0})
    lengths: dict[str, list[int]] = {}
    for first, *rest in map(tree.path, game.answers):
        lengths.setdefault(first.feedback, []).append(len(rest))
    return [(len(each), sum(each)) for each in lengths.values() if len(each) > 2]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("lists", nargs="*", metavar="FILE", help="answers and guesses; by default classic")
    parser.add_argument("--openers", type=int, default=10)
    given = parser.parse_args()
    game = treegen.load_game(*given.lists) if given.lists else treegen.Game.named("classic")
    sizes, totals = np.array([each for seed in range(given.openers) for each in sets_left(game, seed)]).T
    excess, shape = totals - (2 * sizes - 1), sizes * np.log(sizes) ** 2
    constant = shape @ excess / (shape @ shape)
    print(f"{game}: {len(sizes):,} sets give {constant:.4f}. The kernels use {FITTED_EXCESS}.")
    print(f"The fit is off by {np.sqrt(np.mean((excess - constant * shape) ** 2)):.1f} guesses a set (RMS).")


if __name__ == "__main__":
    main()
