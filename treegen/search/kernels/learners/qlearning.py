"""Tabular Q-learning (Watkins, 1989), on costs, with the noise of sampling taken out.

An action's Q is its `hope`. After each guess of a sampled game, with target = cost + min Q(next state),

    Q(state, action) += chance of the feedback * (target - the target when that feedback was last met)

Plain Q-learning subtracts Q itself, and so needs some n * n games to tell two guesses apart among n words.
With the last target instead, Q is the mean of each feedback's latest target, and comes to rest exactly.
Costs are totals here, so the chance is already in them. Q starts optimistic, which drives exploration.
"""

from treegen.search.kernels import lanes, meter
from treegen.search.kernels.board import Board, Records, Scratch
from treegen.search.kernels.constraints import play, take_back
from treegen.search.kernels.jit import inline, kernel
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
    share_of,
    step_cost,
    take_least,
    trap_first,
)
from treegen.search.kernels.learners.shortlists import lengthen_shortlist

_WORDS_A_GAME = 4
"""While its n actions are in doubt, a state takes on another after n * n games for each few of its words."""


@kernel
def train(board: Board, scratch: Scratch, graph: Graph, episodes: int, epsilon: float) -> int:
    """Play and learn from games, and return how many: fewer than `episodes` if the graph fills or settles."""
    for episode in range(episodes):
        if is_settled(graph.states[0]) or lanes.is_set(scratch.stop):
            return episode
        current, steps = 0, 0
        # A settled state has nothing more to teach, so the game need not go on.
        while current != NONE and not is_settled(graph.states[current]) and steps < len(graph.path):
            current = trap_first(graph, current)
            state = graph.states[current]
            if not has_room(graph, state):
                return episode  # No `take_back`: `Position.scratch` resets the line of play.
            chosen = _epsilon_greedy(graph, state, epsilon)
            if chosen == NONE:
                lengthen_shortlist(board, scratch, graph, state)
                continue
            action = graph.actions[chosen]
            play(board, scratch, action["column"])
            if action["links"] == 0:
                open_action(board, scratch, graph, state, action)
                _start(graph, state, action)
            link = _feedback(graph, action)
            meter.spend(scratch, meter.STEP + action["links"] + state["actions"])
            graph.path[steps, 0], graph.path[steps, 1], graph.path[steps, 2] = current, chosen, link
            current, steps = NONE if link == NONE else graph.links[link]["state"], steps + 1
        _learn(board, scratch, graph, steps)
    return episodes


@inline
def _epsilon_greedy(graph: Graph, state: Records, epsilon: float) -> int:
    """An action whose Q is still in doubt, or NONE if the best is beyond the shortlist."""
    actions, first = actions_of(graph, state), state["first_action"]
    if len(actions) and draw(graph) < epsilon:
        place = int(draw(graph) * len(actions))
        if actions[place]["hope"] < actions[place]["value"]:
            return int(first + place)
    known, known_hope, tried = NONE, state["value"], 0
    new, new_hope = NONE, state["value"]
    for place, action in enumerate(actions):
        tried += action["links"] > 0
        if action["links"] and action["hope"] < known_hope:
            known, known_hope = first + place, action["hope"]
        elif not action["links"] and action["hope"] < new_hope:
            new, new_hope = first + place, action["hope"]
    if state["unlisted_hope"] < new_hope:
        new, new_hope = NONE, state["unlisted_hope"]
    # Otherwise a large state would spread its games over so many actions that it learnt none of them.
    crowded = _WORDS_A_GAME * state["visits"] < tried * tried * state["size"]
    return int(known if known != NONE and (known_hope <= new_hope or crowded) else new)


@inline
def _start(graph: Graph, state: Records, action: Records) -> None:
    """Start a new action's targets from what the table already has for its next states."""
    action["hope"] = step_cost(graph, state)
    for link in links_of(graph, action):
        following = graph.states[link["state"]]
        link["target"], link["sure"] = hope_of(graph, following), is_settled(following)
        action["hope"] += link["target"]


@inline
def _feedback(graph: Graph, action: Records) -> int:
    """One of the links whose target is not final, drawn by `share_of`; or NONE."""
    weight = 0
    for link in links_of(graph, action):
        weight += 0 if link["sure"] else share_of(graph, graph.states[link["state"]])
    point = int(draw(graph) * weight)
    for place, link in enumerate(links_of(graph, action)):
        point -= 0 if link["sure"] else share_of(graph, graph.states[link["state"]])
        if point < 0:
            return int(action["first_link"] + place)
    return NONE


@inline
def _learn(board: Board, scratch: Scratch, graph: Graph, steps: int) -> None:
    """Update the game's guesses, last first, so that each target has heard of the game's end."""
    for step in range(steps - 1, -1, -1):
        state, action = graph.states[graph.path[step, 0]], graph.actions[graph.path[step, 1]]
        if graph.path[step, 2] != NONE:
            link = graph.links[graph.path[step, 2]]
            following = graph.states[link["state"]]
            action["hope"] += hope_of(graph, following) - link["target"]
            link["target"], link["sure"] = hope_of(graph, following), is_settled(following)
        action["value"] = step_cost(graph, state)
        for link in links_of(graph, action):
            action["value"] += graph.states[link["state"]]["value"]
        action["visits"] += 1
        state["visits"] += 1
        take_least(graph, state)
        take_back(board, scratch, action["column"])
