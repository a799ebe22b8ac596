"""No request passes its limit. The work is counted, so these tests time nothing."""

import random

import pytest
import wordfreq

import treegen
from tests.oracles import random_game
from treegen.advice import live
from treegen.advice.fitting import WordFilter
from treegen.advice.grading import REVIEW_BUDGET
from treegen.game.rules import breach
from treegen.game.tiling import Tiling

LAST_STEP = 0.5
"""Seconds of work for the hasty guesses that finish a plan after its cutoff."""
A_REPLY = live.DEFAULT_BUDGET + live.GRACE_SECONDS + LAST_STEP
A_REVIEW = REVIEW_BUDGET + live.GRACE_SECONDS + LAST_STEP


@pytest.fixture
def work_of(monkeypatch):
    """The seconds of work that a request counts, over all the workers that it makes."""
    made, workers = [], live.Workers
    monkeypatch.setattr(live, "Workers", lambda *a, **k: made.append(workers(*a, **k)) or made[-1])

    def work_of(request, *given, **terms):
        made.clear()
        return request(*given, **terms), sum(each.elapsed for each in made)

    return work_of


def commonest(language, length, count, tiles):
    tiling = Tiling(language=language, tiles=tiles)
    words = dict.fromkeys(map(tiling.spelling, wordfreq.top_n_list(language, 10_000)))
    fitting = [word for word in words if tiling.is_word(word) and len(tiling.tiles(word)) == length]
    return treegen.Game(fitting[:count], language=language, tiles=tiles)


@pytest.mark.parametrize("words", [("ko", 2, 600, "characters"), ("hi", 3, 1000, "graphemes")], ids=str)
def test_a_lost_game_in_a_large_alphabet_is_reviewed_and_advised_within_the_limits(words, work_of):
    tree = treegen.build("entropy", game=commonest(*words))
    answer = max(tree.game.answers, key=lambda word: len(tree.path(word)))
    review, work = work_of(tree.review, answer, [row.guess for row in tree.path(answer)[:6]])
    assert review.lost
    assert 0 < work <= A_REVIEW
    own = tree.game.answers[-1]
    advice, work = work_of(tree.next, [(own, "b" * tree.game.length)])
    assert advice.guess in tree.game.guesses
    assert 0 < work <= A_REPLY


def test_the_limit_of_a_review_is_for_all_its_turns(store, work_of):
    review, work = work_of(store["daily"].review, "sissy", ["qajaq"] * 29)
    assert len(review.turns) == 29
    assert 0 < work <= A_REVIEW


def test_the_search_for_a_slip_reads_the_list_a_few_times_a_row(store, monkeypatch):
    rows_read, narrow = [], WordFilter._narrow
    monkeypatch.setattr(WordFilter, "_narrow", lambda *given: rows_read.append(narrow(*given)))
    with pytest.raises(treegen.HistoryError, match="Row 30"):
        store["daily"].next([("qajaq", "bbbbb")] * 29 + [("crane", "ggggy")])
    assert 30 < len(rows_read) < 30 * 50


@pytest.mark.parametrize("count", [1700, 5000, 14_000])
def test_any_number_of_past_answers_is_within_the_limit(store, work_of, count):
    advice, work = work_of(store["daily"].next, used=store.game.guesses[:count])
    assert advice.guess in store.game.guesses
    assert 0 < work <= A_REPLY


def awkward_game(seed):
    """One long trap; words that share no letter; or many small traps."""
    draw, syllables = random.Random(seed), [chr(0xAC00 + place) for place in range(60)]
    return [
        treegen.Game(f"{letter}ills" for letter in "abcdefghijklmnopqrstuvwxyz"),
        treegen.Game({"".join(draw.choices(syllables, k=2)): 1 for _ in range(200)}.keys()),
        random_game(seed | 1, length=4, answers=250, extra=0),
    ][seed % 3]


@pytest.mark.parametrize("seed", range(9))
def test_no_request_on_an_awkward_list_passes_its_limit(seed, work_of):
    draw, game = random.Random(seed), awkward_game(seed)
    mode, strategy = draw.choice(["normal", "hard", "strict"]), draw.choice(["entropy", "mcts", "optimal"])
    settings = {"mcts": {"simulations": 2000}, "optimal": {"seconds": 0.3}}.get(strategy)
    cap = 60 if strategy == "optimal" else draw.choice([3, 6, 12])
    tree = treegen.build(strategy, game=game, mode=mode, max_guesses=cap, settings=settings)
    answer, rows = draw.choice(game.answers), []
    for _ in range(draw.choice([2, 8])):
        legal = [word for word in game.guesses if word != answer and not breach(word, rows, mode)]
        if not legal:
            break
        guess = draw.choice(legal)
        rows.append(treegen.Row(guess, treegen.score(guess, answer)))
        advice, work = work_of(tree.next, rows)
        assert not breach(advice.guess, rows, mode)
        assert work <= A_REPLY
    assert 0 < work_of(tree.review, answer, [row.guess for row in rows])[1] <= A_REVIEW
