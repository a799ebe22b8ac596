"""What each format of the store holds, spelled out. A released schema never changes: add the next one."""

from collections.abc import Mapping
from typing import NamedTuple


class StoreSchema(NamedTuple):
    """The names in a file of one format."""

    version: int
    recipe: tuple[str, ...]
    """The keys of a recipe in the manifest: fields of `Recipe`."""
    choices: Mapping[str, tuple[str, ...]]
    """The values that some of those keys may have."""
    figures: tuple[str, ...]
    """The keys of a tree's figures in the manifest: fields of `Audit`."""
    arrays: Mapping[str, tuple[str, str]]
    """Each dataset of a tree, with its type and its attribute of `TreeData`."""
    tiling: tuple[str, ...] = ()
    """The keys of the game's `tiling` in the manifest: arguments of `Game`. With any, `cuts` is there."""


FORMAT_1 = StoreSchema(
    version=1,
    recipe=(
        "strategy",
        "mode",
        "settings",
        "seed",
        "opening",
        "max_guesses",
        "objective",
        "weights",
        "cover",
        "proof",
        "note",
    ),
    choices={
        "mode": ("normal", "hard", "strict"),
        "objective": ("mean", "worst"),
        "cover": ("answers", "all"),
        "proof": ("none", "opener", "global"),
    },
    figures=("total", "mean", "worst", "histogram"),
    arrays={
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
    },
)

FORMAT_2 = FORMAT_1._replace(
    version=2,
    choices={**FORMAT_1.choices, "cover": ("answers", "likely", "all")},
    arrays={**FORMAT_1.arrays, "likely": ("<i4", "likely")},
)

FORMAT_3 = FORMAT_2._replace(version=3, tiling=("same", "distinct", "language", "tiles", "symbols"))

FORMAT_4 = FORMAT_3._replace(version=4, recipe=(*FORMAT_3.recipe, "lower_bound"))

SCHEMAS = {schema.version: schema for schema in (FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4)}
NEWEST = SCHEMAS[max(SCHEMAS)]
"""The only one that is written."""
