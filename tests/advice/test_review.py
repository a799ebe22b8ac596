import pytest

import treegen
from treegen import score

WATCH = ["slate", "catch", "match", "patch", "batch", "hatch"]
SQUARES = str.maketrans("byg", "⬛🟨🟩")
SHARED = "\n".join(
    ["Wordle 1,234 X/6", *(f"{score(word, 'watch').translate(SQUARES)} {word}" for word in WATCH)]
)


@pytest.fixture(params=["optimal", "daily"])
def judge(store, request):
    return store[request.param]


def test_the_words_that_fit_never_rise_and_a_plural_is_no_better_guess(judge):
    review = judge.review("snafu", "crane stain snaky snafu")
    assert [turn.fitting_before for turn in review.turns] == [14855, 48, 7, 6]
    assert [turn.fitting_after for turn in review.turns] == [48, 7, 6, 1]
    last = review.turns[-1]
    assert (review.solved, last.best_guess, last.guesses_lost, last.gave_up) == (True, "snafu", 0, None)


def test_a_probe_on_the_last_turn_gives_up_the_chance(judge):
    review = judge.review("pound", "crane mount found hound round whomp")
    last = review.turns[-1]
    assert (review.solved, review.lost, last.win_chance, last.gave_up) == (False, True, 0, "chance")
    assert last.best_win_chance == pytest.approx(1 / 4, abs=0.001)
    assert last.best_guess in ("bound", "pound", "sound", "wound")
    assert last.guesses_lost == pytest.approx(0.5, abs=0.01)


def test_a_guess_that_gives_up_a_sure_win_is_marked_and_the_word_that_kept_it_is_named(judge):
    review = judge.review("watch", WATCH)
    batch = review.turns[4]
    assert [turn.gave_up for turn in review.turns] == [None, None, None, None, "planned_win", None]
    assert len({score(batch.best_guess, word) for word in ("batch", "hatch", "watch")}) == 3
    assert batch.guesses_lost > 0.3
    # No guess tells all six words that fit apart, so the JSON may not round the best chance up to 1.
    assert batch.win_chance < 0.67 < 0.99 < review.as_json()["turns"][4]["best_win_chance"] < 1
    assert "if the answer is on the list" in review.notes[0] and batch.best_guess in review.notes[0]


def test_share_text_is_graded_with_its_answer_or_without(tree):
    known, unknown = tree.review("watch", history=SHARED), tree.review(history=SHARED)
    assert known == tree.review("watch", WATCH)
    assert (unknown.answer, unknown.solved, unknown.lost, unknown.turns) == (None, False, True, known.turns)
    assert tree.review(history="crane:gyybb cigar:ggggg").answer == "cigar"


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"answer": "witch", "history": SHARED}, "Row 1: if the answer is witch"),
        ({"history": "crane:bbbbb cigar:ggggg"}, "Row 1: if the answer is cigar"),
        ({"history": "crane:ggggy"}, "no word can score"),
        ({"history": ""}, "1 to 30 guesses"),
        ({"guesses": ["crane"]}, "Give the answer"),
        ({"answer": "cigar", "guesses": ["crane"], "history": "crane:gyybb"}, "only one"),
        ({"answer": "cigar", "guesses": ["cigar", "crane"]}, "won on guess 1"),
    ],
)
def test_a_game_that_cannot_have_been_played_is_refused(tree, given, cause):
    with pytest.raises(treegen.InputError, match=cause):
        tree.review(**given)


def test_a_win_past_the_cap_is_a_lost_game(tree):
    review = tree.review("watch", [*WATCH, "watch"])
    assert (review.solved, review.lost, review.turns[-1].win_chance) == (False, True, 0)


def test_past_answers_change_the_grades(tree):
    last = tree.review("pound", "crane mount found hound round sound", used="bound sound wound").turns[-1]
    assert last.best_guess == "pound"
    assert last.best_win_chance == pytest.approx(20 / 23, abs=0.01)


@pytest.mark.parametrize("name", ["optimal", "daily", "daily-hard"])
@pytest.mark.parametrize("answer", ["joker", "guano"])
def test_following_the_advice_loses_no_guesses(store, name, answer):
    review = store[name].review(history=store[name].play(answer))
    assert [turn.guesses_lost for turn in review.turns] == pytest.approx([0] * len(review.turns), abs=0.005)
    assert all(turn.win_chance <= turn.best_win_chance for turn in review.turns)


@pytest.mark.parametrize("budget", [None, 0])
def test_a_long_review_still_counts_the_likely_words_in_its_chances(store, budget):
    review = store["daily"].review("joker", ["fuzzy"] * 7 + ["crate", "joker"], budget=budget)
    chances = [turn.win_chance for turn in review.turns]
    assert chances[0] > 0.8
    assert chances[:6] == sorted(chances[:6], reverse=True)
