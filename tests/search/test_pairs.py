"""The ranking of pairs against brute force, and its sieve against plain counting."""

import math
from functools import cache
from itertools import combinations, permutations

import pytest

import treegen
from tests.oracles import BruteForce, random_game
from treegen.game.feedback import score
from treegen.search.position import Position
from treegen.search.proof.pair_judge import PairJudge
from treegen.search.workers import Workers

_score = cache(score)


def joint_parts(game, pair):
    parts = {}
    for answer in game.answers:
        parts.setdefault(tuple(_score(word, answer) for word in pair), []).append(answer)
    return [tuple(part) for part in parts.values()]


def every_pair(game, cap):
    """Solves both orders of each pair, and keeps the better."""
    oracle, legal, best = BruteForce(game), frozenset(game.guesses), {}
    for pair in permutations(sorted(game.guesses), 2):
        total = sum(
            pair.index(part[0]) + 1 if part[0] in pair else 2 * len(part) + oracle.total(part, legal, cap - 2)
            for part in joint_parts(game, pair)
        )
        if total < best.get(frozenset(pair), (math.inf,))[0]:
            best[frozenset(pair)] = (total, ",".join(pair))
    return sorted(best.values())


def ranked(game, **options):
    return [(each.total, each.word) for each in treegen.rank(game, pairs=True, **options)]


def judge_of(game):
    weights = dict.fromkeys(game.answers, 1)
    return PairJudge(Position.start(game, weights, Workers(1), mode="normal", turns=6))


@pytest.mark.parametrize("cap", [3, 4, 5, 6])
@pytest.mark.parametrize("seed", range(10))
def test_lists_of_any_length_match_brute_force(seed, cap):
    game = random_game(seed, length=3 + seed % 3, answers=8 + seed, extra=8)
    expected = every_pair(game, cap)
    for top in (1, 7, 1000):
        assert ranked(game, top=top, max_guesses=cap, jobs=1 + seed % 2) == expected[:top]


@pytest.mark.parametrize("cap", [2, 3, 4])
@pytest.mark.parametrize("answers", [1, 2, 3])
def test_the_shortest_answer_lists_and_their_many_ties(answers, cap):
    game = random_game(answers, answers=answers, extra=70)
    assert ranked(game, top=30, max_guesses=cap) == every_pair(game, cap)[:30]


def test_a_game_of_several_blocks_matches_brute_force(classic):
    game = treegen.Game(classic.answers[::150], classic.guesses[::220])
    assert ranked(game, top=25) == every_pair(game, 6)[:25]


def test_a_tie_that_loses_on_spelling_is_not_solved(small_game, monkeypatch):
    solved, total = [], PairJudge.total
    monkeypatch.setattr(PairJudge, "total", lambda *given: solved.append(given) or total(*given))
    ranked(treegen.Game(small_game.answers[:1], small_game.guesses), top=1, jobs=1)
    assert len(solved) == 1


@pytest.mark.parametrize(("length", "answers"), [(5, 150), (7, 150), (10, 400)])
def test_the_sieve_keeps_just_the_pairs_whose_bound_is_under_the_ceiling(length, answers):
    game = random_game(2, length=length, answers=answers, extra=20)
    judge, words = judge_of(game), [0, 63, 64, 100]

    def bound(word, other):
        first, second = pair = judge.pair(word, other)
        saved = 2 * (first in game.answers) + (second in game.answers)
        return 4 * answers - len(joint_parts(game, pair)) - saved, pair, other

    rows = [sorted(bound(word, other) for other in range(word + 1, len(judge.words))) for word in words]
    for ceiling in (4 * answers, rows[1][len(rows[1]) // 2][0], rows[0][0][0] + 1):
        expected = [[(low, other) for low, _, other in row if low < ceiling] for row in rows]
        assert list(judge.sieve(words, ceiling)) == expected


def test_a_total_is_exact_under_its_ceiling_and_refuted_at_it():
    game = random_game(3, length=5, answers=30, extra=5)
    judge, totals = judge_of(game), {word: total for total, word in every_pair(game, 6)}
    for pair in combinations(range(len(judge.words)), 2):
        total = totals[",".join(judge.pair(*pair))]
        assert judge.total(*pair, total) >= total
        assert judge.total(*pair, total + 1) == total
