"""Who judges the openers: this machine's threads, or the workers of a Dask cluster."""

import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from treegen.building.ranking.judge import Judge, Terms, Verdict
from treegen.errors import InputError
from treegen.game.lists import Game
from treegen.game.rules import Mode
from treegen.search.workers import Workers

_CONNECT_SECONDS = 10
_REMOTE_BATCH = 8
_building_judge = threading.Lock()


class Crew(NamedTuple):
    submit: Callable[[Sequence[str], int], Future[list[Verdict]]]
    """Takes openers and a ceiling."""
    capacity: Callable[[], int]
    """How many tasks to have under way. More would be sent with ceilings that are out of date."""
    batch: int
    """How many openers make a task."""


@contextmanager
def local_crew(judge: Judge, jobs: int) -> Iterator[Crew]:
    with ThreadPoolExecutor(jobs) as pool:
        yield Crew(lambda words, ceiling: pool.submit(judge.verdicts, words, ceiling), lambda: 2 * jobs, 1)


@contextmanager
def cluster_crew(address: str, terms: Terms) -> Iterator[Crew]:
    """The scheduler gives a dead worker's tasks to another, so each task carries all that it needs."""
    try:
        from distributed import Client
    except ImportError:
        raise InputError("--scheduler needs Dask. Install wordle-treegen with its [cluster] extra.") from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"Cannot reach a Dask scheduler at {address}. "
            "Start one with `dask scheduler`, or check the address."
        ) from error
    lists = (" ".join(terms.game.answers), " ".join(terms.game.guesses), terms.mode, terms.max_guesses)
    with client:
        executor = client.get_executor(pure=False)
        yield Crew(
            lambda words, ceiling: executor.submit(_judge_remotely, *lists, " ".join(words), ceiling),
            lambda: 2 * max(1, sum(client.nthreads().values())),
            _REMOTE_BATCH,
        )


def _judge_remotely(
    answers: str, guesses: str, mode: Mode, cap: int, words: str, ceiling: int
) -> list[Verdict]:
    with _building_judge:
        judge = _remote_judge(answers, guesses, mode, cap)
    return judge.verdicts(words.split(), ceiling)


@lru_cache(maxsize=1)
def _remote_judge(answers: str, guesses: str, mode: Mode, cap: int) -> Judge:
    return Judge(Terms(Game(answers.split(), guesses.split()), mode, cap), Workers(1))
