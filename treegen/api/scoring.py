"""The scorer, for words as callers have them."""

from treegen.game import feedback
from treegen.game.history import parse_word
from treegen.game.words import normalise


def score(guess: str, answer: str) -> str:
    """The feedback on `guess`: `g`, `y` or `b` for each tile. Raises InputError if the lengths differ."""
    length = len(normalise(answer.strip()))
    return feedback.score(parse_word(guess, length), parse_word(answer, length))
