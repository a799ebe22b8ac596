"""A player's games against the prebuilt store."""

import dataclasses
import random
import subprocess
import sys

import pytest

import treegen
from treegen import Row, score

AMPLE = 60
"""Seconds: no result here depends on the machine's speed."""


def test_the_prebuilt_store_holds_sound_trees(store):
    audits = {audit.name: audit for audit in store.audit()}
    assert store.game == treegen.Game.named("nyt")
    assert set(audits) == {
        "entropy",
        "qlearning",
        "mcts",
        "optimal",
        "optimal-hard",
        "safe",
        "daily",
        "daily-hard",
    }
    assert all(audit.verified and audit.worst <= 6 for audit in audits.values())
    assert (audits["optimal"].total, audits["optimal-hard"].total) == (7907, 8120)
    assert (audits["safe"].cover.answers, audits["safe"].cover.worst) == (14855, 6)
    assert audits["safe"].mean <= 3.55


def test_the_prebuilt_store_is_what_the_code_builds(store):
    assert treegen.build("entropy").export("paths") == store["entropy"].export("paths")


def test_with_no_listed_answer_left_common_words_come_first(tree):
    advice = tree.next("salet:bbbbb courd:bybbb inbox:ybbyb hippo:bgbbg")
    assert (advice.guess, advice.widened, advice.source) == ("gizmo", True, "live")
    assert advice.candidates.index("gizmo") < advice.candidates.index("wizzo")
    assert "widened" in advice.notes[0]
    assert tree.next("salet:bybbb brond:bbygb piano:bbggg").guess == "guano"


def test_one_listed_answer_is_not_a_solved_game(tree):
    advice = tree.next("salet:yggbb")
    assert (advice.guess, advice.solved) == ("palsy", False)
    assert "balsa" in tree.next("salet:yggbb palsy:bgggb").candidates


def test_only_an_all_green_row_solves(tree):
    advice = tree.next("salet:yggbb palsy:ggggg")
    assert (advice.guess, advice.solved) == (None, True)


def test_a_players_own_words(tree):
    assert set(tree.next("raise:bbbbb clout:bbbbb").candidates) == {"nymph", "pygmy"}


def test_a_wasted_guess_is_accepted_and_the_figures_restated(tree):
    advice = tree.next("roate:bbbbb raise:bbbbb", budget=AMPLE)
    assert (advice.remaining, advice.source) == (54, "live")
    assert advice.win_chance >= advice.coverage - 1e-9
    assert advice.worst_case in (3, 4)


def test_an_unlisted_guess_is_taken_with_a_warning(tree):
    advice = tree.next("aeiou:ybbbb")
    assert "aeiou is not in the word lists" in advice.notes[0]
    assert all(score("aeiou", word) == "ybbbb" for word in advice.candidates)


@pytest.mark.parametrize("history", ["salet:bybbb brond:bygbb", "tarse:bbbbb", ""])
def test_a_banned_word_gives_way_to_the_next_best(tree, history):
    first = tree.next(history)
    second = tree.next(history, ban=[first.guess])
    assert second.guess != first.guess
    assert first.guess not in [other.guess for other in second.alternatives]


def test_a_past_answer_is_demoted_but_not_excluded(tree):
    advice = tree.next("salet:bybbb brond:bybbb chair:gbyyg", used=["cigar"])
    assert (advice.guess, advice.used) == ("cigar", ("cigar",))
    assert "answers can repeat" in advice.notes[-1]
    assert tree.next("raise:bbbbb clout:bbbbb", used=["nymph"]).candidates == ("pygmy", "nymph")


def test_feedback_that_no_word_can_score_names_its_row(tree):
    with pytest.raises(treegen.HistoryError, match="Row 1: no word can score crane:ggggy"):
        tree.next("crane:ggggy")


def test_a_slip_in_an_early_row_is_offered_as_a_correction(tree):
    history = [Row(word, score(word, "mound")) for word in ("salet", "courd", "pound", "hound")]
    history[0] = Row("salet", "bbbby")
    with pytest.raises(treegen.HistoryError, match=r"row 1 as salet:bbbbb \(tile 5 grey\)"):
        tree.next(history)


def test_hard_mode_warns_of_a_trap_and_gives_the_best_chance(store):
    advice = store["optimal-hard"].next("light:bgggg", budget=AMPLE)
    assert (advice.remaining, advice.win_chance) == (8, pytest.approx(5 / 8 * advice.coverage))
    assert "not certain" in advice.notes[0]


def test_hard_mode_explains_an_illegal_row(store):
    with pytest.raises(
        treegen.HistoryError, match="Row 2: slows is illegal in hard mode: it must contain L twice"
    ):
        store["optimal-hard"].next("alley:byybb slows:bybbb")


def test_a_slip_that_makes_a_later_row_illegal_is_traced_to_its_tile(store):
    tree, history = store["optimal-hard"], "crate:ybbbb pound:bgggg"
    for ask in (tree.next, lambda rows: tree.review(history=rows)):
        with pytest.raises(
            treegen.HistoryError, match=r"fix it: row 1 as crate:bbbbb \(tile 1 grey\)\. Or use"
        ):
            ask(history)


def test_equal_totals_go_to_the_smaller_worst_case_and_grade_equally(classic):
    tree = treegen.build(game=treegen.Game(["bumpy", "dumpy", "jumpy"], ["jibed", "salet"]), opener="salet")
    advice = tree.next("salet:bbbbb")
    assert (advice.guess, advice.expected_guesses, advice.worst_case) == ("jibed", 2, 2)
    for guess in ("bumpy", "dumpy", "jumpy", "jibed"):
        assert tree.review("dumpy", ["salet", guess], budget=AMPLE).turns[1].guesses_lost == 0


def test_a_review_accounts_for_every_guess(tree):
    """The guesses taken are those expected, plus those lost to skill, less those won by luck."""
    turns = tree.review("pound", ["crane", "moist", "bound", "pound"], budget=AMPLE).turns
    assert len(turns) == pytest.approx(
        tree.audit().mean + sum(t.guesses_lost - t.luck for t in turns), abs=1e-3
    )
    assert [turn.remaining_after for turn in turns[:-1]] == [turn.remaining_before for turn in turns[1:]]


@pytest.mark.parametrize("name", ["entropy", "qlearning", "mcts", "optimal", "optimal-hard", "safe"])
def test_following_the_advice_finds_any_legal_word(store, name):
    draw = random.Random(name)
    for answer in draw.sample(store.game.guesses, 6):
        opener = draw.choice(store.game.guesses)
        history = [Row(opener, score(opener, answer))]
        while not (advice := store[name].next(history)).solved:
            history.append(Row(advice.guess, score(advice.guess, answer)))
        assert history[-1].guess == answer


def test_banning_the_only_listed_answer_does_not_blame_the_colours(tree):
    advice = tree.next("salet:bybbb brond:bygbb", ban=["agora"])
    assert advice.widened
    assert [note for note in advice.notes if "banned" in note] == [advice.notes[0]]
    assert not any("mistyped" in note for note in advice.notes)


@pytest.mark.parametrize("name", ["optimal-hard", "safe"])
def test_years_of_past_answers_keep_the_trees_sure_opening(store, name):
    advice = store[name].next(used=random.Random(0).sample(store.game.answers, 1600))
    assert (advice.guess, advice.worst_case, advice.notes) == (store[name].next().guess, 6, ())


def test_banning_a_later_word_keeps_the_trees_opening(tree):
    advice = tree.next(ban=[tree.next("tarse:bbbbb").guess])
    assert (advice.guess, advice.notes) == ("tarse", ())
    assert advice.expected_guesses >= tree.next().expected_guesses - 0.001


def test_the_safe_tree_says_when_it_has_no_time_to_cover_every_word(store):
    assert "listed answers alone" in store["safe"].next("qajaq:bbbbb", budget=0).notes[0]
    assert not store["safe"].next("crane:gybbb", budget=AMPLE).notes


def test_after_warming_up_no_kernel_is_left_to_load():
    program = """
import treegen
from numba.core import event
trees = list(treegen.open_store().values())
for tree in trees:
    tree.warm_up()
with event.install_recorder("numba:compiler_lock") as loads:
    for tree in trees:
        for history in ("crane:bbbbb", "light:bgggg", "fuzzy:bbbbb", "light:bgggg fight:bgggg might:bgggg"):
            tree.next(history)
    trees[0].review("pound", ["crane", "moist"], budget=0.1)
print(len(loads.buffer))
"""
    assert subprocess.run(
        [sys.executable, "-c", program], capture_output=True, check=True
    ).stdout.split() == [b"0"]


def test_the_safe_tree_says_when_an_unlisted_word_may_be_lost(store):
    advice = store["safe"].next("plock:bybbb plock:bybbb jouks:bbbbb della:bbgby thymi:bbygb", budget=AMPLE)
    assert (advice.remaining, advice.win_chance) == (1, advice.words[0].chance)
    assert "all 2 legal words that fit. This one wins 1 of them" in advice.notes[0]


def test_a_ban_that_costs_the_sure_win_says_so(classic):
    answers = classic.answers[:400] + tuple(letter + "ight" for letter in "efmnrstwl")
    tree = treegen.build(game=treegen.Game(answers, classic.guesses[2315::20]), mode="hard", max_guesses=4)
    advice = tree.next(ban=["abate"], budget=AMPLE)
    assert advice.worst_case <= 4 or "not certain" in advice.notes[0]


def test_a_tree_of_the_least_worst_case_claims_no_least_mean(small_game):
    tree = treegen.build(game=small_game, objective="worst", prove=True)
    assert tree.recipe.proof == "global"
    assert not tree.next().proven
    assert not tree.next("crane:bbbbb", budget=AMPLE).proven


@pytest.mark.parametrize("ban", ["route;brute", "route, brute", ["route;brute"], ["ROUTE", " brute"]])
def test_a_list_of_words_may_be_typed_in_any_way(tree, ban):
    assert tree.next("tarse:ybybg", ban=ban).candidates == ("write", "wrote")


@pytest.mark.parametrize("strategy", ["entropy", "optimal"])
def test_words_that_share_few_letters_are_planned_greedily(strategy):
    letters = [chr(0x4E00 + place) for place in range(60)]
    game = treegen.Game([a + b for at, a in enumerate(letters) for b in (letters * 2)[at + 1 : at + 4]])
    tree = treegen.build(
        strategy, game=game, max_guesses=40, settings={"seconds": 1} if strategy == "optimal" else {}
    )
    few_turns = treegen.Tree(
        dataclasses.replace(tree.data, recipe=dataclasses.replace(tree.recipe, max_guesses=4))
    )
    own = next(word for word in game.answers if word != tree.next().guess)
    advice = few_turns.next([(own, "bb")])
    assert advice.remaining > 100 and advice.alternatives == ()
    assert 0 < advice.win_chance < 0.5 and not advice.proven
