"""`build --checkpoint`: work that is done is not done again, even inside one part of one opener."""

import shutil
import threading
from pathlib import Path

import pytest

import treegen
from treegen.search import solver, sweep
from treegen.search.checkpoint import Verdict, open_checkpoint
from treegen.search.position import Position
from treegen.search.solver import Solver
from treegen.search.workers import Workers

FIXTURES = Path(__file__).parents[1] / "fixtures"


class Killed(Exception):
    pass


@pytest.fixture(scope="module")
def game(classic):
    return treegen.Game(classic.answers[::4], classic.guesses[::4])


@pytest.fixture
def turns(monkeypatch):
    """Counts the turns of sweeps in `taken`, and ends the run at turn `last`."""

    class Turns:
        taken, last = 0, None

    def counted(*given):
        Turns.taken += 1
        if Turns.taken == Turns.last:
            raise Killed
        return total_among(*given)

    total_among = Solver.total_among
    monkeypatch.setattr(Solver, "total_among", counted)
    monkeypatch.setattr(sweep, "_SECONDS_BETWEEN_NOTES", -1)
    monkeypatch.setattr(solver, "_RESUMABLE_FROM", 100)
    return Turns


def poorest(game):
    return min(
        game.guesses, key=lambda guess: len({treegen.score(guess, word) for word in game.answers[::8]})
    )


def resumed_after_four_fifths(run, turns, tmp_path):
    whole = run(tmp_path / "whole")
    all_turns, turns.taken, turns.last = turns.taken, 0, turns.taken * 4 // 5
    with pytest.raises(Killed):
        run(tmp_path / "killed")
    turns.taken, turns.last = 0, None
    assert run(tmp_path / "killed") == whole
    assert 0 < turns.taken < all_turns / 2
    return whole


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.slow
def test_a_build_resumes_inside_its_opener_with_the_same_tree(game, turns, tmp_path, mode):
    def build(checkpoint):
        terms = {"game": game, "mode": mode, "opener": poorest(game), "max_guesses": 7}
        return treegen.build(**terms, checkpoint=checkpoint, jobs=1).export("paths")

    assert resumed_after_four_fifths(build, turns, tmp_path) == build(None)


@pytest.mark.slow
def test_a_ranking_resumes_inside_an_opener(game, turns, tmp_path, monkeypatch):
    monkeypatch.setattr(
        "treegen.search.proof.judge.by_promise", lambda start: (start, [start.column(poorest(game))])
    )

    def rank(checkpoint):
        return treegen.rank(game, checkpoint=checkpoint, jobs=1)

    assert resumed_after_four_fifths(rank, turns, tmp_path) == rank(None)


def test_a_finished_learner_is_not_trained_again(small_game, tmp_path, monkeypatch):
    terms = {"game": small_game, "settings": {"episodes": 500}, "checkpoint": tmp_path / "job"}
    first = treegen.build("qlearning", **terms)
    monkeypatch.setattr("treegen.strategies.protocol.Task.random", None)
    again = treegen.build("qlearning", **terms)
    assert (again.export("paths"), again.curve.tolist()) == (first.export("paths"), first.curve.tolist())
    with pytest.raises(TypeError):
        treegen.build("qlearning", **terms, seed=1)


@pytest.mark.parametrize(
    "other", [{"mode": "hard"}, {"max_guesses": 5}, {"opener": None}, {"cover": "all"}], ids=str
)
def test_the_checkpoint_of_another_job_is_refused(small_game, tmp_path, other):
    terms = {"game": small_game, "opener": small_game.answers[0], "checkpoint": tmp_path / "job"}
    treegen.build(**terms)
    with pytest.raises(treegen.InputError, match="is for another"):
        treegen.build(**terms | other)


def test_a_narrow_search_leaves_nothing_that_a_proof_would_trust(small_game, tmp_path):
    treegen.build(game=small_game, settings={"width": 1}, checkpoint=tmp_path / "job")
    treegen.build(game=small_game, objective="worst", checkpoint=tmp_path / "job")
    assert treegen.rank(small_game, top=None, checkpoint=tmp_path / "job") == treegen.rank(
        small_game, top=None
    )


@pytest.mark.parametrize("pairs", [False, True])
def test_a_released_checkpoint_is_resumed(small_game, tmp_path, monkeypatch, pairs):
    expected = treegen.rank(small_game, top=3, pairs=pairs)
    released = shutil.copy(FIXTURES / ("pairs.checkpoint" if pairs else "openers.checkpoint"), tmp_path)
    monkeypatch.setattr("treegen.search.proof.judge.Judge.verdict", None)
    monkeypatch.setattr("treegen.search.proof.pair_judge.PairJudge.total", None)
    assert treegen.rank(small_game, top=3, pairs=pairs, checkpoint=released) == expected


def test_a_copy_of_an_open_checkpoint_has_its_work(small_game, tmp_path):
    start = Position.start(
        small_game, dict.fromkeys(small_game.answers, 1), Workers(1), mode="normal", turns=6
    )
    with open_checkpoint(tmp_path / "job", start) as checkpoint:
        checkpoint.save(Verdict("cigar", 300, True), 6, 0)
        for thread in threading.enumerate():
            if isinstance(thread, threading.Timer):
                thread.join()
        shutil.copy(tmp_path / "job", tmp_path / "copy")
    with open_checkpoint(tmp_path / "copy", start) as copy:
        assert copy.verdicts(6, 0) == {"cigar": ("cigar", 300, True)}
