import signal
import subprocess
import sys

import pytest

import treegen
from treegen.search.proof.judge import Judge


@pytest.fixture(scope="module")
def ranking(small_game):
    return treegen.rank(small_game, top=None)


@pytest.fixture
def judged(monkeypatch):
    """The openers that this process works on."""
    words, verdict = [], Judge.verdict
    monkeypatch.setattr(Judge, "verdict", lambda *given: words.append(given[1]) or verdict(*given))
    return words


def test_the_first_opener_has_the_proven_total(small_game, ranking):
    assert len(ranking) == len(small_game.guesses)
    assert ranking[0].total == treegen.build(game=small_game, prove=True).audit().total


@pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs kill -9")
def test_a_killed_ranking_resumes_with_nothing_lost_or_repeated(small_game, ranking, judged, tmp_path):
    program = f"""
import os, signal, treegen
def die_midway(stage, done, total):
    if stage == "Ranking openers" and done >= 200:
        print(done, flush=True)
        os.kill(os.getpid(), signal.SIGKILL)
game = treegen.Game({small_game.answers}, {small_game.guesses})
treegen.rank(game, top=None, checkpoint={str(tmp_path / "rank")!r}, progress=die_midway)
"""
    child = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, check=False)
    assert child.returncode == -signal.SIGKILL
    assert treegen.rank(small_game, top=None, checkpoint=tmp_path / "rank") == ranking
    assert len(judged) == len(set(judged)) == len(ranking) - int(child.stdout)


def test_a_checkpoint_serves_a_longer_list_and_then_a_shorter_one(small_game, ranking, judged, tmp_path):
    for top in (3, 40):
        assert treegen.rank(small_game, top=top, checkpoint=tmp_path / "rank") == ranking[:top]
    judged.clear()
    assert treegen.rank(small_game, top=10, checkpoint=tmp_path / "rank") == ranking[:10]
    assert not judged


def test_another_file_is_refused_as_a_checkpoint_and_left_whole(small_game, tmp_path):
    treegen.rank(small_game, top=1, checkpoint=tmp_path / "rank")
    (tmp_path / "notes").write_text("not a checkpoint " * 100)
    for name, cause in (("rank", "another game, mode or cap"), ("notes", "Cannot use the checkpoint")):
        before = (tmp_path / name).read_bytes()
        with pytest.raises(treegen.InputError, match=cause):
            treegen.rank(small_game, mode="hard", checkpoint=tmp_path / name)
        assert (tmp_path / name).read_bytes() == before


def test_a_cluster_that_loses_a_worker_gives_the_same_ranking(small_game, ranking, judged):
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(n_workers=0, **loopback) as cluster, distributed.Client(cluster) as client:
        command = [sys.executable, "-m", "dask", "worker", cluster.scheduler_address, "--nthreads=1"]
        command += ["--no-nanny", "--no-dashboard", "--host=127.0.0.1", "--dashboard-address=127.0.0.1:0"]
        workers = [subprocess.Popen(command, stderr=subprocess.DEVNULL) for _ in range(2)]

        def kill_one_midway(stage, done, total):
            if stage == "Ranking openers" and total // 3 < done < total:
                workers[0].kill()

        try:
            client.wait_for_workers(2, timeout=120)
            scheduler = cluster.scheduler_address
            assert (
                treegen.rank(small_game, top=None, scheduler=scheduler, progress=kill_one_midway) == ranking
            )
            assert [worker.poll() is None for worker in workers] == [False, True]
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()
    assert not judged


@pytest.fixture(scope="module")
def weighted(small_game):
    counts = {word: 1 + place % 7 for place, word in enumerate(small_game.answers)}
    game = treegen.Game(small_game.answers, small_game.guesses, counts=counts)
    return {"game": game, "weights": "file", "prove": True}


def test_a_weighted_proof_resumes_from_its_checkpoint_and_from_no_other(weighted, judged, tmp_path):
    first = treegen.build(**weighted, checkpoint=tmp_path / "proof")
    assert len(set(judged)) == len(weighted["game"].guesses)
    judged.clear()
    assert treegen.build(**weighted, checkpoint=tmp_path / "proof").export("paths") == first.export("paths")
    assert not judged
    with pytest.raises(treegen.InputError, match="other weights"):
        treegen.rank(weighted["game"], checkpoint=tmp_path / "proof")


def test_a_weighted_proof_on_a_cluster_gives_the_same_tree(weighted):
    distributed = pytest.importorskip("distributed")
    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
    with distributed.LocalCluster(n_workers=1, processes=False, **loopback) as cluster:
        remote = treegen.build(**weighted, scheduler=cluster.scheduler_address)
    assert remote.recipe.proof == "global"
    assert remote.export("paths") == treegen.build(**weighted).export("paths")


def test_a_cluster_without_a_proof_is_refused(small_game):
    with pytest.raises(treegen.InputError, match="needs --prove"):
        treegen.build(game=small_game, scheduler="tcp://127.0.0.1:1")
