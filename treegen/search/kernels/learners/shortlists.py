"""A state's shortlist starts short, and grows while a guess beyond it might be better."""

import math

import numpy as np

from treegen.search.kernels.board import NO_TREE, Board, Integers, Records, Scratch
from treegen.search.kernels.jit import helper, inline
from treegen.search.kernels.learners.costs import first_hope, mild
from treegen.search.kernels.learners.graph import (
    ACTIONS,
    Graph,
    actions_of,
    members,
    most_actions,
    step_cost,
    take_least,
)
from treegen.search.kernels.options import column_of, is_probe, keep_best, make_option, sort_heap
from treegen.search.kernels.partition import candidates_of, split
from treegen.search.kernels.playout import SCANNED_PER_PLACE
from treegen.search.kernels.scan import scan

_WORDS_A_FIRST_ACTION = 4
_GROWTH = 4
_RANK_GRAIN = 1 << 20  # Options hold whole numbers, of 44 bits.
_ABOVE_ANY_SCORE = 64


@helper
def lengthen_shortlist(board: Board, scratch: Scratch, graph: Graph, state: Records) -> None:
    """List more guesses. The state's actions move to a new, longer block."""
    most = most_actions(graph, state)
    reach = min(most, max(1 + state["size"] // _WORDS_A_FIRST_ACTION, _GROWTH * state["reach"]))
    # With two turns left only a guess that parts every word will do, and the scan puts candidates before it.
    room = scratch.options[0, : SCANNED_PER_PLACE * reach + state["size"] * (state["turns"] == 2)]
    if state["turns"] == 1:  # Only a win is in time now, and the heaviest word is the likeliest.
        room[0], found = make_option(0, members(graph, state)[0], False), 1
    else:
        found = _rank(board, scratch, graph, state, room)
    for place, action in enumerate(actions_of(graph, state)):
        graph.actions[graph.used[ACTIONS] + place] = action
    state["first_action"], state["reach"], state["unlisted_hope"] = graph.used[ACTIONS], reach, np.inf
    for place in range(min(found, reach + (reach < most))):
        column = column_of(room[place])
        hope = _appraise(board, scratch, graph, state, column)[0]
        if place == reach:
            state["unlisted_hope"] = hope
        elif hope < state["value"] and state["actions"] < most and not _is_listed(graph, state, column):
            action = graph.actions[state["first_action"] + state["actions"]]
            action["column"], action["hope"], action["value"] = column, hope, np.inf
            state["actions"] += 1
    graph.used[ACTIONS] += state["actions"]
    take_least(graph, state)


@helper
def _rank(board: Board, scratch: Scratch, graph: Graph, state: Records, room: Integers) -> int:
    """Fill `room` with the guesses of the most parts that could beat the state's value, the best first."""
    limit = math.ceil(state["value"]) if state["value"] < min(graph.costs.loss, NO_TREE) else NO_TREE
    found = scan(board, scratch, members(graph, state), limit, room)
    for place in range(found):  # The heap grows over the places already read.
        column = column_of(room[place])
        hope, score = _appraise(board, scratch, graph, state, column)
        losses = int(hope // graph.costs.loss) if state["turns"] == 2 else 0
        rank = int(_RANK_GRAIN * (losses * _ABOVE_ANY_SCORE + score / state["weight"]))
        keep_best(room[:found], place, make_option(rank, column, is_probe(room[place])))
    sort_heap(room[:found])
    return found


@helper
def _appraise(
    board: Board, scratch: Scratch, graph: Graph, state: Records, column: int
) -> tuple[float, float]:
    """A guess's first hope, and what ranks it: that hope or, with no fitted estimate, its lack of entropy."""
    hope, spread, own = step_cost(graph, state), 0.0, int(state["weight"])
    for part in scratch.parts[0, : split(board, scratch, members(graph, state), column, 0)]:
        weight = int(part["weight"])
        hope += first_hope(board, graph.costs, candidates_of(scratch, 0, part), weight, state["turns"] - 1)
        if not graph.costs.trust:
            spread, own = spread + weight * math.log2(weight), own - weight
    return hope, mild(graph.costs, hope) if graph.costs.trust else spread + own * math.log2(max(own, 1))


@inline
def _is_listed(graph: Graph, state: Records, column: int) -> bool:
    listed = False
    for action in actions_of(graph, state):
        listed |= action["column"] == column
    return listed
