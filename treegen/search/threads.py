"""Threads, and waits for them that Ctrl-C can end.

Python handles Ctrl-C on the main thread, between bytecodes. A kernel holds it back, and on Windows so does a
wait on a lock, which is what `Future.result`, `Thread.join`, `Event.wait` and an executor's exit come to. So
the main thread leaves long work to these threads, and waits for it a moment at a time.
"""

import atexit
import os
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import CancelledError, Future
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

Result = TypeVar("Result")

_MOMENT = 0.1
_unfinished: set[Future[Any]] = set()


class Pool:
    """Up to `size` threads. They are daemons: Python's exit would join a `ThreadPoolExecutor`'s for good."""

    def __init__(self, size: int, name: str = "treegen") -> None:
        self._name = name
        self._queue: SimpleQueue[tuple[Future[Any], Callable[[], Any]] | None] = SimpleQueue()
        self._idle, self._unstarted = threading.Semaphore(0), threading.Semaphore(size)
        weakref.finalize(self, self._queue.put, None)

    def submit(self, work: Callable[[], Result]) -> Future[Result]:
        """Work starts in the order given. The threads end once the pool is dropped and its work is done."""
        if not self._idle.acquire(blocking=False) and self._unstarted.acquire(blocking=False):
            threading.Thread(
                target=_serve, args=(self._queue, self._idle), name=self._name, daemon=True
            ).start()
        future: Future[Result] = Future()
        self._queue.put((future, work))
        return future


def wait_for(future: Future[Any]) -> None:
    """Return once `future` has a result or an error, or is cancelled."""
    while not future.done():
        with suppress(TimeoutError, CancelledError):
            future.exception(_MOMENT)


def result_of(future: Future[Result]) -> Result:
    wait_for(future)
    return future.result()


def off_main_thread(work: Callable[[], Result], on_interrupt: Callable[[], None] = lambda: None) -> Result:
    """The result of `work`. Ctrl-C ends the wait at once, and `on_interrupt` should then end the work."""
    if threading.current_thread() is not threading.main_thread():
        return work()
    try:
        future = Pool(1).submit(work)
        wait_for(future)
    except BaseException:
        on_interrupt()
        raise
    return future.result()


def _serve(queue: SimpleQueue[Any], idle: threading.Semaphore) -> None:
    while task := queue.get():
        _run(*task)
        del task  # An idle thread must not keep its last result alive.
        idle.release()
    queue.put(None)  # For the next thread.


def _run(future: Future[Result], work: Callable[[], Result]) -> None:
    if future.set_running_or_notify_cancel():
        _unfinished.add(future)
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)
        finally:
            _unfinished.discard(future)
            del future  # An error holds this frame, and so would hold itself, and all that the work used.


@atexit.register
def _let_work_end() -> None:
    """An exit under a thread that is inside LLVM may crash. Another Ctrl-C ends this wait too."""
    for future in _unfinished.copy():
        wait_for(future)


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_unfinished.clear)  # The child has none of the threads.
