"""Write a tree in a named format."""

from collections.abc import Iterator

from treegen.errors import InputError
from treegen.game.feedback import History, Row
from treegen.game.rules import MAX_TURNS
from treegen.trees.audit import Replay, replay
from treegen.trees.data import TreeData
from treegen.trees.formats import dot, olson, paths, selby

_WRITERS = {"paths": paths.write, "selby": selby.write, "olson": olson.write}
EXPORT_FORMATS = (*_WRITERS, "dot")


def export_tree(tree: TreeData, format: str, *, depth: int | None = None) -> str:
    """`tree` as text, with every word that it covers. `depth` is the number of turns that `dot` draws.

    Raises InputError for an unknown format, a depth that does not apply, or an unsound tree.
    """
    if format not in EXPORT_FORMATS:
        raise InputError(f"There is no format {format!r}. Choose from {', '.join(EXPORT_FORMATS)}.")
    if depth is not None and format != "dot":
        raise InputError(f"The {format} format holds a whole tree. Leave out --depth, or use --format dot.")
    if depth is not None and depth < 1:
        raise InputError(f"A depth of {depth} draws nothing. Give --depth 1 or more.")
    played = replay(tree)
    if played.faults:
        raise InputError(f"Tree {tree.name} is unsound: {played.faults[0]}. Build it again.", "bad_tree")
    if format == "dot":
        return dot.write(tree, played, depth or MAX_TURNS)
    return _WRITERS[format](_wins(tree, played))


def _wins(tree: TreeData, played: Replay) -> Iterator[History]:
    for node, history in tree.walk():
        if tree.words[node] in played.reaching[node]:
            yield (*history, Row(tree.words[node], "g" * tree.game.length))
