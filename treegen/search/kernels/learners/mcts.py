"""Monte Carlo tree search (UCT: Kocsis and Szepesvári, 2006), with feedback as a chance node.

A simulation *selects* its way down by a confidence bound, *expands* one new action, values that action's new
states by a *rollout*, and *backs up*. The odds of each feedback are known, so the backup takes their exact
expectation, and a state's value is the cost of the best play found from it. Hopes are backed up too, and an
action whose hope is no lower than its state's value is left alone.
"""

import math

import numpy as np

from treegen.search.kernels import lanes, meter
from treegen.search.kernels.board import Board, Records, Scratch
from treegen.search.kernels.constraints import play, take_back
from treegen.search.kernels.jit import inline, kernel
from treegen.search.kernels.learners.costs import mild
from treegen.search.kernels.learners.graph import (
    NONE,
    Graph,
    actions_of,
    draw,
    has_room,
    hope_of,
    is_settled,
    links_of,
    open_action,
    rollout,
    share_of,
    step_cost,
    take_least,
    trap_first,
)
from treegen.search.kernels.learners.shortlists import lengthen_shortlist

_PRICE_OF_A_LOSS = 0.2
"""In guesses a game."""


@kernel
def simulate(board: Board, scratch: Scratch, graph: Graph, simulations: int, exploration: float) -> int:
    """Run simulations, and return how many: fewer than asked if the graph fills or settles."""
    for simulation in range(simulations):
        if is_settled(graph.states[0]):
            return simulation
        current, steps = 0, 0
        while current != NONE and not is_settled(graph.states[current]) and steps < len(graph.path):
            current = trap_first(graph, current)
            state = graph.states[current]
            if not has_room(graph, state) or lanes.is_set(scratch.stop):
                return simulation  # No `take_back`: `Position.scratch` resets the line of play.
            chosen = _select(graph, state, exploration)
            if chosen == NONE:
                lengthen_shortlist(board, scratch, graph, state)
                continue
            action = graph.actions[chosen]
            play(board, scratch, action["column"])
            graph.path[steps, 0], graph.path[steps, 1] = current, chosen
            steps += 1
            if action["links"] == 0:  # Not yet opened: a guess leaves a part of any set of three or more.
                open_action(board, scratch, graph, state, action)
                _roll_out_new_states(board, scratch, graph, action)
                break
            current = _unsettled_feedback(graph, action)
        for step in range(steps - 1, -1, -1):
            state, action = graph.states[graph.path[step, 0]], graph.actions[graph.path[step, 1]]
            meter.spend(scratch, meter.STEP + 4 * (action["links"] + state["actions"]))
            _back_up(graph, state, action)
            take_back(board, scratch, action["column"])
    return simulations


@inline
def _select(graph: Graph, state: Records, exploration: float) -> int:
    """The hopeful action with the lowest confidence bound, or the next untried; NONE if that is unlisted.

    Progressive widening: a state tries about as many actions as the square root of its visits.
    """
    best, lowest, untried, tried = NONE, math.inf, NONE, 0
    bonus = exploration * state["weight"] * math.sqrt(math.log(max(1, int(state["visits"]))))
    for place, action in enumerate(actions_of(graph, state)):
        tried += action["visits"] > 0
        if action["hope"] >= state["value"]:
            continue
        if action["visits"] == 0:
            untried = state["first_action"] + place if untried == NONE else untried
            continue
        bound = mild(graph.costs, action["value"]) - bonus / math.sqrt(action["visits"])
        if state["value"] >= graph.costs.loss:  # Until a play wins, the one that loses least is the nearest.
            bound += _PRICE_OF_A_LOSS * state["weight"] * (action["value"] // graph.costs.loss)
        if bound < lowest:
            best, lowest = state["first_action"] + place, bound
    more = untried != NONE or state["unlisted_hope"] < state["value"]
    return int(untried if best == NONE or (more and tried * tried <= state["visits"]) else best)


@inline
def _roll_out_new_states(board: Board, scratch: Scratch, graph: Graph, action: Records) -> None:
    for link in links_of(graph, action):
        state = graph.states[link["state"]]
        if state["value"] == np.inf:
            state["value"] = rollout(board, scratch, graph, state)
            state["hope"] = min(state["hope"], state["value"])


@inline
def _unsettled_feedback(graph: Graph, action: Records) -> int:
    """One of the unsettled states that an action leads to, drawn by weight and urgency; or NONE."""
    chosen, weight = NONE, 0
    for link in links_of(graph, action):
        state = graph.states[link["state"]]
        if not is_settled(state):
            share = share_of(graph, state)
            weight += share
            if draw(graph) * weight < share:  # Reservoir sampling: one pass, and no list.
                chosen = link["state"]
    return chosen


@inline
def _back_up(graph: Graph, state: Records, action: Records) -> None:
    action["hope"] = action["value"] = step_cost(graph, state)
    for link in links_of(graph, action):
        action["hope"] += hope_of(graph, graph.states[link["state"]])
        action["value"] += graph.states[link["state"]]["value"]
    action["visits"] += 1
    state["visits"] += 1
    take_least(graph, state)
