"""Find the best few openers: each is solved, or refuted against the last place on the list."""

import bisect
import threading
from collections.abc import Sequence

from treegen.search.checkpoint import Checkpoint, Verdict
from treegen.search.kernels.board import NO_TREE
from treegen.search.problem import Problem
from treegen.search.proof.cluster import judge_on_cluster
from treegen.search.proof.judge import Judge


class Tournament:
    """The verdicts so far. `solved` has a (total, opener) for each exact one, best first."""

    def __init__(self, judge: Judge, places: int, checkpoint: Checkpoint, scheduler: str | None) -> None:
        """It resumes from `checkpoint`, and runs on the Dask cluster at `scheduler`, or else here."""
        self._judge, self._places, self._checkpoint, self._scheduler = judge, places, checkpoint, scheduler
        self._lock = threading.Lock()
        self._verdicts = checkpoint.verdicts(judge.root.turns, judge.solver.width)
        entered = (each for each in self._verdicts.values() if each.word in judge.columns)
        self.solved = sorted((each.total, each.word) for each in entered if each.exact)

    def ceiling(self) -> int:
        """An opener with this total or more is off the list; one that ties is on it. It only ever falls."""
        if len(self.solved) < self._places:
            return NO_TREE
        return min(NO_TREE, self.solved[self._places - 1][0] + 1)

    def settle(self, openers: Sequence[str], stage: str) -> None:
        """Judge those of `openers` that no verdict so far settles, in their order."""
        judge, workers = self._judge, self._judge.root.puzzle.workers
        unsettled = [word for word in openers if not self._is_settled(word)]
        done = len(openers) - len(unsettled)

        def record(verdict: Verdict) -> None:
            nonlocal done
            with self._lock:
                self._checkpoint.save(verdict, judge.root.turns, judge.solver.width)
                if verdict.exact:
                    bisect.insort(self.solved, (verdict.total, verdict.word))
                done += 1
                workers.report(stage, done, len(openers))

        workers.report(stage, done, len(openers))
        if self._scheduler:
            problem = Problem.of(judge.root)
            for verdict in judge_on_cluster(self._scheduler, problem, unsettled, self.ceiling, workers):
                record(verdict)
        else:
            workers.map(lambda word: record(judge.verdict(word, self.ceiling())), unsettled)

    def _is_settled(self, word: str) -> bool:
        verdict = self._verdicts.get(word)
        return verdict is not None and (verdict.exact or verdict.total >= self.ceiling())
