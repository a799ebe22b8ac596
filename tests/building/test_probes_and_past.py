"""`--probes` and `--used`: what a recipe records of them, and what the advice makes of it."""

from datetime import date, timedelta

import pytest

import treegen


@pytest.fixture(scope="module")
def past(small_game):
    words = [*small_game.answers[::2], small_game.guesses[-1]]
    return {word: date(2021, 1, 1) + timedelta(30 * place) for place, word in enumerate(words)}


def test_with_answers_alone_slate_has_the_published_total(classic):
    tree = treegen.build(game=classic, opener="slate", probes="answers")
    assert tree.audit().total == 7973
    assert set(tree.data.words) == set(classic.answers)
    assert tree.next("fuzzy:bbbbb").guess in classic.answers


@pytest.mark.parametrize("strategy", ["entropy", "qlearning", "mcts"])
def test_every_strategy_keeps_to_the_probes(small_game, strategy):
    assert set(treegen.build(strategy, game=small_game, probes="answers").data.words) == set(
        small_game.answers
    )


@pytest.mark.parametrize("cover", ["answers", "all"])
def test_the_alternatives_keep_to_the_probes(small_game, cover):
    data = treegen.build(game=small_game, probes="answers", cover=cover).data
    offered = {small_game.guesses[place] for place in data.alternatives.guess}
    assert offered and offered <= set(small_game.answers)


def test_common_probes_need_the_bundled_words():
    with pytest.raises(treegen.InputError, match="known as common"):
        treegen.build(game=treegen.Game(["qqqxz"], ["qqxqz"]), probes="common")


@pytest.mark.parametrize("terms", [{}, {"weights": "likely"}, {"cover": "all"}], ids=str)
def test_past_answers_count_once_whether_built_in_or_given_or_both(small_game, past, terms):
    plain, built = (treegen.build(game=small_game, used=used, **terms) for used in ((), past))
    assert built.lookup(used=past) == built.lookup() is not None
    assert built.next().words == plain.next(used=past).words
    assert built.next().expected_guesses <= plain.next(used=past).expected_guesses + 0.01
    later = {small_game.answers[1]: date(2026, 6, 1)}
    assert built.lookup(used=later) is None
    assert built.next(used=later).words == plain.next(used=past | later).words


def test_the_recipe_is_stored_and_repeated(small_game, past, tmp_path):
    tree = treegen.build(game=small_game, used=past, probes="common", objective="within:3")
    treegen.save_trees(tmp_path / "store.h5", tree)
    stored = treegen.open_store(tmp_path / "store.h5")["optimal"]
    again = treegen.build_like(stored)
    assert again.recipe == stored.recipe == tree.recipe
    assert again.export("paths") == tree.export("paths")
    assert stored.audit().weighted_mean == pytest.approx(stored.next().expected_guesses)
    with pytest.raises(treegen.InputError, match="different tree"):
        treegen.save_trees(tmp_path / "store.h5", treegen.build_like(stored, used=()))
