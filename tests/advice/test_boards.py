import math
import random
from collections import defaultdict
from functools import cache
from itertools import product

import pytest

import treegen
from treegen import BoardsRow, Game, HistoryError, InputError, score
from treegen.reading.history.boards import rows_of_board


@pytest.fixture(scope="module")
def tree(small_store):
    return treegen.open_store(small_store).pick()


def row(guess, answers):
    return BoardsRow(guess, tuple(score(guess, answer) for answer in answers))


def brute_force(game, weight_of):
    """The least mean number of guesses for some boards' sets; and that with the first guess given."""

    @cache
    def least(sets):
        return min(after(sets, guess) for guess in game.guesses) if sets else 0

    def after(sets, guess):
        splits = []
        for words in sets:
            parts = defaultdict(list)
            for word in words:
                parts[score(guess, word)].append(word)
            total = sum(map(weight_of.get, words))
            splits.append([(tuple(part), sum(map(weight_of.get, part)) / total) for part in parts.values()])
        mean = 1
        for outcome in product(*splits):
            left = tuple(sorted(part for part, _ in outcome if part != (guess,)))
            if left == sets:
                return math.inf
            mean += math.prod(chance for _, chance in outcome) * least(left)
        return mean

    return least, after


@pytest.mark.parametrize("weights", [None, "file"])
@pytest.mark.parametrize("boards", [2, 3])
def test_an_exact_ending_is_the_best_that_brute_force_finds(classic, boards, weights):
    dice = random.Random(boards)
    words = dice.sample([word for word in classic.answers if word[0] in "bcs" and "a" in word], 22)
    game = Game(words[:14], words, counts={word: dice.randint(1, 9) for word in words[:14]})
    tree = treegen.build("entropy", game=game, weights=weights)
    least, after = brute_force(game, tree.data.weight_of)
    checked = 0
    for _ in range(60):
        rows = [row(dice.choice(classic.guesses), dice.sample(game.answers, boards))]
        advice = tree.next(rows, boards=boards)
        if advice.exact and not any(board.solved for board in advice.boards):
            sets = [
                tuple(sorted(each.word for each in board.words if each.listed)) for board in advice.boards
            ]
            assert advice.expected_guesses == pytest.approx(least(tuple(sorted(sets))))
            assert advice.expected_guesses == pytest.approx(after(tuple(sorted(sets)), advice.guess))
            checked += 1
    assert checked >= 10


def test_each_board_has_the_words_and_chances_that_it_would_have_alone():
    daily, used = treegen.open_store()["daily"], ["humph", "cigar"]
    rows = [row("salet", ["cigar", "squid", "salet", "humph"])]
    advice = daily.next(rows, boards=4, used=used, ban="chunk")
    for place, board in enumerate(advice.boards):
        alone = daily.next(rows_of_board(rows, place), used=used, ban="chunk")
        assert (board.solved, board.remaining, board.words) == (alone.solved, alone.remaining, alone.words)
    assert (advice.source, advice.exact, advice.max_guesses) == ("live", False, 9)
    assert advice == daily.next(rows, boards=4, used=used, ban="chunk")


@pytest.mark.parametrize("boards", [2, 4, 32])
def test_following_the_advice_wins_every_board_within_the_cap(tree, boards):
    answers = random.Random(boards).sample(tree.game.answers, boards)
    rows = tree.play_boards(answers)
    assert [rows_of_board(rows, place)[-1].guess for place in range(boards)] == answers
    assert len(rows) <= boards + 5
    assert [tree.next(rows[:turn], boards=boards).guess for turn in range(len(rows) + 1)] == [
        *(each.guess for each in rows),
        None,
    ]
    assert tree.next(rows, boards=boards).solved


def test_an_unlisted_answer_and_a_repeated_one_are_found(tree):
    unlisted, listed = tree.game.guesses[-1], tree.game.answers[0]
    rows = tree.play_boards([unlisted, listed, listed])
    assert [board.words[0].word for board in tree.next(rows, boards=3).boards] == [unlisted, listed, listed]


def test_a_banned_word_is_never_suggested(tree):
    rows = [row("fuzzy", tree.game.answers[:2])]
    for history in ([], rows):
        first = tree.next(history, boards=2).guess
        assert tree.next(history, boards=2, ban=[first]).guess not in (first, None)


def test_the_last_guesses_are_played_to_win():
    game = Game(["bills", "fills", "hills", "mills", "crane", "crank"], ["humph", "befit"])
    tree = treegen.build("entropy", game=game)
    wasted = [row("zzzzs", ["bills", "fills"])] * 5
    assert tree.next(wasted, boards=2).guess in game.answers
    assert "cannot all be won" in tree.next(wasted + wasted[:2], boards=2).notes[-1]


def test_impossible_colours_name_their_board(tree):
    with pytest.raises(HistoryError, match="Board 2: Row 1: no word can score") as refusal:
        tree.next("crane:bbbbb/ggggy", boards=2)
    assert refusal.value.code == "impossible_history"


@pytest.mark.parametrize("boards", [0, 1, 33, "2", 2.0])
def test_the_number_of_boards_is_checked(tree, boards):
    with pytest.raises(InputError, match="boards"):
        tree.next(boards=boards)


def test_a_hard_mode_tree_is_refused(small_store):
    with pytest.raises(InputError, match="played in normal mode"):
        treegen.open_store(small_store)["optimal-hard"].next(boards=2)


def test_a_simulation_repeats_for_its_seed(tree):
    result = treegen.simulate(tree, 12, seed=3, boards=3)
    assert result == treegen.simulate(tree, 12, seed=3, boards=3)
    assert (result.games, result.boards, result.max_guesses) == (12, 3, 8)
    assert min(result.histogram) >= 3


def test_with_no_time_for_a_race_the_likeliest_word_is_played(store, monkeypatch):
    monkeypatch.setattr("treegen.advice.live.GRACE_SECONDS", 0)
    advice = store.pick().next("salet:bbbbb/bbbbb", boards=2, budget=0)
    assert (advice.source, advice.expected_guesses, advice.exact) == ("live", None, False)
    assert score("salet", advice.guess) == "bbbbb"
