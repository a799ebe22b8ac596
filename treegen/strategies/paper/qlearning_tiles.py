"""The Q-learning agent of Pates and Quinn (2022). The update is in `kernels.learners.qlearning_tiles`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.game.branch import Branch
from treegen.search.goal import Plan
from treegen.search.kernels.learners import qlearning_tiles as kernels
from treegen.search.position import Position
from treegen.strategies.paper.weak_filter import PATIENCE, WeakFilter, filter_needs, grow_patiently
from treegen.strategies.protocol import Needs, Setting, Size, Strategy, Task

_FIRST_CHECKPOINT = 100
_EPISODES_AT_ONCE, _SECONDS_AN_EPISODE = 1000, 3e-6
_BYTES_AN_ENTRY = 12
_GAMES_OF_ROOM = 4
_MAX_TILE_REWARD = 10**6


class TileLearner:
    """One table for all the positions, since games from different ones can meet in a state."""

    def __init__(self, positions: Sequence[Position], task: Task) -> None:
        self._positions, self._limits = positions, task.limits
        self._board, self._workers = positions[0].board, positions[0].puzzle.workers
        weak_filter = WeakFilter(positions[0])
        self._sieve = weak_filter.sieve
        self._starts = _starts(positions, weak_filter, task)
        names = kernels.Hyperparameters._fields
        self._parameters = kernels.Hyperparameters(*(task.settings[name] for name in names))
        self._episode = kernels.Episode(self._starts.filtered[0].copy(), _seeds(task.random(()), 2)[1:])
        self._guesses = np.zeros((len(self._board.weights), PATIENCE), np.uint32)
        feedbacks = min(len(self._starts.candidates), 3 ** positions[0].puzzle.game.length)
        steps = task.settings["episodes"] * int(self._starts.turns.max())
        slots = 2 * (len(positions) + min(steps, weak_filter.size * feedbacks))
        fixed = slots * kernels.STATE.itemsize + sum(
            array.nbytes for array in (self._guesses, self._sieve.holders, self._starts.filtered)
        )
        self._most_entries = (task.limits.table_bytes - fixed) // _BYTES_AN_ENTRY
        self.table = kernels.QTable(
            np.zeros(slots, kernels.STATE), np.zeros(1, np.uint32), np.zeros(1), np.zeros(1, np.int64)
        )

    def train(self, episodes: int) -> int:
        """Learn from that many games, or as many as the table has room for, and return how many."""
        board, sieve, starts, stop = self._board, self._sieve, self._starts, self._workers.stop
        left = episodes
        while left := left - kernels.train(
            board, sieve, starts, self.table, self._parameters, self._episode, left, stop
        ):
            self._workers.check()
            if not self._enlarge():
                break
        return episodes - left

    def evaluate(self) -> int:
        """The greedy policy's weighted total. It draws on a generator of its own, and leaves training be."""
        episode = self._episode._replace(random=np.zeros(1, np.uint64))
        total = kernels.play_greedily(
            self._board, self._sieve, self._starts, self.table, episode, self._guesses, self._workers.stop
        )
        self._workers.check()
        return total

    def branches(self) -> list[Branch]:
        """The policy that `evaluate` last played."""
        played_before = {
            candidate: len(start.history)
            for start in self._positions
            for candidate in start.candidates.tolist()
        }

        def choose(position: Position) -> int:
            candidate = int(position.candidates[0])
            return int(self._guesses[candidate, len(position.history) - played_before[candidate]])

        return grow_patiently(self._positions, choose, self._limits)

    def _enlarge(self) -> bool:
        """Double the entries, or get as near as there is room for while the old ones are copied."""
        table, used = self.table, self.table.used[0]
        size = min(2 * len(table.words), self._most_entries - len(table.words))
        if size <= len(table.words):
            return False
        self.table = table._replace(words=np.zeros(size, np.uint32), values=np.zeros(size))
        self.table.words[:used], self.table.values[:used] = table.words[:used], table.values[:used]
        return True


def _plan(positions: Sequence[Position], task: Task) -> Plan:
    learner, workers = TileLearner(positions, task), positions[0].puzzle.workers
    episodes = task.settings["episodes"]
    curve: dict[int, float] = {}
    note = ""
    if not task.limits.is_timed:
        played = 0
        for checkpoint in _checkpoints(episodes):
            played += learner.train(checkpoint - played)
            curve[played] = learner.evaluate()
            workers.report("Learning", checkpoint, episodes)
            if played < checkpoint:
                break
        note = task.out_of_room(played, episodes)
    else:
        with workers.time_limit(task.limits.seconds_left):
            for done in range(0, episodes, _EPISODES_AT_ONCE):
                learner.train(min(_EPISODES_AT_ONCE, episodes - done))
                workers.spend(_EPISODES_AT_ONCE * _SECONDS_AN_EPISODE)
                workers.check()
        learner.evaluate()
    return Plan(learner.branches(), note=note, curve=list(curve.items()))


def _checkpoints(episodes: int) -> list[int]:
    """Where to evaluate: at 1, 2 and 5 times each power of ten, and at every tenth of the way."""
    rounded = (
        step * _FIRST_CHECKPOINT * 10**power for power in range(len(str(episodes))) for step in (1, 2, 5)
    )
    tenths = (episodes * tenth // 10 for tenth in range(1, 11))
    return sorted({at for at in (*rounded, *tenths) if 0 < at <= episodes})


def _starts(positions: Sequence[Position], weak_filter: WeakFilter, task: Task) -> kernels.Starts:
    candidates = np.concatenate([position.candidates for position in positions])
    return kernels.Starts(
        candidates=candidates,
        weight_so_far=positions[0].board.weights[candidates].cumsum(),
        position=np.repeat(np.arange(len(positions), dtype=np.int64), [len(start) for start in positions]),
        keys=np.array([_first_key(position) for position in positions], np.int64),
        turns=np.array([max(1, position.turns) for position in positions], np.int64),
        filtered=np.stack([weak_filter.bits(position) for position in positions]),
        seeds=np.concatenate([_seeds(task.random(position.history), 1) for position in positions]),
    )


def _first_key(position: Position) -> int:
    """The state that the last row makes. One that is off the board cannot recur, so any spare key will do."""
    index = position.puzzle.game.index
    if not position.history or index.get(last := position.history[-1].guess, -1) not in position.board.words:
        return kernels.NO_ROW
    return kernels.state_key(position.board, position.column(last), int(position.candidates[0]))


def _seeds(random: np.random.Generator, count: int) -> NDArray[np.uint64]:
    return random.integers(1 << 64, size=count, dtype=np.uint64)


def _needs(size: Size, settings: Mapping[str, Any]) -> Needs:
    """At the least: every state that it can meet, the guesses of its policy, and entries for a few games."""
    positions = min(size.candidates, size.parts**size.opening)
    states = positions + min(settings["episodes"] * size.cap, size.candidates * size.parts)
    starts = positions * size.candidates // 8
    games = _GAMES_OF_ROOM * size.cap * 2 * (size.candidates + 64) * _BYTES_AN_ENTRY
    return Needs(
        least_tables=2 * states * kernels.STATE.itemsize
        + 4 * PATIENCE * size.candidates
        + 2 * starts
        + games
        + filter_needs(size, settings).least_tables,
        tables_shape_tree=True,
    )


QLEARNING_TILES = Strategy(
    "qlearning-tiles",
    "Pates and Quinn's Q-learning, with the last guess and its feedback as its state",
    _plan,
    (
        Setting("episodes", 10_000, "how many games to learn from", low=1, high=10**9),
        Setting("epsilon", 0.2, "the chance of a random filtered word while learning", high=1),
        Setting("alpha", 1.0, "how far each update moves a value toward its target", high=1),
        Setting("gamma", 0.8, "the worth of a reward that comes one guess later", high=1),
        Setting("green", 2.0, "the reward for each green tile; a win earns 1,000", high=_MAX_TILE_REWARD),
        Setting("yellow", 1.0, "the reward for each yellow tile", high=_MAX_TILE_REWARD),
    ),
    needs=_needs,
)
