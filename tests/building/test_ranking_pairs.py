import signal
import subprocess
import sys

import pytest

import treegen
from treegen.search.proof.pair_judge import PairJudge


@pytest.fixture(scope="module")
def ranking(small_game):
    return treegen.rank(small_game, pairs=True, top=20)


@pytest.fixture
def sieved(monkeypatch):
    """The words whose pairs this process works on."""
    words, sieve = [], PairJudge.sieve
    monkeypatch.setattr(PairJudge, "sieve", lambda *given: words.extend(given[1]) or sieve(*given))
    return words


def run_until_signalled(game, checkpoint, name):
    """Rank in a process that signals itself after 40 words, and then does no more."""
    program = f"""
import itertools, os, signal, threading, treegen
from treegen.search.workers import Workers
signal.signal(signal.SIGINT, signal.default_int_handler)
halted, halt, reports = threading.Event(), Workers._halt, itertools.count()
Workers._halt = lambda *given: halt(*given) or halted.set()
def signal_midway(stage, done, total):
    if stage == "Ranking pairs" and next(reports) == 40:
        signal.pthread_kill(threading.main_thread().ident, signal.{name})
        halted.wait()
game = treegen.Game({game.answers}, {game.guesses})
treegen.rank(game, pairs=True, top=20, checkpoint={str(checkpoint)!r}, jobs=1, progress=signal_midway)
"""
    return subprocess.run([sys.executable, "-c", program], capture_output=True, check=False).returncode


def test_each_total_is_that_of_a_build_and_the_other_order_is_no_better(small_game, ranking):
    def built(words):
        return treegen.build("optimal", game=small_game, opener=words).audit().total

    for pair in ranking[::4]:
        assert pair.proven
        assert pair.total == built(pair.word) <= built(pair.word.split(",")[::-1])


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs POSIX signals")
@pytest.mark.parametrize(("name", "most_finished"), [("SIGKILL", 40), ("SIGINT", 48)])
def test_a_stopped_ranking_resumes(small_game, ranking, sieved, tmp_path, name, most_finished):
    assert run_until_signalled(small_game, tmp_path / "pairs", name) == -getattr(signal, name)
    assert treegen.rank(small_game, pairs=True, top=20, checkpoint=tmp_path / "pairs") == ranking
    assert 40 <= len(small_game.guesses) - len(sieved) <= most_finished


def test_a_checkpoint_serves_a_longer_list_and_then_a_shorter_one(small_game, ranking, sieved, tmp_path):
    for top in (3, 20):
        assert treegen.rank(small_game, pairs=True, top=top, checkpoint=tmp_path / "pairs") == ranking[:top]
    sieved.clear()
    assert treegen.rank(small_game, pairs=True, checkpoint=tmp_path / "pairs") == ranking[:10]
    assert not sieved


def test_the_checkpoint_of_another_job_is_refused_and_left_whole(small_game, tmp_path):
    treegen.rank(small_game, pairs=True, top=1, checkpoint=tmp_path / "pairs")
    treegen.rank(small_game, top=1, checkpoint=tmp_path / "openers")
    (tmp_path / "notes").write_text("not a checkpoint " * 100)
    fewer = treegen.Game(small_game.answers[1:], small_game.guesses)
    for name, options, cause in (
        ("pairs", {"max_guesses": 5}, "another game, mode or cap"),
        ("pairs", {"game": fewer}, "another game, mode or cap"),
        ("pairs", {"pairs": False}, "Name another file"),
        ("openers", {}, "not a checkpoint of rank --pairs"),
        ("notes", {}, "Cannot use the checkpoint"),
    ):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(treegen.InputError, match=cause):
            treegen.rank(**{"game": small_game, "pairs": True, **options}, checkpoint=tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_progress_rises_to_the_number_of_pairs(small_game):
    reports = []
    treegen.rank(small_game, pairs=True, top=1, progress=lambda *report: reports.append(report))
    steps = [(done, total) for stage, done, total in reports if stage == "Ranking pairs"]
    count = len(small_game.guesses) * (len(small_game.guesses) - 1) // 2
    assert steps == sorted(steps)
    assert (steps[0], steps[-1]) == ((0, count), (count, count))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"top": None}, "too many pairs"),
        ({"top": 0}, "1 or more"),
        ({"mode": "hard"}, "needs normal mode"),
        ({"mode": "strict"}, "needs normal mode"),
        ({"scheduler": "unused"}, "Drop --scheduler"),
        ({"max_guesses": 1}, "do not fit"),
        ({"game": treegen.Game(["alone"])}, "two legal words"),
    ],
)
def test_what_pairs_cannot_do_is_refused(small_game, options, cause):
    with pytest.raises(treegen.InputError, match=cause):
        treegen.rank(**{"game": small_game, **options}, pairs=True)
