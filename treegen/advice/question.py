"""What a player asks: a history on one tree, with any bans and past answers."""

from collections.abc import Iterable
from typing import NamedTuple

from treegen.game.feedback import History
from treegen.game.history import parse_words
from treegen.trees.data import TreeData


class Question(NamedTuple):
    tree: TreeData
    history: History
    banned: frozenset[str] = frozenset()
    used: frozenset[str] = frozenset()

    @classmethod
    def read(cls, tree: TreeData, rows: History, ban: Iterable[str], used: Iterable[str]) -> "Question":
        if not ban and not used:
            return cls(tree, rows)
        return cls(
            tree,
            rows,
            frozenset(parse_words(ban or (), tree.game)),
            frozenset(parse_words(used or (), tree.game)),
        )
