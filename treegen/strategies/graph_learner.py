"""The graphs that Q-learning and MCTS learn in, and how they share a fixed amount of memory."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from treegen.game.branch import Branch
from treegen.game.rules import MAX_TURNS
from treegen.machine import MEGABYTE
from treegen.search.growth import grow, on_all_cores
from treegen.search.kernels.board import Board, Scratch
from treegen.search.kernels.learners.costs import Costs
from treegen.search.kernels.learners.graph import Graph, add_state, chosen_guess, policy_cost
from treegen.search.position import Position
from treegen.strategies.protocol import Needs, Size, Task

Sampler = Callable[[Board, Scratch, Graph, int], int]
"""Takes up to that many samples, and returns how many it took."""

_USUAL_BYTES, _USUAL_BYTES_A_CANDIDATE, _USUAL_BYTES_A_LABEL = 64 * MEGABYTE, 128 << 10, 32
"""With no ceiling given. Five-letter games need less; words with few letters in common would fill any."""
_MORE_IN_HARD_MODE = 3
"""Its constraints make several states of one set."""
_FIRST_SHORTLISTS = (10, 3)
"""Taken from the end."""
_FIRST_BYTES_A_CANDIDATE = 1600
"""What `Graph.empty` takes at most, and that of a graph with short shortlists."""
_BYTES_A_LEARNER = 3000
"""The objects around a graph."""


class PolicyCost(NamedTuple):
    """As `policy_cost` gives it. The lesser is the better."""

    past_cap: int
    late: int
    total: int


class GraphLearner:
    """The graph of one position.

    A large one is first learnt with short shortlists, then afresh with longer ones. So if the samples run
    out, there is a play that was learnt to its end.
    """

    size: int
    """In bytes."""
    _graph: Graph
    _full: bool
    _cost: PolicyCost | None

    def __init__(self, position: Position, task: Task, probes: bool) -> None:
        self.position = position
        self.taken, self._limits = 0, task.limits
        self._seed = int(task.random(position.history).integers(1 << 63))
        late_at = max(0, position.turns - position.due)
        self._costs, self._probes = Costs.of(position.weight, task.settings["estimate"], late_at), probes
        most = task.settings["shortlist"]
        self._shortlists = [
            most,
            *(size for size in _FIRST_SHORTLISTS if size < min(most, len(position) / 2)),
        ]
        self._earlier: tuple[Graph, PolicyCost] | None = None
        """The best of the graphs that it has finished with, and its cost."""
        self._start_graph()

    @property
    def settled(self) -> bool:
        root = self._graph.states[0]
        return bool(root["value"] <= root["hope"])

    @property
    def must_lose(self) -> bool:
        """Whether even its hope, with the longest shortlists, includes a lost game."""
        return not self._shortlists and bool(self._graph.states[0]["hope"] >= self._costs.loss)

    @property
    def wanted(self) -> int:
        """The bytes that it needs to go on. While an array doubles, the old one and its padding exist too."""
        if not self._full:
            return 0
        graph = self._graph
        arrays = zip(graph[:4], graph.used.tolist(), strict=True)
        return 2 * graph.directory.nbytes + sum(3 * a.nbytes for a, used in arrays if 2 * used >= len(a))

    def sample(self, sampler: Sampler, samples: int, room: int) -> int:
        """Take samples, within `room` more bytes, and return how many are left: none once it is settled."""
        position, limit = self.position, self.size + room
        while samples and self.size + self.wanted <= limit:
            if self._full:
                self._graph = self._graph.doubled()
                self.size = self._measure()
            taken = sampler(position.board, position.scratch, self._graph, samples)
            self.taken += taken
            self._cost = None
            samples -= taken
            if not self.settled:
                if samples:
                    position.puzzle.workers.check()
                self._full = samples > 0
            elif self._shortlists:
                self._earlier = self._best()
                self._start_graph()
            else:
                self._full, samples = False, 0
        return samples

    def cost(self) -> PolicyCost:
        """That of its best policy."""
        return self._best()[1]

    def branch(self) -> Branch:
        graph = self._best()[0] if self._earlier else self._graph

        def choose(at: Position) -> int:
            return chosen_guess(at.board, at.scratch, graph, at.candidates, at.turns, 0)

        return grow(self.position, choose, self._limits)

    def _best(self) -> tuple[Graph, PolicyCost]:
        if self._cost is None:
            at = self.position
            cost = policy_cost(at.board, at.scratch, self._graph, at.candidates, at.turns, 0)
            at.puzzle.workers.check()
            self._cost = PolicyCost(*cost)
        latest = self._graph, self._cost
        return min(latest, self._earlier or latest, key=lambda each: each[1])

    def _start_graph(self) -> None:
        at, shortlist = self.position, self._shortlists.pop()
        self._graph = Graph.empty(len(at), shortlist, MAX_TURNS, self._seed, self._costs, self._probes)
        self._full, self._cost = False, None
        add_state(at.board, at.scratch, self._graph, at.candidates, at.turns)
        self.size = self._measure()

    def _measure(self) -> int:
        asked = self.position.asked.nbytes * self.position.board.reuse_hints
        return _BYTES_A_LEARNER + asked + self._graph.bytes + (self._earlier[0].bytes if self._earlier else 0)


def sample_within(table_bytes: int, owed: Mapping[GraphLearner, int], sampler: Sampler) -> int:
    """Have each learner take its samples, and return how many there was no room for.

    The free memory is dealt out between waves, never raced for, so the result does not depend on the threads.
    """
    left = dict(owed)
    while True:
        free = max(0, table_bytes - sum(learner.size for learner in left))
        wave = sorted((learner for learner in left if left[learner]), key=lambda learner: learner.wanted)
        while wave and wave[-1].wanted * len(wave) > free:
            wave.pop()
        if not wave:
            return sum(left.values())
        left.update(zip(wave, _run(wave, left, sampler, free // len(wave)), strict=True))


def _run(
    wave: Sequence[GraphLearner], owed: Mapping[GraphLearner, int], sampler: Sampler, room: int
) -> list[int]:
    at = {learner.position: learner for learner in wave}
    return on_all_cores(list(at), lambda position: at[position].sample(sampler, owed[at[position]], room), "")


def graph_needs(size: Size, settings: Mapping[str, Any]) -> Needs:
    """At the least, an empty graph for each position that the openers, or a fixed opening, lead to."""
    openers = 1 if size.opening else min(settings["openers"], size.guesses)
    positions = min(size.candidates, size.parts ** max(1, size.opening))
    each = _BYTES_A_LEARNER + size.questions * size.constrained
    usual = max(
        _USUAL_BYTES, size.candidates * max(_USUAL_BYTES_A_CANDIDATE, _USUAL_BYTES_A_LABEL * size.guesses)
    )
    return Needs(
        boards=1 if size.opening else 2,
        least_tables=openers * (positions * each + _FIRST_BYTES_A_CANDIDATE * size.candidates),
        usual_tables=usual * (_MORE_IN_HARD_MODE if size.constrained else 1),
        tables_shape_tree=True,
    )
