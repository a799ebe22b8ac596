"""What Q-learning and MCTS share: taking a number of samples, on all cores, the same way for any `jobs`.

The feedbacks on the opener lead to separate games, so each gets a graph and a generator of its own. Openers
race by successive halving (Karnin, Koren and Somekh, 2013): each round, the worse half drops out.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import islice

import numpy as np

from treegen.machine import release_memory
from treegen.search.goal import Plan
from treegen.search.growth import join, on_all_cores
from treegen.search.kernels.learners.costs import LATE_PRICE, URGENCY
from treegen.search.kernels.playout import play_out
from treegen.search.openers import by_promise
from treegen.search.position import Position
from treegen.strategies.graph_learner import GraphLearner, PolicyCost, Sampler, sample_within
from treegen.strategies.protocol import Setting, Task

LEARNER_SETTINGS = (
    Setting("shortlist", 256, "the most guesses to consider at a position", low=1, high=1000),
    Setting("openers", 16, "how many openers race, unless --opener is given", low=1, high=1000),
    Setting("estimate", 0.25, "the weight of the fitted estimate; 0 starts from entropy alone", high=1),
)

_FIRST_CHECKPOINT = 250
_PLAYED_OUT_PER_PLACE = 16
_SCREENED = 3
"""For each opener that is played out."""
_SAMPLES_OF_A_TRAP = 1500
_FEWEST_WHILE_ALL_LOSE = 4
"""Which of the last few can win every game is not known until one does."""
_COST_OF_MENDING = 2
"""About what it adds to a total to bring one guess within the cap."""


@dataclass
class _Contender:
    """An opener, or None if the positions were given, with a learner for each position that follows."""

    opener: str | None
    learners: list[GraphLearner]
    opener_cost: int = 0
    cost: PolicyCost = field(init=False)

    def evaluate(self) -> None:
        costs = [(0, 0, self.opener_cost), *(learner.cost() for learner in self.learners)]
        self.cost = PolicyCost(*map(sum, zip(*costs, strict=True)))

    @property
    def must_lose(self) -> bool:
        return any(learner.must_lose for learner in self.learners)

    @property
    def taken(self) -> int:
        return sum(learner.taken for learner in self.learners)


def plan_by_sampling(
    positions: Sequence[Position], task: Task, sampler: Sampler, samples: int, stage: str, *, probes: bool
) -> Plan:
    """Sample until all is settled, or the samples or a live plan's time run out; then read out the policy."""
    workers = positions[0].puzzle.workers
    contenders = _contenders(positions, task, sampler, probes)
    random = task.random(())
    rounds = (len(contenders) - 1).bit_length() + 1
    round_ends = [samples * (number + 1) // rounds for number in range(rounds)]
    curve: dict[int, float] = {}
    taken = dropped = 0
    short_of_room = False
    with workers.time_limit(task.limits.seconds_left):
        for checkpoint in _checkpoints(round_ends):
            workers.report(stage, taken, samples)
            # What a settled position did not need goes to the others.
            owed = _shares(contenders, checkpoint - taken, random)
            short_of_room |= sample_within(task.limits.table_bytes, owed, sampler) > 0
            for contender in contenders:
                contender.evaluate()
            _put_in_order(contenders)
            taken = dropped + sum(contender.taken for contender in contenders)
            curve[taken] = min(contender.cost for contender in contenders).total
            if checkpoint in round_ends and len(contenders) > 1:
                fewest = _FEWEST_WHILE_ALL_LOSE if contenders[0].cost.past_cap else 1
                del contenders[max(fewest, (len(contenders) + 1) // 2) :]
                dropped = taken - sum(contender.taken for contender in contenders)
                release_memory()
    winner = min(contenders, key=lambda each: each.cost) if curve else contenders[0]
    learners = {learner.position: learner for learner in winner.learners}
    branches = on_all_cores(
        list(learners), lambda position: learners[position].branch(), "Reading out the tree"
    )
    opener = winner.opener
    return Plan(
        branches if opener is None else [join(opener, list(learners), branches)],
        note=task.out_of_room(taken, samples) if short_of_room else "",
        curve=list(curve.items()),
    )


def _put_in_order(contenders: list[_Contender]) -> None:
    """By their prospects, since more samples may mend a loss. But the best that wins every game leads."""
    contenders.sort(key=lambda each: (each.must_lose, _prospect(each.cost)))
    leader = min(range(len(contenders)), key=lambda place: contenders[place].cost)
    if not contenders[leader].cost.past_cap:
        contenders.insert(0, contenders.pop(leader))


def _prospect(cost: PolicyCost) -> int:
    return cost.total + LATE_PRICE * cost.late + _COST_OF_MENDING * cost.past_cap


def _contenders(
    positions: Sequence[Position], task: Task, sampler: Sampler, probes: bool
) -> list[_Contender]:
    if not task.choose_opener:
        return [_Contender(None, [GraphLearner(position, task, probes) for position in positions])]
    root, columns = by_promise(positions[0], fitted=task.settings["estimate"] > 0)
    wanted = task.settings["openers"]

    def played_out(column: int) -> int:
        """Promise knows nothing of the mode or the cap, so a greedy playout picks the field."""
        play = partial(play_out, root.board, root.scratch, root.candidates, column)
        outcome, late = play(root.turns, 0, True), play(root.due, 0, True).lost if root.puzzle.within else 0
        return _prospect(PolicyCost(outcome.past_cap, late, outcome.total))

    def is_learnt(part: Position) -> bool:
        key = part.candidates.tobytes(), part.asked.tobytes()
        if key not in learnt:
            learner = GraphLearner(part, task, probes)
            learner.sample(sampler, _SAMPLES_OF_A_TRAP, task.limits.table_bytes)
            learnt[key] = not learner.cost().past_cap
        return learnt[key]

    def may_win(column: int) -> bool:
        """The most promising openers may all lose the largest trap, which is quick to learn alone."""
        return all(is_learnt(part) for trap in traps for part in trap.after(column) if len(part) > part.turns)

    traps, learnt, size = root.largest_traps(1), dict[object, bool](), wanted * _PLAYED_OUT_PER_PLACE
    screened = list(islice(filter(may_win, columns[: _SCREENED * size]), size))
    columns = screened if len(screened) >= wanted else list(dict.fromkeys(screened + columns[:size]))
    costs = root.puzzle.workers.map(played_out, columns, "Trying openers")
    return [
        _Contender(
            root.word(column),
            [GraphLearner(child, task, probes) for child in root.after(column)],
            root.weight,
        )
        for _, column in sorted(zip(costs, columns, strict=True))[:wanted]
    ]


def _checkpoints(round_ends: list[int]) -> list[int]:
    """Where to stop and evaluate: often enough for a smooth curve on a log scale, and for progress."""
    samples = round_ends[-1]
    doublings = (_FIRST_CHECKPOINT << power for power in range((samples // _FIRST_CHECKPOINT).bit_length()))
    return sorted({*round_ends, *doublings, *(samples * tenth // 10 for tenth in range(1, 10))} - {0})


def _shares(
    contenders: list[_Contender], samples: int, random: np.random.Generator
) -> dict[GraphLearner, int]:
    """Share out the samples as random answers would, but most to where a loss may yet be mended."""
    hopeful = [one for one in contenders if not one.must_lose] or contenders
    shares = dict.fromkeys((learner for one in contenders for learner in one.learners), 0)
    if unsettled := [learner for one in hopeful for learner in one.learners if not learner.settled]:
        weights = np.array([learner.position.weight for learner in unsettled], float)
        losing = [learner.cost().past_cap > 0 and not learner.must_lose for learner in unsettled]
        weights[losing] = URGENCY * weights[losing].sum() / max(1, sum(losing))
        shares.update(
            zip(unsettled, random.multinomial(samples, weights / weights.sum()).tolist(), strict=True)
        )
    return shares
