"""`optimal` when the time runs out. The deadline counts work here, so every run stops at the same point."""

import pytest

import treegen
from treegen.building import builder
from treegen.search import plan
from treegen.search.workers import Workers


@pytest.fixture(scope="module")
def game(classic):
    return treegen.Game(classic.answers[::3], classic.guesses[::3])


@pytest.fixture
def metered(monkeypatch):
    """Builds with a deadline, and gives the audit and the seconds' worth of work that the search took."""
    spent, build_tree = [], builder.build_tree

    def timed(positions, goal, limits):
        started = limits.workers.elapsed
        found = plan.plan(positions, goal, limits)
        spent.append(limits.workers.elapsed - started)
        return found

    monkeypatch.setattr(builder, "plan", timed)
    monkeypatch.setattr(
        builder, "build_tree", lambda options, _: build_tree(options, Workers(1, metered=True))
    )
    return lambda seconds, **terms: (treegen.build(settings={"seconds": seconds}, **terms).audit(), spent[-1])


@pytest.mark.parametrize("drafts_first", [False, True])
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_the_tree_so_far_and_its_bound_enclose_the_least_total(
    game, metered, monkeypatch, mode, drafts_first
):
    terms = {"game": game, "mode": mode, "opener": "fuzzy" if "fuzzy" in game.index else game.answers[5]}
    least = treegen.build(settings={"seconds": 0}, **terms)
    if drafts_first:
        monkeypatch.setattr(plan, "_MOST_WORDS_TO_SEARCH_FIRST", 0)
    for seconds in (1e-9, 0.01):
        audit, _ = metered(seconds, **terms)
        assert (audit.proof, audit.verified, audit.worst <= 6) == ("none", True, True)
        assert "cut short" in audit.recipe.note and f"{audit.lower_bound:,}" in audit.recipe.note
        assert audit.lower_bound <= least.audit().total <= audit.total
    audit, _ = metered(100, **terms)
    assert (audit.proof, audit.total, audit.recipe.note) == ("opener", least.audit().total, "")
    assert audit.lower_bound == audit.total


@pytest.mark.parametrize("seconds", [0.2, 0.5])
@pytest.mark.parametrize("terms", [{}, {"objective": "worst"}, {"cover": "all"}], ids=str)
def test_the_search_ends_at_its_deadline(game, metered, monkeypatch, seconds, terms):
    monkeypatch.setattr(builder, "_GRACE_SECONDS", 0.5)
    audit, spent = metered(seconds, game=game, **terms)
    assert (audit.verified, audit.worst <= 6) == (True, True)
    assert spent < seconds + 0.6


def test_a_free_opener_is_drafted_and_then_proved(game, metered, monkeypatch):
    least = treegen.build(game=game).audit().total
    monkeypatch.setattr(plan, "_MOST_WORDS_TO_SEARCH_FIRST", 0)
    early, _ = metered(1e-9, game=game)
    assert early.proof == "none"
    opener = treegen.build(game=game, settings={"seconds": 1e-9}).next().guess
    assert early.lower_bound <= treegen.build(game=game, opener=opener).audit().total <= early.total
    late, _ = metered(100, game=game)
    assert (late.proof, late.total <= least) == ("opener", True)


def test_no_tree_is_an_error_that_says_whether_it_was_proved(game, metered, monkeypatch):
    with pytest.raises(treegen.NoTreeError, match="There is no tree") as raised:
        metered(1e-9, game=game, opener=game.answers[0], max_guesses=2)
    assert raised.value.code == "no_tree"
    monkeypatch.setattr(builder, "_GRACE_SECONDS", 0)
    with pytest.raises(treegen.NoTreeError, match="did not prove") as raised:
        metered(1e-9, game=game)
    assert raised.value.code == "no_tree_found"
