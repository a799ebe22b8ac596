"""What a player asks: a history on one tree, with any bans and past answers."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from treegen.game.days import Used, as_day, latest_days, shares_kept
from treegen.game.feedback import History
from treegen.reading.history import parse_word, parse_words
from treegen.trees.data import TreeData


class Question(NamedTuple):
    tree: TreeData
    history: History
    banned: frozenset[str] = frozenset()
    used: Mapping[str, float] = {}
    """Each past answer, with what it keeps of its chance."""

    @classmethod
    def read(
        cls, tree: TreeData, rows: History, ban: Iterable[str], used: Used, own_answer: str | None = None
    ) -> "Question":
        """Words that the game lacks do not count as past, and nor does the answer of a game under review."""
        if not ban and not used:
            return cls(tree, rows)
        game = tree.game
        if isinstance(used, Mapping):
            days = latest_days((parse_word(word, game), as_day(day)) for word, day in used.items())
        else:
            days = dict.fromkeys(parse_words(used or (), game))
        past = {word: day for word, day in days.items() if word in game.index and word != own_answer}
        return cls(tree, rows, frozenset(parse_words(ban or (), game)), shares_kept(past))
