"""What holds for the trees of every strategy."""

import itertools
import random

import pytest

import treegen
from tests.oracles import random_game, weighted_total
from treegen.game.rules import MODES
from treegen.strategies import STRATEGIES, strategy_named

QUICK = {"episodes": 5000, "simulations": 500}
RUSSIAN = str.maketrans("abcdefghijklmnopqrstuvwxyz", "яюэьыщшчцхфутсрпонмлкйизжё")


def build(strategy, game, top=3, **terms):
    names = [setting.name for setting in strategy_named(strategy).settings]
    settings = {name: value for name, value in {**QUICK, "top": top}.items() if name in names}
    return treegen.build(strategy, game=game, settings=settings, **terms)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("strategy", STRATEGIES)
def test_the_tree_is_sound_and_the_same_for_any_number_of_jobs(small_game, strategy, mode):
    one, three = (build(strategy, small_game, mode=mode, seed=5, jobs=jobs) for jobs in (1, 3))
    assert one.audit().verified
    assert one.name == (strategy if mode == "normal" else f"{strategy}-{mode}")
    assert one.export("paths") == three.export("paths")


@pytest.mark.parametrize("strategy", STRATEGIES)
@pytest.mark.slow
def test_games_of_one_two_and_many_long_words(strategy):
    for game in (treegen.Game(["ab"]), treegen.Game(["ab", "ba"]), random_game(1, 10, answers=40)):
        assert build(strategy, game, max_guesses=20).audit().win_rate == 1


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_fixed_words_are_played_first(small_game, strategy):
    opening = small_game.guesses[-2:]
    tree = build(strategy, small_game, opener=opening)
    assert {tuple(row.guess for row in tree.path(word)[:2]) for word in small_game.answers} == {opening}


@pytest.mark.parametrize("strategy", ["entropy", "most-parts", "letters", "qlearning", "mcts", "optimal"])
def test_weights_lower_the_weighted_mean(small_game, strategy):
    draw = random.Random(0)
    counts = {word: draw.choice([1] * 12 + [500]) for word in small_game.answers}
    game = treegen.Game(small_game.answers, small_game.guesses, counts=counts)
    plain, weighted = (build(strategy, game, weights=source, top=1) for source in (None, "file"))
    assert weighted_total(weighted, counts) < weighted_total(plain, counts)
    assert weighted.audit().weighted_mean == weighted_total(weighted, counts) / sum(counts.values())


@pytest.mark.parametrize("strategy", ["entropy", "qlearning", "mcts"])
def test_a_tree_is_finished_past_the_cap_and_those_games_are_lost(strategy):
    audit = build(strategy, treegen.Game(letter + "ight" for letter in "eflmnrstw")).audit()
    assert audit.verified
    assert audit.worst > 6
    assert audit.win_rate == pytest.approx(1 - len(audit.lost) / 9)


@pytest.mark.parametrize("mode", MODES)
def test_another_alphabet_leaves_the_optimal_total_unchanged(small_game, mode):
    lettered = treegen.Game(
        *([word.translate(RUSSIAN) for word in words] for words in (small_game.answers, small_game.guesses))
    )
    totals = {
        treegen.build(game=game, mode=mode, prove=True).audit().total for game in (small_game, lettered)
    }
    assert len(totals) == 1


def test_an_alphabet_of_more_letters_than_a_byte_holds():
    letters = [chr(0x4E00 + place) for place in range(300)]
    game = treegen.Game(map("".join, zip(letters, letters[1:], letters[2:], strict=False)))
    assert treegen.build("entropy", game=game).audit().verified


def test_top_draws_a_different_tree_for_each_seed(small_game):
    trees = {build("entropy", small_game, seed=seed).export("paths") for seed in range(3)}
    assert len(trees) == 3


@pytest.mark.parametrize(("strategy", "effort"), [("qlearning", "episodes"), ("mcts", "simulations")])
def test_more_sampling_gives_a_clearly_better_tree(classic, strategy, effort):
    totals = [
        treegen.build(strategy, game=classic, opener="salet", settings={effort: samples}).audit().total
        for samples in (100, 2_000_000 if effort == "episodes" else 100_000)
    ]
    assert totals[1] == 7920 < totals[0] - 20


def test_the_learning_curve_ends_at_the_trees_mean(small_game):
    tree = build("qlearning", small_game)
    assert tree.curve[-1, 1] == pytest.approx(tree.audit().mean)
    assert 0 < tree.curve[-1, 0] <= QUICK["episodes"]


@pytest.mark.parametrize("settings", [{"width": 2}, {"seconds": 1e-9}], ids=["narrow", "cut short"])
def test_a_bounded_search_claims_no_proof(small_game, settings):
    audit = treegen.build(game=small_game, settings=settings).audit()
    assert audit.proof == "none"
    assert "Unproven" in audit.recipe.note


@pytest.mark.parametrize(
    ("terms", "cause"),
    [
        ({"strategy": "clever"}, "no strategy 'clever'"),
        ({"mode": "easy"}, "no mode 'easy'"),
        ({"opener": "zzzzz"}, "not a legal guess"),
        ({"max_guesses": 0}, "cap cannot be 0"),
        ({"settings": {"width": "wide"}}, "width cannot be 'wide'"),
        ({"settings": {"depth": 1}}, "no setting 'depth'"),
        ({"strategy": "entropy", "prove": True}, "needs an exact search"),
        ({"weights": "file"}, "need a count"),
        ({"weights": "wordfreq:xx"}, "no language 'xx'"),
        ({"seed": -1}, "seed cannot be"),
        ({"jobs": 0}, "Cannot run 0 jobs"),
    ],
)
def test_a_bad_request_names_its_cause(small_game, terms, cause):
    with pytest.raises(treegen.InputError, match=cause):
        treegen.build(game=small_game, **terms)


def test_a_matrix_too_large_for_memory_is_refused_before_it_is_made(monkeypatch):
    monkeypatch.setattr("psutil.virtual_memory", lambda: type("Memory", (), {"total": 3_000_000_000}))
    words = map("".join, itertools.islice(itertools.product("abcdefghij", repeat=5), 50_000))
    with pytest.raises(treegen.InputError, match=r"2\.5 GB; the limit is 1\.0 GB"):
        treegen.build("entropy", game=treegen.Game(words))


def test_the_least_worst_case_says_which_openers_it_holds_for(small_game):
    shortlisted, proven = (
        treegen.build(game=small_game, objective="worst", prove=p).audit() for p in (False, True)
    )
    assert (shortlisted.proof, proven.proof) == ("opener", "global")
    assert shortlisted.worst == proven.worst
    assert "most promising openers" in shortlisted.recipe.note
    assert not proven.recipe.note


def test_a_worst_case_that_is_not_refuted_in_time_is_passed_over(small_game):
    terms = {"game": small_game, "opener": small_game.answers[0], "settings": {"seconds": 1e-9}}
    audit = treegen.build(objective="worst", **terms).audit()
    assert audit.proof == "none"
    assert "neither found nor refuted" in audit.recipe.note
