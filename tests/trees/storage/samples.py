"""Small trees for the storage and format tests, made without any strategy."""

from collections import defaultdict
from pathlib import Path

from treegen.game.branch import Branch
from treegen.game.feedback import score
from treegen.game.lists import Game
from treegen.trees.data import Nodes, Recipe, TreeData
from treegen.trees.storage import read_store

ROOT = Path(__file__).parents[3]
FORMAT_1 = ROOT / "tests" / "fixtures" / "format-1.h5"
GAME = Game(
    ["bumpy", "cigar", "crane", "dumpy", "jumpy", "react", "rebut", "sissy", "trace"],
    ["jibed", "salet"],
    name="tiny",
)


def first_fit(words, opener=None):
    """The tree that always plays the first word left, which is legal in every mode."""
    guess = opener or words[0]
    groups = defaultdict(list)
    for word in words:
        if word != guess:
            groups[score(guess, word)].append(word)
    return Branch(guess, {tiles: first_fit(group) for tiles, group in groups.items()})


def sample_tree(name="first", game=GAME, opener=None, **recipe):
    words = game.guesses if recipe.get("cover") == "all" else game.answers
    return TreeData(name, game, Recipe("first-fit", **recipe), Nodes.flatten(first_fit(words, opener), game))


def plain(tree):
    """Everything in `tree`, in a form that compares by value."""
    arrays = (*tree.nodes, *tree.alternatives, tree.weights, tree.curve)
    game = tree.game
    return (
        tree.name,
        game.name,
        game.answers,
        game.guesses,
        tree.recipe,
        [(a.dtype, a.tolist()) for a in arrays],
    )


def names_in(path):
    return [tree.name for tree in read_store(path).trees]
