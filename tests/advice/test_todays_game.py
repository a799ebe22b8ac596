"""Advice when any legal word may be the answer."""

import random

import pytest

import treegen
from treegen import Row, score
from treegen.game.feedback import fitting
from treegen.game.likeness import common_probes, commonness

SQUIB = "tarse:bbbyb pinol:bybbb music:byygb"


def test_one_listed_answer_is_no_sure_win(tree):
    advice = tree.next(SQUIB)
    assert (advice.remaining, advice.candidates, advice.fitting, advice.sure) == (1, ("squib",), 3, False)
    assert [(word, listed) for word, _, listed in advice.words] == [
        ("squib", True),
        ("squid", False),
        ("squiz", False),
    ]
    assert advice.coverage == advice.words[0].chance < 0.9
    assert advice.words[1].chance > 0.1 > advice.words[2].chance > 0


def test_a_past_answer_can_make_an_unlisted_word_the_likeliest(store, past):
    advice = store["daily"].next(SQUIB, used=[*past, "squib"])
    assert (advice.guess, advice.words[0].word) == ("squid", "squid")


@pytest.mark.parametrize("name", ["entropy", "optimal-hard", "safe", "daily", "daily-hard"])
def test_every_reply_has_the_words_that_fit_and_is_sure_only_of_them_all(store, name):
    tree, draw = store[name], random.Random(name)
    for answer in draw.sample(store.game.guesses, 4) + draw.sample(store.game.answers, 4):
        rows = tree.play(answer)
        assert rows[-1] == Row(answer, "ggggg")
        for turn in range(len(rows) + 1):
            advice, fits = tree.next(rows[:turn], all=True), fitting(store.game.guesses, rows[:turn])
            chances = [word["chance"] for word in advice.as_json()["words"]]
            assert (advice.fitting, {word.word for word in advice.words}) == (len(fits), set(fits))
            assert chances == sorted(chances, reverse=True) and chances[-1] > 0
            assert sum(chances) == pytest.approx(1, abs=1e-6)
            assert tree.next(rows[:turn]).words == advice.words[:50]
            if advice.sure and len(fits) < 8:
                assert all(len(tree.play(word)) <= 6 for word in fits)


def test_colours_that_no_word_gives_fit_nothing(tree):
    with pytest.raises(treegen.HistoryError, match="no word can score"):
        tree.next("speed:bbbyb")  # The first E would be the yellow one.


def test_banned_words_do_not_fit(tree):
    assert [word.word for word in tree.next(SQUIB, ban="squid").words] == ["squib", "squiz"]


@pytest.mark.parametrize("name", ["daily", "daily-hard"])
def test_the_daily_trees_play_a_rare_word_only_when_it_is_the_likeliest(store, name):
    tree, common = store[name], dict(zip(store.game.guesses, common_probes(store.game), strict=True))
    audit = tree.audit()
    assert (audit.likely.answers, audit.likely.worst, audit.proof) == (3815, 6, "opener")
    for node, history in tree.data.walk():
        if not common[word := tree.data.words[node]]:
            chances = {each.word: each.chance for each in tree.next(history).words}
            assert chances[word] == max(chances.values())
    for row in ("adieu:bybbb", "fuzzy:bbbbb", "light:bgggg"):
        advice = tree.next(row)
        assert common[advice.guess] and all(common[other.guess] for other in advice.alternatives)


def test_daily_hard_wins_a_word_that_optimal_hard_loses(store):
    assert len(store["daily-hard"].play("gofer")) <= 6


@pytest.mark.parametrize("name", ["entropy", "optimal", "optimal-hard", "daily", "daily-hard"])
@pytest.mark.parametrize("history", ["", "adieu:bybbb"])
def test_with_past_answers_the_advice_is_no_worse_than_its_alternatives(store, past, name, history):
    advice = store[name].next(history, used=past)
    assert advice.expected_guesses < store[name].next(history).expected_guesses - 0.1
    assert all(advice.expected_guesses <= other.expected_guesses + 1e-9 for other in advice.alternatives)
    assert history or advice.worst_case <= 6


def test_among_equal_guesses_live_advice_takes_the_commonest(store, tree):
    assert tree.next("raise:bbbbb clout:bbbbb").guess == "nymph"
    assert tree.next("crane:bbbgb mount:bgggb found:bgggg hound:bgggg wound:bgggg").guess == "sound"
    words, guess = (
        ("bound", "pound", "sound", "wound"),
        tree.next("crane:bbbgb found:bgggg mount:bgggb hound:bgggg").guess,
    )
    perfect = [word for word in store.game.guesses if len({score(word, answer) for answer in words}) == 4]
    zipf = dict(zip(store.game.guesses, commonness(store.game, "en"), strict=True))
    assert guess in perfect and zipf[guess] == max(map(zipf.get, perfect))


def test_a_mode_picks_its_best_tree(store):
    assert [store.pick(mode=mode).name for mode in (None, "normal", "hard")] == [
        "daily",
        "daily",
        "daily-hard",
    ]
    assert store.pick("daily-hard", mode="normal").name == "daily-hard"
    with pytest.raises(treegen.InputError, match="illegal in hard mode"):
        store.pick("optimal", mode="hard")
    with pytest.raises(treegen.UnknownTreeError, match="no tree for strict mode"):
        store.pick(mode="strict")


@pytest.mark.parametrize(
    ("answers", "others", "weights", "basis", "likeliest"),
    [
        ("planet silver", "yellow zlotys", "likely", "frequencies", "yellow"),
        ("señor sueño", "niños añusa", "likely:es", "frequencies", "niños"),
        ("señor sueño", "niños añusa", "wordfreq:es", "frequencies", "niños"),
        ("qqqxz qqqzx", "qqxqz about", "likely", "equal", "about"),
        ("planet silver", "yellow zlotys", None, "equal", "yellow"),
    ],
)
@pytest.mark.slow
def test_other_lists_fall_back_and_say_on_what(answers, others, weights, basis, likeliest):
    built = treegen.build(game=treegen.Game(answers.split(), others.split()), weights=weights)
    advice = built.next()
    first, second = advice.words[2:]
    assert (advice.basis, first.word, first.chance > second.chance) == (basis, likeliest, basis != "equal")
    assert first.chance + second.chance == pytest.approx(0.08)
    if built.recipe.cover == "likely":
        assert basis in built.recipe.note


def test_with_no_sure_win_in_hard_mode_the_advice_steers_round_a_trap():
    """By the most parts alone it played steer, which wins 95.6%."""
    assert treegen.open_store()["daily-hard"].next("adieu:bbbgb").win_chance > 0.975


def test_a_few_past_answers_leave_the_first_guess_its_worst_case(store):
    advice = store["daily"].next(used={"found": "2026-02-01", "mound": "2026-02-01"})
    assert (advice.guess, advice.worst_case, advice.notes) == ("crate", 6, ())
