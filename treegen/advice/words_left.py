"""The words that can still be the answer, and what each weighs."""

from collections.abc import Sequence
from typing import NamedTuple

from treegen.advice.question import Question
from treegen.advice.slips import dead_end
from treegen.game.feedback import fitting
from treegen.game.weights import MAX_TOTAL, unlisted_weights

_UNUSED_ODDS = 20
"""How many times likelier a word is than if it had been an answer before."""


class WordsLeft(NamedTuple):
    weights: dict[str, int]
    """Every word that a plan must win, likeliest first."""
    candidates: list[str]
    """Those of them that are listed answers or, if none is, all of them."""
    widened: bool
    """Whether no listed answer is left."""


def words_left(question: Question, reaching: Sequence[str] | None = None) -> WordsLeft:
    """`reaching` has the covered words that fit, if they are known. Raises HistoryError if no word fits."""
    tree, history, banned, used = question
    game = tree.game
    covered = fitting(tree.covered, history) if reaching is None else reaching
    weights = {word: tree.weight_of[word] for word in covered if word not in banned}
    listed = {word for word in weights if game.index[word] < len(game.answers)}
    if not weights:
        others = [word for word in fitting(game.guesses, history) if word not in banned]
        weights = unlisted_weights(others, tree.recipe.weights)
    if not weights:
        raise dead_end(game, history)
    if not used.isdisjoint(weights):
        weights = _demoted(weights, used)
    # Even a demoted listed answer outweighs every unlisted word.
    floor = 1 + max((weight for word, weight in weights.items() if word not in listed), default=0)
    weights.update({word: max(floor, weights[word]) for word in listed})
    weights = dict(sorted(weights.items(), key=lambda entry: -entry[1]))
    return WordsLeft(weights, [word for word in weights if word in listed or not listed], not listed)


def _demoted(weights: dict[str, int], used: frozenset[str]) -> dict[str, int]:
    if sum(weights.values()) * _UNUSED_ODDS <= MAX_TOTAL:
        weights = {word: weight * _UNUSED_ODDS for word, weight in weights.items()}
    return {
        word: max(1, weight // _UNUSED_ODDS) if word in used else weight for word, weight in weights.items()
    }
