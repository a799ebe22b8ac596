"""The stored guess, for as long as the history is on the tree and the tree's figures hold."""

from collections.abc import Iterator

import numpy as np

from treegen.advice.choice import Choice
from treegen.advice.question import Question
from treegen.advice.words_left import WordsLeft
from treegen.game.branch import Alternative
from treegen.search.goal import Caveat
from treegen.trees.data import TreeData


def tree_holds(question: Question, node: int, left: WordsLeft) -> bool:
    """Whether the tree never plays a banned word from `node` on, and the odds and the cap suit it."""
    tree, _, banned, used, _ = question
    if question.cap != tree.recipe.max_guesses and _may_lose(question, left):
        return False
    if question.has_other_past:
        # Any past answer makes the other listed words likelier beside the unlisted ones.
        shifted = tree.recipe.cover == "likely" and len(left.counted) > 1
        if shifted or any(used.get(word) != tree.shares.get(word) for word in left.counted):
            return False
    return not banned or banned.isdisjoint(_words_below(tree, node))


def stored_choice(question: Question, node: int, left: WordsLeft) -> Choice:
    tree, recipe = question.tree, question.tree.recipe
    past_the_opening = len(question.history) >= max(1, len(recipe.opening))
    proven = recipe.proves_its_total and (recipe.proof == "global" or past_the_opening)
    others = tree.alternatives
    start, end = np.searchsorted(others.node, np.array([node, node + 1], others.node.dtype))
    figures = zip(*(column[start:end].tolist() for column in others[1:]), strict=True)
    return Choice(
        tree.words[node],
        tree.replay.turns,
        stored=True,
        proven=proven and question.cap <= recipe.max_guesses,
        caveats=Caveat.TREE_MAY_LOSE if _may_lose(question, left) else Caveat.NONE,
        alternatives=tuple(
            Alternative(word, word in left.counted, mean, worst, groups)
            for index, mean, worst, groups in figures
            if (word := tree.game.guesses[index]) not in question.banned
        ),
    )


def _may_lose(question: Question, left: WordsLeft) -> bool:
    turns, cap = question.tree.replay.turns, question.cap
    return any(turns[word] > cap for word in left.counted)


def _words_below(tree: TreeData, node: int) -> Iterator[str]:
    yield tree.words[node]
    for child in tree.children[node].values():
        yield from _words_below(tree, child)
