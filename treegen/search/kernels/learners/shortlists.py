"""A state's shortlist starts short, and grows while a guess beyond it might be better."""

import math

import numpy as np

from treegen.search.kernels.board import NO_TREE, Board, Integers, Records, Scratch
from treegen.search.kernels.constraints import may_try
from treegen.search.kernels.jit import helper, inline
from treegen.search.kernels.learners.costs import first_hope, is_due, mild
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
from treegen.search.kernels.traps import scan_against_traps, words_in_traps

_WORDS_A_FIRST_ACTION = 4
_GROWTH = 4
_RANK_GRAIN = 1 << 20  # Options hold whole numbers, of 44 bits.
_ABOVE_ANY_SCORE = 64
_LARGEST_CROWD = 1 << 12  # So that the cubes fit an option too.


@helper
def lengthen_shortlist(board: Board, scratch: Scratch, graph: Graph, state: Records) -> None:
    """List more guesses. The state's actions move to a new, longer block."""
    most = most_actions(graph, state)
    reach = min(most, max(1 + state["size"] // _WORDS_A_FIRST_ACTION, _GROWTH * state["reach"]))
    room = scratch.options[0]
    for place, action in enumerate(actions_of(graph, state)):
        graph.actions[graph.used[ACTIONS] + place] = action
    state["first_action"], state["reach"], state["unlisted_hope"] = graph.used[ACTIONS], reach, np.inf
    found = 0  # The guesses with the most parts may all lose a trap, or leave games late.
    if state["crowd"] and state["turns"] > 2 and state["value"] >= graph.costs.loss and reach > 1:
        trapped, least = scratch.candidates[1], state["turns"] + state["crowd"] // 2
        size = words_in_traps(board, scratch, members(graph, state), least, trapped)
        found = scan_against_traps(board, scratch, trapped[:size], -1, NO_TREE, room[: reach // 2])
    elif graph.costs.late_at and state["turns"] - graph.costs.late_at > 2 and state["actions"]:
        found = _rank_by_crowding(board, scratch, graph, state, room, reach // 2)
    for option in room[:found]:
        _offer(board, scratch, graph, state, column_of(option))
    if state["turns"] == 1:  # Only a win is in time now, and the heaviest word is the likeliest.
        room[0], found = make_option(0, members(graph, state)[0], False), 1
    else:
        # With two turns left it takes a guess that parts every word, and the scan puts candidates before it.
        two_left = state["turns"] == 2 or is_due(graph.costs, int(state["turns"]), 2)
        found = _rank(
            board, scratch, graph, state, room, SCANNED_PER_PLACE * reach + state["size"] * two_left
        )
    for option in room[: min(found, reach)]:
        _offer(board, scratch, graph, state, column_of(option))
    if found > reach < most:
        state["unlisted_hope"] = _appraise(board, scratch, graph, state, column_of(room[reach]))[0]
    graph.used[ACTIONS] += state["actions"]
    take_least(graph, state)


@helper
def _offer(board: Board, scratch: Scratch, graph: Graph, state: Records, column: int) -> None:
    hope = _appraise(board, scratch, graph, state, column)[0]
    has_place = state["actions"] < most_actions(graph, state) and not _is_listed(graph, state, column)
    if has_place and hope < state["value"]:
        action = graph.actions[state["first_action"] + state["actions"]]
        action["column"], action["hope"], action["value"] = column, hope, np.inf
        state["actions"] += 1


@helper
def _rank_by_crowding(
    board: Board, scratch: Scratch, graph: Graph, state: Records, room: Integers, wanted: int
) -> int:
    """Put first in `room` the guesses whose large parts are smallest. They may make few parts."""
    count = 0
    for option in room[: scan(board, scratch, members(graph, state), NO_TREE, room) if wanted else 0]:
        crowding = 0
        for part in scratch.parts[0, : split(board, scratch, members(graph, state), column_of(option), 0)]:
            crowding += min(part["size"], _LARGEST_CROWD) ** 3
        crowded = make_option(crowding, column_of(option), is_probe(option))
        if count < wanted or crowded < room[0]:  # The heap grows over the places already read.
            count = keep_best(room[:wanted], count, crowded)
    sort_heap(room[:count])
    return count


@helper
def _rank(board: Board, scratch: Scratch, graph: Graph, state: Records, room: Integers, scanned: int) -> int:
    """Fill `room` with the guesses of the most parts that could beat the state's value, the best first."""
    limit = math.ceil(state["value"]) if state["value"] < min(graph.costs.loss, NO_TREE) else NO_TREE
    found = scan(board, scratch, members(graph, state), limit, room[:scanned])
    if is_due(
        graph.costs, int(state["turns"]), 1
    ):  # Only a win is not late, and probes may have filled the room.
        for candidate in members(graph, state)[:scanned]:
            room[found] = make_option(0, candidate, False)
            found += may_try(board, members(graph, state), candidate)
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
