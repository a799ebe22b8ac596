"""The options that would build a stored tree again."""

from collections.abc import Mapping
from copy import copy
from typing import Any

from treegen.errors import InputError
from treegen.game.lists import Game
from treegen.strategies import STRATEGIES
from treegen.trees.data import IMPORTED, TreeData


def options_like(tree: TreeData, overrides: Mapping[str, Any]) -> dict[str, Any]:
    """The arguments of `build`. Given settings add to the tree's; another strategy takes none of them."""
    recipe = tree.recipe
    if "strategy" not in overrides and recipe.strategy not in STRATEGIES:
        # A store may come from anyone, so it never chooses code to run.
        origin = (
            "was imported" if recipe.strategy == IMPORTED else f"came from a function ({recipe.strategy})"
        )
        raise InputError(
            f"The tree {tree.name} {origin}, and a recipe never runs code by itself. "
            "Name the strategy: with -s, or strategy= in Python."
        )
    options: dict[str, Any] = {
        "strategy": recipe.strategy,
        "game": _with_counts(tree),
        "mode": recipe.mode,
        "opener": recipe.opening,
        "max_guesses": recipe.max_guesses,
        "weights": recipe.weights,
        "probes": None if "weights" in overrides and recipe.cover == "likely" else recipe.probes,
        "used": recipe.used,
        "seed": recipe.seed,
        **overrides,
    }
    if options["strategy"] != recipe.strategy:
        return options
    options["settings"] = {**recipe.settings, **(overrides.get("settings") or {})}
    options.setdefault("objective", recipe.objective)
    options.setdefault("cover", "all" if recipe.cover == "all" else "answers")
    bounded = options["cover"] == "all" or options["settings"] != recipe.settings
    options.setdefault("prove", recipe.proof == "global" and not bounded)
    stem, mode = tree.name.removesuffix(f"-{recipe.mode}"), options["mode"]
    options.setdefault("name", tree.name if mode == recipe.mode else name_in_mode(stem, mode))
    return options


def name_in_mode(stem: str, mode: str) -> str:
    """Such as `optimal`, or `optimal-hard`."""
    return stem if mode == "normal" else f"{stem}-{mode}"


def _with_counts(tree: TreeData) -> Game:
    """A store does not keep a file's counts, but it keeps the weights that they became."""
    game = tree.game
    if tree.recipe.weights != "file":
        return game
    counted = copy(game)
    counted.counts = {word: tree.plain_weight_of[word] for word in game.answers}
    return counted
