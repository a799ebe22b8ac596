"""Judge openers on the workers of a Dask cluster."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from functools import lru_cache
from typing import Any

from treegen.errors import InputError
from treegen.search.proof.judge import Judge, Problem, Verdict
from treegen.search.workers import Workers

_CONNECT_SECONDS = 10
_POLL_SECONDS = 0.2
_OPENERS_A_TASK = 8
_TASKS_A_THREAD = 2
"""More would be sent with ceilings that are out of date."""
_building_judge = threading.Lock()


def judge_on_cluster(
    address: str, problem: Problem, openers: Sequence[str], ceiling: Callable[[], int], workers: Workers
) -> Iterator[Verdict]:
    """Verdicts as they come. Each task carries all that it needs, so it can outlive its worker."""
    batches = [openers[at : at + _OPENERS_A_TASK] for at in range(0, len(openers), _OPENERS_A_TASK)][::-1]
    under_way: set[Future[list[Verdict]]] = set()
    with _connect(address) as client:
        executor = client.get_executor(pure=False)
        while batches or under_way:
            workers.check()
            capacity = _TASKS_A_THREAD * max(1, sum(client.nthreads().values()))
            while batches and len(under_way) < capacity:
                under_way.add(executor.submit(_verdicts, problem, batches.pop(), ceiling()))
            finished, under_way = wait(under_way, _POLL_SECONDS, FIRST_COMPLETED)
            for task in finished:
                yield from task.result()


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


def _verdicts(problem: Problem, openers: Sequence[str], ceiling: int) -> list[Verdict]:
    with _building_judge:
        judge = _judge_of(problem)
    return [judge.verdict(word, ceiling) for word in openers]


@lru_cache(maxsize=1)
def _judge_of(problem: Problem) -> Judge:
    return Judge.exact(problem.start(Workers(1)))
