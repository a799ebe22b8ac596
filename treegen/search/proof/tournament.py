"""Rank openers: solve the promising ones, and refute the rest against the last place on the list."""

import bisect
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from pathlib import Path

from treegen.building.ranked import RankedOpener
from treegen.building.ranking.checkpoint import Checkpoint, open_checkpoint
from treegen.building.ranking.crews import Crew, cluster_crew, local_crew
from treegen.building.ranking.judge import Judge, Terms, Verdict
from treegen.errors import InputError
from treegen.search.kernels.board import NO_TREE
from treegen.search.workers import Workers

_POLL_SECONDS = 0.2


def rank_openers(
    terms: Terms, top: int | None, workers: Workers, checkpoint_path: Path | None, scheduler: str | None
) -> list[RankedOpener]:
    """The best `top` openers that have a tree, or for None every opener. Ties go alphabetically."""
    if top is not None and top < 1:
        raise InputError(f"Cannot list the top {top} openers. Ask for 1 or more.")
    with open_checkpoint(checkpoint_path, terms) as checkpoint:
        judge = Judge(terms, workers)
        standings = _Standings(checkpoint, top or len(judge.openers))
        with cluster_crew(scheduler, terms) if scheduler else local_crew(judge, workers.jobs) as crew:
            _judge_all(judge.openers, standings, crew, workers)
    return [
        RankedOpener(word, total if total < NO_TREE else None, proven=True)
        for total, word in standings.solved[:top]
        if top is None or total < NO_TREE
    ]


class _Standings:
    def __init__(self, checkpoint: Checkpoint, places: int) -> None:
        self._checkpoint = checkpoint
        self._places = places
        self._verdicts = checkpoint.load()
        self.solved = sorted(
            (verdict.total, word) for word, verdict in self._verdicts.items() if verdict.exact
        )

    @property
    def ceiling(self) -> int:
        """An opener with this total or more is off the list. It only ever falls."""
        return (
            NO_TREE if len(self.solved) < self._places else min(NO_TREE, self.solved[self._places - 1][0] + 1)
        )

    def settled(self, word: str) -> bool:
        verdict = self._verdicts.get(word)
        return verdict is not None and (verdict.exact or verdict.total >= self.ceiling)

    def add(self, verdicts: list[Verdict]) -> None:
        self._checkpoint.save(verdicts)
        for verdict in verdicts:
            self._verdicts[verdict.word] = verdict
            if verdict.exact:
                bisect.insort(self.solved, (verdict.total, verdict.word))


def _judge_all(openers: list[str], standings: _Standings, crew: Crew, workers: Workers) -> None:
    unsettled = [word for word in openers if not standings.settled(word)]
    waiting, done = iter(unsettled), len(openers) - len(unsettled)
    under_way: set[Future[list[Verdict]]] = set()
    while done < len(openers):
        workers.report("Ranking openers", done, len(openers))
        workers.check()
        for _ in range(crew.capacity() - len(under_way)):
            if batch := list(islice(waiting, crew.batch)):
                under_way.add(crew.submit(batch, standings.ceiling))
        finished, under_way = wait(under_way, _POLL_SECONDS, FIRST_COMPLETED)
        for task in finished:
            standings.add(task.result())
            done += len(task.result())
    workers.report("Ranking openers", done, len(openers))
