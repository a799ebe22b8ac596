"""Lists whose words share too few letters, as Chinese words of two characters do."""

import pytest

import treegen
from treegen.strategies import STRATEGIES


def strangers(count, length=2):
    """A game of words with no letter in common."""
    letters = "".join(chr(0x4E00 + place) for place in range(count * length))
    return treegen.Game(letters[start : start + length] for start in range(0, len(letters), length))


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_a_list_that_no_tree_can_cover_is_refused_before_the_work(strategy):
    with pytest.raises(treegen.InputError, match="at least 251 guesses; the limit is 100") as raised:
        treegen.build(strategy, game=strangers(500), progress=pytest.fail)
    assert raised.value.code == "too_large"


def test_a_tree_may_reach_the_limit_and_names_it_beyond():
    assert treegen.build("entropy", game=strangers(100)).audit().worst == 100
    with pytest.raises(treegen.InputError, match="100 guesses, the most that a game may take"):
        treegen.build("entropy", game=strangers(101))


def test_probes_that_test_several_words_at_once_are_allowed_for():
    answers = strangers(190).answers
    probes = [first[0] + second[0] for first, second in zip(answers[::2], answers[1::2], strict=True)]
    assert treegen.build("entropy", game=treegen.Game(answers, probes)).audit().worst <= 100
