"""What Q-learning and MCTS share: taking a number of samples, on all cores, the same way for any `jobs`.

The feedbacks on the opener lead to separate games, so each gets a graph and a generator of its own. Openers
race by successive halving (Karnin, Koren and Somekh, 2013): each round, the worse half drops out.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from treegen.limits import release_memory
from treegen.search.growth import join, on_all_cores
from treegen.search.kernels.graph import LATE_PENALTY
from treegen.search.openers import by_promise
from treegen.search.position import Position
from treegen.strategies.graph_learner import GraphLearner, Sampler, sample_within
from treegen.strategies.protocol import Plan, Setting, Task

SHORTLIST = Setting("shortlist", 10, "how many guesses to consider at each position", low=1, high=1000)
OPENERS = Setting("openers", 16, "how many openers race, unless --opener is given", low=1, high=1000)

_FIRST_CHECKPOINT = 1000


@dataclass
class _Contender:
    """An opener, or None if the positions were given, with a learner for each position that follows."""

    opener: str | None
    learners: list[GraphLearner]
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
    curve: dict[int, float] = {}
    spent = missed = 0
    with workers.time_limit(task.seconds):
        for checkpoint in _checkpoints(round_ends):
            workers.report(stage, spent, samples)
            missed += sample_within(
                task.table_bytes, _shares(contenders, checkpoint - spent, random), sampler
            )
            workers.map(_Contender.evaluate, contenders)
            contenders.sort(key=lambda contender: contender.standing)
            spent = checkpoint
            curve[spent - missed] = contenders[0].total
            if checkpoint in round_ends and len(contenders) > 1:
                del contenders[(len(contenders) + 1) // 2 :]
                release_memory()
    learners = {learner.position: learner for learner in contenders[0].learners}
    branches = on_all_cores(
        list(learners), lambda position: learners[position].branch(), "Reading out the tree"
    )
    opener = contenders[0].opener
    return Plan(
        branches if opener is None else [join(opener, list(learners), branches)],
        note=task.out_of_room(samples - missed, samples),
        curve=list(curve.items()),
    )


def _contenders(positions: Sequence[Position], task: Task) -> list[_Contender]:
    if not task.choose_opener:
        return [_Contender(None, [GraphLearner(position, task) for position in positions])]
    root, columns = by_promise(positions[0])
    return [
        _Contender(
            root.word(column), [GraphLearner(child, task) for child in root.after(column)], root.weight
        )
        for column in columns[: task.settings["openers"]]
    ]


def _checkpoints(round_ends: list[int]) -> list[int]:
    """Where to stop and evaluate: often enough for a smooth curve on a log scale, and for progress."""
    samples = round_ends[-1]
    doublings = (_FIRST_CHECKPOINT << power for power in range((samples // _FIRST_CHECKPOINT).bit_length()))
    return sorted({*round_ends, *doublings, *(samples * tenth // 10 for tenth in range(1, 10))} - {0})


def _shares(
    contenders: list[_Contender], samples: int, random: np.random.Generator
) -> dict[GraphLearner, int]:
    """Share out the samples as random answers would."""
    learners = [learner for one in contenders for learner in one.learners]
    shares = dict.fromkeys(learners, 0)
    if unsolved := [learner for learner in learners if not learner.solved]:
        weights = np.array([learner.position.weight for learner in unsolved])
        shares.update(
            zip(unsolved, random.multinomial(samples, weights / weights.sum()).tolist(), strict=True)
        )
    return shares
