"""`interrupt_main` is Ctrl-C as on Windows: it is noted, but wakes no thread that waits on a lock."""

import _thread
import gc
import re
import signal
import subprocess
import sys
import threading
import weakref
from pathlib import Path

import pytest

from treegen.search.threads import Pool, result_of
from treegen.search.workers import Failure, Stopped, Workers

PROJECT = Path(__file__).parents[2]
GIVE_UP = 60
"""Seconds after which a wait that should have been interrupted fails its test."""

PRESS = """
import _thread, signal, sys, threading, time
signal.signal(signal.SIGINT, signal.default_int_handler)
def press():
    time.sleep(0.3)  # Lets the main thread reach its wait.
    _thread.interrupt_main()
"""


@pytest.fixture
def ctrl_c_raises():
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, previous)


@pytest.mark.parametrize(
    "wait",
    [
        lambda workers, work: workers.interruptibly(work),
        lambda workers, work: workers.map(lambda _: work(), [0]),
        lambda workers, work: workers.map(lambda item: item or work(), [0, 1, 2]),
        lambda workers, work: workers.within(GIVE_UP, lambda: workers.interruptibly(work)),
    ],
)
def test_ctrl_c_ends_a_wait_and_tells_the_work_to_stop(wait, ctrl_c_raises):
    workers, released, ended = Workers(2), threading.Event(), threading.Event()

    def deaf_work():
        released.wait(0.05)  # Lets the main thread reach its wait.
        _thread.interrupt_main()
        released.wait(GIVE_UP)
        ended.set()

    with pytest.raises(KeyboardInterrupt):
        wait(workers, deaf_work)
    assert not ended.is_set()
    released.set()
    with pytest.raises(Stopped):
        workers.check()


def test_an_exit_waits_for_work_under_way_until_ctrl_c():
    program = f"""{PRESS}
from treegen.search.threads import Pool
started = threading.Event()
def work():
    started.set()
    threading.main_thread().join()
    print("still at work", flush=True)
    press()
    threading.Event().wait()
Pool(1).submit(work)
started.wait()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True, timeout=GIVE_UP)
    assert done.stdout == "still at work\n"
    assert "KeyboardInterrupt" in done.stderr


@pytest.mark.parametrize("command", [["next", "-"], ["assist"]])
def test_ctrl_c_ends_a_wait_on_a_silent_pipe(command, tmp_path):
    program = f"""{PRESS}
import io
class Silent(io.RawIOBase):
    def readable(self):
        return True
    def readinto(self, buffer):
        press()
        threading.Event().wait()
sys.stdin = io.TextIOWrapper(io.BufferedReader(Silent()))
from treegen.cli import main
main()
"""
    run = [sys.executable, "-c", program, *command]
    assert subprocess.run(run, cwd=tmp_path, capture_output=True, timeout=GIVE_UP).returncode == 130


def test_nothing_else_starts_threads_that_an_exit_would_join():
    sources = [*PROJECT.glob("treegen/**/*.py"), *PROJECT.glob("server/**/*.py")]
    pools = re.compile(r"\b(Thread|Process)Pool(Executor)?\(")
    assert [path.name for path in sources if pools.search(path.read_text(encoding="utf-8"))] == []


def test_a_pool_keeps_to_its_size_and_its_threads_end_with_it():
    pool, pair = Pool(2), threading.Barrier(2)

    def work():
        pair.wait(GIVE_UP)
        return threading.current_thread()

    threads = set(map(result_of, [pool.submit(work) for _ in range(6)]))
    assert len(threads) == 2
    del pool
    for thread in threads:
        thread.join(GIVE_UP)
        assert not thread.is_alive()


def test_an_error_reaches_the_caller_once_no_task_is_running():
    running, both = [], threading.Barrier(2)

    def task(item):
        if item < 2:
            both.wait(GIVE_UP)
        if item == 0:
            raise TimeoutError("the task's own")
        running.append(item)
        threading.Event().wait(0.02)
        running.remove(item)

    with pytest.raises(TimeoutError, match="own"):
        Workers(2).map(task, range(1000))
    assert not running


def test_work_goes_on_after_a_time_limit_on_the_main_thread():
    workers = Workers(2)
    assert workers.within(0, lambda: workers.map(abs, [-1, -2])) is Failure.OUT_OF_TIME
    assert workers.map(abs, [-1, -2]) == [1, 2]


@pytest.mark.parametrize("jobs", [1, 3])
def test_work_that_ran_out_of_time_leaves_nothing_for_the_collector(jobs):
    """Else each round of a long search would keep its boards."""
    workers, boards = Workers(jobs), weakref.WeakSet()

    def search(_):
        boards.add(board := threading.Event())
        while not board.wait(0.001):
            workers.check()

    earlier = set(threading.enumerate())
    gc.disable()
    try:
        with workers.time_limit(0.05):
            workers.map(search, range(jobs))
        for thread in set(threading.enumerate()) - earlier:
            thread.join(5)
        assert not boards
    finally:
        gc.enable()
