"""A position in a game, in the form that kernels take."""

import threading
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from treegen.game.branch import Branch
from treegen.game.feedback import History, Row
from treegen.game.lists import Game
from treegen.game.rules import MAX_TURNS, Mode
from treegen.machine import pattern_type, require_memory
from treegen.search.kernels import lanes
from treegen.search.kernels.board import (
    ANY_NUMBER,
    MOST_ARENA_BYTES,
    MOST_IN_A_TRAP,
    NO_TREE,
    Board,
    Indices,
    Integers,
    Memory,
    Scratch,
    aligned_memory,
    padded,
)
from treegen.search.kernels.constraints import fill_holders, mark_legal
from treegen.search.kernels.exact.narrowing import bytes_to_narrow, fill_board, useful_columns
from treegen.search.kernels.options import COLUMN_MASK
from treegen.search.kernels.patterns import fill_patterns
from treegen.search.kernels.playout import shortlist
from treegen.search.kernels.scan import scan
from treegen.search.spelling import spelling_of
from treegen.search.workers import Workers

_CANDIDATES_A_TASK = 256
_SMALLEST_TRAP = 4


@dataclass(eq=False)
class Puzzle:
    """What all positions of one piece of work share: the game, the threads and their working memory."""

    game: Game
    mode: Mode
    may_probe: NDArray[np.bool_]
    """For each legal word, whether it may be played when it cannot be the answer."""
    preference: NDArray[np.int64]
    """For each legal word, a number that is higher for one that should win a tie."""
    board: Board
    workers: Workers
    within: int | None
    """A game of more guesses is *late*. If given, the late weight counts before the total."""
    _threads: threading.local = field(default_factory=threading.local)

    @property
    def scratch(self) -> Scratch:
        """The calling thread's own."""
        if not hasattr(self._threads, "scratch"):
            self._threads.scratch = Scratch.for_board(
                self.board, MAX_TURNS + 2, self.workers.stop, self.workers.meter
            )
        scratch: Scratch = self._threads.scratch
        return scratch

    @property
    def arena(self) -> Memory:
        """The calling thread's own, for the boards that the search narrows as it goes."""
        if not hasattr(self._threads, "arena"):
            self._threads.arena = aligned_memory(MOST_ARENA_BYTES)
        arena: Memory = self._threads.arena
        return arena


class Cost(NamedTuple):
    """Of a branch, from its position on. The lesser is the better."""

    lost: int
    """The weight that is not won within the cap."""
    late: int
    total: int
    worst: int


@dataclass(eq=False)
class Position:
    """The candidates after a history, as indices into a board."""

    puzzle: Puzzle
    board: Board
    candidates: Indices
    history: History
    turns: int
    """The guesses left within the cap; zero or less past it."""
    asked: NDArray[np.uint8]
    """As `Scratch.asked`."""
    _narrowed: "Position | None" = field(default=None, init=False, repr=False)

    @classmethod
    def start(
        cls,
        game: Game,
        weights: Mapping[str, int],
        workers: Workers,
        *,
        mode: Mode,
        turns: int,
        history: History = (),
        banned: Collection[str] = (),
        may_probe: NDArray[np.bool_] | None = None,
        opening: Collection[str] = (),
        preference: NDArray[np.int64] | None = None,
        within: int | None = None,
    ) -> "Position":
        """A position whose candidates are the keys of `weights`; they must all fit `history`.

        The board has the candidates, the words that `may_probe`, by default all, and those of `opening`. Ties
        go to the word of the higher `preference`, but among probes to a listed one first; else in list order.
        """
        spelling = spelling_of(game)
        may_probe = np.ones(len(game.guesses), bool) if may_probe is None else may_probe
        preference = np.zeros(len(game.guesses), np.int64) if preference is None else preference
        places = np.array([game.index[word] for word in weights], np.uint32)
        heaviness = np.array(list(weights.values()), np.int64)
        order = np.lexsort((-preference[places], -heaviness))
        likeliest = places[order]
        on_board = may_probe.copy()
        on_board[[game.index[word] for word in opening]] = True
        on_board[[game.index[word] for word in banned if word in game.index]] = on_board[likeliest] = False
        others = np.flatnonzero(on_board).astype(np.uint32)
        words = np.concatenate(
            [likeliest, others[np.lexsort((-preference[others], others >= len(game.answers)))]]
        )
        random, constrained = np.random.default_rng(0), mode != "normal"
        holders = (spelling.question_count, padded(len(words)) // lanes.WIDTH) if constrained else (0, 0)
        board = Board(
            labels=_pattern_matrix(spelling.letters[words], len(likeliest), workers),
            most_parts=np.full(padded(len(words)), ANY_NUMBER, np.uint8),
            most_parts_of_all=ANY_NUMBER,
            weights=heaviness[order],
            keys=random.integers(1 << 64, size=(len(likeliest), 2), dtype=np.uint64),
            # With rare words, a subset may be harder than its set, so a trap proves nothing.
            traps=_traps(spelling.letters[likeliest, : game.length * may_probe[likeliest].all()]),
            words=words,
            probes=_as_masks(may_probe[words]),
            questions=spelling.questions[words],
            holders=np.zeros(holders, np.int64),
            yeses=np.zeros(spelling.question_count, np.uint32),
            question_keys=random.integers(1 << 64, size=(spelling.question_count, 2), dtype=np.uint64),
            reuse_hints=constrained,
            avoid_misses=mode == "strict",
        )
        if constrained:
            fill_holders(board)
        asked = np.zeros(spelling.question_count, np.uint8)
        for guess, _ in history:
            asked[spelling.asked_by(guess)] = 1
        candidates = np.arange(len(likeliest), dtype=np.uint32)
        puzzle = Puzzle(game, mode, may_probe, preference, board, workers, within)
        return cls(puzzle, board, candidates, history, turns, asked)

    def __len__(self) -> int:
        return len(self.candidates)

    @property
    def cap(self) -> int:
        return len(self.history) + self.turns

    @property
    def due(self) -> int:
        """The guesses left before a game is late."""
        return (self.puzzle.within or MAX_TURNS) - len(self.history)

    @property
    def weight(self) -> int:
        return int(self.board.weights[self.candidates].sum())

    @property
    def weights(self) -> dict[str, int]:
        """Each candidate's word and weight, likeliest first."""
        words = map(self.puzzle.game.guesses.__getitem__, self.board.words[self.candidates].tolist())
        return dict(zip(words, self.board.weights[self.candidates].tolist(), strict=True))

    @property
    def is_narrow(self) -> bool:
        """Whether the board has no other candidates, and came from `narrowed`."""
        return len(self.candidates) == len(self.board.weights) and self.board is not self.puzzle.board

    @property
    def was_narrowed(self) -> bool:
        return self._narrowed is not None

    @property
    def scratch(self) -> Scratch:
        """The calling thread's working memory, set to this position."""
        scratch = self.puzzle.scratch
        if self.board.reuse_hints:
            scratch.asked[:] = self.asked
        return scratch

    def word(self, column: int) -> str:
        return self.puzzle.game.guesses[int(self.board.words[column])]

    def column(self, word: str) -> int:
        """Where `word` is on this board, which must have it."""
        return int(np.flatnonzero(self.board.words == self.puzzle.game.index[word])[0])

    def shortlist(self, size: int) -> list[int]:
        """The most promising guesses, best first."""
        columns = np.empty(size, np.uint32)
        count = shortlist(self.board, self.scratch, self.candidates, 0, columns)
        return [int(column) for column in columns[:count]]

    def options(self, size: int, ceiling: int = NO_TREE) -> list[int]:
        """The guesses with the lowest bounds under `ceiling`, best first."""
        return list((self.bounded_options(size, ceiling) & COLUMN_MASK).tolist())

    def bounded_options(self, size: int, ceiling: int = NO_TREE) -> Integers:
        """The same with their bounds: see `kernels.options`."""
        room = np.empty(min(size, len(self.board.words)), np.int64)
        count = scan(self.board, self.scratch, self.candidates, ceiling, room)
        self.puzzle.workers.check()
        return room[:count]

    def probes(self) -> Indices:
        """The legal guesses other than the candidates."""
        masks = np.empty(self.board.labels.shape[1] // lanes.WIDTH, np.int64)
        mark_legal(self.board, self.scratch, self.candidates, masks)
        bits = np.unpackbits(masks.astype("<i8").view(np.uint8), bitorder="little")
        bits[self.candidates] = 0
        return np.flatnonzero(bits).astype(np.uint32)

    def legal_candidates(self) -> Indices:
        """Those that `constraints.may_try` allows."""
        weights = self.board.weights[self.candidates]
        common = self.puzzle.may_probe[self.board.words[self.candidates]]
        return np.extract(common | (weights == weights[0]), self.candidates)

    def legal_columns(self) -> Indices:
        return np.concatenate([self.legal_candidates(), self.probes()])

    def after(self, column: int) -> list["Position"]:
        """The positions that a guess can lead to, other than a win, ordered by their first candidates."""
        if len(self) == 1 and self.candidates[0] == column:
            return []
        groups: dict[int, list[int]] = {}
        labels = self.board.labels[self.candidates, column].tolist()
        for candidate, label in zip(self.candidates.tolist(), labels, strict=True):
            if candidate != column:
                groups.setdefault(label, []).append(candidate)
        return [self.child(column, np.array(candidates, np.uint32)) for candidates in groups.values()]

    def after_word(self, guess: str) -> list["Position"]:
        """As `after`, for any word, on the board or not."""
        if len(self) == 1 and guess == self.word(self.candidates[0]):  # As most positions of a tree are.
            return []
        if (place := self.puzzle.game.index.get(guess)) is not None and place in self.board.words:
            return self.after(self.column(guess))
        groups: dict[Row, list[int]] = {}
        for candidate in self.candidates.tolist():
            groups.setdefault(
                Row(guess, self.puzzle.game.tiling.score(guess, self.word(candidate))), []
            ).append(candidate)
        asked = self.asked.copy()
        asked[spelling_of(self.puzzle.game).asked_by(guess)] = 1
        child = replace(self, turns=self.turns - 1, asked=asked)
        return [
            replace(child, candidates=np.array(part, np.uint32), history=(*self.history, row))
            for row, part in groups.items()
            if not row.won
        ]

    def child(self, column: int, candidates: Indices) -> "Position":
        """The position after a guess, for candidates that share their feedback on it."""
        guess = self.word(column)
        history = (*self.history, Row(guess, self.puzzle.game.tiling.score(guess, self.word(candidates[0]))))
        asked = self.asked_after(column)
        return Position(self.puzzle, self.board, candidates, history, self.turns - 1, asked)

    def asked_after(self, column: int) -> NDArray[np.uint8]:
        if not self.board.reuse_hints:
            return self.asked
        asked = self.asked.copy()
        asked[self.board.questions[column]] = 1
        return asked

    def turns_to_win(self, branch: Branch) -> dict[str, int]:
        """The guesses that `branch` takes to win each candidate."""
        return branch.turns_to_win(self.weights, 0, self.puzzle.game.tiling)

    def cost_of(self, branch: Branch) -> Cost:
        weights, turns = self.weights, self.turns_to_win(branch)
        lost, late = (
            sum(weights[word] for word, turn in turns.items() if turn > most)
            for most in (self.turns, self.due)
        )
        return Cost(lost, late, sum(weights[word] * turns[word] for word in turns), max(turns.values()))

    def wins_all(self, branch: Branch) -> bool:
        return not self.cost_of(branch).lost

    def likeliest(self, count: int | None) -> "Position":
        """The same position, as if only its first `count` candidates could be the answer."""
        return replace(self, candidates=self.candidates[:count])

    def largest_traps(self, count: int) -> list["Position"]:
        """The same position, as if only the words of one trap could be the answer."""
        traps = self.board.traps[self.candidates]
        numbers, sizes = np.unique(traps[traps > 0], return_counts=True)
        return [
            replace(self, candidates=self.candidates[(traps == number).any(axis=1)][:MOST_IN_A_TRAP])
            for number in numbers[np.argsort(-sizes, kind="stable")[:count]]
        ]

    def with_turns(self, turns: int) -> "Position":
        return Position(self.puzzle, self.board, self.candidates, self.history, turns, self.asked)

    def narrowed(self) -> "Position":
        """The same position on a board of its own, without the guesses that no best tree needs."""
        if self._narrowed is None:
            room = self.scratch.options[0]
            memory = aligned_memory(bytes_to_narrow(self.board, 0))
            count = useful_columns(self.board, self.scratch, self.candidates, room, memory)
            self._narrowed = self.on_columns(room[:count])
        return self._narrowed

    def on_columns(self, columns: Indices | Integers) -> "Position":
        """The same position on a board of just these columns, which must start with the candidates."""
        board, size, width = self.board, len(self), padded(len(columns))
        narrow = board._replace(
            labels=_aligned_matrix(size, len(columns), board.labels.dtype),
            most_parts=np.zeros(width, np.uint8),
            probes=np.empty(width // lanes.WIDTH, np.int64),
            holders=np.empty((len(board.holders), width // lanes.WIDTH), np.int64),
            yeses=np.empty_like(board.yeses),
            weights=np.empty_like(board.weights[:size]),
            keys=np.empty_like(board.keys[:size]),
            traps=np.empty_like(board.traps[:size]),
            words=np.empty_like(board.words[: len(columns)]),
            questions=np.empty_like(board.questions[: len(columns)]),
        )
        most_parts = fill_board(board, self.scratch, self.candidates, columns.astype(np.int64), narrow)
        self.puzzle.workers.check()
        narrow = narrow._replace(most_parts_of_all=most_parts)
        return replace(self, board=narrow, candidates=np.arange(size, dtype=np.uint32))


def _traps(letters: NDArray[Any]) -> NDArray[np.uint32]:
    """As `Board.traps`, for words with these letters."""
    traps = np.zeros(letters.shape, np.uint32)
    for position in range(letters.shape[1]):
        stems = np.ascontiguousarray(np.delete(letters, position, axis=1))
        kinds, sizes = np.unique(stems.view(f"V{stems[0].nbytes}").ravel(), False, True, True)[1:]
        traps[:, position] = np.where(sizes[kinds] >= _SMALLEST_TRAP, 1 + position * len(letters) + kinds, 0)
    return traps


def _as_masks(flags: NDArray[np.bool_]) -> Integers:
    """A flag for each column, as a mask for each block of a board."""
    bits = np.zeros(padded(len(flags)), bool)
    bits[: len(flags)] = flags
    return np.packbits(bits, bitorder="little").view("<i8").astype(np.int64)


def _pattern_matrix(letters: NDArray[Any], candidates: int, workers: Workers) -> NDArray[Any]:
    columns, length = letters.shape
    require_memory(candidates, columns, length)
    patterns = _aligned_matrix(candidates, columns, pattern_type(length))
    by_position = np.zeros((length, patterns.shape[1]), letters.dtype)
    by_position[:, :columns] = letters.T
    workers.map(
        lambda first: fill_patterns(
            by_position, tuple(range(length)), first, patterns[first : first + _CANDIDATES_A_TASK]
        ),
        range(0, candidates, _CANDIDATES_A_TASK),
    )
    return patterns


def _aligned_matrix(candidates: int, columns: int, dtype: np.dtype[Any]) -> NDArray[Any]:
    """Zeros, with each block of lanes starting on a cache line."""
    return aligned_memory(candidates * padded(columns) * dtype.itemsize).view(dtype).reshape(candidates, -1)
