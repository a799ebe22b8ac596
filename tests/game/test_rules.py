import itertools

import pytest

from treegen import Row, score
from treegen.game.rules import breach


@pytest.mark.parametrize(
    ("row", "word", "hard", "strict"),
    [
        ("tarse:bgbby", "pagle", None, "letter 5 must not be E"),
        ("crane:bbybb", "shaft", None, "letter 3 must not be A"),
        ("crane:bbybb", "about", None, None),
        ("crane:bbybb", "acids", None, "it must not contain C"),
        ("alley:byybb", "slows", "it must contain L twice", "it must contain L twice"),
        ("light:bgggg", "ferms", "letter 2 must be I", "letter 2 must be I"),
    ],
)
def test_an_illegal_word_is_explained(row, word, hard, strict):
    history = [Row(*row.split(":"))]
    assert breach(word, history, "normal") is None
    for mode, reason in (("hard", hard), ("strict", strict)):
        assert breach(word, history, mode) == (reason and f"{reason}, as {row} showed")


def test_strict_mode_allows_just_the_words_that_fit():
    words = ["".join(letters) for letters in itertools.product("abc", repeat=3)]
    for guess, answer, word in itertools.product(words, repeat=3):
        row = Row(guess, score(guess, answer))
        assert (breach(word, [row], "strict") is None) == (score(guess, word) == row.feedback)
