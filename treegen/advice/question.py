"""What a player asks: a history on one tree, with any bans and past answers."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from treegen.game.days import Used, latest_days, shares_kept
from treegen.game.feedback import History
from treegen.game.rules import as_cap
from treegen.reading.history import parse_used, parse_words
from treegen.trees.data import TreeData


class Question(NamedTuple):
    tree: TreeData
    history: History
    banned: frozenset[str] = frozenset()
    used: Mapping[str, float] = {}
    """Each past answer, with what it keeps of its chance."""
    max_guesses: int | None = None
    """The game's cap, if the player gives one."""

    @property
    def cap(self) -> int:
        return self.max_guesses or self.tree.recipe.max_guesses

    def capped(self, max_guesses: int | None) -> "Question":
        return self if max_guesses is None else self._replace(max_guesses=as_cap(max_guesses))

    @classmethod
    def read(
        cls, tree: TreeData, rows: History, ban: Iterable[str], used: Used, own_answer: str | None = None
    ) -> "Question":
        """The past answers add to the tree's own. The answer of a game under review is not one of them."""
        if not ban and not used and own_answer not in tree.shares:
            return cls(tree, rows, frozenset(), tree.shares)
        game = tree.game
        past = latest_days([*parse_used(tree.recipe.used, game).items(), *parse_used(used, game).items()])
        past.pop(own_answer or "", None)
        return cls(tree, rows, frozenset(parse_words(ban or (), game)), shares_kept(past))

    @property
    def has_other_past(self) -> bool:
        """Whether its past answers are not those that the tree was built for."""
        return self.used != self.tree.shares
