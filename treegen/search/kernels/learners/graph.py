"""The states that Q-learning and MCTS have met, and the moves between them.

A state is a set of candidates with its constraints and turns left; equal states share one entry. Its actions
are a shortlist of guesses, and an action links to the state that each feedback leads to. Both have two costs,
as totals over their candidates: `hope` is an optimistic estimate, and `value` is the cost of a play that is
known in full, or infinite. A state is *settled* once no action has a hope below its value.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.search.kernels.board import Board, Indices, Integers, Records, Scratch
from treegen.search.kernels.constraints import identify, play, take_back
from treegen.search.kernels.jit import helper, inline, kernel, pasted
from treegen.search.kernels.learners.costs import LATE_PRICE, URGENCY, Costs, first_hope, is_due, with_losses
from treegen.search.kernels.partition import candidates_of, split, weight_of
from treegen.search.kernels.peeling import most_peeled, most_won
from treegen.search.kernels.playout import play_out, quick_guess
from treegen.search.kernels.traps import largest_trap

NONE = -1
ACTIONS_A_WORD = 4
"""A few words can be split in few ways, so a state lists at most this many guesses for each."""
_MOST_DOUBLINGS = 6

_COUNTS = (
    "key",
    "start",
    "size",
    "weight",
    "turns",
    "first_action",
    "actions",
    "reach",
    "visits",
    "crowd",
    "trap",
)
_COSTS = (("hope", float), ("value", float))
STATE = np.dtype([*((name, np.int64) for name in _COUNTS), *_COSTS, ("unlisted_hope", float)])
"""`reach` is how far down its ranking the state has looked; `unlisted_hope` is the next guess's. `crowd` is
how many more words its largest trap has than it has turns. If any, `trap` is the state of that trap alone.
"""
ACTION = np.dtype(
    [
        *((name, np.int32) for name in ("column", "first_link", "links")),
        ("visits", np.int64),
        *_COSTS,
    ]
)
LINK = np.dtype([("state", np.int32), ("sure", bool), ("target", float)], align=True)
"""For Q-learning: the state's hope when this feedback was last met, and whether it was settled then."""
STATES, ACTIONS, LINKS, CANDIDATES = range(4)


class Graph(NamedTuple):
    """State 0 is the root. Kernels cannot allocate, so they return when `has_room` fails; see `doubled`."""

    states: Records
    actions: Records
    links: Records
    candidates: Indices
    used: Integers
    """How much of each array above is taken, by STATES, ACTIONS, LINKS and CANDIDATES."""
    directory: NDArray[np.int32]
    """An open-addressed table of states, twice as long as `states`."""
    path: Integers
    """[step, 3]: the states, actions and links of the current descent."""
    random: NDArray[np.uint64]
    shortlist: int
    """The most actions of a state."""
    costs: Costs
    probes: bool
    """Whether unsampled states are played with probes: not if rollouts, which have none, valued them."""

    @classmethod
    def empty(
        cls, candidates: int, shortlist: int, levels: int, seed: int, costs: Costs, probes: bool
    ) -> "Graph":
        """A graph with room for a root of that many candidates."""
        size = 1 << candidates.bit_length()
        return cls(
            np.zeros(2 * size, STATE),
            np.zeros(2 * min(shortlist, ACTIONS_A_WORD * candidates), ACTION),
            np.zeros(4 * size, LINK),
            np.zeros(8 * size, np.uint32),
            np.zeros(4, np.int64),
            np.full(4 * size, NONE, np.int32),
            np.zeros((min(levels, candidates), 3), np.int64),
            np.array([seed], np.uint64),
            shortlist,
            costs,
            probes,
        )

    @property
    def bytes(self) -> int:
        return sum(array.nbytes for array in self if isinstance(array, np.ndarray))

    def doubled(self) -> "Graph":
        """The same graph with twice the room in each array that is over half full."""
        states, actions, links, candidates = (
            np.concatenate([array, np.zeros_like(array)]) if 2 * used >= len(array) else array
            for array, used in zip(self[:4], self.used, strict=True)
        )
        directory = np.full(2 * len(states), NONE, np.int32)
        larger = self._replace(
            states=states, actions=actions, links=links, candidates=candidates, directory=directory
        )
        _reindex(larger)
        return larger


@inline
def most_actions(graph: Graph, state: Records) -> int:
    return int(min(graph.shortlist, ACTIONS_A_WORD * state["size"]))


@inline
def has_room(graph: Graph, state: Records) -> bool:
    """Whether the state can list more guesses, or open one, which makes at most a state for each word."""
    return bool(
        graph.used[STATES] + state["size"] <= len(graph.states)
        and graph.used[ACTIONS] + most_actions(graph, state) <= len(graph.actions)
        and graph.used[LINKS] + state["size"] <= len(graph.links)
        and graph.used[CANDIDATES] + 2 * state["size"] <= len(graph.candidates)
    )


@inline
def is_settled(state: Records) -> bool:
    return bool(state["value"] <= state["hope"])


@inline
def share_of(graph: Graph, state: Records) -> int:
    """How often to sample a state: by its weight, and far more while no play is known to win it."""
    if state["value"] < graph.costs.loss:
        return int(state["weight"])
    return int(state["weight"] * URGENCY << min(2 * state["crowd"], _MOST_DOUBLINGS))


@inline
def draw(graph: Graph) -> float:
    """A uniform number from 0 up to 1, by SplitMix64."""
    graph.random[0] += np.uint64(0x9E3779B97F4A7C15)
    bits = graph.random[0]
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return float((bits ^ bits >> np.uint64(31)) >> np.uint64(11)) / (1 << 53)


@inline
def step_cost(graph: Graph, state: Records) -> float:
    """What one guess at this state costs."""
    weight, turns = int(state["weight"]), int(state["turns"])
    total = weight + LATE_PRICE * weight * is_due(graph.costs, turns, 0)
    return with_losses(graph.costs, total, weight * (turns <= 0), int(state["size"]) * (turns <= 0))


@pasted
def members(graph: Graph, state: Records) -> Indices:
    return graph.candidates[state["start"] : state["start"] + state["size"]]


@pasted
def actions_of(graph: Graph, state: Records) -> Records:
    return graph.actions[state["first_action"] : state["first_action"] + state["actions"]]


@pasted
def links_of(graph: Graph, action: Records) -> Records:
    return graph.links[action["first_link"] : action["first_link"] + action["links"]]


@kernel
def add_state(board: Board, scratch: Scratch, graph: Graph, candidates: Indices, turns: int) -> int:
    """The state for `candidates`, made if new. One or two words leave no choice, so they start settled."""
    key = _key(board, scratch, graph, candidates, turns)
    slot = _slot(graph, key)
    if graph.directory[slot] == NONE:
        graph.directory[slot] = graph.used[STATES]
        state = graph.states[graph.used[STATES]]
        state["key"], state["turns"], state["weight"] = key, turns, weight_of(board, candidates)
        state["start"], state["size"] = graph.used[CANDIDATES], len(candidates)
        for place, candidate in enumerate(candidates):
            graph.candidates[state["start"] + place] = candidate
        graph.used[STATES] += 1
        graph.used[CANDIDATES] += len(candidates)
        hope = first_hope(board, graph.costs, candidates, int(state["weight"]), turns)
        trap = scratch.candidates[1]
        size = largest_trap(board, scratch, members(graph, state), trap) if len(candidates) > turns > 1 else 0
        state["crowd"], state["trap"] = max(0, size - max(turns, 0)), NONE
        if state["crowd"] and size < len(candidates):
            state["trap"] = add_state(board, scratch, graph, trap[:size], turns)
        elif state["crowd"]:
            peeled = most_peeled(board, scratch, members(graph, state), 1)
            hope += graph.costs.loss * max(0, size - most_won(peeled, turns))
        state["hope"] = state["unlisted_hope"] = hope
        state["value"] = hope if len(candidates) <= 2 else np.inf
    return int(graph.directory[slot])


@inline
def hope_of(graph: Graph, state: Records) -> float:
    """A state's hope, with a loss if its trap has one: a set is no easier than its subset."""
    if state["trap"] != NONE and graph.states[state["trap"]]["hope"] >= graph.costs.loss > state["hope"]:
        return float(min(state["value"], state["hope"] + graph.costs.loss))
    return float(state["hope"])


@inline
def trap_first(graph: Graph, current: int) -> int:
    """Where a game goes on: in the state's trap alone, until it is known whether that can be won."""
    state, loss = graph.states[current], graph.costs.loss
    if state["trap"] == NONE or state["value"] < loss:
        return current
    trap = graph.states[state["trap"]]
    return int(state["trap"]) if trap["value"] >= loss > trap["hope"] else current


@helper
def rollout(board: Board, scratch: Scratch, graph: Graph, state: Records) -> float:
    """The cost of a state when only candidates are guessed, by `quick_guess`."""
    candidates = members(graph, state)
    column = quick_guess(board, scratch, candidates, 1, False)
    outcome = play_out(board, scratch, candidates, column, int(state["turns"]), 1, False)
    cost, due = outcome.total, int(state["turns"]) - graph.costs.late_at
    if graph.costs.late_at and 0 <= due < outcome.worst:
        cost += LATE_PRICE * play_out(board, scratch, candidates, column, due, 1, False).lost
    return with_losses(graph.costs, cost, outcome.past_cap, outcome.guesses_past_cap)


@helper
def open_action(board: Board, scratch: Scratch, graph: Graph, state: Records, action: Records) -> None:
    """Link an action, which has been played, to the states that it leads to."""
    action["first_link"] = graph.used[LINKS]
    action["links"] = split(board, scratch, members(graph, state), int(action["column"]), 0)
    graph.used[LINKS] += action["links"]
    for place, link in enumerate(links_of(graph, action)):
        part = candidates_of(scratch, 0, scratch.parts[0, place])
        link["state"] = add_state(board, scratch, graph, part, state["turns"] - 1)


@helper
def take_least(graph: Graph, state: Records) -> None:
    """Give a state the least hope and the least value of its actions."""
    hope, value = state["unlisted_hope"], state["value"]
    for action in actions_of(graph, state):
        hope, value = min(hope, action["hope"]), min(value, action["value"])
    state["hope"], state["value"] = min(hope, value), value


@kernel
def chosen_guess(
    board: Board, scratch: Scratch, graph: Graph, candidates: Indices, turns: int, level: int
) -> int:
    """The tried action with the state's value, the most tried if several have; else a quick guess."""
    column, visits = NONE, 0
    found = graph.directory[_slot(graph, _key(board, scratch, graph, candidates, turns))]
    if found != NONE:
        for action in actions_of(graph, graph.states[found]):
            if action["visits"] > visits and action["value"] <= graph.states[found]["value"]:
                column, visits = action["column"], action["visits"]
    if column == NONE:
        column = quick_guess(board, scratch, candidates, level, graph.probes) if turns != 1 else candidates[0]
    return int(column)


@kernel
def policy_cost(
    board: Board, scratch: Scratch, graph: Graph, candidates: Indices, turns: int, level: int
) -> tuple[int, int, int]:
    """Of following `chosen_guess`: the part of the total past the cap, the late weight, and the total."""
    column = chosen_guess(board, scratch, graph, candidates, turns, level)
    total = weight_of(board, candidates)
    past_cap, late = total * (turns <= 0), total * is_due(graph.costs, turns, 0)
    play(board, scratch, column)
    # Guesses go uncounted past the deepest level of the scratch, or once the time is up.
    if level + 2 < len(scratch.parts) and not scratch.stop[0]:
        for part in scratch.parts[level, : split(board, scratch, candidates, column, level)]:
            after = policy_cost(
                board, scratch, graph, candidates_of(scratch, level, part), turns - 1, level + 1
            )
            past_cap, late, total = past_cap + after[0], late + after[1], total + after[2]
    take_back(board, scratch, column)
    return past_cap, late, total


@inline
def _key(board: Board, scratch: Scratch, graph: Graph, candidates: Indices, turns: int) -> int:
    # More turns than words are as good as any number, and past the cap every guess costs the same.
    turns = max(0, min(turns, len(candidates) + graph.costs.late_at))
    return int(np.int64(identify(board, scratch, candidates)[0])) ^ turns


@inline
def _slot(graph: Graph, key: int) -> int:
    slot = key & (len(graph.directory) - 1)
    # The directory is at most half full, so the probing ends.
    while graph.directory[slot] != NONE and graph.states[graph.directory[slot]]["key"] != key:
        slot = (slot + 1) & (len(graph.directory) - 1)
    return int(slot)


@kernel
def _reindex(graph: Graph) -> None:
    for state in range(graph.used[STATES]):
        graph.directory[_slot(graph, graph.states[state]["key"])] = state
