"""A caller's own strategy: any function from a turn to a guess."""

import reprlib
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from treegen.errors import InputError
from treegen.game.feedback import History
from treegen.game.rules import Mode, breach
from treegen.search.goal import Plan
from treegen.strategies.importing import function_named, label_of, their_traceback
from treegen.strategies.protocol import Strategy, Task
from treegen.trees.data import CUSTOM

if TYPE_CHECKING:
    from treegen.search.position import Position


class Turn:
    """What a strategy of your own sees when it must guess."""

    def __init__(self, position: "Position", task: Task) -> None:
        self._position = position
        self._task = task
        self.history: History = position.history
        self.turns_left: int = position.turns
        """Within the cap, this guess included; zero or less past it."""

    @cached_property
    def candidates(self) -> tuple[str, ...]:
        """The answers that fit the history, likeliest first."""
        return tuple(self._position.weights)

    @cached_property
    def weights(self) -> tuple[int, ...]:
        """The weight of each candidate."""
        return tuple(self._position.weights.values())

    @cached_property
    def legal(self) -> tuple[str, ...]:
        """Every word that the mode allows, candidates first."""
        return tuple(map(self._position.word, self._position.legal_columns().tolist()))

    @cached_property
    def random(self) -> np.random.Generator:
        """A generator that depends only on the build's seed and the history."""
        return self._task.random(self.history)


def custom_strategy(function: str | Callable[[Turn], str], mode: Mode) -> Strategy:
    """A strategy that calls a function, or the one that is named, once for each node, from one thread."""
    from treegen.search.growth import grow  # Imports numba, which `Turn` alone must not.

    name, pick = (
        (label_of(function), function_named(function)) if isinstance(function, str) else (CUSTOM, function)
    )

    def ask(turn: Turn) -> object:
        try:
            return pick(turn)
        except (Exception, SystemExit) as error:
            if callable(function):  # Whoever passes a function gets its own exception back.
                error.add_note(f"The strategy failed {_where(turn)}.")
                raise
            message = f"{name} failed {_where(turn)}:\n{their_traceback(error)}"
            raise InputError(message, "bad_strategy") from error

    def plan(positions: Sequence["Position"], task: Task) -> Plan:
        def choose(position: "Position") -> int:
            turn, game = Turn(position, task), position.puzzle.game
            word, index = ask(turn), game.index
            if not isinstance(word, str) or word not in index or index[word] not in position.board.words:
                raise InputError(
                    f"The strategy guessed {reprlib.repr(word)}, which is not a legal word here, "
                    f"{_where(turn)}. Pick from turn.legal."
                )
            if reason := breach(word, position.history, mode, game.tiling):
                raise InputError(
                    f"The strategy guessed {word} in {mode} mode, but {reason}. That was {_where(turn)}. "
                    "Pick from turn.legal."
                )
            return position.column(word)

        return Plan([grow(position, choose, task.limits) for position in positions])

    return Strategy(name, "a function of the caller's", plan)


def _where(turn: Turn) -> str:
    rows = f"after {' '.join(map(str, turn.history))}" if turn.history else "on the first guess"
    return f"{rows}, with {len(turn.candidates):,} of the answers left"
