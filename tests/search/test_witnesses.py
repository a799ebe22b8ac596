"""Refutation by witnesses, against a solver that tries everything."""

import math
import random
from itertools import combinations

import numpy as np
import pytest

import treegen
from tests.oracles import BruteForce
from treegen.game.feedback import score
from treegen.game.rules import MODES
from treegen.search.kernels.board import NO_TREE
from treegen.search.kernels.exact.witnesses import find_witness
from treegen.search.openers import by_promise
from treegen.search.position import Position
from treegen.search.proof import witnesses
from treegen.search.proof.judge import Judge
from treegen.search.proof.witnesses import Witnesses
from treegen.search.solver import Solver
from treegen.search.workers import Stopped, Workers

SEEDS = (2, 4, 7)
ONE_TRAP = treegen.Game([letter + "ill" for letter in "bdfghkmp"], [])


def tight_game(seed):
    """Two traps and few good probes, so that four turns suit only some openers. Two blocks of columns."""
    draw = random.Random(seed)
    answers = [letter + stem for stem in ("ax", "ey") for letter in draw.sample("bcdfghjklmn", 6)]
    probes = ["".join(draw.choices("bcdfghjklmnaeopqrstuvwxyz", k=3)) for _ in range(60)]
    return treegen.Game(answers, probes, counts={word: draw.choice([1, 2, 40]) for word in answers})


def start_of(game, mode="normal", weights=None, *, turns=4, jobs=1, may_probe=None):
    weights = weights or dict.fromkeys(game.answers, 1)
    return Position.start(game, weights, Workers(jobs), mode=mode, turns=turns, may_probe=may_probe)


def refuted(start):
    root, columns = by_promise(start)
    verdicts = root.puzzle.workers.map(Witnesses(root).refutes, columns)
    return {root.word(column) for column, verdict in zip(columns, verdicts, strict=True) if verdict}


def without_tree(game, mode="normal"):
    oracle = BruteForce(game, mode)
    words, legal = oracle.start()
    return {word for word in game.guesses if oracle.total_after(word, words, legal, 4) == math.inf}


@pytest.fixture(scope="module")
def lost():
    """For each seed, the openers that have no tree in normal mode."""
    found = {seed: without_tree(tight_game(seed)) for seed in SEEDS}
    assert all(0 < len(found[seed]) < len(tight_game(seed).guesses) for seed in SEEDS)
    return found


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("seed", SEEDS)
def test_it_refutes_just_the_openers_that_lose_with_every_guess_legal(seed, mode, lost):
    game = tight_game(seed)
    assert refuted(start_of(game, mode)) == refuted(start_of(game, mode, game.counts)) == lost[seed]
    if mode != "normal":
        assert lost[seed] <= without_tree(game, mode)


@pytest.mark.parametrize("mode", MODES)
def test_with_rare_words_it_refutes_no_opener_that_has_a_tree(mode):
    count = 0
    for seed in SEEDS:
        game = tight_game(seed)
        may_probe = np.random.default_rng(seed).random(len(game.guesses)) < 0.6
        start = start_of(game, mode, game.counts, may_probe=may_probe)
        for word in refuted(start):
            assert Solver(1 << 16).total_after(start, start.column(word)) >= NO_TREE
            count += 1
    assert count


@pytest.mark.parametrize("mode", MODES)
def test_the_judges_board_has_every_word(mode):
    game = tight_game(1)
    root = Judge.exact(start_of(game, mode)).root
    assert sorted(map(root.word, range(len(game.guesses)))) == sorted(game.guesses)


@pytest.mark.parametrize("room", [0, 3, 1000])
@pytest.mark.parametrize("jobs", [1, 3])
def test_neither_a_full_library_nor_threads_change_a_verdict(room, jobs, lost, monkeypatch):
    monkeypatch.setattr(witnesses, "_MOST_WITNESSES", room)
    for seed in SEEDS:
        assert refuted(start_of(tight_game(seed), jobs=jobs)) == lost[seed]


@pytest.mark.slow
def test_long_words_have_wider_labels():
    game = treegen.Game([letter + "illing" for letter in "bdfhkmpt"], ["bdzzzzz", "fhkzzzz", "mpzzzzz"])
    assert set() < refuted(start_of(game)) == without_tree(game) < set(game.guesses)


@pytest.mark.parametrize("seed", SEEDS)
def test_a_witness_is_inseparable_with_no_word_to_spare(seed):
    game = tight_game(seed)
    root = start_of(game)
    labels, words = root.board.labels, root.candidates.copy()
    mask = np.empty(labels.shape[1] // 64, np.int64)
    assert find_witness(labels, words, np.array([[0, 2]]), mask) == -1
    assert find_witness(labels, words, np.array([[0, 2], [0, len(words)]]), mask) == words[0]

    def separable(some):
        return any(len({score(guess, root.word(c)) for c in some}) == len(some) for guess in game.guesses)

    size = next(size for size in range(1, len(words) + 1) if not separable(words[:size]))
    assert all(map(separable, combinations(words[:size], size - 1)))
    bits = np.unpackbits(mask.astype("<i8").view(np.uint8), bitorder="little")
    assert (bits == (labels[words[:size]] == labels[words[0]]).all(axis=0)).all()


def test_the_judge_needs_no_search_to_refute_an_opener_at_four_turns(monkeypatch):
    monkeypatch.delattr(Solver, "total_after")
    assert Judge.exact(start_of(ONE_TRAP)).verdict("bill", NO_TREE) == ("bill", NO_TREE, True)


@pytest.mark.parametrize(("turns", "ceiling"), [(3, NO_TREE), (5, NO_TREE), (4, 100)])
def test_the_judge_tries_no_witness_at_another_cap_or_under_a_ceiling(turns, ceiling, monkeypatch):
    monkeypatch.delattr(Witnesses, "refutes")
    assert Judge.exact(start_of(ONE_TRAP, turns=turns)).verdict("bill", ceiling).total >= ceiling


def test_it_stops_with_the_workers():
    root = start_of(ONE_TRAP)
    root.puzzle.workers.stop[0] = 1
    with pytest.raises(Stopped):
        Witnesses(root).refutes(0)
