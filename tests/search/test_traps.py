"""The bounds that see traps, and narrowing inside the search, against brute force."""

import itertools
import math
import random
import re
import string

import pytest

import treegen
from tests.oracles import BruteForce
from treegen.game.rules import MODES
from treegen.search.kernels.board import NO_TREE
from treegen.search.position import Position
from treegen.search.solver import Solver
from treegen.search.workers import Failure, Workers


def trap_game(seed, extra=10):
    """Two traps that share letters, and probes that each test a few of them."""
    draw, letters = random.Random(seed), "abcdefghijk"
    answers = set()
    for size in (draw.randint(6, 8), draw.randint(3, 5)):
        stem, place = "".join(draw.choices(letters + "xyz", k=3)), draw.randrange(3)
        answers |= {stem[:place] + letter + stem[place + 1 :] for letter in draw.sample(letters, size)}
    probes = ["".join(draw.choices(letters + "uvwxyz", k=3)) for _ in range(extra)]
    counts = {word: draw.choice([1, 2, 5, 40]) for word in sorted(answers)}
    return treegen.Game(sorted(answers), probes, counts=counts)


def start(game, turns, mode="normal", weights=None, workers=None):
    weights = weights or dict.fromkeys(game.answers, 1)
    return Position.start(game, weights, workers or Workers(1), mode=mode, turns=turns)


def plain(total):
    return math.inf if total >= NO_TREE else total


@pytest.mark.parametrize("weighted", [False, True], ids=["plain", "weighted"])
@pytest.mark.parametrize("mode", MODES)
def test_totals_and_bounds_on_traps_are_those_of_brute_force(mode, weighted):
    refuted_by_a_trap = killers = 0
    for seed in range(15):
        game = trap_game(seed)
        weights = {word: int(count) for word, count in game.counts.items()} if weighted else None
        oracle, solver = BruteForce(game, mode, weights), Solver(1 << 18)
        for turns in (4, 3, 6, 5, 2, 12):  # Out of order, since one table serves them all.
            least, position = oracle.total(*oracle.start(), turns), start(game, turns, mode, weights)
            refuted_by_a_trap += turns > 2 and Solver(1 << 16).total(position, 0) >= NO_TREE
            for ceiling in (0, *([least - 1, least] if least < math.inf else [])):
                assert ceiling <= plain(solver.total(position, ceiling)) <= least, (seed, turns)
            assert plain(solver.total(position)) == least, (seed, turns)
            killers += position.scratch.killers.any()
    assert refuted_by_a_trap and killers


@pytest.mark.parametrize("mode", MODES)
def test_narrowing_inside_the_search_keeps_the_total(classic, mode):
    narrowed = 0
    for shape in (".a.es", "s.a.e"):
        answers = [word for word in classic.guesses if re.fullmatch(shape, word)]
        game = treegen.Game(random.Random(0).sample(answers, 22), classic.guesses[::8])
        position = start(game, 7, mode)
        total = Solver(1 << 22).total(position)
        narrowed += position.puzzle.arena.any()
        # A width, however great, leaves the board as it is.
        assert total == Solver(1 << 22, len(game.guesses)).total(position) < NO_TREE
    assert narrowed


@pytest.mark.parametrize("mode", MODES)
def test_a_draft_has_a_tree_whenever_there_is_one_and_leaves_the_table_sound(mode):
    for seed, turns in itertools.product(range(10), (3, 4, 5, 12)):
        game, exact = trap_game(seed), Solver(1 << 16)
        oracle, position = BruteForce(game, mode), start(game, turns, mode)
        least = oracle.total(*oracle.start(), turns)
        with exact.drafting(1) as drafter:
            assert (drafter.total(position) < NO_TREE) == (least < math.inf)
            if least < math.inf:
                branch = drafter.branch(position)
                assert least <= position.cost_of(branch).total
                assert max(branch.turns_to_win(game.answers, 0).values()) <= turns
        assert plain(exact.total(position)) == least


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("size", [19, 26])
def test_a_lone_trap_takes_little_work(size, mode):
    """Its words must be guessed one by one, in any of `size` factorial orders."""
    game, workers = (
        treegen.Game(f"{letter}αββγ" for letter in string.ascii_lowercase[:size]),
        Workers(1, metered=True),
    )
    position = start(game, size, mode, workers=workers)
    branch = workers.within(0.1, lambda: Solver(1 << 20).branch(position))
    assert branch is not Failure.OUT_OF_TIME
    assert position.cost_of(branch).total == size * (size + 1) // 2


def test_the_ills_words_get_a_proven_tree(classic):
    game = treegen.Game(word for word in classic.guesses if word.endswith("ills"))
    audit = treegen.build(game=game, max_guesses=20).audit()
    assert (audit.answers, audit.total, audit.proof) == (19, 190, "opener")


def test_guesses_that_are_alike_on_a_trap_are_kept_once():
    probes = ["".join(letters) for letters in itertools.permutations("bxyz", 3) if "b" in letters[1:]]
    for mode in ("normal", "hard"):
        narrow = start(treegen.Game(["aee", "bee", "cee", "dee"], [*probes, "xab"]), 6, mode).narrowed()
        assert len(narrow.board.words) == 4 + {"normal": 1, "hard": 2}[mode]
