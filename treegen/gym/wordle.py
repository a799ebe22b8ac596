"""`Environment`, with Gymnasium's spaces, rewards and seeding."""

from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from treegen.errors import HistoryError, InputError
from treegen.game.alphabet import alphabet_of
from treegen.game.arguments import checked
from treegen.game.feedback import TILES, History, Row
from treegen.game.lists import Game
from treegen.game.rules import DEFAULT_MAX_GUESSES, breach
from treegen.lab.environment import Environment
from treegen.reading.history import HistoryLike, parse_history

Flags = NDArray[np.int8]
Observation = dict[str, Any]

_HISTORIES_KEPT = 4096


@checked
class WordleEnv(gymnasium.Env[Observation, int | np.integer]):
    """An action is a place in `game.guesses`. A guess earns -1, and a lost game `-loss_penalty` more.

    A word that the mode forbids loses the game at once. docs/lab.md describes the observation.
    """

    metadata = {"render_modes": ["ansi"], "render_fps": 1}  # noqa: RUF012 - Gymnasium's own declaration

    def __init__(
        self,
        game: Game | str | None = None,
        *,
        mode: str = "normal",
        max_guesses: int = DEFAULT_MAX_GUESSES,
        adversary: bool = False,
        loss_penalty: float = 10.0,
        render_mode: str | None = None,
    ) -> None:
        self._play = Environment(game, mode=mode, max_guesses=max_guesses, adversary=adversary)
        self.game: Game = self._play.game
        tiles = alphabet_of(self.game).tiles
        self.alphabet: Sequence[str] = "".join(tiles) if max(map(len, tiles)) == 1 else tuple(tiles)
        self._numbers = {tile: number for number, tile in enumerate(tiles, start=1)}
        self.render_mode = render_mode
        self._adversary, self._loss_penalty, self._forfeited = adversary, float(loss_penalty), False
        board = (self._play.max_guesses, self.game.length)
        self.action_space = spaces.Discrete(len(self.game.guesses))
        self.observation_space = spaces.Dict(
            letters=spaces.Box(0, len(self.alphabet), board, np.int32),
            feedback=spaces.Box(0, len(TILES), board, np.int32),
            candidates=spaces.MultiBinary(len(self.game.answers)),
        )

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """Start a game, on `options["answer"]` if there is one."""
        if unknown := set(options or ()) - {"answer"}:
            raise InputError(f"reset() has no option {min(unknown)!r}. Its only one is 'answer'.")
        super().reset(seed=seed)
        answers = self.game.answers
        drawn = None if self._adversary else answers[self.np_random.integers(len(answers))]
        self._play.reset((options or {}).get("answer", drawn))
        self._forfeited = False
        return self.observe(self._play.history), self._info()

    def step(self, action: int | np.integer) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not self.action_space.contains(action):
            raise InputError(f"{action!r} is not an action. Give game.index[word].")
        if self._forfeited or self._play.over:
            raise HistoryError("The game is over. Call reset() to start another.", "game_over")
        self._forfeited = not self._flags_after(self._play.history)[1][action]
        if not self._forfeited:
            self._play.step(self.game.guesses[action])
        over = self._forfeited or self._play.over
        reward = -1.0 - self._loss_penalty if over and not self._play.won else -1.0
        if self._forfeited:  # It pays for the turns that it skips, or giving up early would be a strategy.
            reward -= self._play.max_guesses - len(self._play.history) - 1
        return self.observe(self._play.history), reward, over, False, self._info()

    def observe(self, history: HistoryLike) -> Observation:
        """What an agent would see after these rows. Past the cap, the board shows the last of them."""
        rows, cap = self._rows(history), self._play.max_guesses
        letters, feedback = np.zeros((2, cap, self.game.length), np.int32)
        for turn, row in enumerate(rows[-cap:]):
            letters[turn] = [self._numbers.get(tile, 0) for tile in self.game.tiling.tiles(row.guess)]
            feedback[turn] = [1 + TILES.index(tile) for tile in row.feedback]
        return {"letters": letters, "feedback": feedback, "candidates": self._flags_after(rows)[0].copy()}

    def action_masks(self, history: HistoryLike | None = None) -> NDArray[np.bool_]:
        """Which actions the mode allows: now, or after `history`."""
        rows = self._play.history if history is None else self._rows(history)
        return self._flags_after(rows)[1].astype(bool)

    def render(self) -> str | None:
        return "\n".join(map(str, self._play.history)) if self.render_mode == "ansi" else None

    def _info(self) -> dict[str, Any]:
        mask = self._flags_after(self._play.history)[1].copy()
        return {"action_mask": mask, "won": self._play.won, "illegal": self._forfeited}

    def _rows(self, history: HistoryLike) -> History:
        if isinstance(history, tuple) and all(isinstance(row, Row) for row in history):
            return history  # As the game and a `Turn` give it, which may be longer than a typed one.
        return parse_history(history, self.game).rows

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_flags_after"}

    @cached_property
    def _flags_after(self) -> Callable[[History], tuple[Flags, Flags]]:
        return lru_cache(_HISTORIES_KEPT)(self._work_out_flags)

    def _work_out_flags(self, rows: History) -> tuple[Flags, Flags]:
        """The answers that fit, and the legal words."""
        words, mode, tiling = self.game.guesses, self._play.mode, self.game.tiling
        if not rows:
            return np.ones(len(self.game.answers), np.int8), np.ones(len(words), np.int8)
        fitting, legal = self._flags_after(rows[:-1])
        fitting, (guess, feedback) = fitting.copy(), rows[-1]
        places = np.flatnonzero(fitting).tolist()
        fitting[places] = [tiling.score(guess, words[place]) == feedback for place in places]
        if mode != "normal":
            legal, places = legal.copy(), np.flatnonzero(legal).tolist()
            legal[places] = [not breach(words[place], rows[-1:], mode, tiling) for place in places]
        return fitting, legal
