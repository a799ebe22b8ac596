"""Monte Carlo tree search (UCT: Kocsis and Szepesvári, 2006), with feedback as a chance node.

A simulation *selects* its way down by a confidence bound, *expands* one new action, values that action's new
states by a *rollout*, and *backs up*. The odds of each feedback are known, so the backup takes their exact
expectation, and a state's value is the mean cost of the best play found from it. Solved states are skipped.
"""

import math

from treegen.search.kernels import lanes, meter
from treegen.search.kernels.board import Board, Records, Scratch
from treegen.search.kernels.constraints import play, take_back
from treegen.search.kernels.graph import (
    NONE,
    Graph,
    actions_of,
    draw,
    expand,
    has_room,
    links_of,
    members,
    open_action,
    rollout,
    step_cost,
)
from treegen.search.kernels.jit import inline, kernel
from treegen.search.kernels.partition import least_possible

_ROUNDING = 1e-9  # Equal costs may differ by this, when summed in different orders.


@kernel
def simulate(board: Board, scratch: Scratch, graph: Graph, simulations: int, exploration: float) -> int:
    """Run simulations, and return how many: fewer than asked if the graph fills up."""
    for simulation in range(simulations):
        if graph.states[0]["solved"]:
            break
        current, steps = 0, 0
        while current != NONE and steps < len(graph.path):
            state = graph.states[current]
            if not has_room(graph, state) or lanes.is_set(scratch.stop):
                return simulation  # No `take_back`: `Position.scratch` resets the line of play.
            if state["actions"] == 0:
                expand(board, scratch, graph, state)
            chosen = _select(graph, state, exploration)
            action = graph.actions[chosen]
            play(board, scratch, action["column"])
            graph.path[steps, 0], graph.path[steps, 1] = current, chosen
            steps += 1
            if action["links"] == 0:  # Not yet opened: a guess leaves a part of any set of three or more.
                open_action(board, scratch, graph, state, action)
                _roll_out_new_states(board, scratch, graph, action)
                break
            current = _unsolved_feedback(graph, action)
        for step in range(steps - 1, -1, -1):
            action = graph.actions[graph.path[step, 1]]
            meter.spend(scratch, meter.STEP * (1 + action["links"]) // 2)
            _back_up(board, graph, graph.states[graph.path[step, 0]], action)
            take_back(board, scratch, action["column"])
    return simulations


@inline
def _select(graph: Graph, state: Records, exploration: float) -> int:
    """The unsolved action with the lowest confidence bound, or the next one down the shortlist.

    Progressive widening: a state tries about as many actions as the square root of its visits.
    """
    best, lowest = NONE, math.inf
    for place, action in enumerate(actions_of(graph, state)):
        if action["visits"] == 0:  # Actions are tried in order, so the rest are untried too.
            if best == NONE or place * place <= state["visits"]:
                best = place
            break
        bound = action["value"] - exploration * math.sqrt(math.log(state["visits"]) / action["visits"])
        if not action["solved"] and bound < lowest:
            best, lowest = place, bound
    return int(state["first_action"] + best)


@inline
def _roll_out_new_states(board: Board, scratch: Scratch, graph: Graph, action: Records) -> None:
    for link in links_of(graph, action):
        state = graph.states[link["state"]]
        if state["value"] == 0:  # Not yet valued: any real cost is at least 1.
            state["value"] = rollout(board, scratch, graph, state)


@inline
def _unsolved_feedback(graph: Graph, action: Records) -> int:
    """One of the unsolved states that an action leads to, drawn by weight; or NONE."""
    chosen, weight = NONE, 0
    for link in links_of(graph, action):
        state = graph.states[link["state"]]
        if not state["solved"]:
            weight += state["weight"]
            if draw(graph) * weight < state["weight"]:  # Reservoir sampling: one pass, and no list.
                chosen = link["state"]
    return chosen


@inline
def _back_up(board: Board, graph: Graph, state: Records, action: Records) -> None:
    total = floor = float(step_cost(state) * state["weight"])  # `floor`: what no search can get under.
    for link in links_of(graph, action):
        child = graph.states[link["state"]]
        total += child["value"] * child["weight"]
        if child["solved"]:
            floor += child["value"] * child["weight"]
        else:
            floor += least_possible(board, members(graph, child), child["weight"])
    action["value"] = total / state["weight"]
    action["visits"] += 1
    state["visits"] += 1
    least = action["value"]
    for other in actions_of(graph, state):
        least = min(least, other["value"]) if other["visits"] else least
    # An action is done with once no further search could make it the best.
    action["solved"] = floor / state["weight"] >= least - _ROUNDING
    state["value"], state["solved"] = least, True
    for other in actions_of(graph, state):
        state["solved"] &= other["solved"]
