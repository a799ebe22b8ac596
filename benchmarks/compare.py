"""Rerun the experiments of Pates and Quinn (2022). Prints Markdown tables.

Run `python -m benchmarks.compare` from the project's root, or name the parts to run.
"""

import argparse
from collections.abc import Callable, Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from statistics import fmean, stdev
from typing import Any

import treegen
from treegen import Audit, Game, Row, Tree, Turn
from treegen.game.feedback import fitting
from treegen.search.workers import usable_cores

_PAPER = {"naive": ("49%", "5.45"), "mcts-tiles": ("52.2%", "5.04"), "qlearning-tiles": ("84%", "4.88")}
_FIGURES = ("Wins", "Mean, a loss as 6", "Mean")
_LEARNER = "qlearning-tiles"
_OPENER = "trace"


@dataclass(frozen=True)
class Lab:
    game: Game
    seeds: int
    episodes: int

    def trees(self, strategy: str | Callable[[Turn], str], **options: Any) -> list[Tree]:
        """A tree for each seed."""

        def build(seed: int) -> Tree:
            return treegen.build(strategy, game=self.game, seed=seed, jobs=1, **options)

        with ThreadPoolExecutor(usable_cores()) as pool:
            return list(pool.map(build, range(self.seeds)))


def published(lab: Lab) -> str:
    return _table(
        ("Agent", *_FIGURES, "Paper: wins", "Paper: mean, a loss as 6"),
        ((f"`{agent}`", *_figures(lab.trees(agent)), *paper) for agent, paper in _PAPER.items()),
    )


def threshold(lab: Lab) -> str:
    return _sweep(lab, "mcts-tiles", [{"threshold": value} for value in (0, 0.1, 0.3, 0.5, 0.7, 0.9, 1)])


def rewards(lab: Lab) -> str:
    return _sweep(lab, _LEARNER, [{"green": 2 * yellow, "yellow": yellow} for yellow in (0, 1, 100)])


def epsilon(lab: Lab) -> str:
    return _sweep(lab, _LEARNER, [{"epsilon": value} for value in (0, 0.1, 0.2, 0.5, 0.8, 1)])


def episodes(lab: Lab) -> str:
    """Mean guesses along the learning curve, whose points are the trees that shorter runs would build."""
    checkpoints = sorted({lab.episodes, *(10**power for power in range(4, len(str(lab.episodes))))})

    def row(label: str, opener: str | None = None, **settings: float) -> list[str]:
        trees = lab.trees(_LEARNER, opener=opener, settings={"episodes": lab.episodes, **settings})
        means = ([dict(tree.curve.tolist())[at] for tree in trees] for at in checkpoints)
        return [label, *map(_spread, means), _figures(trees)[0]]

    return _table(
        ("Settings", *(f"{at:,}" for at in checkpoints), "Wins at the end"),
        [
            row("the paper's"),
            row("`alpha=0.1`", alpha=0.1),
            row(f"`alpha=0.1`, opening with {_OPENER}", _OPENER, alpha=0.1),
        ],
    )


def state(lab: Lab) -> str:
    """What the paper's state can do when the rule is written by hand, and what more memory would add."""
    rules: dict[str, str | Callable[[Turn], str]] = {
        "any filtered word (`naive`)": "naive",
        "a filtered word that fits the last row": partial(fit_the_last_row, lab.game),
        "a word that fits every row": lambda turn: str(turn.random.choice(turn.candidates)),
    }
    return _table(
        (f"Guess, after {_OPENER}", *_FIGURES),
        ((label, *_figures(lab.trees(rule, opener=_OPENER))) for label, rule in rules.items()),
    )


PARTS = {part.__name__: part for part in (published, threshold, rewards, epsilon, episodes, state)}


def fit_the_last_row(game: Game, turn: Turn) -> str:
    """The policy of a Q table in the paper's state that holds 1 for words that fit the row, and else 0."""
    words = fitting(game.answers, turn.history[-1:])
    for row in turn.history:
        words = [word for word in words if _passes_the_filter(word, row)]
    return str(turn.random.choice(words))


def _passes_the_filter(word: str, row: Row) -> bool:
    coloured = {letter for letter, tile in zip(*row, strict=True) if tile != "b"}
    return word != row.guess and all(
        own == letter if tile == "g" else letter in coloured or letter not in word
        for own, letter, tile in zip(word, *row, strict=True)
    )


def _sweep(lab: Lab, strategy: str, variants: Sequence[Mapping[str, float]]) -> str:
    return _table(
        (*(f"`{name}`" for name in variants[0]), *_FIGURES),
        ((*map(str, each.values()), *_figures(lab.trees(strategy, settings=each))) for each in variants),
    )


def _figures(trees: Sequence[Tree]) -> tuple[str, str, str]:
    audits = [tree.audit() for tree in trees]
    return (
        _spread([100 * audit.win_rate for audit in audits], digits=1) + "%",
        _spread([_capped_mean(audit) for audit in audits]),
        _spread([audit.mean for audit in audits]),
    )


def _capped_mean(audit: Audit) -> float:
    return (
        sum(min(turns, audit.max_guesses) * count for turns, count in audit.histogram.items()) / audit.answers
    )


def _spread(values: Sequence[float], digits: int = 2) -> str:
    return f"{fmean(values):.{digits}f} ± {stdev(values):.{digits}f}"


def _table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(PARTS)}; default: all")
    parser.add_argument("--seeds", type=int, default=5, help="default: %(default)s")
    parser.add_argument(
        "--episodes", type=int, default=5_000_000, help="the longest training; default: %(default)s"
    )
    options = parser.parse_args()
    if unknown := set(options.parts) - set(PARTS):
        parser.error(f"There is no part {min(unknown)!r}. Choose from {', '.join(PARTS)}.")
    if options.seeds < 2:
        parser.error("A spread needs two trees. Give --seeds 2 or more.")
    lab = Lab(Game.named("classic"), options.seeds, options.episodes)
    try:
        for name in options.parts or PARTS:
            print(f"## {name}\n\n{PARTS[name](lab)}\n", flush=True)
    except treegen.InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
