"""What it would take to prove tarns the best opener when all 12,972 classic words are answers.

Run `python -m benchmarks.refuting`. It refutes a random sample of openers against tarns's total, on one core.
"""

import argparse
import random
import statistics
import time
from itertools import pairwise

from benchmarks.processes import print_header, print_row
from treegen import Game
from treegen.game.rules import DEFAULT_MAX_GUESSES
from treegen.search.kernels.board import NO_TREE
from treegen.search.position import Position
from treegen.search.proof.judge import Judge
from treegen.search.workers import Workers

_CHAMPION = "tarns"
_STRATA = (0, 100, 1000, 4000, None)
"""Places by promise. The promising openers are the slowest, so they are sampled the most densely."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--each", type=int, default=8, help="openers to draw from each range of places")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    game, draw = Game(Game.named("classic").guesses), random.Random(given.seed)
    weights = dict.fromkeys(game.answers, 1)
    judge = Judge.exact(Position.start(game, weights, Workers(1), mode="normal", turns=DEFAULT_MAX_GUESSES))
    best = judge.verdict(_CHAMPION, NO_TREE).total
    others = [word for word in judge.columns if word != _CHAMPION]
    print_header("Places", f"Refuted against {best:,}", "Mean", "Slowest", "Core-hours for all")
    hours = variance = 0.0
    for first, last in pairwise(_STRATA):
        stratum, seconds, refuted = others[first:last], [], 0
        for word in draw.sample(stratum, given.each):
            started = time.process_time()
            verdict = judge.verdict(word, best)
            seconds.append(time.process_time() - started)
            refuted += verdict.total >= best
            if verdict.total < best:
                print(f"{word} beats {_CHAMPION}, with {verdict.total:,}.")
        mean, scale = statistics.mean(seconds), len(stratum) / 3600
        hours, variance = (
            hours + mean * scale,
            variance + statistics.variance(seconds) / given.each * scale**2,
        )
        places = f"{(first or 0) + 1:,} to {(first or 0) + len(stratum):,}"
        print_row(
            places,
            f"{refuted} of {given.each}",
            f"{mean:.1f} s",
            f"{max(seconds):.1f} s",
            f"{mean * scale:.1f}",
        )
    print(f"\nThe whole proof: {hours:.0f} ± {variance**0.5:.0f} core-hours (one standard error).")


if __name__ == "__main__":
    main()
