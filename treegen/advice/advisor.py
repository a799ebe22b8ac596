"""The next guess: the words that fit, then the tree, then a live plan, then the reply."""

from treegen.advice.boards import OpenBoards
from treegen.advice.choice import Choice
from treegen.advice.on_tree import stored_choice, tree_holds
from treegen.advice.question import Question
from treegen.advice.reply import Advice, build_reply
from treegen.advice.slips import require_fit, require_legal
from treegen.advice.words_left import Vocabulary, WordsLeft
from treegen.game.feedback import History
from treegen.search.goal import BoardsPlan
from treegen.trees.data import TreeData


class Advisor:
    """Answers for one sound tree. Safe to share between threads."""

    def __init__(self, tree: TreeData) -> None:
        self.vocabulary = Vocabulary(tree)
        self.kept: dict[History, Advice] = {}
        """The replies to questions that have nothing but a history on the tree."""

    def next(self, question: Question, budget: float | None, *, all_words: bool) -> Advice:
        if advice := self.lookup(question, all_words=all_words):
            return advice
        left = self.vocabulary.words_left(question)  # A bad history is refused here, before numba is loaded.
        from treegen.advice.live import choose_live

        return build_reply(question, left, choose_live(question, left, budget), all_words=all_words)

    def lookup(self, question: Question, *, all_words: bool) -> Advice | None:
        """The advice, or None if it needs a live plan."""
        tree, history, banned, used, max_guesses = question
        node = tree.node_after(history)
        if node is None:
            require_legal(tree.game, history, tree.recipe.mode)
            return self._won(question) if history[-1].won else None
        plain = not (banned or max_guesses or all_words) and used == tree.shares
        if plain and history in self.kept:
            return self.kept[history]
        if not banned.isdisjoint(tree.replay.reaching[node]):
            return None
        left = self.vocabulary.words_left(question, on_tree=True)
        if not tree_holds(question, node, left):
            return None
        advice = build_reply(question, left, stored_choice(question, node, left), all_words=all_words)
        if plain:
            self.kept[history] = advice
        return advice

    def _won(self, question: Question) -> Advice:
        tree, history = question.tree, question.history
        answer = history[-1].guess
        require_fit(tree.game, answer, history, "Correct one of the two rows.")
        node = tree.node_after(history[:-1])
        choice = Choice(None, {answer: len(history)}, stored=node is not None and tree.words[node] == answer)
        basis, widened = self.vocabulary.odds.basis, answer not in tree.listed
        return build_reply(
            question, WordsLeft({answer: 1.0}, basis, {answer: 1}, [answer], [answer], widened), choice
        )


def choose_for_boards(boards: OpenBoards, budget: float | None) -> BoardsPlan:
    if choice := boards.without_a_plan():
        return choice
    from treegen.advice import live

    return live.choose_for_boards(boards, budget)
