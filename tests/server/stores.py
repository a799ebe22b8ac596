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


def first_word_tree(words, opener=None, score=score):
    """Plays the first word that still fits, which is legal in every mode."""
    guess = opener or words[0]
    groups = defaultdict(list)
    for word in words:
        if word != guess:
            groups[score(guess, word)].append(word)
    return Branch(guess, {tiles: first_word_tree(group, None, score) for tiles, group in groups.items()})


def tree_data(name, opener=None, game=GAME, **recipe):
    words = game.guesses if recipe.get("cover") == "all" else game.answers
    nodes = Nodes.flatten(first_word_tree(words, opener, game.tiling.score), game)
    return TreeData(name, game, Recipe("entropy", **recipe), nodes)


def write_store(path, *trees):
    add_trees(path, trees, overwrite=True)
    return path


# A game for each rule of tiles, with a word of it as it may be typed, and as the board shows it.
TILED = {
    "accents": (
        Game(["aviso", "avión", "señor", "árbol"], same="accents", distinct="ñ"),
        "AVION",
        "A V I Ó N",
    ),
    "sigma": (Game(["σοφός", "ήλιος", "χώρες"], same="accents,ς=σ"), "ΣΟΦΟΣ", "Σ Ο Φ Ό Σ"),
    "Turkish": (Game(["sınır", "sinir", "kitap"], language="tr"), "SINIR", "S I N I R"),
    "graphemes": (Game(["किताब", "गुलाब", "कमरा", "लड़का"], tiles="graphemes"), "किताब", "कि ता ब"),
    "jamo": (Game(["사람", "사랑", "바람", "하늘"], tiles="jamo"), "ㅅㅏㄹㅏㅁ", "ㅅ ㅏ ㄹ ㅏ ㅁ"),
    "apostrophe": (Game(["col·le", "l'illa", "cadira"], symbols="·'"), "l’illa", "L ' I L L A"),
    "equations": (
        Game(["1+1=2", "2*3=6", "8/4=2", "1-1=0"], symbols="0123456789+-*/="),
        "8÷4=2",
        "8 / 4 = 2",
    ),
}
