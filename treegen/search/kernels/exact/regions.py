"""Bound a part by a *region*: the board's candidates that share the part's few rarest answers to a guess.

No guess makes more parts of a set than of a superset. A region holds parts of hundreds of guesses, so one
scan of it spares most of theirs. docs/search.md has the proof.
"""

import numpy as np

from treegen.search.kernels import lanes, meter
from treegen.search.kernels.board import NO_TREE, Board, Indices, Integers, Records, Scratch
from treegen.search.kernels.constraints import play, take_back
from treegen.search.kernels.exact.table import ANY_TURNS, EXACT, UNSCANNED, Fact, Key, recall, record
from treegen.search.kernels.jit import helper, inline
from treegen.search.kernels.options import bound_of, column_of, keep_best, make_option, sort_heap
from treegen.search.kernels.scan import scan

_MOST_ANSWERS = 3
_REQUESTS_BEFORE_A_SCAN = 6
"""A region that is asked for less often would not repay its scan."""
_SALT = 0x1D8E4E27C47D124F
"""Keeps a region apart from the set that has its answers as constraints."""


@helper
def least_in_regions(
    board: Board,
    scratch: Scratch,
    table: Records,
    name: Key,
    part: Indices,
    column: int,
    ceiling: int,
    level: int,
) -> int:
    """A bound on a part that `column` leaves of the whole board, whose key is `name`.

    The guess has been played, and all words must weigh the same. Ever smaller regions are tried, until the
    bound reaches `ceiling`.
    """
    answers = scratch.order[level, :_MOST_ANSWERS]
    low, high, least = name[0] ^ np.uint64(_SALT), name[1], 0
    for count in range(1, _rarest_answers(board, part[0], column, answers) + 1):
        question, yes = divmod(column_of(answers[count - 1]), 2)
        low, high = low ^ board.question_keys[question, 1 - yes], high ^ board.question_keys[question, yes]
        known, knowledge = recall(table, (low, high), 0)  # The requests so far, or else what a guess saves.
        if knowledge != EXACT:
            known, knowledge = known + 1, UNSCANNED
            if known > _REQUESTS_BEFORE_A_SCAN:
                known, knowledge = _most_saved(board, scratch, answers[:count], column, level), EXACT
            if not lanes.is_set(scratch.stop):
                record(table, (low, high), len(part), Fact(known, knowledge, 0, ANY_TURNS))
        if knowledge == EXACT:
            least = max(least, 3 * board.weights[0] * len(part) - known)
        if least >= ceiling:
            break
    meter.spend(scratch, _MOST_ANSWERS * meter.PART)
    return least


@inline
def _rarest_answers(board: Board, candidate: int, column: int, answers: Integers) -> int:
    """Fill `answers` with those that the fewest candidates share with this one, and count them.

    Each is kept as an option, whose column is twice its question, plus 1 for a "yes".
    """
    count, everyone = 0, len(board.weights)
    for question in board.questions[column]:
        yes = _is_true(board, question, candidate)
        sharing = board.yeses[question] + 0 if yes else everyone - board.yeses[question]
        answer = make_option(sharing, 2 * question + yes, False)
        if sharing < everyone and (count < len(answers) or answer < answers[0]):
            count = keep_best(answers, count, answer)
    sort_heap(answers[:count])
    return count


@helper
def _most_saved(board: Board, scratch: Scratch, answers: Integers, column: int, level: int) -> int:
    """How far the best option's bound for the region is below three guesses a word."""
    members, size = scratch.candidates[level], 0
    for candidate in range(len(board.weights)):
        members[size], fits = candidate, True
        for answer in answers:
            fits = fits and _is_true(board, column_of(answer) // 2, candidate) == column_of(answer) % 2
        size += fits
    take_back(board, scratch, column)  # Only the region's own answers bind its guesses.
    for answer in answers:
        scratch.asked[column_of(answer) // 2] += board.reuse_hints
    scan(board, scratch, members[:size], NO_TREE, scratch.options[level, :1])
    for answer in answers:
        scratch.asked[column_of(answer) // 2] -= board.reuse_hints
    play(board, scratch, column)
    return int(3 * board.weights[0] * size - bound_of(scratch.options[level, 0]))


@inline
def _is_true(board: Board, question: int, candidate: int) -> bool:
    found = False
    for own in board.questions[candidate]:
        found |= own == question
    return found
