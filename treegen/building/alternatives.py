"""A tree's alternatives, worked out when it is built so that a lookup needs no kernel."""

from collections.abc import Iterator

import numpy as np

from treegen.search.growth import on_all_cores
from treegen.search.position import Position
from treegen.search.rivals import alternatives_to
from treegen.trees.data import Alternatives, TreeData


def alternatives_throughout(tree: TreeData, root: Position) -> Alternatives:
    """The alternatives at each node that two or more of the root's candidates reach."""
    nodes = dict(_nodes_with_a_choice(tree, 0, root))
    found = on_all_cores(
        list(nodes),
        lambda position: alternatives_to(tree.words[nodes[position]], position),
        "Finding alternatives",
    )
    entries = [
        (node, tree.game.index[other.guess], other.expected_guesses, other.worst_case, other.groups)
        for node, others in sorted(zip(nodes.values(), found, strict=True), key=lambda pair: pair[0])
        for other in others
    ]
    node, guess, mean, worst, groups = np.array(entries, np.float64).reshape(-1, 5).T
    return Alternatives(
        node.astype(np.int32),
        guess.astype(np.int32),
        mean.copy(),
        worst.astype(np.int32),
        groups.astype(np.int32),
    )


def _nodes_with_a_choice(tree: TreeData, node: int, position: Position) -> Iterator[tuple[Position, int]]:
    if len(position) > 1:
        yield position, node
        for child in position.after(position.column(tree.words[node])):
            yield from _nodes_with_a_choice(tree, tree.children[node][child.history[-1].feedback], child)
