"""Tabular Q-learning (Watkins, 1989), on costs: after each guess of a sampled game,

    Q(state, action) += step * (cost + min Q(next state) - Q(state, action))

Q starts at zero, which is optimistic, so every action gets tried. The step, 3 / (2 + visits), starts at 1 and
forgets the early, optimistic targets faster than a plain average would.
"""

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
    open_action,
    step_cost,
)
from treegen.search.kernels.jit import inline, kernel


@kernel
def train(board: Board, scratch: Scratch, graph: Graph, episodes: int, epsilon: float) -> int:
    """Play and learn from games, and return how many: fewer than `episodes` if the graph fills up."""
    for episode in range(episodes):
        if lanes.is_set(scratch.stop):
            return episode
        current, steps = 0, 0
        while current != NONE and not graph.states[current]["solved"] and steps < len(graph.path):
            state = graph.states[current]
            if not has_room(graph, state):
                return episode  # No `take_back`: `Position.scratch` resets the line of play.
            if state["actions"] == 0:
                expand(board, scratch, graph, state)
            chosen = _epsilon_greedy(graph, state, epsilon)
            action = graph.actions[chosen]
            play(board, scratch, action["column"])
            if action["links"] == 0:
                open_action(board, scratch, graph, state, action)
            graph.path[steps, 0], graph.path[steps, 1] = current, chosen
            current, steps = _feedback(graph, state, action), steps + 1
        # A win leaves no cost, and a solved state's value is exact, so the game need not go on.
        meter.spend(scratch, meter.STEP * (steps + 1))
        _learn(board, scratch, graph, steps, 0.0 if current == NONE else graph.states[current]["value"])
    return episodes


@inline
def _epsilon_greedy(graph: Graph, state: Records, epsilon: float) -> int:
    actions, best = actions_of(graph, state), 0
    if draw(graph) < epsilon:
        best = int(draw(graph) * len(actions))
    else:
        # The state's value is its least action's, so this ends.
        while actions[best]["value"] > state["value"]:
            best += 1
    return int(state["first_action"] + best)


@inline
def _feedback(graph: Graph, state: Records, action: Records) -> int:
    """The next state, drawn as likely as its answers are; NONE for a win."""
    links, point = links_of(graph, action), int(draw(graph) * state["weight"])
    low, high = 0, len(links)
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if point < links[middle]["weight_so_far"] else (middle + 1, high)
    return int(links[low]["state"]) if low < len(links) else NONE  # Links omit the word that wins.


@inline
def _learn(board: Board, scratch: Scratch, graph: Graph, steps: int, next_value: float) -> None:
    """Update the game's guesses, last first, so that each target has heard of the game's end."""
    for step in range(steps - 1, -1, -1):
        state, action = graph.states[graph.path[step, 0]], graph.actions[graph.path[step, 1]]
        action["visits"] += 1
        action["value"] += 3 / (2 + action["visits"]) * (step_cost(state) + next_value - action["value"])
        next_value = action["value"]
        for other in actions_of(graph, state):
            next_value = min(next_value, other["value"])
        state["value"] = next_value
        take_back(board, scratch, action["column"])
