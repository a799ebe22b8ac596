"""The next guess: the words that fit, then the tree, then a live plan, then the reply."""

from treegen.advice.choice import Choice
from treegen.advice.on_tree import stored_choice, tree_holds
from treegen.advice.question import Question
from treegen.advice.reply import Advice, build_reply
from treegen.advice.slips import require_fit
from treegen.advice.words_left import WordsLeft, words_left
from treegen.game.rules import require_legal
from treegen.trees.audit import Replay


class Advisor:
    """Answers for one sound tree, whose replay it is given. Safe to share between threads."""

    def __init__(self, played: Replay) -> None:
        self._played = played
        self._kept: dict[int, Advice] = {}
        """By node, for questions with no bans or past answers."""

    def next(self, question: Question, budget: float | None) -> Advice:
        if advice := self.lookup(question):
            return advice
        left = words_left(question)  # A bad history is refused here, before numba is loaded.
        from treegen.advice.live_plan import plan_live

        return build_reply(question, left, plan_live(question, left, budget))

    def lookup(self, question: Question) -> Advice | None:
        """The advice, or None if it needs a live plan."""
        tree, history, banned, used = question
        node = tree.node_after(history)
        if node is None:
            require_legal(history, tree.recipe.mode)
            return _won(question) if history[-1].won else None
        if banned or used:
            return self._from_tree(question, node)
        if node not in self._kept and (advice := self._from_tree(question, node)):
            self._kept[node] = advice
        return self._kept[node]

    def _from_tree(self, question: Question, node: int) -> Advice | None:
        reaching = self._played.reaching[node]
        if not question.banned.isdisjoint(reaching):
            return None
        left = words_left(question, reaching)
        if not tree_holds(question, node, left):
            return None
        return build_reply(question, left, stored_choice(question, node, left, self._played))


def _won(question: Question) -> Advice:
    tree, history = question.tree, question.history
    answer = history[-1].guess
    require_fit(answer, history, "Correct one of the two rows.")
    node = tree.node_after(history[:-1])
    choice = Choice(None, {answer: len(history)}, stored=node is not None and tree.words[node] == answer)
    return build_reply(question, WordsLeft({answer: 1}, [answer], answer not in tree.game.answers), choice)
