"""The threads of one piece of work, with its progress and its stop flag."""

import os
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager
from enum import Enum, auto
from functools import partial
from typing import TypeVar

import numpy as np

from treegen.errors import InputError
from treegen.machine import container
from treegen.search.threads import Pool, off_main_thread, result_of, wait_for

MAX_JOBS = 1024
_INSTANT = 1e-6
"""A limit shorter than this has passed before its timer could start."""
_WORK_A_SECOND = 600_000_000
"""Measured on the live replies of docs/benchmarks.md."""
_ENDLESS = 1 << 62
_SECONDS_BETWEEN_CHECKS = 60e-6
"""What Python typically does around one call of a kernel."""

Progress = Callable[[str, int, int], None]
"""Called with the stage's name, the work done and the work in all; perhaps from another thread."""

Item = TypeVar("Item")
Result = TypeVar("Result")


class Stopped(Exception):
    """The work was interrupted, or ran out of time."""


class Failure(Enum):
    """Why a search has no result."""

    REFUTED = auto()
    OUT_OF_TIME = auto()


class Workers:
    """Runs tasks on `jobs` threads. Kernels release the GIL, and return early once `stop` is set."""

    def __init__(
        self, jobs: int | None = None, progress: Progress | None = None, *, metered: bool = False
    ) -> None:
        """If `metered`, which suits one job, time limits count work, and so end alike on every run."""
        if jobs is not None and not 1 <= jobs <= MAX_JOBS:
            raise InputError(f"Cannot run {jobs} jobs. Use 1 to {MAX_JOBS:,}.")
        self.jobs = jobs or usable_cores()
        self.stop = np.zeros(1, np.uint8)
        self.meter = np.array([1, _ENDLESS * metered], np.int64)
        """See `kernels.meter`."""
        self._started = time.monotonic()
        self._progress = progress
        self._reasons_to_stop: set[object] = set()
        self._lock = threading.Lock()

    @property
    def elapsed(self) -> float:
        """The seconds so far, by the clock that time limits use."""
        return int(self.meter[0]) / _WORK_A_SECOND if self.meter[1] else time.monotonic() - self._started

    def spend(self, seconds: float) -> None:
        """Put work that no kernel counts on the meter."""
        if self.meter[1]:
            self.meter[0] += int(seconds * _WORK_A_SECOND)
            if self.meter[0] >= self.meter[1]:
                self.stop[0] = 1

    def check(self) -> None:
        """Raise Stopped if the work should end. Call it before trusting a long kernel's result."""
        self.spend(_SECONDS_BETWEEN_CHECKS)
        if self.stop[0]:
            raise Stopped

    def report(self, stage: str, done: int, total: int) -> None:
        if self._progress and stage:
            self._progress(stage, done, total)

    def map(self, task: Callable[[Item], Result], items: Sequence[Item], stage: str = "") -> list[Result]:
        """The task's result for each item, in order. Items start in order too."""
        finished: list[None] = []

        def run(item: Item) -> Result:
            self.check()
            result = task(item)
            finished.append(None)
            self.report(stage, len(finished), len(items))
            return result

        self.report(stage, 0, len(items))
        if self.jobs == 1 or len(items) == 1:
            return self.interruptibly(lambda: [run(item) for item in items])
        return self.interruptibly(lambda: self._in_parallel(run, items))

    def interruptibly(self, work: Callable[[], Result]) -> Result:
        """Run `work` so that Ctrl-C ends the wait at once, and stops the work, even while a kernel runs."""
        return off_main_thread(work, partial(self._halt, KeyboardInterrupt))

    def within(self, seconds: float, work: Callable[[], Result]) -> Result | Failure:
        """The result of `work`, or OUT_OF_TIME."""
        outcome: Result | Failure = Failure.OUT_OF_TIME
        if seconds > 0:
            with self.time_limit(seconds):
                outcome = work()
        self.check()
        return outcome

    @contextmanager
    def time_limit(self, seconds: float) -> Iterator[None]:
        """Abandon the block, with no error, if it takes longer than `seconds`. Limits may nest."""
        with (self._work_limit if self.meter[1] else self._clock_limit)(seconds):
            try:
                yield
            except Stopped as stop:
                # Its frames hold boards, in a cycle that Python would not collect for minutes.
                traceback.clear_frames(stop.__traceback__)
        self.check()

    def _in_parallel(self, task: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
        pool = Pool(self.jobs)
        futures: list[Future[Result]] = []
        try:
            futures.extend(pool.submit(partial(task, item)) for item in items)
            return [result_of(future) for future in futures]
        finally:
            # After an error nothing more may start, and nothing may still be running once the caller hears.
            for future in [each for each in futures if not each.cancel()]:
                wait_for(future)

    @contextmanager
    def _work_limit(self, seconds: float) -> Iterator[None]:
        outer = int(self.meter[1])
        self.meter[1] = min(outer, int(self.meter[0]) + int(min(max(seconds, 0) * _WORK_A_SECOND, _ENDLESS)))
        self.spend(0)
        try:
            yield
        finally:
            self.meter[1] = outer
            self._resume(None)

    @contextmanager
    def _clock_limit(self, seconds: float) -> Iterator[None]:
        deadline = object()
        timer = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self._halt, [deadline])
        timer.daemon = True
        if seconds < _INSTANT:
            self._halt(deadline)
        timer.start()
        try:
            yield
        finally:
            timer.cancel()
            timer.join()
            self._resume(deadline)

    def _resume(self, reason: object) -> None:
        with self._lock:
            self._reasons_to_stop.discard(reason)
            self.stop[0] = bool(self._reasons_to_stop)

    def _halt(self, reason: object) -> None:
        with self._lock:
            self._reasons_to_stop.add(reason)
            self.stop[0] = 1


def usable_cores() -> int:
    """The cores that this process may run on, or its container's quota if that is less."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, container().cores or cores)
