"""Format 1: a game and its trees as named arrays, and back."""

import json
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.errors import InputError
from treegen.game.lists import MAX_WORDS, Game
from treegen.trees.audit import Audit
from treegen.trees.data import Alternatives, Nodes, Recipe, TreeData
from treegen.trees.storage.checks import Flaw, check_name, check_tree, require
from treegen.trees.storage.container import Arrays

_NODE_TYPES = {"guess": "<i4", "parent": "<i4", "feedback": "<u2"}
_ALTERNATIVE_TYPES = {"node": "<i4", "guess": "<i4", "mean": "<f8", "worst": "<i4", "groups": "<i4"}
_TREE_TYPES = {
    **_NODE_TYPES,
    **{f"alternatives/{column}": dtype for column, dtype in _ALTERNATIVE_TYPES.items()},
    "weights": "<i8",
    "curve": "<f8",
}
_FIGURES = ("total", "mean", "worst", "histogram")


def to_arrays(game: Game, trees: Sequence[tuple[TreeData, Audit]]) -> Arrays:
    """The arrays of a store that holds `trees`, each given with its audit."""
    manifest = {
        "game": {"name": game.name, "answers": len(game.answers)},
        "trees": [
            {
                "name": tree.name,
                "recipe": {**vars(tree.recipe), "settings": dict(tree.recipe.settings)},
                "figures": {figure: getattr(audit, figure) for figure in _FIGURES},
            }
            for tree, audit in trees
        ],
    }
    arrays: dict[str, NDArray[Any]] = {
        "manifest": np.frombuffer(json.dumps(manifest).encode(), np.uint8),
        "words": np.array([word.encode() for word in game.guesses]),
    }
    for tree, _ in trees:
        columns: list[NDArray[Any]] = [*tree.nodes, *tree.alternatives, tree.weights, tree.curve]
        for (column, dtype), array in zip(_TREE_TYPES.items(), columns, strict=True):
            arrays[f"trees/{tree.name}/{column}"] = array.astype(dtype, casting="same_kind")
    return arrays


def from_arrays(arrays: Arrays) -> tuple[Game, tuple[TreeData, ...], dict[str, int]]:
    """The game, the trees and their stated totals. Raises a Flaw for anything missing, bad or left over."""
    unread = dict(arrays)
    try:
        manifest = json.loads(_take(unread, "manifest", "|u1").tobytes().decode())
    except (ValueError, RecursionError) as error:
        raise Flaw("its manifest is not JSON") from error
    about_game, entries = _values(manifest, "game", "trees")
    require(isinstance(entries, list) and entries, "its manifest lists no trees")
    try:
        game = _game(about_game, _take(unread, "words", "|S"))
        trees = tuple(_tree(entry, game, unread) for entry in entries)
    except InputError as error:
        cause, _, _remedy = str(error).rpartition(". ")
        raise Flaw(cause or str(error).removesuffix(".")) from error
    require(not unread, f"{min(unread, default='')!r} is no part of a store")
    totals = {entry["name"]: entry["figures"]["total"] for entry in entries}
    require(all(type(total) is int for total in totals.values()), "a tree's total is not a whole number")
    return game, trees, totals


def _game(about: object, encoded: NDArray[np.bytes_]) -> Game:
    name, answers = _values(about, "name", "answers")
    require(encoded.ndim == 1 and encoded.size <= MAX_WORDS, f"its word list has the shape {encoded.shape}")
    require(isinstance(name, str), "its game has no name")
    require(type(answers) is int and 0 < answers <= encoded.size, "its count of answers is out of range")
    try:
        words = tuple(word.decode() for word in encoded.tolist())
    except UnicodeDecodeError as error:
        raise Flaw("a word is not UTF-8") from error
    game = Game(words[:answers], words[answers:], name=name)
    # Trees hold indices, so a list that Game had to tidy would silently change their guesses.
    require(game.guesses == words, "its words are not sorted, distinct and in lower case")
    return game


def _tree(entry: object, game: Game, unread: dict[str, NDArray[Any]]) -> TreeData:
    name, recipe, figures = _values(entry, "name", "recipe", "figures")
    require(isinstance(name, str), "a tree has no name")
    check_name(name)
    _values(figures, *_FIGURES)
    _values(recipe, *(field.name for field in fields(Recipe)))
    if isinstance(recipe["opening"], list):
        recipe["opening"] = tuple(recipe["opening"])
    columns = {
        column: _take(unread, f"trees/{name}/{column}", dtype) for column, dtype in _TREE_TYPES.items()
    }
    tree = TreeData(
        name,
        game,
        Recipe(**recipe),
        Nodes(**{column: columns[column] for column in _NODE_TYPES}),
        columns["weights"],
        Alternatives(**{column: columns[f"alternatives/{column}"] for column in _ALTERNATIVE_TYPES}),
        columns["curve"],
    )
    check_tree(tree)
    return tree


def _take(unread: dict[str, NDArray[Any]], name: str, dtype: str) -> NDArray[Any]:
    require(name in unread, f"{name!r} is missing")
    array = unread.pop(name)
    require(array.dtype.str.startswith(dtype), f"{name!r} has the type {array.dtype.str}, not {dtype}")
    return array


def _values(record: object, *keys: str) -> list[Any]:
    """The values of a JSON object that must have just these keys."""
    if not isinstance(record, dict) or record.keys() != set(keys):
        raise Flaw(f"its manifest lacks an object with just the keys {', '.join(keys)}")
    return [record[key] for key in keys]
