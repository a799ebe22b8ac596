"""Cut a board down to one set of candidates and the guesses that are worth trying on it.

The search does this as it goes, so every array here is laid over plain memory that the caller brings.
"""

import numpy as np

from treegen.search.kernels import lanes, meter
from treegen.search.kernels.board import ANY_NUMBER, Board, Indices, Integers, Memory, Scratch
from treegen.search.kernels.constraints import fill_holders, mark_legal
from treegen.search.kernels.jit import inline, kernel, pasted

_GOLDEN_STRIDE = 2_654_435_761
"""A prime above any number of candidates, so its multiples visit each of them once."""
_CHUNK = 8 * lanes.WIDTH
"""How many guesses have a bit in one vector of bytes."""
_COUNTS = 32
"""More than the questions of any word."""


def bytes_to_narrow(board: Board, candidates: int) -> int:
    """Enough for `useful_columns`, and then for `board_over` with every column."""
    columns, questions = len(board.words) + 2 * lanes.WIDTH, len(board.question_keys)
    to_choose = (2 + columns // _CHUNK) * (questions + _COUNTS) * lanes.WIDTH
    a_word = 4 * _COUNTS  # More than its questions, traps, key and weight take.
    a_column = candidates * board.labels.itemsize + len(board.holders) // 8 + a_word
    return to_choose + 4 * questions + columns * a_column + candidates * a_word


bytes_to_narrow_in_kernels = inline(bytes_to_narrow)


@kernel
def useful_columns(
    board: Board, scratch: Scratch, candidates: Indices, room: Integers, memory: Memory
) -> int:
    """Put the candidates in `room`, then the other guesses worth keeping, and count them.

    Those that ask the most come first. A guess is dropped if one already kept asks all its live questions,
    since that one splits every subset at least as finely. `room` has space for every column twice.
    """
    questions = len(board.question_keys)
    yeses = lanes.array_over(memory, 0, board.yeses, (questions,))
    _count_yeses(board, candidates, yeses)
    count = _by_live_questions(board, scratch, candidates, yeses, room)
    meter.spend(scratch, meter.COLUMN * count)
    if board.avoid_misses:
        return count
    # A finer split does not dominate in hard mode, where it binds later guesses more, nor with rare words,
    # where it can part a set from the one that was its best guess. There only guesses that are alike can go.
    alike_only = board.reuse_hints
    for candidate in candidates:
        alike_only |= not _may_probe(board, candidate)
    most_yeses = len(candidates) - (not board.reuse_hints)  # Hard mode binds a "yes" even if all give it.
    # [chunk, question or number of them, byte]: a bit for each kept guess that asks it.
    askers = memory[(questions + _COUNTS) * lanes.WIDTH :]
    chunk_size, asks, kept = (questions + _COUNTS) * lanes.WIDTH, scratch.asks, 0
    for place in range(count):
        column, asked = room[place], 0
        for question in board.questions[column]:
            asks[asked] = question * lanes.WIDTH
            asked += 0 < yeses[question] <= most_yeses
        asks[asked] = (questions + asked) * lanes.WIDTH
        # A candidate can win, so a finer split does not replace it.
        if place >= len(candidates) and _is_asked(askers, chunk_size, kept, asks[: asked + alike_only]):
            continue
        start = kept // _CHUNK * chunk_size
        for offset in range(0, 0 if kept % _CHUNK else chunk_size, lanes.WIDTH):
            lanes.store(askers, start + offset, lanes.bytes_of(0))
        if _may_probe(board, column):  # A rare candidate leaves with its part, so it stands in for none.
            for offset in asks[: asked + 1]:
                askers[start + offset + kept % _CHUNK // 8] |= 1 << kept % 8
        room[kept] = column  # `kept` never passes `place`, so no unread column is lost.
        kept += 1
    return kept


@inline
def _count_yeses(board: Board, candidates: Indices, yeses: Indices) -> None:
    for question in range(len(yeses)):
        yeses[question] = 0
    for candidate in candidates:
        for question in board.questions[candidate]:
            yeses[question] += 1


@inline
def _may_probe(board: Board, column: int) -> bool:
    return bool(board.probes[column // lanes.WIDTH] >> column % lanes.WIDTH & 1)


@inline
def _by_live_questions(
    board: Board, scratch: Scratch, candidates: Indices, yeses: Indices, room: Integers
) -> int:
    """Put the candidates in `room`, then the legal probes by a counting sort, and count them all."""
    legal, starts = scratch.legal[: board.labels.shape[1] // lanes.WIDTH], scratch.asks
    unsorted = room[len(room) // 2 :]
    mark_legal(board, scratch, candidates, legal)
    for place, candidate in enumerate(candidates):
        legal[candidate // lanes.WIDTH] &= ~(1 << candidate % lanes.WIDTH)
        room[place] = candidate
    for dead in range(_COUNTS):
        starts[dead] = 0
    probes = 0
    for block, mask in enumerate(legal):
        while mask:
            column, dead = block * lanes.WIDTH + lanes.lowest_bit(mask), 0
            mask &= mask - 1
            for question in board.questions[column]:
                dead += not 0 < yeses[question] < len(candidates)
            unsorted[probes] = column * _COUNTS + dead
            starts[dead] += 1
            probes += 1
    count = len(candidates)
    for dead in range(_COUNTS):
        starts[dead], count = count, count + starts[dead]
    for entry in unsorted[:probes]:
        room[starts[entry % _COUNTS]] = entry // _COUNTS
        starts[entry % _COUNTS] += 1
    return count


@inline
def _is_asked(askers: Memory, chunk_size: int, kept: int, asks: Integers) -> bool:
    """Whether one of the `kept` guesses asks all of `asks`."""
    for start in range(0, (kept + _CHUNK - 1) // _CHUNK * chunk_size, chunk_size):
        common = lanes.bytes_of(0xFF)
        for offset in asks:
            common = lanes.both(common, lanes.load(askers, start + offset))
        if ~lanes.below(common, 1):
            return True
    return False


@kernel
def fill_board(board: Board, scratch: Scratch, candidates: Indices, columns: Integers, narrow: Board) -> int:
    """Copy candidates and columns into the arrays of `narrow`, and return its `most_parts_of_all`."""
    for block in range(len(narrow.probes)):
        narrow.probes[block] = 0
    for place, column in enumerate(columns):
        narrow.words[place] = board.words[column]
        narrow.probes[place // lanes.WIDTH] |= _may_probe(board, column) << place % lanes.WIDTH
        for index, question in enumerate(board.questions[column]):
            narrow.questions[place, index] = question
    if board.reuse_hints:
        fill_holders(narrow)
    _count_yeses(board, candidates, narrow.yeses)
    for row, candidate in enumerate(candidates):
        narrow.weights[row] = board.weights[candidate]
        narrow.keys[row, 0], narrow.keys[row, 1] = board.keys[candidate, 0], board.keys[candidate, 1]
        for position in range(board.traps.shape[1]):
            narrow.traps[row, position] = board.traps[candidate, position]
        source, target = board.labels[candidate], narrow.labels[row]
        for place, column in enumerate(columns):
            target[place] = source[np.uint32(column)]  # Unsigned spares the check for a negative index.
    meter.spend(scratch, meter.LABEL * len(columns) * len(candidates) // 2)
    return _renumber(narrow, scratch, 3 ** (board.questions.shape[1] // 2))


@inline
def _renumber(board: Board, scratch: Scratch, patterns: int) -> int:
    """Number each column's labels in the order first seen, fill `most_parts`, and return its largest.

    Candidates are visited in a scattered order, a fair sample, so common labels get small numbers.
    """
    names, named, rows = scratch.slots, scratch.asks, scratch.by_place[: len(board.weights)]
    for step in range(len(rows)):
        rows[step] = step * _GOLDEN_STRIDE % len(rows)
    most, at_once = 0, min(lanes.WIDTH, len(names) // patterns)  # Neighbours share their cache lines.
    for start in range(0, len(board.words), at_once):
        if lanes.is_set(scratch.stop):
            break
        count, used = min(at_once, len(board.words) - start), np.uint32(0)
        for lane in range(count):
            named[lane] = 0
        for row in rows:
            lanes.prefetch(board.labels, row * board.labels.shape[1] + start + at_once)
            labels = board.labels[row, start:]
            for lane in range(np.uint64(count)):
                slot = np.uint64(labels[lane]) * np.uint64(at_once) + lane
                name = names[slot]
                if name == 0:  # Names start at 1.
                    named[lane] += 1
                    names[slot] = name = np.uint32(named[lane])
                    scratch.labels_seen[used] = slot
                    used = np.uint32(used + 1)
                labels[lane] = name - 1
        for slot in scratch.labels_seen[:used]:
            names[slot] = 0
        for lane in range(count):
            board.most_parts[start + lane] = min(named[lane], ANY_NUMBER)
            most = max(most, min(named[lane], ANY_NUMBER))
    return most


@pasted
def board_over(memory: Memory, like: Board, candidates: int, columns: int) -> tuple[Board, int]:
    """A board for `fill_board`, and the bytes of `memory` that it takes. `memory` starts on a cache line."""
    blocks = (columns + lanes.WIDTH - 1) // lanes.WIDTH | 1  # As in `padded`.
    width, asks, places = blocks * lanes.WIDTH, like.questions.shape[1], like.traps.shape[1]
    # The widest types follow the whole lines, so that each array is aligned.
    most_parts = candidates * width * like.labels.itemsize
    weights = most_parts + width
    keys = weights + 8 * candidates
    probes = keys + 16 * candidates
    holders = probes + 8 * blocks
    traps = holders + 8 * blocks * len(like.holders)
    words = traps + 4 * candidates * places
    questions = words + 4 * columns
    yeses = questions + 4 * columns * asks
    end = yeses + 4 * len(like.yeses)
    board = Board(
        lanes.array_over(memory, 0, like.labels, (candidates, width)),
        lanes.array_over(memory, most_parts, like.most_parts, (width,)),
        ANY_NUMBER,
        lanes.array_over(memory, weights, like.weights, (candidates,)),
        lanes.array_over(memory, keys, like.keys, (candidates, 2)),
        lanes.array_over(memory, traps, like.traps, (candidates, places)),
        lanes.array_over(memory, words, like.words, (columns,)),
        lanes.array_over(memory, probes, like.probes, (blocks,)),
        lanes.array_over(memory, questions, like.questions, (columns, asks)),
        lanes.array_over(memory, holders, like.holders, (len(like.holders), blocks)),
        lanes.array_over(memory, yeses, like.yeses, like.yeses.shape),
        like.question_keys,
        like.reuse_hints,
        like.avoid_misses,
    )
    return board, -(-end // lanes.WIDTH) * lanes.WIDTH
