"""Totals that others have published: Alex Selby's for the optimal trees."""

import pytest

import treegen


@pytest.mark.parametrize(
    ("game", "mode", "cap", "opener", "total"),
    [
        ("classic", "normal", 6, "raise", 8014),
        ("classic", "hard", 6, "salet", 8122),
        ("classic", "hard", 7, "salet", 8116),
        ("classic", "hard", 5, "palet", 8206),
        ("classic", "strict", 6, "salet", 8125),
        ("nyt", "normal", 6, "tarse", 7907),
        ("nyt", "hard", 6, "salet", 8120),
    ],
)
def test_optimal_totals(game, mode, cap, opener, total):
    tree = treegen.build("optimal", game=treegen.Game.named(game), mode=mode, max_guesses=cap, opener=opener)
    assert (tree.audit().total, tree.audit().proof) == (total, "opener")


@pytest.mark.parametrize(("mode", "cap"), [("normal", 4), ("hard", 5)])
def test_no_tree(classic, mode, cap):
    with pytest.raises(treegen.NoTreeError, match="no tree"):
        treegen.build("optimal", game=classic, mode=mode, max_guesses=cap, opener="salet")


@pytest.mark.slow
def test_tarns_beats_the_best_published_tree_for_the_whole_dictionary(classic):
    audit = treegen.build(game=treegen.Game(classic.guesses), opener="tarns").audit()
    assert (audit.total, audit.worst, audit.proof, audit.verified) == (52762, 6, "opener", True)


@pytest.fixture(scope="module")
def optimal(classic):
    return treegen.build("optimal", game=classic)


def test_the_default_search_finds_salet_and_its_shallowest_tree(optimal):
    audit = optimal.audit()
    assert (audit.opener, audit.total, audit.worst, audit.proof) == ("salet", 7920, 5, "opener")


def test_the_default_search_finds_the_best_hard_mode_opener(classic):
    assert treegen.build("optimal", game=classic, mode="hard").audit().total == 8122


@pytest.mark.parametrize(
    ("history", "remaining", "total"),
    [
        ("salet:bbbbb", 221, 609),
        ("crane:bbbbb", 263, 735),
        ("roate:bbbbb raise:bbbbb", 54, 136),
        ("light:bgggg", 8, 19),
    ],
)
def test_mid_game_totals(optimal, history, remaining, total):
    advice = optimal.next(history, budget=60)
    assert (advice.remaining, advice.proven) == (remaining, True)
    assert advice.expected_guesses * remaining == pytest.approx(total)


def test_the_cost_of_a_second_best_guess(optimal):
    turn = optimal.review("biddy", ["salet", "mound"], budget=60).turns[1]
    assert (turn.best_guess, turn.exact) == ("courd", True)
    assert turn.guesses_lost == pytest.approx((622 - 609) / 221)


@pytest.mark.parametrize(
    ("strategy", "opener", "total"),
    [
        ("entropy", "soare", 8018),
        ("most-parts", "trace", 7951),
        ("expected-size", "roate", 8060),
        ("minimax", "arise", 8257),
    ],
)
def test_greedy_totals(classic, strategy, opener, total):
    audit = treegen.build(strategy, game=classic).audit()
    assert (audit.opener, audit.total) == (opener, total)
