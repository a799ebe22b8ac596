"""Clusters that fail. test_ranking.py has those that work, and one that loses a worker midway."""

import subprocess
import sys
from contextlib import contextmanager

import pytest

import treegen
from treegen.search.proof import cluster as remote

distributed = pytest.importorskip("distributed")

LOOPBACK = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp"}
NO_DASHBOARD = {"scheduler_kwargs": {"dashboard": False}}
PRELUDES = {
    "no treegen": "sys.modules['treegen'] = None",
    "another version": "import treegen.version; treegen.version.__version__ = '0.0.1'",
    "a release that cannot say": "import treegen.search.proof.cluster as old; del old._VERSION",
}


@pytest.fixture
def cluster():
    with distributed.LocalCluster(
        n_workers=0, threads_per_worker=1, processes=False, **LOOPBACK, **NO_DASHBOARD
    ) as cluster:
        yield cluster


@contextmanager
def dask_process(prelude, *arguments):
    program = f"import sys; {prelude}; from dask.__main__ import main; main()"
    flags = ["--no-dashboard", "--host=127.0.0.1", "--dashboard-address=127.0.0.1:0"]
    with subprocess.Popen(
        [sys.executable, "-c", program, *arguments, *flags], stderr=subprocess.PIPE
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def scheduler_process(prelude):
    with dask_process(prelude, "scheduler", "--port=0") as process:
        line = next(line for line in process.stderr if b"Scheduler at:" in line)
        yield process, line.split()[-1].decode()


def worker_process(cluster, prelude):
    return dask_process(prelude, "worker", cluster.scheduler_address, "--nthreads=1", "--no-nanny")


@pytest.mark.parametrize("run", [treegen.rank, lambda **given: treegen.build(prove=True, **given)])
def test_with_no_worker_it_says_so_and_gives_up(run, cluster, small_game, monkeypatch):
    monkeypatch.setattr(remote, "_WORKER_SECONDS", 1)
    address, stages = cluster.scheduler_address, []
    with pytest.raises(treegen.InputError, match=f"no worker .* `dask worker {address}`"):
        run(game=small_game, scheduler=address, progress=lambda stage, *_: stages.append(stage))
    assert stages[-1] == f"Waiting up to 1 s for a worker to join {address}"


@pytest.mark.slow
def test_a_worker_may_come_late_and_the_last_one_may_be_replaced(cluster, small_game):
    waits = []

    def come_and_go(stage, done, total):
        if "for a worker" in stage and not cluster.worker_spec:
            waits.append(stage)
            cluster.scale(1)
        elif stage == "Ranking openers" and done == 100:
            cluster.scale(0)
            cluster.sync(cluster._correct_state)

    ranking = treegen.rank(small_game, top=None, scheduler=cluster.scheduler_address, progress=come_and_go)
    assert ranking == treegen.rank(small_game, top=None)
    assert len(waits) == 2


@pytest.mark.parametrize("prelude", PRELUDES.values(), ids=PRELUDES)
@pytest.mark.slow
def test_a_worker_without_this_version_is_named(prelude, cluster, small_game):
    with (
        worker_process(cluster, prelude),
        pytest.raises(treegen.InputError, match=r"worker at tcp://127.0.0.1:\d+ lacks this version"),
    ):
        treegen.rank(small_game, scheduler=cluster.scheduler_address)


def test_a_task_refuses_a_worker_of_another_version():
    with pytest.raises(treegen.InputError, match=r"lacks this version of treegen, 0\.0\.1"):
        remote._verdicts("0.0.1", None, [], 0)


@pytest.mark.slow
def test_a_scheduler_without_treegen_is_named(small_game):
    with (
        scheduler_process(PRELUDES["no treegen"]) as (_, address),
        pytest.raises(treegen.InputError, match=f"scheduler at {address} lacks this version"),
    ):
        treegen.rank(small_game, scheduler=address)


@pytest.mark.slow
def test_a_lost_scheduler_is_an_error(small_game, monkeypatch):
    monkeypatch.setattr(remote, "_CONNECT_SECONDS", 3)
    with (
        scheduler_process("pass") as (scheduler, address),
        pytest.raises(treegen.InputError, match="Lost the Dask scheduler"),
    ):
        treegen.rank(
            small_game, scheduler=address, progress=lambda stage, *_: "a worker" in stage and scheduler.kill()
        )


@pytest.mark.slow
def test_openers_that_kill_their_workers_are_an_error(cluster, small_game):
    cluster.scheduler.allowed_failures = 0
    prelude = "import os, treegen.search.proof.cluster as c; c._judge_of = lambda _: os._exit(1)"
    with (
        worker_process(cluster, prelude),
        pytest.raises(treegen.InputError, match="died on the same openers"),
    ):
        treegen.rank(small_game, scheduler=cluster.scheduler_address)
