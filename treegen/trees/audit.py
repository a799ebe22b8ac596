"""A tree's figures, from its replay."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any

from treegen.game.branch import Proof
from treegen.game.rules import Mode
from treegen.trees.data import Recipe, SettingValue, TreeData


@dataclass(frozen=True)
class Figures:
    """How many guesses a list of words takes."""

    answers: Annotated[int, "How many words were played."]
    total: Annotated[int, "The sum of their guesses."]
    mean: Annotated[float, "Guesses a word."]
    worst: Annotated[int, "The most guesses that a word takes."]
    win_rate: Annotated[float, "The share won within the cap."]
    histogram: Annotated[dict[int, int], "Words, by guesses taken."]
    worst_words: Annotated[tuple[str, ...], "The words that take `worst` guesses."]
    lost: Annotated[tuple[str, ...], "The words that take more than the cap, or are never won."]


@dataclass(frozen=True)
class Followed:
    """How the advice fares against a list of words, live where it leaves the tree."""

    words: int
    total: int
    mean: float
    weighted_mean: float
    """By the words' chances of being the answer, as is `loss_chance`."""
    worst: int
    histogram: dict[int, int]
    lost: tuple[str, ...]
    """The likeliest first."""
    loss_chance: float
    worst_words: tuple[str, ...]
    opening: tuple[str, ...]
    """The player's own first words, if any."""

    @classmethod
    def of(
        cls, turns: Mapping[str, int], chances: Mapping[str, float], cap: int, opening: tuple[str, ...]
    ) -> "Followed":
        plain, whole = _figures(list(turns), turns, cap), math.fsum(map(chances.__getitem__, turns))
        return cls(
            words=plain.answers,
            total=plain.total,
            mean=plain.mean,
            weighted_mean=math.fsum(chances[word] * turn for word, turn in turns.items()) / whole,
            worst=plain.worst,
            histogram=plain.histogram,
            lost=tuple(sorted(plain.lost, key=chances.__getitem__, reverse=True)),
            loss_chance=math.fsum(map(chances.__getitem__, plain.lost)) / whole,
            worst_words=plain.worst_words,
            opening=opening,
        )


@dataclass(frozen=True)
class Audit(Figures):
    """A tree's figures over the answers, from a replay."""

    recipe: Recipe
    name: Annotated[str, "The tree's name."]
    strategy: Annotated[str, "The strategy that built it."]
    mode: Annotated[Mode, "The rule that its guesses obey."]
    opener: Annotated[str, "Its first guess."]
    opening: Annotated[tuple[str, ...], "The words that were fixed; none if the strategy chose its opener."]
    proof: Annotated[Proof, "What its search proved."]
    lower_bound: Annotated[
        int | None, "A total that no tree with this opening, mode and cap beats: proved, and with no weights."
    ]
    mean_lower_bound: Annotated[float | None, "The same for `mean`, or with weights for `weighted_mean`."]
    verified: Annotated[bool, "Whether the tree wins every word that it covers, by legal guesses alone."]
    faults: Annotated[tuple[str, ...], "Every way in which the tree is unsound."]
    gap: Annotated[float | None, "How far the mean is above the best of its mode; only in a store's audit."]
    max_guesses: Annotated[int, "The cap that `win_rate` and `lost` are judged by."]
    weights: Annotated[str | None, "The source of the answers' weights."]
    weighted_mean: Annotated[float | None, "The mean under those weights."]
    cover: Annotated[Figures | None, "The figures over every legal word, for a tree that covers them all."]
    likely: Annotated[Figures | None, "Those over listed and likely words, for a tree with `likely` weights."]
    settings: Annotated[dict[str, SettingValue], "The strategy's settings."]
    seed: Annotated[int, "The seed of the build."]
    note: Annotated[str, "What a reader should know of the search."]
    objective: Annotated[str, "What it plays for: mean, worst or within:N."]
    followed: Followed | None = None

    def as_json(self) -> dict[str, Any]:
        """The audit as the commands and routes report it. What names the tree comes first."""
        keys = dict.fromkeys(("name", "strategy", "mode", "opener", "opening")) | figures_as_json(vars(self))
        return {key: value for key, value in keys.items() if key != "recipe" and (key != "followed" or value)}


def figures_as_json(figures: Mapping[str, object]) -> dict[str, Any]:
    """Rounded, but for the shares of games won and lost: those are 1 or 0 only if no game is lost."""
    return {key: _plain(key, value) for key, value in figures.items()}


def _plain(key: str, value: object) -> object:
    if isinstance(value, float) and key == "mean_lower_bound":
        return math.floor(value * 1e4) / 1e4  # Rounded down, so that it stays a bound.
    if isinstance(value, float) and key not in ("win_rate", "loss_chance"):
        return round(value, 4)
    if isinstance(value, dict):
        return {str(name): item for name, item in value.items()}
    if isinstance(value, tuple):
        return list(value)
    return figures_as_json(vars(value)) if isinstance(value, Figures | Followed) else value


def audit(tree: TreeData, max_guesses: int | None = None) -> Audit:
    """Games longer than `max_guesses`, by default the tree's own cap, are lost."""
    recipe, played = tree.recipe, tree.replay
    cap = recipe.max_guesses if max_guesses is None else max_guesses
    answers, weight_of = tree.game.answers, tree.weight_of
    counted = tree.covered if recipe.cover == "likely" else answers
    weighted_total = sum(weight_of[word] * played.turns.get(word, 0) for word in counted)
    weight = sum(map(weight_of.__getitem__, counted))
    bound = weighted_total if recipe.proves_its_total else recipe.lower_bound
    return Audit(
        **vars(_figures(answers, played.turns, cap)),
        recipe=recipe,
        name=tree.name,
        strategy=recipe.strategy,
        mode=recipe.mode,
        opener=tree.words[0],
        opening=recipe.opening,
        proof=recipe.proof,
        lower_bound=None if recipe.is_weighted else bound,
        mean_lower_bound=bound and bound / weight,
        verified=not played.faults,
        faults=tuple(played.faults),
        gap=None,
        max_guesses=cap,
        weights=recipe.weights,
        weighted_mean=weighted_total / weight if recipe.is_weighted else None,
        cover=_figures(tree.covered, played.turns, cap) if recipe.cover == "all" else None,
        likely=_figures(tree.covered, played.turns, cap) if recipe.cover == "likely" else None,
        settings=dict(recipe.settings),
        seed=recipe.seed,
        note=recipe.note,
        objective=recipe.objective,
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


def games_past(guesses: int, histogram: Mapping[int, int]) -> int:
    return sum(count for length, count in histogram.items() if length > guesses)
