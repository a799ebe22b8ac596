"""The next guess: the tree first, live planning after."""

from collections.abc import Iterable
from dataclasses import replace

from treegen.advice.lookup import Lookup
from treegen.advice.replies import Advice
from treegen.advice.situation import Situation
from treegen.game.history import HistoryLike, parse_history, parse_word
from treegen.game.rules import require_legal
from treegen.game.words import split_words
from treegen.trees.audit import Replay
from treegen.trees.data import TreeData


class Advisor:
    """Answers for one sound tree. Safe to share between threads."""

    def __init__(self, tree: TreeData, played: Replay) -> None:
        self._tree = tree
        self._lookup = Lookup(tree, played)

    def lookup(self, history: HistoryLike, ban: Iterable[str], used: Iterable[str]) -> Advice | None:
        return self._without_planning(self._situation(history, ban, used))

    def next(
        self, history: HistoryLike, ban: Iterable[str], used: Iterable[str], budget: float | None
    ) -> Advice:
        situation = self._situation(history, ban, used)
        if advice := self._without_planning(situation):
            return advice
        # Bad histories are refused here, before numba is loaded.
        field = situation.field()
        from treegen.advice.live.planner import plan_live

        return plan_live(situation, field, budget)

    def _situation(self, history: HistoryLike, ban: Iterable[str], used: Iterable[str]) -> Situation:
        rows = parse_history(history, self._tree.game.length).rows
        return Situation(self._tree, rows, self._words(ban), self._words(used))

    def _words(self, words: Iterable[str]) -> frozenset[str]:
        if not words:
            return frozenset()
        return frozenset(parse_word(word, self._tree.game.length) for word in split_words(words))

    def _without_planning(self, situation: Situation) -> Advice | None:
        history = situation.history
        node = self._tree.node_after(history)
        if node is None:
            require_legal(history, self._tree.recipe.mode)
            return situation.solved() if history[-1].won else None
        advice = self._lookup.advice(node, len(history))
        if not situation.banned and not situation.used:
            return advice
        # The tree's figures hold as long as it never plays a banned word, and the odds are as it knew them.
        if not situation.banned.isdisjoint(self._lookup.words_below(node)):
            return None
        if situation.used.isdisjoint(self._lookup.candidates(node)):
            allowed = tuple(other for other in advice.alternatives if other.guess not in situation.banned)
            return replace(advice, alternatives=allowed)
        return None
