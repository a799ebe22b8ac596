"""The memory ceiling of a build or a ranking, and how threads and tables share it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from treegen.errors import InputError
from treegen.game.frequencies import list_for
from treegen.game.lists import Game
from treegen.game.rules import MAX_TURNS, Mode
from treegen.machine import MEGABYTE, held_memory, pattern_type, require_memory, usable_memory
from treegen.search.spelling import spelling_of
from treegen.strategies.protocol import Needs, Size

# Fixed figures, not this run's, so that a ceiling gives the same tables, and so the same tree, every time.
_PROGRAM = 208 * MEGABYTE
"""Python, the libraries and every kernel, loaded from the cache."""
_COMPILER = 224 * MEGABYTE
"""What compiling them all adds. The process never gives it back."""
_LOADING = 32 * MEGABYTE
"""What a process that is already larger than that may still have to load."""
_BYTES_A_LETTER, _BYTES_A_CANDIDATE = 100, 3000
"""For the word lists as arrays, and for the tree as objects while it is made, replayed and stored."""
_LEVELS = MAX_TURNS + 2
_BYTES_A_PART = 64
# Measured with wordfreq 3.1 on Linux, as the growth of the peak. The import takes 13 MB. For each byte of a
# language's file, its table takes 27 (zh), 31 (en), 36 (fi), 39 (ru) or 42 (ru, with --same accents).
# Cut into other tiles it takes 70 (bn), 82 (ru) or 92 (hi) as graphemes, and 96 (ko) as jamo.
_WORDFREQ = 16 * MEGABYTE
_WORDFREQ_GROWTH, _WORDFREQ_GROWTH_IF_CUT = 44, 100

_has_compiled = threading.Event()


def size_of(game: Game, candidates: int, mode: Mode, cap: int, opening: int = 0) -> Size:
    questions = spelling_of(game).question_count
    return Size(candidates, len(game.guesses), game.length, questions, mode != "normal", cap, opening)


def wordfreq_bytes(game: Game, language: str | None) -> int:
    """What a language's word frequencies take, told without loading them."""
    if language is None or (code := list_for(language)) is None:
        return 0
    import wordfreq

    growth = _WORDFREQ_GROWTH if game.tiling.kind == "characters" else _WORDFREQ_GROWTH_IF_CUT
    return _WORDFREQ + growth * Path(wordfreq.available_languages()[code]).stat().st_size


@dataclass(frozen=True)
class MemoryShares:
    """The memory of one build or ranking."""

    work: str
    """What a refusal calls it."""
    size: Size
    needs: Needs
    megabytes: int | None
    """The caller's ceiling, if any."""
    frequencies: int = 0
    """The bytes of the word frequencies that it reads."""
    held: int = field(default_factory=held_memory)

    def __post_init__(self) -> None:
        if self.megabytes is not None and not self.megabytes >= 1:
            raise InputError(f"The memory cannot be {self.megabytes} MB. Give 1 or more.")

    def needed(self, *, compiling: bool = False) -> int:
        """The least ceiling, in megabytes: one thread, and the smallest tables."""
        return -(-(self._fixed(compiling=compiling) + self._thread) // MEGABYTE)

    def require(self, *, compiling: bool = False) -> None:
        """Raise InputError if the work cannot fit."""
        require_memory(self.size.candidates, self.size.guesses, self.size.length)
        needed, most = self.needed(compiling=compiling), self.needed(compiling=True)
        if needed * MEGABYTE <= self._ceiling:
            return
        when = " on a run that compiles its kernels"
        aside = when if compiling else f" ({most} MB{when})" if most > needed else ""
        limit, remedy = (
            ("--memory is", "Raise it")
            if self._ceiling < usable_memory()
            else ("this machine or container has", "Give it more")
        )
        raise InputError(
            f"{self.work} needs {needed} MB of memory for this game{aside}, and {limit} "
            f"{self._ceiling // MEGABYTE} MB. {remedy}, or use shorter lists.",
            "too_large",
        )

    @property
    def most_jobs(self) -> int:
        return max(1, self._set_aside // self._thread)

    def table_bytes(self, jobs: int) -> int:
        """What is left for tables. A learner's tree depends on it, so there it takes no account of `jobs`."""
        aside = self._set_aside
        if not self.needs.tables_shape_tree:
            aside = min(aside, jobs * self._thread + _COMPILER)
        left = self._spare - aside
        if self.megabytes is None and self.needs.usual_tables is not None:
            left = min(left, self.needs.usual_tables)
        return self.needs.least_tables + max(0, left)

    @contextmanager
    def counting_the_compiler(self) -> Iterator[None]:
        """Only a call shows that a kernel is not in the cache: refuse then, if the compiler cannot fit."""
        from treegen.search.loading import when_compiling

        def compile_starts() -> None:
            self.require(compiling=True)
            _has_compiled.set()

        with when_compiling(compile_starts):
            yield

    @property
    def _ceiling(self) -> int:
        usable = usable_memory()
        return usable if self.megabytes is None else int(min(usable, self.megabytes * MEGABYTE))

    @property
    def _spare(self) -> int:
        """What the threads and larger tables have between them."""
        return self._ceiling - self._fixed(compiling=False)

    @property
    def _set_aside(self) -> int:
        """For the threads: half of what is spare, and enough for one."""
        return max(self._thread, self._spare // 2)

    def _fixed(self, *, compiling: bool) -> int:
        size = self.size
        compiler = _COMPILER if compiling or _has_compiled.is_set() else 0
        program = max(_PROGRAM + compiler + self.frequencies, self.held + _LOADING)
        words = _BYTES_A_LETTER * size.length * size.guesses
        # In hard mode each position of the tree notes which questions were asked.
        tree = size.candidates * (_BYTES_A_CANDIDATE + size.questions * size.constrained)
        boards = self.needs.boards * self._board
        return program + words + tree + boards + self.needs.least_tables

    @property
    def _board(self) -> int:
        """The pattern matrix and, in hard mode, a bit for each question and guess: see `kernels.board`."""
        size = self.size
        labels = size.candidates * size.guesses * pattern_type(size.length).itemsize
        return labels + size.constrained * size.questions * size.guesses // 8

    @property
    def _thread(self) -> int:
        """A thread's `Scratch`, with every level in use, and what the strategy adds."""
        size, needs = self.size, self.needs
        level = 17 * size.guesses + 4 * size.candidates + _BYTES_A_PART * size.parts
        # Narrowing makes a board, and in normal mode sorts the guesses by question to do so.
        narrowing = self._board + (not size.constrained) * size.questions * size.guesses // 8
        return MEGABYTE + _LEVELS * level + needs.thread_bytes + needs.narrows * narrowing
