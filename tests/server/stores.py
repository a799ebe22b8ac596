"""Small stores assembled without the kernels, so that any alphabet and length costs no compile."""

from collections import defaultdict

from treegen.game.branch import Branch
from treegen.game.feedback import score
from treegen.game.lists import Game
from treegen.trees.data import Nodes, Recipe, TreeData
from treegen.trees.storage import add_trees

ANSWERS = ["bumpy", "cigar", "crane", "dumpy", "jumpy", "lumpy", "nymph", "pygmy", "slate", "trace"]
PROBES = ["jibed", "salet", "wizzo"]
GAME = Game(ANSWERS, PROBES)


def first_word_tree(words, opener=None):
    """Plays the first word that still fits, which is legal in every mode."""
    guess = opener or words[0]
    groups = defaultdict(list)
    for word in words:
        if word != guess:
            groups[score(guess, word)].append(word)
    return Branch(guess, {feedback: first_word_tree(group) for feedback, group in groups.items()})


def tree_data(name, opener=None, game=GAME, **recipe):
    words = game.guesses if recipe.get("cover") == "all" else game.answers
    nodes = Nodes.flatten(first_word_tree(words, opener), game)
    return TreeData(name, game, Recipe("entropy", **recipe), nodes)


def write_store(path, *trees):
    add_trees(path, trees)
    return path
