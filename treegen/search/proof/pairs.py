"""Find the best few two-word openings: every pair is solved, or refuted against the last place."""

import bisect
import math
import threading
from collections.abc import Sequence
from pathlib import Path

from treegen.search.database import Database, Layout, open_database
from treegen.search.position import Position
from treegen.search.proof.pair_judge import Pair, PairJudge

_STAGE = "Ranking pairs"
_WORDS_A_TASK = 16
"""They share each block of labels while it is in the cache."""
_TIGHT_CAP = 4
"""Up to this cap, it is far quicker to refute a word than all its pairs."""
_CHECKPOINT = Layout(
    "checkpoint of rank --pairs",
    b"tgpr",
    (
        "job (digest TEXT)",
        "pairs (first TEXT, second TEXT, total INTEGER, PRIMARY KEY (first, second))",
        "finished (word TEXT PRIMARY KEY, places INTEGER)",
    ),
)
"""Each pair that has been on the list, and each word whose pairs with later words are all settled."""


def best_pairs(start: Position, places: int, checkpoint: str | Path | None) -> list[tuple[int, Pair]]:
    """The (total, pair) of the best pairs that have a tree, in order. Normal mode and equal weights only."""
    judge = PairJudge(start)
    # The order of the words counts too, since it decides which pairs a finished word stands for.
    job = repr((judge.cap, sorted(start.weights), judge.words)) + str(start.puzzle.game.tiling)
    with open_database(checkpoint, _CHECKPOINT, job) as saved:
        return PairTournament(judge, places, saved).run()


class PairTournament:
    """Takes the words most promising first, each with all later ones, so that the ceiling soon falls."""

    def __init__(self, judge: PairJudge, places: int, checkpoint: Database) -> None:
        self._pair_count = self._settled = math.comb(len(judge.words), 2)
        self._judge, self._places, self._checkpoint = judge, min(places, self._pair_count + 1), checkpoint
        self._lock = threading.Lock()
        rows = checkpoint.read("SELECT first, second, total FROM pairs")
        self._saved: dict[Pair, int] = {(first, second): total for first, second, total in rows}
        self._best = sorted((total, pair) for pair, total in self._saved.items())[: self._places]

    def run(self) -> list[tuple[int, Pair]]:
        # A pair that is off a list is off every shorter one, but may be on a longer.
        rows = self._checkpoint.read("SELECT word FROM finished WHERE places >= ?", self._places)
        judge, finished = self._judge, {word for (word,) in rows}
        words = [place for place, word in enumerate(judge.words) if word not in finished]
        self._settled -= sum(map(self._pairs_of, words))
        judge.workers.report(_STAGE, self._settled, self._pair_count)
        tasks = [words[at : at + _WORDS_A_TASK] for at in range(0, len(words), _WORDS_A_TASK)]
        judge.workers.map(self._settle_words, tasks)
        return self._best

    def _settle_words(self, words: Sequence[int]) -> None:
        judge = self._judge
        for word, survivors in zip(words, judge.sieve(words, self._ceiling()), strict=True):
            in_doubt = judge.cap <= _TIGHT_CAP and len(self._best) < self._places
            if survivors and (not in_doubt or judge.has_tree(word)):
                self._settle_pairs(word, survivors)
            with self._lock:
                self._checkpoint.put("finished", judge.words[word], self._places)
                self._settled += self._pairs_of(word)
                judge.workers.report(_STAGE, self._settled, self._pair_count)

    def _settle_pairs(self, word: int, survivors: Sequence[tuple[int, int]]) -> None:
        for bound, other in survivors:
            pair = self._judge.pair(word, other)
            ceiling = self._ceiling(pair)
            if bound >= ceiling:
                return  # Survivors sort as the list does, so the rest are off it too.
            if pair not in self._saved and (total := self._judge.total(word, other, ceiling)) < ceiling:
                with self._lock:
                    self._checkpoint.put("pairs", *pair, total)
                    bisect.insort(self._best, (total, pair))
                    del self._best[self._places :]

    def _ceiling(self, pair: Pair | None = None) -> int:
        """With this total or more, `pair` is off the list; for None, any pair is. It only ever falls."""
        with self._lock:
            if len(self._best) < self._places:
                return self._judge.cap * self._judge.answer_count + 1  # Above the total of any tree.
            total, last = self._best[-1]
        # Ties go alphabetically. A short answer list can have millions, so the losers must not be solved.
        return total + (pair is None or pair < last)

    def _pairs_of(self, word: int) -> int:
        return len(self._judge.words) - 1 - word
