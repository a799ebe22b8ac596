"""The stored tree's play from a position on it, for a player whose bans or past answers alter the odds."""

from collections.abc import Callable

from treegen.advice.situation import Field, Situation
from treegen.game.branch import Branch
from treegen.search.growth import join
from treegen.search.position import Position


def stored_branch(
    situation: Situation, field: Field, position: Position, replan: Callable[[Position], Branch]
) -> Branch | None:
    """The tree's branch, with `replan` wherever it would play a banned word; or None if it has none."""
    tree = situation.tree

    def follow(node: int, at: Position) -> Branch:
        if (word := tree.words[node]) in situation.banned:
            return replan(at)
        children = at.after(at.column(word))
        branches = [follow(tree.children[node][child.history[-1].feedback], child) for child in children]
        return join(word, children, branches)

    start = tree.node_after(situation.history)
    if (
        start is None
        or tree.words[start] in situation.banned
        or not field.weights.keys() <= tree.weight_of.keys()
    ):
        return None
    return follow(start, position)
