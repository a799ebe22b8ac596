"""Judge openers on the workers of a Dask cluster."""

import hashlib
import pkgutil
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, CancelledError, Future, wait
from contextlib import contextmanager, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

from treegen.errors import InputError
from treegen.search.checkpoint import Verdict
from treegen.search.problem import Problem
from treegen.search.proof.judge import Judge
from treegen.search.workers import Workers
from treegen.version import __version__

_CONNECT_SECONDS = 10
_WORKER_SECONDS = 60
"""How long a cluster may have no worker, at the start or after losing its last."""
_POLL_SECONDS = 0.2
_OPENERS_A_TASK = 8
_TASKS_A_THREAD = 2
"""More would be sent with ceilings that are out of date."""
_building_judge = threading.Lock()


def _version() -> str:
    """With a digest of the code behind a verdict, since installs from git share a version number."""
    package = Path(__file__).parents[2]
    paths = (path for part in ("game", "search") for path in (package / part).rglob("*.py"))
    sources = "".join(sorted(path.read_text(encoding="utf-8") for path in paths))
    return f"{__version__}+{hashlib.sha256(sources.encode()).hexdigest()[:8]}"


_VERSION = _version()
_ASK_VERSION = pkgutil.resolve_name, f"{__name__}:_VERSION"
"""A call that a process without treegen can unpickle, and so fail with an answer."""


def judge_on_cluster(
    address: str, problem: Problem, openers: Sequence[str], ceiling: Callable[[], int], workers: Workers
) -> Iterator[Verdict]:
    """Verdicts as they come. Each task carries all that it needs, so it can outlive its worker."""
    batches = [openers[at : at + _OPENERS_A_TASK] for at in range(0, len(openers), _OPENERS_A_TASK)][::-1]
    under_way: set[Future[list[Verdict]]] = set()
    workers.report(f"Waiting for the scheduler at {address}", 0, 1)
    with _connect(address) as client:
        cluster = _Cluster(client, address, workers)
        while batches or under_way:
            capacity = _TASKS_A_THREAD * cluster.wait_for_threads()
            while batches and len(under_way) < capacity:
                under_way.add(cluster.submit(problem, batches.pop(), ceiling()))
            finished, under_way = wait(under_way, _POLL_SECONDS, FIRST_COMPLETED)
            for task in finished:
                yield from cluster.verdicts_of(task)


class _Cluster:
    """A scheduler and the workers that come and go. Whatever would stall the work raises InputError."""

    def __init__(self, client: Any, address: str, workers: Workers) -> None:
        self._client, self._address, self._workers = client, address, workers
        self._executor = client.get_executor(pure=False)
        self._checked: set[str] = set()
        self._had_threads = False
        with self._connected():
            try:
                version = client.run_on_scheduler(*_ASK_VERSION)  # It unpickles the tasks too.
            except (ImportError, AttributeError) as error:
                version = error
        _require_version(f"scheduler at {address}", version)

    def wait_for_threads(self) -> int:
        """How many threads the workers have, once there is a worker."""
        start = time.monotonic()
        while not (threads := self._threads()):
            self._had_threads = False
            waited = time.monotonic() - start
            if waited >= _WORKER_SECONDS:
                raise InputError(
                    f"The Dask scheduler at {self._address} has had no worker for {_WORKER_SECONDS} s. "
                    f"Start one with `dask worker {self._address}`, and run this again."
                )
            stage = f"Waiting up to {_WORKER_SECONDS} s for a worker to join {self._address}"
            self._workers.report(stage, int(waited), _WORKER_SECONDS)
            time.sleep(_POLL_SECONDS)
        if not self._had_threads:
            self._had_threads = True
            self._workers.report("Waiting for the workers' first results", 0, 1)
        return threads

    def submit(self, problem: Problem, openers: Sequence[str], ceiling: int) -> Future[list[Verdict]]:
        with self._connected():
            task: Future[list[Verdict]] = self._executor.submit(
                _verdicts, _VERSION, problem, openers, ceiling
            )
        return task

    def verdicts_of(self, task: Future[list[Verdict]]) -> list[Verdict]:
        from distributed import KilledWorker

        if task.cancelled():
            raise self._lost()
        if error := task.exception():
            self._threads()  # The cause may be a worker that has only just joined, with another version.
        if isinstance(error, KilledWorker):
            raise InputError(
                f"Worker after worker died on the same openers, the last at {error.last_worker.address}. "
                "See their logs: they may need more memory."
            ) from error
        return task.result()

    def _threads(self) -> int:
        """The threads of the workers known to have this version. New workers are asked for theirs."""
        self._workers.check()
        with self._connected():
            threads: dict[str, int] = self._client.nthreads()
            self._checked &= threads.keys()  # Another worker may come to the same address.
            versions = self._versions(sorted(threads.keys() - self._checked))
        for worker, version in versions.items():
            if not isinstance(version, OSError):  # That one is leaving, or out of the scheduler's reach.
                _require_version(f"worker at {worker}", version)
                self._checked.add(worker)
        return sum(threads[worker] for worker in self._checked)

    def _versions(self, addresses: list[str]) -> dict[str, object]:
        versions: dict[str, object] = {}
        if addresses:
            with suppress(TimeoutError):
                versions = self._client.run(
                    *_ASK_VERSION, workers=addresses, on_error="return", callback_timeout=_WORKER_SECONDS
                )
        return versions

    @contextmanager
    def _connected(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            # Dask's errors for a broken connection are of many kinds, by how far it is with reconnecting.
            if isinstance(error, OSError | CancelledError) or self._client.status != "running":
                raise self._lost() from error
            raise

    def _lost(self) -> InputError:
        return InputError(
            f"Lost the Dask scheduler at {self._address}. Start it again. With --checkpoint, a run resumes."
        )


def _connect(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask. Install wordle-treegen with its [cluster] extra.") from None
    try:
        return Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot reach a Dask scheduler at {address}. "
            "Start one with `dask scheduler`, or check the address."
        ) from error


def _require_version(who: str, version: object, wanted: str = _VERSION) -> None:
    if version != wanted:
        found = f"It has {version}" if isinstance(version, str) else f"It says: {version}"
        raise InputError(
            f"The Dask {who} lacks this version of treegen, {wanted}. {found}. "
            "Install the same version there, and restart it."
        )


def _verdicts(version: str, problem: Problem, openers: Sequence[str], ceiling: int) -> list[Verdict]:
    _require_version("worker", _VERSION, version)  # A worker may get a task before it has been asked.
    with _building_judge:
        judge = _judge_of(problem)
    return [judge.verdict(word, ceiling) for word in openers]


@lru_cache(maxsize=1)
def _judge_of(problem: Problem) -> Judge:
    return Judge.exact(problem.start(Workers(1)))
