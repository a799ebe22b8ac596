"""The next guess on several boards: a shortlist, then an exact ending or a race of playouts."""

import math
from collections.abc import Collection, Sequence

import numpy as np

from treegen.search.goal import BoardsPlan
from treegen.search.kernels import greedy
from treegen.search.kernels.board import Indices
from treegen.search.kernels.boards.joint import COST_OF_A_LOSS, Joint, least_guesses, play_out_boards
from treegen.search.limits import Limits
from treegen.search.position import Position
from treegen.search.workers import Failure

_COST_OF_A_LOST_PLAYOUT = 2
"""Playouts never probe, so they lose games that the advice wins. At 20, a game takes 0.01 more guesses."""
_RACED = 64
_ANSWERS_A_BATCH = 256
"""Over all boards, so that with many the first round leaves work for the later ones."""
_FEWEST_SAMPLES = 16
_MOST_CASES_SOLVED = 200
_PROBES_IN_AN_ENDING = 100
_LEVELS = 40


class BoardsSearch:
    """The open boards of a game. `position` has all of their candidates, and `sets` has each board's."""

    def __init__(self, position: Position, sets: Sequence[Collection[str]]) -> None:
        self._position, self._workers = position, position.puzzle.workers
        column_of = {word: column for column, word in enumerate(position.weights)}
        self._sets = [np.sort(np.array([column_of[word] for word in words], np.uint32)) for words in sets]
        shape = _LEVELS, len(sets)
        room = np.zeros((*shape, max(map(len, sets)) + 1), np.uint32)
        self._joint = Joint(room, np.zeros(shape, np.int64), np.zeros(shape, np.int64))
        for at, words in enumerate(self._sets):
            room[0, at, : len(words)], self._joint.sizes[0, at] = words, len(words)

    def plan(self, limits: Limits) -> BoardsPlan:
        """The guess with the least cost found. A game that passes the cap costs more than its guesses."""
        budget, ranked = limits.seconds_left, limits.by_cutoff(self._by_promise)
        if isinstance(ranked, Failure):
            return BoardsPlan(self._position.word(0))
        if math.prod(map(len, self._sets)) <= _MOST_CASES_SOLVED:
            found = limits.by_deadline(lambda: self._solved(ranked[:_PROBES_IN_AN_ENDING]))
            if not isinstance(found, Failure):
                return found
        found = limits.by_cutoff(lambda: self._raced(ranked[:_RACED], budget))
        return BoardsPlan(self._position.word(ranked[0])) if isinstance(found, Failure) else found

    def load_kernels(self) -> None:
        ranked = self._by_promise()[:1]
        self._solved(ranked)
        self._raced(ranked, 0)

    def _by_promise(self) -> Indices:
        """The columns that split or win a board, in the order of a playout's choice."""
        board, scratch = self._position.board, self._position.scratch
        columns = np.arange(len(board.words), dtype=np.uint32)
        worth, tallies = np.zeros(len(columns)), np.zeros(len(scratch.slots), np.int64)
        for words in self._sets:
            weights, scores = board.weights[words], np.full(len(columns), np.inf)
            greedy.score_guesses(board, scratch, words, columns, greedy.MOST_PARTS, False, tallies, scores)
            worth += np.maximum(0, -scores - weights[0]) / weights.sum()
            worth[words] += weights / weights.sum()
            self._workers.check()
        # Rounded, so that a tie goes to the earlier column, which is the commoner word.
        return np.argsort(-worth.round(12), kind="stable")[: np.count_nonzero(worth)].astype(np.uint32)

    def _solved(self, probes: Indices) -> BoardsPlan:
        position = self._position
        cost, lost, column = least_guesses(
            position.board, position.scratch, self._joint, probes, 0, position.turns
        )
        self._workers.check()
        return BoardsPlan(position.word(column), cost - COST_OF_A_LOSS * lost, True)

    def _raced(self, columns: Indices, budget: float) -> BoardsPlan:
        """Successive halving: all guesses meet the same answers, and each round drops the worse half."""
        position, workers, random = self._position, self._workers, np.random.default_rng(0)
        guesses, lost = np.zeros((2, len(columns)))
        rounds, samples, started = max(1, math.ceil(math.log2(len(columns)))), 0, workers.elapsed
        for done in range(1, rounds + 1):
            while not samples or workers.elapsed < started + budget * done / rounds:
                answers = self._drawn(random)
                play_out_boards(
                    position.board,
                    position.scratch,
                    self._joint,
                    columns,
                    answers,
                    position.turns,
                    guesses,
                    lost,
                )
                workers.check()
                samples += len(answers)
            kept = np.argsort((guesses + _COST_OF_A_LOST_PLAYOUT * lost).round(6), kind="stable")[
                : -(-len(columns) // 2)
            ]
            columns, guesses, lost = columns[kept], guesses[kept], lost[kept]
        return BoardsPlan(position.word(columns[0]), float(guesses[0] / samples), False)

    def _drawn(self, random: np.random.Generator) -> Indices:
        """[sample, board]. Each word comes as often as its chance says, so only the pairing is luck."""
        boards = len(self._sets)
        answers = np.empty((max(_FEWEST_SAMPLES, _ANSWERS_A_BATCH // boards), boards), np.uint32)
        for at, words in enumerate(self._sets):
            ends = self._position.board.weights[words].cumsum()
            marks = (random.permutation(len(answers)) + random.random()) * (ends[-1] / len(answers))
            answers[:, at] = words[np.searchsorted(ends[:-1], marks, "right")]
        return answers
