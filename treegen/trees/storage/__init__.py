"""The store: one HDF5 file with one game and its trees. docs/store-format.md describes the file."""

from treegen.trees.storage.checks import check_name
from treegen.trees.storage.reader import StoreContents, read_store
from treegen.trees.storage.writer import add_trees, change_trees, check_target

__all__ = ["StoreContents", "add_trees", "change_trees", "check_name", "check_target", "read_store"]
