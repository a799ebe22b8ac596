import itertools
import unicodedata

import pytest

import treegen
from treegen.game.feedback import Row, decode, encode, fitting, score
from treegen.game.words import normalise


@pytest.mark.parametrize(
    ("guess", "answer", "feedback"),
    [
        ("error", "elder", "gbbbg"),
        ("spasm", "stage", "gbgbb"),
        ("geese", "those", "bbbgg"),
        ("added", "dread", "yybyg"),
        ("scoop", "lemon", "bbbgb"),
        ("marine", "nature", "bgybyg"),
        ("señor", "sueño", "gyyyb"),
    ],
)
def test_repeated_letters(guess, answer, feedback):
    assert score(guess, answer) == treegen.score(guess, answer) == feedback


def test_the_public_scorer_takes_words_as_people_type_them():
    assert treegen.score(unicodedata.normalize("NFD", "SEÑOR"), "sueño") == "gyyyb"
    with pytest.raises(treegen.InputError, match="5 letters"):
        treegen.score("cat", "crane")


@pytest.mark.parametrize("word", ["STRAẞE", "İSTANBUL", "ΛΟΓΟΣ", "ЁЖИК", "がっこう"])
def test_normalising_keeps_a_word_as_long_as_it_was(word):
    assert len(normalise(unicodedata.normalize("NFD", word))) == len(word)


def test_a_grey_second_copy_rules_out_its_position():
    assert fitting(["input", "unfit"], [Row("limit", "bybbg")]) == ["input"]


def test_fitting_agrees_with_scoring_for_every_feedback():
    words = ["".join(letters) for letters in itertools.product("abc", repeat=3)]
    for guess, pattern in itertools.product(words, range(27)):
        feedback = decode(pattern, 3)
        assert encode(feedback) == pattern
        assert fitting(words, [Row(guess, feedback)]) == [w for w in words if score(guess, w) == feedback]
