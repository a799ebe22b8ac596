"""What a tree must satisfy before it is safe to walk. Whether it also wins is for its `replay` to say."""

import re
import reprlib
from collections.abc import Mapping
from typing import get_args

import numpy as np
from numpy.typing import NDArray

from treegen.errors import InputError
from treegen.game.branch import PROOFS
from treegen.game.days import as_day
from treegen.game.lists import Game
from treegen.game.rules import MAX_TURNS, MODES
from treegen.trees.data import Cover, Nodes, Probes, Recipe, SettingValue, TreeData

MAX_NAME_LENGTH = 64
# A name has to serve as an HDF5 group, a segment of a URL and a command's argument.
_NAME = re.compile(rf"\w[\w.+-]{{0,{MAX_NAME_LENGTH - 1}}}")


class Flaw(Exception):
    """What is wrong with a store or a tree, as a clause. The caller adds the file and the remedy."""


def require(holds: object, flaw: str) -> None:
    """Raise a Flaw unless `holds` is true."""
    if not holds:
        raise Flaw(flaw)


def check_name(name: str) -> None:
    """Raise InputError unless `name` can be a tree's name."""
    if not _NAME.fullmatch(name):
        raise InputError(
            f"{reprlib.repr(name)} cannot name a tree. Use up to {MAX_NAME_LENGTH} letters, digits and "
            "_ - + . signs, and start with a letter or a digit."
        )


def check_tree(tree: TreeData) -> None:
    """Raise a Flaw, which names the tree, unless its recipe and its arrays are well formed."""
    try:
        _check_recipe(tree.recipe, tree.game)
        _check_nodes(tree.nodes, tree.game)
        _check_alternatives(tree)
        _check_likely(tree)
        require(tree.weights.shape in ((0,), (len(tree.weighed),)), "the weights do not match the words")
        require((tree.weights > 0).all(), "a weight is not positive")
        require(tree.curve.shape[1:] == (2,), "the learning curve does not have two columns")
        require(np.isfinite(tree.curve).all(), "the learning curve is not all numbers")
    except Flaw as flaw:
        raise Flaw(f"in tree {tree.name}, {flaw}") from None


def _check_recipe(recipe: Recipe, game: Game) -> None:
    valid = {
        "mode": recipe.mode in MODES,
        "objective": isinstance(recipe.objective, str),
        "probes": recipe.probes in get_args(Probes),
        "used": isinstance(recipe.used, Mapping)
        and all(word in game.index and isinstance(day, str | None) for word, day in recipe.used.items()),
        "cover": recipe.cover in get_args(Cover),
        "proof": recipe.proof in PROOFS,
        "strategy": isinstance(recipe.strategy, str) and recipe.strategy != "",
        "settings": isinstance(recipe.settings, Mapping)
        and all(isinstance(k, str) and isinstance(v, SettingValue) for k, v in recipe.settings.items()),
        "seed": type(recipe.seed) is int,
        "opening": isinstance(recipe.opening, tuple) and all(w in game.guesses for w in recipe.opening),
        "max_guesses": type(recipe.max_guesses) is int and 1 <= recipe.max_guesses <= MAX_TURNS,
        "weights": isinstance(recipe.weights, str | None),
        "note": isinstance(recipe.note, str),
        "lower_bound": recipe.lower_bound is None
        or (type(recipe.lower_bound) is int and 0 < recipe.lower_bound < 2**63),
    }
    for field, value in vars(recipe).items():
        require(valid[field], f"{field} cannot be {reprlib.repr(value)}")
    try:
        require(str(recipe.goal) == recipe.objective, f"objective cannot be {reprlib.repr(recipe.objective)}")
        for day in recipe.used.values():
            as_day(day)
    except InputError as error:
        raise Flaw(f"the recipe is wrong: {str(error).rpartition('. ')[0]}") from error


def _check_nodes(nodes: Nodes, game: Game) -> None:
    count = _common_length(nodes, "node")
    require(count > 0, "there are no nodes")
    require(_below(nodes.guess, len(game.guesses)), "a guess's index is out of range")
    require(nodes.parent[0] == -1 and nodes.feedback[0] == 0, "node 0 is not a root")
    parents, patterns = nodes.parent[1:].astype(np.int64), nodes.feedback[1:]
    require(_below(parents, count), "a parent's index is out of range")
    require((parents < np.arange(1, count)).all(), "a node does not follow its parent, as in a cycle")
    win = 3**game.length - 1
    require(_below(patterns, win), "a feedback pattern is out of range")
    steps = np.diff(parents * win + patterns)
    require((steps != 0).all(), "a node has two branches for one feedback")
    require((steps > 0).all(), "the nodes are not sorted by parent and feedback")
    # Sorted by parent, the nodes are in breadth-first order, so the last is among the deepest.
    ancestor = count - 1
    for _ in range(MAX_TURNS):
        ancestor = int(nodes.parent[ancestor])
        if ancestor < 0:
            return
    raise Flaw(f"a game takes more than {MAX_TURNS} guesses")


def _check_alternatives(tree: TreeData) -> None:
    others = tree.alternatives
    _common_length(others, "alternative")
    require(
        _below(others.node, len(tree.nodes.guess)) and _below(others.guess, len(tree.game.guesses)),
        "an alternative's index is out of range",
    )
    require((np.diff(others.node) >= 0).all(), "the alternatives are not sorted by node")
    require(
        all(
            (np.isfinite(column) & (column > 0)).all()
            for column in (others.mean, others.worst, others.groups)
        ),
        "an alternative's figure is not a positive number",
    )


def _check_likely(tree: TreeData) -> None:
    likely, game = tree.likely, tree.game
    has_chances = tree.recipe.cover == "likely"
    require(likely.ndim == 1 and (has_chances or not likely.size), "the likely words do not match the cover")
    require(not has_chances or tree.weights.size, "the likely words have no weights")
    ends = np.concatenate([[len(game.answers) - 1], likely, [len(game.guesses)]])
    require((np.diff(ends) > 0).all(), "the likely words are not unlisted words in order")


def _common_length(columns: tuple[NDArray[np.generic], ...], entry: str) -> int:
    count = columns[0].size
    require(all(column.shape == (count,) for column in columns), f"the {entry} arrays differ in shape")
    return count


def _below(indices: NDArray[np.integer], limit: int) -> bool:
    return bool(((indices >= 0) & (indices < limit)).all())
