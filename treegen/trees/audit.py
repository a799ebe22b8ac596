"""Replay a tree over every word with the plain scorer, and report its figures."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from treegen.game.branch import Proof
from treegen.game.rules import Mode, breach
from treegen.trees.data import Recipe, TreeData


class Replay(NamedTuple):
    """What happened when every covered word was played."""

    turns: dict[str, int]
    """The guesses that each word took. A word that the tree never wins is absent."""
    reaching: list[list[str]]
    """For each node, the words that get there, likeliest first."""
    faults: list[str]
    """Every way in which the tree is unsound."""


def replay(tree: TreeData) -> Replay:
    """Play every covered word, trusting nothing but the rules."""
    reaching: list[list[str]] = [[] for _ in tree.words]
    reaching[0] = sorted(tree.covered, key=tree.weight_of.__getitem__, reverse=True)
    turns: dict[str, int] = {}
    faults: list[str] = []
    tiling = tree.game.tiling
    for node, history in tree.walk():
        guess, children = tree.words[node], tree.children[node]
        if not reaching[node]:
            faults.append(f"no answer reaches {' '.join(map(str, history))}")
        if reason := breach(guess, history, tree.recipe.mode, tiling):
            faults.append(f"{guess} is illegal in {tree.recipe.mode} mode: {reason}")
        for word in reaching[node]:
            if word == guess:
                turns[word] = len(history) + 1
            elif (child := children.get(tiling.score(guess, word))) is not None:
                reaching[child].append(word)
            else:
                faults.append(f"{word} is never won: its feedback on {guess} has no branch")
    return Replay(turns, reaching, faults)


@dataclass(frozen=True)
class Figures:
    """How many guesses a list of words takes."""

    answers: int
    total: int
    mean: float
    worst: int
    win_rate: float
    histogram: dict[int, int]
    worst_words: tuple[str, ...]
    lost: tuple[str, ...]
    """The words that take more than the cap, or are never won."""

    def as_json(self) -> dict[str, Any]:
        """The figures as the commands and routes report them."""
        return {
            "answers": self.answers,
            "total": self.total,
            "mean": round(self.mean, 4),
            "worst": self.worst,
            "win_rate": self.win_rate,
            "histogram": {str(turns): count for turns, count in self.histogram.items()},
            "worst_words": list(self.worst_words),
            "lost": list(self.lost),
        }


@dataclass(frozen=True)
class Audit(Figures):
    """A tree's figures over the answers, from a replay."""

    name: str
    opener: str
    recipe: Recipe
    max_guesses: int
    """The cap that `win_rate` and `lost` are judged by."""
    weighted_mean: float | None
    cover: Figures | None
    """The figures over every legal word, for a tree that covers them all."""
    faults: tuple[str, ...]
    gap: float | None = None
    """How far the mean is above that of the best tree of the same mode; only from `Store.audit`."""
    likely: Figures | None = None
    """The figures over the answers and the likely unlisted words, for a tree with `likely` weights."""
    lower_bound: int | None = None
    """A total that no tree with this opening, mode and cap beats: proved, and with no weights."""
    mean_lower_bound: float | None = None
    """The same for `mean`, or with weights for `weighted_mean`."""

    @property
    def strategy(self) -> str:
        return self.recipe.strategy

    @property
    def mode(self) -> Mode:
        return self.recipe.mode

    @property
    def opening(self) -> tuple[str, ...]:
        """The words that were fixed; none if the strategy chose its opener."""
        return self.recipe.opening

    @property
    def proof(self) -> Proof:
        return self.recipe.proof

    @property
    def verified(self) -> bool:
        """Whether the tree wins every word that it covers, by legal guesses alone."""
        return not self.faults

    def as_json(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "strategy": self.strategy,
            "mode": self.mode,
            "opener": self.opener,
            "opening": list(self.opening),
            **super().as_json(),
            "proof": self.proof,
            "lower_bound": self.lower_bound,
            # Rounded down, so that it stays a bound.
            "mean_lower_bound": self.mean_lower_bound and math.floor(self.mean_lower_bound * 1e4) / 1e4,
            "verified": self.verified,
            "faults": list(self.faults),
            "gap": None if self.gap is None else round(self.gap, 4),
            "max_guesses": self.max_guesses,
            "weights": self.recipe.weights,
            "weighted_mean": None if self.weighted_mean is None else round(self.weighted_mean, 4),
            "cover": self.cover and self.cover.as_json(),
            "likely": self.likely and self.likely.as_json(),
            "settings": dict(self.recipe.settings),
            "seed": self.recipe.seed,
            "note": self.recipe.note,
        }


def audit(tree: TreeData, played: Replay, max_guesses: int | None = None) -> Audit:
    """The figures of a replay. Games longer than `max_guesses`, by default the tree's own cap, are lost."""
    cap = tree.recipe.max_guesses if max_guesses is None else max_guesses
    answers, weight_of = tree.game.answers, tree.weight_of
    counted = tree.covered if tree.recipe.cover == "likely" else answers
    weighted_total = sum(weight_of[word] * played.turns.get(word, 0) for word in counted)
    weight = sum(map(weight_of.__getitem__, counted))
    bound = weighted_total if tree.recipe.proves_its_total else tree.recipe.lower_bound
    return Audit(
        **vars(_figures(answers, played.turns, cap)),
        name=tree.name,
        opener=tree.words[0],
        recipe=tree.recipe,
        max_guesses=cap,
        weighted_mean=weighted_total / weight if tree.recipe.weights else None,
        lower_bound=None if tree.recipe.weights else bound,
        mean_lower_bound=bound and bound / weight,
        cover=_figures(tree.covered, played.turns, cap) if tree.recipe.cover == "all" else None,
        likely=_figures(tree.covered, played.turns, cap) if tree.recipe.cover == "likely" else None,
        faults=tuple(played.faults),
    )


def _figures(words: Sequence[str], turns: Mapping[str, int], cap: int) -> Figures:
    histogram = Counter(turns[word] for word in words if word in turns)
    total = sum(length * count for length, count in histogram.items())
    worst = max(histogram, default=0)
    lost = tuple(sorted(word for word in words if turns.get(word, cap + 1) > cap))
    return Figures(
        answers=len(words),
        total=total,
        mean=total / len(words),
        worst=worst,
        win_rate=1 - len(lost) / len(words),
        histogram=dict(sorted(histogram.items())),
        worst_words=tuple(sorted(word for word in words if turns.get(word) == worst)),
        lost=lost,
    )
