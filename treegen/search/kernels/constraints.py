"""Hard and strict mode, as questions that a guess must answer the way the candidates do."""

import numpy as np

from treegen.search.kernels import lanes
from treegen.search.kernels.board import Board, Indices, Integers, Scratch
from treegen.search.kernels.jit import inline, kernel


@inline
def play(board: Board, scratch: Scratch, column: int) -> None:
    """Put a guess on the line of play."""
    if board.reuse_hints:
        for question in board.questions[column]:
            scratch.asked[question] += 1  # A count, so that `take_back` leaves what earlier guesses asked.


@inline
def take_back(board: Board, scratch: Scratch, column: int) -> None:
    """Undo `play`."""
    if board.reuse_hints:
        for question in board.questions[column]:
            scratch.asked[question] -= 1


@inline
def may_try(board: Board, candidates: Indices, candidate: int) -> bool:
    """A word that is too rare for a probe is played only once no other is likelier: else it would be one."""
    common = board.probes[candidate // lanes.WIDTH] >> candidate % lanes.WIDTH & 1
    return bool(common or board.weights[candidate] == board.weights[candidates[0]])


@kernel
def mark_legal(board: Board, scratch: Scratch, candidates: Indices, legal: Integers) -> None:
    """Fill `legal` with the columns that may be played next as probes, as a mask for each block of the board.

    All candidates agree on every question asked so far, so the first speaks for them all.
    """
    for block in range(len(legal)):
        legal[block] = board.probes[block]
    if board.reuse_hints:
        own_block, own_lane = divmod(candidates[0], lanes.WIDTH)
        # Strict mode binds every answer. Hard mode binds only a "yes": a question true of the candidates.
        for place in range(len(scratch.asked) if board.avoid_misses else board.questions.shape[1]):
            question = place if board.avoid_misses else board.questions[candidates[0], place]
            if scratch.asked[question]:
                holders = board.holders[question]
                flip = 0 if holders[own_block] >> own_lane & 1 else -1  # After a "no", keep the others.
                for block in range(len(legal)):
                    legal[block] &= holders[block] ^ flip


@inline
def identify(board: Board, scratch: Scratch, candidates: Indices) -> tuple[np.uint64, np.uint64]:
    """128 bits that name a set of candidates together with the constraints on the next guess."""
    low = high = np.uint64(0)
    for candidate in candidates:
        low ^= board.keys[candidate, 0]
        high ^= board.keys[candidate, 1]
    if board.reuse_hints:
        # Only what binds in `mark_legal` counts, so lines of play with equal constraints share a name.
        for place in range(len(scratch.asked) if board.avoid_misses else board.questions.shape[1]):
            question = place if board.avoid_misses else board.questions[candidates[0], place]
            if scratch.asked[question]:
                low ^= board.question_keys[question, 0]
                high ^= board.question_keys[question, 1]
    return low, high


@kernel
def fill_holders(board: Board) -> None:
    """Set the bits of `board.holders`."""
    for question in range(len(board.holders)):
        for block in range(board.holders.shape[1]):
            board.holders[question, block] = 0
    for column in range(len(board.questions)):
        for question in board.questions[column]:
            board.holders[question, column // lanes.WIDTH] |= 1 << column % lanes.WIDTH
