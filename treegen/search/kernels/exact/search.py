"""Branch and bound on the total. docs/search.md says why each bound is sound.

The contract throughout: a result under `ceiling` is the exact least total; any other result says only that
the least total is at least that much. Once `scratch.stop` is set, results mean nothing and none is recorded.
"""

from typing import NamedTuple

from treegen.search.kernels import lanes
from treegen.search.kernels.board import (
    ANY_NUMBER,
    NO_TREE,
    Board,
    Indices,
    Integers,
    Memory,
    Records,
    Scratch,
)
from treegen.search.kernels.constraints import identify, play, take_back
from treegen.search.kernels.exact.doom import is_killed, keep_killer, losing_trap
from treegen.search.kernels.exact.narrowing import (
    board_over,
    bytes_to_narrow_in_kernels,
    fill_board,
    useful_columns,
)
from treegen.search.kernels.exact.regions import least_in_regions
from treegen.search.kernels.exact.table import (
    ANY_TURNS,
    EXACT,
    SCANNED,
    UNSCANNED,
    Fact,
    Key,
    prefetch,
    recall,
    record,
)
from treegen.search.kernels.jit import helper, inline, pasted
from treegen.search.kernels.options import bound_of, column_of, keep_best, make_option, sort_heap
from treegen.search.kernels.partition import (
    candidates_of,
    is_uniform,
    largest_part,
    least_collided,
    least_possible,
    split,
    weight_of,
)
from treegen.search.kernels.peeling import MOST_PEELED, least_when_peeled
from treegen.search.kernels.scan import scan
from treegen.search.kernels.traps import scan_against_traps

FIRST_FEW = 4
"""Trying this many options first gives a bound that keeps the full list short."""
PATIENCE = 200
"""With this many guesses to refute, narrowing the board pays for itself."""
_LISTED_A_TRY = 8
_HUGE = 1.8
"""A part with this many words for each part that any guess can make is scanned last."""
_SMALLEST_IN_A_REGION = 24
"""A region has more parts than a smaller set has words."""
CROWDED = -1
UNLIMITED = 1 << 20
"""More than the options of any set."""


class Search(NamedTuple):
    board: Board
    scratch: Scratch
    table: Records
    width: int
    """How many options a set may list. Totals are then least among such trees, in a table of their own."""
    against_traps: int
    """How many more it may list, from `scan_against_traps`."""
    tries: int
    """How many options a set may try, not counting those that have no tree. So NO_TREE is still a proof."""
    arena: Memory
    """For narrowed boards. If one does not fit, the search does without."""
    narrow: bool
    """Whether the board was narrowed to its candidates."""


@helper
def least_total(search: Search, candidates: Indices, turns: int, ceiling: int, level: int) -> int:
    """The least total of any tree that wins all of `candidates` within `turns`."""
    board, scratch = search.board, search.scratch
    turns = min(turns, len(candidates))  # Each useful guess removes a word, so more turns are no help.
    weight, key = weight_of(board, candidates), identify(board, scratch, candidates)
    floor, knowledge = _known(search, candidates, key, weight, turns)
    # Deeper down, `bound_parts` has asked.
    if level == 0 and knowledge != EXACT and losing_trap(board, scratch, search.table, candidates, turns, 0):
        return NO_TREE
    if knowledge == EXACT or floor >= ceiling:
        return floor
    most = weight * turns
    if ceiling > most:  # No tree costs more than `most`, so finding none will prove that there is none.
        ceiling = NO_TREE
    may_narrow = can_narrow(search, candidates)
    best, tries, tried, keep = ceiling, search.tries, 0, min(FIRST_FEW, search.width)
    while True:
        found = _list_options(search, candidates, min(best, most + 1), keep, level)
        options = scratch.options[level, :found]
        if may_narrow and found == PATIENCE:
            inner, everyone = narrowed(search, candidates, level)
            if not lanes.is_set(scratch.stop):
                best = min(best, least_total(inner, everyone, turns, best, level))
            break
        if tried == 0 and found and splits_badly(search, candidates, options[0]):
            floor = max(floor, least_when_peeled(board, scratch, candidates, turns, level + 1))
        if found > PATIENCE and tries > found:
            _group_by_column(options[PATIENCE:], scratch.options[level + 1])
        # A longer list starts with the shorter one, whose options need no second try.
        best, _, tries = _best_option(search, candidates, options[tried:], turns, floor, best, tries, level)
        # Done if no option is left to list, or none can do better: the unlisted rank after the last.
        if found < keep or keep == search.width or tries == 0 or best <= max(floor, bound_of(options[-1])):
            break
        tried, keep = keep, search.width
        if tried < _LISTED_A_TRY * tries < PATIENCE:
            keep = _LISTED_A_TRY * tries
        elif may_narrow:
            keep = PATIENCE
    if not lanes.is_set(scratch.stop):  # An interrupted search skipped options, so it proved nothing.
        fact = Fact(max(best, floor), EXACT if best < ceiling else SCANNED, turns, turns)
        record(search.table, key, len(candidates), fact)
    return max(best, floor)


@inline
def can_narrow(search: Search, candidates: Indices) -> bool:
    fits = bytes_to_narrow_in_kernels(search.board, len(candidates)) <= len(search.arena)
    return fits and not _is_whole_board(search, candidates)


@inline
def _is_whole_board(search: Search, candidates: Indices) -> bool:
    return search.narrow and len(candidates) == len(search.board.weights)


@pasted
def narrowed(search: Search, candidates: Indices, level: int) -> tuple[Search, Indices]:
    """The set on a board of its own, in the arena. After a stop, the board may be half made."""
    board, scratch, room = search.board, search.scratch, search.scratch.options[level]
    count = useful_columns(board, scratch, candidates, room, search.arena)
    narrow, taken = board_over(search.arena, board, len(candidates), count)
    most_parts = fill_board(board, scratch, candidates, room[:count], narrow)
    narrow = Board(narrow.labels, narrow.most_parts, most_parts, *narrow[3:])
    inner = Search(narrow, scratch, search.table, search.width, 0, search.tries, search.arena[taken:], True)
    return inner, scratch.everyone[: len(candidates)]


@helper
def best_option(
    search: Search, candidates: Indices, options: Integers, turns: int, floor: int, ceiling: int
) -> tuple[int, int]:
    """The least total among `options`, and the first column to reach it; or `ceiling` and -1.

    It stops at a total of `floor`, which the caller knows cannot be beaten.
    """
    best, column, _ = _best_option(search, candidates, options, turns, floor, ceiling, UNLIMITED, 0)
    return best, column


@helper
def shallowest_best(search: Search, candidates: Indices, turns: int, total: int) -> tuple[int, int]:
    """The first column that reaches `total`, the set's least, in the fewest turns; and those turns.

    With many options to try, it gives CROWDED instead, if the board may be narrowed. Either way the
    result depends on the board alone, not on what the table happens to hold.
    """
    weight = weight_of(search.board, candidates)
    column, to_beat = -1, min(turns, len(candidates)) + 1
    tried = -1
    for keep in (min(FIRST_FEW, search.width), search.width):
        limit = min(total, weight * (to_beat - 1)) + 1  # A tree of fewer turns costs no more than this.
        found = _list_options(search, candidates, limit, keep, 0)
        if found >= PATIENCE and len(search.arena) and not _is_whole_board(search, candidates):
            return CROWDED, turns
        for place in range(found):
            option = search.scratch.options[0, place : place + 1]
            if option[0] > tried:  # The second list repeats the first, in order.
                tried = option[0]
                while best_option(search, candidates, option, to_beat - 1, total, total + 1)[1] >= 0:
                    column, to_beat = column_of(tried), to_beat - 1
                    if to_beat == 2:  # One turn cannot win two words.
                        return column, to_beat
    return column, to_beat


@inline
def _list_options(search: Search, candidates: Indices, limit: int, keep: int, level: int) -> int:
    """Put the options with a bound under `limit` in `scratch.options`, best first, and count them."""
    board, scratch = search.board, search.scratch
    room = scratch.options[level]
    count = scan(board, scratch, candidates, limit, room[:keep])
    if count == search.width and search.against_traps:  # A shorter list is a first try, or is complete.
        extra = room[count : count + search.against_traps]
        count += scan_against_traps(board, scratch, candidates, room[count - 1], limit, extra)
    return count


@pasted
def _best_option(
    search: Search,
    candidates: Indices,
    options: Integers,
    turns: int,
    floor: int,
    ceiling: int,
    tries: int,
    level: int,
) -> tuple[int, int, int]:
    """As `best_option`, and how many of `tries` are left."""
    board, scratch = search.board, search.scratch
    best, best_column, tries_left = ceiling, -1, tries
    name = identify(board, scratch, candidates)
    for killer in scratch.killers[level]:
        killer[0] = 0
    for option in options:
        if floor >= best or tries_left == 0 or lanes.is_set(scratch.stop):
            break
        column = column_of(option)
        if bound_of(option) >= best or is_killed(board, scratch, search.table, column, turns - 1, level):
            continue
        play(board, scratch, column)
        total, unsettled = bound_parts(search, candidates, name, column, turns - 1, best, level)
        for index in scratch.order[level, :unsettled]:
            part = scratch.parts[level, index]
            if total < best and part["knowledge"] != EXACT:
                total -= part["bound"]  # The part's ceiling is what the other parts' bounds leave of `best`.
                total += least_total(
                    search, candidates_of(scratch, level, part), turns - 1, best - total, level + 1
                )
        take_back(board, scratch, column)
        tries_left -= total < NO_TREE
        if total < best:
            best, best_column = total, column
    return best, best_column, tries_left


@helper
def bound_parts(
    search: Search, candidates: Indices, name: Key, column: int, turns: int, ceiling: int, level: int
) -> tuple[int, int]:
    """A lower bound on the total of a guess that has been played, and how many parts it leaves unsettled.

    `scratch.order` lists those, smallest first. Cheap bounds come first, and it stops once they reach
    `ceiling`. `name` is the set's key before the guess.
    """
    board, scratch = search.board, search.scratch
    parts = scratch.parts[level, : split(board, scratch, candidates, column, level)]
    order = scratch.order[level]
    total, count = weight_of(board, candidates), 0
    for part in parts:  # Asking for every entry before reading any overlaps the waits for memory.
        if part["size"] > 2:
            part["low"], part["high"] = identify(board, scratch, candidates_of(scratch, level, part))
            prefetch(search.table, (part["low"], part["high"]))
    for index, part in enumerate(parts):
        members, key = candidates_of(scratch, level, part), (part["low"], part["high"])
        part["bound"], part["knowledge"] = _known(
            search, members, key, part["weight"], min(turns, len(members))
        )
        total += part["bound"]
        if part["knowledge"] != EXACT:
            insert_by_size(parts, order, count, index)
            count += 1
    # A trap decides only whether there is a tree. So it is asked first where that is the question, else last.
    traps_first = ceiling == NO_TREE or search.tries < UNLIMITED
    if traps_first and total < ceiling and _has_doomed_part(search, candidates, count, turns, level):
        return NO_TREE, count
    if _is_whole_board(search, candidates) and is_uniform(board, candidates) and ceiling < NO_TREE:
        for step in range(count - 1, -1, -1):
            part = parts[order[step]]
            if total >= ceiling or part["size"] < _SMALLEST_IN_A_REGION:
                break
            if part["knowledge"] == UNSCANNED:
                total -= part["bound"]
                members, room = candidates_of(scratch, level, part), ceiling - total
                least = least_in_regions(board, scratch, search.table, name, members, column, room, level + 1)
                part["bound"] = max(part["bound"], least)
                total += part["bound"]
    # Scans gain the most on large parts, except those so large that `least_collided` already says much.
    usual = count
    while usual > 0 and parts[order[usual - 1]]["size"] > _HUGE * board.most_parts_of_all:
        usual -= 1
    for step in range(count):
        part = parts[order[(usual - 1 - step) % count]]  # Largest usual part first; wraps round to the huge.
        if total >= ceiling:  # Refuted: scans could only raise the bound.
            break
        if part["knowledge"] == UNSCANNED:
            total -= part["bound"]
            members, key = candidates_of(scratch, level, part), (part["low"], part["high"])
            part["bound"], part["knowledge"] = _scanned(
                search, members, key, turns, ceiling - total, level + 1
            )
            total += part["bound"]
    if not traps_first and total < ceiling and _has_doomed_part(search, candidates, count, turns, level):
        return NO_TREE, count
    return total, count


@inline
def _has_doomed_part(search: Search, candidates: Indices, unsettled: int, turns: int, level: int) -> bool:
    board, scratch = search.board, search.scratch
    for step in range(unsettled - 1, -1, -1):  # The largest first.
        part = scratch.parts[level, scratch.order[level, step]]
        if part["size"] <= turns:
            break
        members = candidates_of(scratch, level, part)
        if part["knowledge"] != EXACT:
            trap = losing_trap(board, scratch, search.table, members, turns, level + 1)
            if trap:
                keep_killer(board, scratch, candidates, trap, level)
                return True
    return False


@inline
def splits_badly(search: Search, candidates: Indices, best_option: int) -> bool:
    """Whether even the option with the most parts leaves over half the set together, so peeling may tell."""
    if len(candidates) > MOST_PEELED:
        return False
    largest = largest_part(search.board, search.scratch, candidates, column_of(best_option))
    return 2 * largest > len(candidates) + 1


@inline
def _known(search: Search, candidates: Indices, key: Key, weight: int, turns: int) -> tuple[int, int]:
    """What arithmetic and the table say of a set, with no scan."""
    if turns < min(2, len(candidates)):  # A turn wins one word at most.
        return NO_TREE, EXACT
    if turns == 2 and len(candidates) > search.board.most_parts_of_all != ANY_NUMBER:
        return NO_TREE, EXACT  # Each word needs a part of its own.
    floor = least_possible(search.board, candidates, weight)
    if len(candidates) <= 2:  # Guess the heavier word, then the other: candidates are always legal.
        return floor, EXACT
    # Whatever is guessed first, at least this much weight collides and needs a third guess.
    floor += max(0, least_collided(search.board, candidates, weight, search.board.most_parts_of_all))
    total, knowledge = recall(search.table, key, turns)
    return max(floor, total), knowledge


@inline
def _scanned(
    search: Search, candidates: Indices, key: Key, turns: int, ceiling: int, level: int
) -> tuple[int, int]:
    """The bound of a set's best option, which bounds the set."""
    board, scratch = search.board, search.scratch
    # With two turns left nothing may collide, and a guess like that has a bound of twice the weight at most.
    last_chance = turns == 2
    limit = 2 * weight_of(board, candidates) + 1 if last_chance else ceiling
    options = scratch.options[level, :1]
    if scan(board, scratch, candidates, limit, options) == 0:
        # Bounds ignore the turns, so `ceiling` holds for any; a scan with a higher limit may yet raise it.
        fact = Fact(NO_TREE, EXACT, 0, 2) if last_chance else Fact(ceiling, UNSCANNED, 0, ANY_TURNS)
    else:
        # Parts of one or two words meet their bounds, given the turns.
        largest = largest_part(board, scratch, candidates, column_of(options[0]))
        fact = Fact(bound_of(options[0]), EXACT if largest <= 2 else SCANNED, min(largest, 2) + 1, ANY_TURNS)
    if not lanes.is_set(scratch.stop):
        record(search.table, key, len(candidates), fact)
    return fact.total, min(fact.knowledge, SCANNED) if turns < fact.fewest_turns else fact.knowledge


@inline
def _group_by_column(options: Integers, spare: Integers) -> None:
    """Sort by column: neighbours share their cache lines, and often their parts."""
    count = 0
    for option in options:
        count = keep_best(spare, count, column_of(option) * NO_TREE + bound_of(option))
    sort_heap(spare[:count])
    for place in range(count):
        options[place] = make_option(spare[place] % NO_TREE, spare[place] // NO_TREE, False)


@inline
def insert_by_size(parts: Records, order: Integers, count: int, index: int) -> None:
    while count > 0 and parts[order[count - 1]]["size"] > parts[index]["size"]:
        order[count] = order[count - 1]
        count -= 1
    order[count] = index
