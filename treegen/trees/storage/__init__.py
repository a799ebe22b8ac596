"""The store: one HDF5 file with one game and its trees. docs/store-format.md describes the file."""

from collections.abc import Sequence
from pathlib import Path

from treegen.game.lists import Game
from treegen.trees.data import TreeData
from treegen.trees.storage.checks import check_name
from treegen.trees.storage.reader import StoreContents, read_store

__all__ = ["StoreContents", "add_trees", "check_name", "check_target", "read_store"]

# The writer is imported on first use, because a lookup should not wait for the locking library to load.


def check_target(path: Path, game: Game) -> None:
    """Raise StoreError now, before any long work, if trees of `game` could not be added at `path`."""
    from treegen.trees.storage import writer

    writer.check_target(path, game)


def add_trees(path: Path, trees: Sequence[TreeData]) -> None:
    """Add `trees` to the store at `path`, or create it. A tree takes the place of one of the same name.

    All are stored or none is, whatever fails, and other processes may read or add meanwhile.
    Raises InputError for a tree that is malformed or fails its replay, and StoreError for the file.
    """
    from treegen.trees.storage import writer

    writer.add_trees(path, trees)
