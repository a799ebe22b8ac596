"""One node of a tree with its branches, for exploring it a level at a time."""

from collections import Counter
from typing import Any

from treegen import Tree
from treegen.errors import InputError
from treegen.game.feedback import History, Row, fitting, score

_FIGURES = ("guess", "remaining", "widened", "expected_guesses", "worst_case")


def describe_node(tree: Tree, history: History) -> dict[str, Any]:
    """The node that `history` leads to. Raises InputError if the tree has none."""
    node = _standing(tree, history)
    guess = node["guess"]
    covered = tree.game.guesses if tree.recipe.cover == "all" else tree.game.answers
    words = fitting(covered, history) if guess else []
    branches = []
    for feedback, size in Counter(score(guess, word) for word in words).items():
        branch = _standing(tree, (*history, Row(guess, feedback)))
        leaf = branch["guess"] is None or (size == 1 and branch["worst_case"] == 1)
        branches.append({"feedback": feedback, **branch, "leaf": leaf})
    branches.sort(key=lambda branch: (branch["widened"], -branch["remaining"], branch["feedback"]))
    return {"tree": tree.name, **node, "branches": branches}


def _standing(tree: Tree, history: History) -> dict[str, Any]:
    advice = tree.lookup(history)
    if advice is None:
        raise InputError("That history leaves the tree. /api/v1/next answers any history.", "off_tree")
    figures = advice.as_json()
    return {key: figures[key] for key in _FIGURES}
