"""A game and its trees as the named arrays of a store, and back."""

import json
from collections.abc import Sequence
from dataclasses import fields
from itertools import pairwise
from operator import attrgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.errors import InputError
from treegen.game.lists import MAX_WORDS, Game
from treegen.trees.audit import audit
from treegen.trees.data import Alternatives, Nodes, Recipe, TreeData
from treegen.trees.storage.checks import Flaw, check_name, check_tree, require
from treegen.trees.storage.container import Arrays

_ADDED_IN = {"likely": 2, "tiling": 3, "lower_bound": 4, "probes": 4, "used": 4, "within": 4}
"""The format that brought each key, dataset or value. A released one never changes: start the next."""
_FIGURES = ("total", "mean", "worst", "histogram")
_TILE_RULES = ("same", "distinct", "language", "tiles", "symbols")
_DATASETS = {
    "guess": ("<i4", "nodes.guess"),
    "parent": ("<i4", "nodes.parent"),
    "feedback": ("<u2", "nodes.feedback"),
    "alternatives/node": ("<i4", "alternatives.node"),
    "alternatives/guess": ("<i4", "alternatives.guess"),
    "alternatives/mean": ("<f8", "alternatives.mean"),
    "alternatives/worst": ("<i4", "alternatives.worst"),
    "alternatives/groups": ("<i4", "alternatives.groups"),
    "weights": ("<i8", "weights"),
    "curve": ("<f8", "curve"),
    "likely": ("<i4", "likely"),
}
"""Each dataset of a tree, with its type and its attribute of `TreeData`."""


def to_arrays(game: Game, trees: Sequence[TreeData]) -> Arrays:
    """The arrays of a store that holds `trees`, in the newest format."""
    manifest = {
        "game": {"name": game.name, "answers": len(game.answers), "tiling": game.tiling.rules},
        "trees": [
            {
                "name": tree.name,
                "recipe": vars(tree.recipe),
                "figures": {key: getattr(audited, key) for key in _FIGURES},
            }
            for tree, audited in zip(trees, map(audit, trees), strict=True)
        ],
    }
    cut = game.guesses if game.tiling.kind == "graphemes" else ()
    sizes = [list(map(len, game.tiling.faces(word))) for word in cut]
    arrays: dict[str, NDArray[Any]] = {
        "manifest": np.frombuffer(json.dumps(manifest, default=dict).encode(), np.uint8),
        "words": np.array([word.encode() for word in game.guesses]),
        "cuts": np.array(sizes, "<u2").reshape(-1, game.length),
    }
    for tree in trees:
        for dataset, (dtype, attribute) in _DATASETS.items():
            array = attrgetter(attribute)(tree)
            arrays[f"trees/{tree.name}/{dataset}"] = array.astype(dtype, casting="same_kind")
    return arrays


def from_arrays(version: int, arrays: Arrays) -> tuple[Game, tuple[TreeData, ...], dict[str, int]]:
    """The game, the trees and their stated totals. Raises a Flaw for anything missing, bad or left over."""
    unread = dict(arrays)
    try:
        manifest = json.loads(_take(unread, "manifest", "|u1").tobytes().decode())
    except (ValueError, RecursionError) as error:
        raise Flaw("its manifest is not JSON") from error
    entries = _record(manifest, "game", "trees")["trees"]
    require(isinstance(entries, list) and entries, "its manifest lists no trees")
    try:
        game = _game(version, manifest["game"], unread)
        trees = tuple(_tree(version, entry, game, unread) for entry in entries)
    except InputError as error:
        cause, _, _remedy = str(error).rpartition(". ")
        raise Flaw(cause or str(error).removesuffix(".")) from error
    require(not unread, f"{min(unread, default='')!r} is no part of a store")
    totals = {entry["name"]: entry["figures"]["total"] for entry in entries}
    require(all(type(total) is int for total in totals.values()), "a tree's total is not a whole number")
    return game, trees, totals


def _game(version: int, about: object, unread: dict[str, NDArray[Any]]) -> Game:
    encoded = _take(unread, "words", "|S")
    stated = _record(about, *_known(version, "name", "answers", "tiling"))
    name, answers = stated["name"], stated["answers"]
    require(encoded.ndim == 1 and encoded.size <= MAX_WORDS, f"its word list has the shape {encoded.shape}")
    require(isinstance(name, str), "its game has no name")
    require(type(answers) is int and 0 < answers <= encoded.size, "its count of answers is out of range")
    try:
        words = tuple(word.decode() for word in encoded.tolist())
    except UnicodeDecodeError as error:
        raise Flaw("a word is not UTF-8") from error
    rules = _record(stated["tiling"], *_TILE_RULES) if "tiling" in stated else {}
    if rules:
        require(isinstance(rules["same"], list), "its rules of --same are not a list")
        texts = [*rules["same"], *(rules[key] or "" for key in _TILE_RULES if key != "same")]
        require(all(isinstance(text, str) for text in texts), "its rules of tiles are not text")
        rules["cuts"] = _cuts(words, _take(unread, "cuts", "<u2"))
    game = Game(words[:answers], words[answers:], name=name, **rules)
    # Trees hold indices, so a list that Game had to tidy would silently change their guesses.
    require(game.guesses == words, "its words are not sorted, distinct and in lower case")
    return game


def _cuts(words: Sequence[str], sizes: NDArray[np.uint16]) -> dict[str, list[str]]:
    """Each word's faces, from how many characters each holds."""
    require(
        sizes.ndim == 2 and len(sizes) in (0, len(words)) and sizes.all(), "its cuts do not match its words"
    )
    cuts = {
        word: [word[start:end] for start, end in pairwise([0, *ends])]
        for word, ends in zip(words, sizes.cumsum(axis=1).tolist(), strict=False)
    }
    require(sizes.sum(axis=1).tolist() == list(map(len, cuts)), "its cuts do not match its words")
    return cuts


def _tree(version: int, entry: object, game: Game, unread: dict[str, NDArray[Any]]) -> TreeData:
    stated = _record(entry, "name", "recipe", "figures")
    require(isinstance(name := stated["name"], str), "a tree has no name")
    check_name(name)
    _record(stated["figures"], *_FIGURES)
    recipe = _record(stated["recipe"], *_known(version, *(key.name for key in fields(Recipe))))
    if isinstance(recipe["opening"], list):
        recipe["opening"] = tuple(recipe["opening"])
    recipe.setdefault("probes", "common" if recipe["cover"] == "likely" else "all")
    array = {
        attribute: _take(unread, f"trees/{name}/{dataset}", dtype)
        for dataset, (dtype, attribute) in _DATASETS.items()
        if _known(version, dataset)
    }
    nodes = Nodes(*(array[f"nodes.{column}"] for column in Nodes._fields))
    others = Alternatives(*(array[f"alternatives.{column}"] for column in Alternatives._fields))
    # An array that an older format lacks keeps its default.
    own = {attribute: values for attribute, values in array.items() if "." not in attribute}
    tree = TreeData(name, game, Recipe(**recipe), nodes, alternatives=others, **own)
    check_tree(tree)
    for key, value in (("cover", tree.recipe.cover), ("objective", tree.recipe.goal.aim)):
        require(_known(version, value), f"in tree {name}, {key} cannot be {value!r}")
    return tree


def _known(version: int, *names: str) -> list[str]:
    """Those that the format has."""
    return [name for name in names if _ADDED_IN.get(name, 1) <= version]


def _take(unread: dict[str, NDArray[Any]], name: str, dtype: str) -> NDArray[Any]:
    require(name in unread, f"{name!r} is missing")
    array = unread.pop(name)
    require(array.dtype.str.startswith(dtype), f"{name!r} has the type {array.dtype.str}, not {dtype}")
    return array


def _record(record: object, *keys: str) -> dict[str, Any]:
    """A JSON object that must have just these keys."""
    if not isinstance(record, dict) or record.keys() != set(keys):
        raise Flaw(f"its manifest lacks an object with just the keys {', '.join(keys)}")
    return record
