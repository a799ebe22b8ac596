"""What Q-learning and MCTS share: taking a number of samples, on all cores, the same way for any `jobs`.

The feedbacks on the opener lead to separate games, so each gets a graph and a generator of its own. Openers
race by successive halving (Karnin, Koren and Somekh, 2013): each round, the worse half drops out.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from treegen.game.branch import Branch
from treegen.game.rules import MAX_TURNS
from treegen.search.growth import grow, join, on_all_cores
from treegen.search.kernels.board import Board, Scratch
from treegen.search.kernels.graph import LATE_PENALTY, Graph, add_state, chosen_guess, policy_cost
from treegen.search.openers import by_promise
from treegen.search.position import Position
from treegen.strategies.protocol import Plan, Setting, Task

SHORTLIST = Setting("shortlist", 10, "how many guesses to consider at each position", low=1, high=1000)
OPENERS = Setting("openers", 16, "how many openers race, unless --opener is given", low=1, high=1000)

Sampler = Callable[[Board, Scratch, Graph, int], int]
"""Takes up to that many samples, and returns how many it took."""

_FIRST_CHECKPOINT = 1000


class _GraphLearner:
    """The graph of one position."""

    def __init__(self, position: Position, task: Task) -> None:
        self.position = position
        seed = int(task.random(position.history).integers(1 << 63))
        self._graph = Graph.empty(len(position), task.settings["shortlist"], MAX_TURNS, seed)
        add_state(position.board, position.scratch, self._graph, position.candidates, position.turns)

    @property
    def solved(self) -> bool:
        return bool(self._graph.states[0]["solved"])

    def sample(self, sampler: Sampler, samples: int) -> None:
        while samples := samples - sampler(self.position.board, self.position.scratch, self._graph, samples):
            self.position.puzzle.workers.check()
            self._graph = self._graph.doubled()

    def cost(self) -> tuple[int, int]:
        position = self.position
        return policy_cost(
            position.board, position.scratch, self._graph, position.candidates, position.turns, 0
        )

    def branch(self) -> Branch:
        return grow(
            self.position,
            lambda at: chosen_guess(at.board, at.scratch, self._graph, at.candidates, at.turns, 0),
        )


@dataclass
class _Contender:
    """An opener, or None if the positions were given, with a learner for each position that follows."""

    opener: str | None
    learners: list[_GraphLearner]
    opener_cost: int = 0
    total: int = 0
    late: int = 0

    def evaluate(self) -> None:
        costs = [learner.cost() for learner in self.learners]
        self.total = self.opener_cost + sum(total for total, _ in costs)
        self.late = sum(late for _, late in costs)

    @property
    def standing(self) -> int:
        return self.total + LATE_PENALTY * self.late


def plan_by_sampling(
    positions: Sequence[Position], task: Task, sampler: Sampler, samples: int, stage: str
) -> Plan:
    """Take that many samples, or as many as a live plan has time for, then read out the greedy policy."""
    workers = positions[0].puzzle.workers
    contenders = _contenders(positions, task)
    random = task.random(())
    rounds = (len(contenders) - 1).bit_length() + 1
    round_ends = [samples * (number + 1) // rounds for number in range(rounds)]
    curve: list[tuple[int, float]] = []
    spent = 0
    with workers.time_limit(task.seconds):
        for checkpoint in _checkpoints(round_ends):
            workers.report(stage, spent, samples)
            _sample(
                [learner for one in contenders for learner in one.learners],
                sampler,
                checkpoint - spent,
                random,
            )
            workers.map(_Contender.evaluate, contenders)
            contenders.sort(key=lambda contender: contender.standing)
            spent = checkpoint
            curve.append((spent, contenders[0].total))
            if checkpoint in round_ends:
                del contenders[(len(contenders) + 1) // 2 :]
    learners = {learner.position: learner for learner in contenders[0].learners}
    branches = on_all_cores(
        list(learners), lambda position: learners[position].branch(), "Reading out the tree"
    )
    opener = contenders[0].opener
    return Plan(branches if opener is None else [join(opener, list(learners), branches)], curve=curve)


def _contenders(positions: Sequence[Position], task: Task) -> list[_Contender]:
    if not task.choose_opener:
        return [_Contender(None, [_GraphLearner(position, task) for position in positions])]
    root, columns = by_promise(positions[0])
    return [
        _Contender(
            root.word(column), [_GraphLearner(child, task) for child in root.after(column)], root.weight
        )
        for column in columns[: task.settings["openers"]]
    ]


def _checkpoints(round_ends: list[int]) -> list[int]:
    """Where to stop and evaluate: often enough for a smooth curve on a log scale, and for progress."""
    samples = round_ends[-1]
    doublings = (_FIRST_CHECKPOINT << power for power in range((samples // _FIRST_CHECKPOINT).bit_length()))
    return sorted({*round_ends, *doublings, *(samples * tenth // 10 for tenth in range(1, 10))} - {0})


def _sample(
    learners: list[_GraphLearner], sampler: Sampler, samples: int, random: np.random.Generator
) -> None:
    """Share out the samples as random answers would."""
    unsolved = {learner.position: learner for learner in learners if not learner.solved}
    if unsolved:
        weights = np.array([position.weight for position in unsolved])
        shares = dict(
            zip(unsolved, random.multinomial(samples, weights / weights.sum()).tolist(), strict=True)
        )
        lucky = [position for position, share in shares.items() if share]
        on_all_cores(lucky, lambda position: unsolved[position].sample(sampler, shares[position]), "")
