"""Quordle and Nerdle, by their own rules."""

import pytest

import treegen
from treegen import Game, HistoryError, Row, score


@pytest.fixture(scope="module")
def mini():
    return treegen.build("entropy", game="nerdle-mini")


@pytest.mark.parametrize("name", ["optimal", "daily", "safe"])
def test_several_boards_get_only_classic_words(classic, name):
    tree = treegen.open_store()[name]
    assert tree.lookup(boards=4).guess in classic.index
    for answers in (("cigar", "rebut", "sissy", "humph"), ("batch", "jolly"), ("mound", "paper")):
        assert {row.guess for row in tree.play_boards(answers)} <= set(classic.guesses)


def test_a_newer_word_is_still_won_if_no_other_fits():
    assert "tarse" in [row.guess for row in treegen.open_store()["optimal"].play_boards(["tarse", "cigar"])]


@pytest.mark.slow
def test_a_commuted_answer_wins(mini):
    history = "4*7=28:bgygby 8*7=56:gggggg"
    assert mini.next(history).solved
    assert mini.next("4*7=28:bgygby/gggggg 8*7=56:gggggg/", boards=2).solved
    for review in (mini.review(history=history), mini.review("7*8=56", ["4*7=28", "8*7=56"])):
        assert (review.answer, review.solved) == ("7*8=56", True)
    assert not mini.review(
        "7*8=56", history=[Row("8*7=56", score("8*7=56", "7*8=56", game=mini.game))]
    ).solved


@pytest.mark.parametrize(
    ("answer", "other"), [("7*8=56", "6*9=54"), ("12/4=3", "12/3=4"), ("14-9=5", "14-5=9")]
)
@pytest.mark.slow
def test_no_other_equation_does(mini, answer, other):
    with pytest.raises(HistoryError, match="Correct one of the two rows"):
        mini.next([(other, score(other, answer, game=mini.game)), (other, "gggggg")])


@pytest.mark.slow
def test_p_is_purple_only_where_no_word_has_a_letter(mini):
    game = Game(["35-6*5=5", "12+35=47"], symbols="0123456789+-*/=")
    tree = treegen.build("entropy", game=game)
    assert tree.next("58-46=12:PBGBPPBB 67*9=603:PBPBPBBP").guess == "35-6*5=5"
    assert mini.next("4*7=28 bgpgbp/bgygby", boards=2) == mini.next("4*7=28:bgygby/bgygby", boards=2)
    with pytest.raises(HistoryError, match="'p' in 'bpbbb' is not a tile"):
        treegen.open_store().pick().next("crane:bpbbb")


@pytest.mark.slow
def test_the_player_sets_the_cap_of_several_boards(mini):
    rows = [f"1+9=10:{score('1+9=10', '7*8=56', game=mini.game)}/gggggg", *["4*7=28:bgygby/"] * 6]
    usual, longer = mini.next(rows, boards=2), mini.next(rows, boards=2, max_guesses=8)
    assert "cannot all be won within 7" in usual.notes[-1]
    assert (longer.max_guesses, longer.notes) == (8, ())


def test_and_of_one_board():
    tree, history = treegen.open_store()["daily"], "crate:bygbg"
    usual, last = tree.next(history), tree.next(history, max_guesses=2)
    assert (usual.source, last.source, last.candidate) == ("tree", "live", True)
    assert last.win_chance < 0.2 < usual.win_chance
    assert tree.next(history, max_guesses=9).guess == usual.guess
    assert tree.next(history) == usual
