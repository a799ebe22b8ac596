"""Trees as text, in the formats that other solvers use. docs/tree-formats.md describes them."""

from treegen.trees.formats.exporting import EXPORT_FORMATS, export_tree
from treegen.trees.formats.importing import parse_tree, read_tree
from treegen.trees.formats.referee import ImportedTree

__all__ = ["EXPORT_FORMATS", "ImportedTree", "export_tree", "parse_tree", "read_tree"]
