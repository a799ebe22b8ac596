"""A game to be played one guess at a time, by a person or by a program."""

import random
from collections import defaultdict
from collections.abc import Sequence

from treegen.errors import HistoryError
from treegen.game.arguments import checked
from treegen.game.feedback import History, Row
from treegen.game.lists import Game, as_game
from treegen.game.rules import DEFAULT_MAX_GUESSES, Mode, as_cap, as_mode, breach
from treegen.reading.history import parse_answer, parse_word


@checked
class Environment:
    """Hides an answer, and scores guesses on it. The first game is ready at once; `reset` starts another.

    The same `seed` gives the same answers. With `adversary` no answer is hidden: each guess gets the feedback
    that keeps the most answers alive. Threads may not share an environment.
    """

    def __init__(
        self,
        game: Game | str | None = None,
        *,
        mode: str = "normal",
        max_guesses: int = DEFAULT_MAX_GUESSES,
        seed: int = 0,
        adversary: bool = False,
    ) -> None:
        self.game: Game = as_game(game)
        self.mode: Mode = as_mode(mode)
        self.max_guesses: int = as_cap(max_guesses)
        self._adversary = adversary
        self._random = random.Random(seed)
        self.history: History = ()
        """This game's rows so far."""
        self._alive: Sequence[str] = self._drawn()

    def reset(self, answer: str | None = None) -> None:
        """Start a new game. `answer`, any legal word, takes the place of the draw or of the adversary."""
        self._alive = self._drawn() if answer is None else [parse_answer(answer, self.game)]
        self.history = ()

    def step(self, word: str) -> Row:
        """Play `word`, and return it with its feedback.

        Raises HistoryError, and uses no turn, if the word is malformed, unknown or illegal in the mode,
        or if the game is over.
        """
        if self.over:
            raise HistoryError("The game is over. Call reset() to start another.", "game_over")
        guess = parse_word(word, self.game)
        if guess not in self.game.index:
            raise HistoryError(f"{guess} is not in the word list. Try another word.", "unknown_word")
        if reason := breach(guess, self.history, self.mode, self.game.tiling):
            raise HistoryError(f"{guess} is illegal in {self.mode} mode: {reason}.", "illegal_guess")
        parts: defaultdict[str, list[str]] = defaultdict(list)
        for answer in self._alive:
            parts[self.game.tiling.score(guess, answer)].append(answer)
        # Among equal parts the adversary shows the least, so it gives a win only when it has no other word.
        feedback = max(parts, key=lambda tiles: (len(parts[tiles]), -tiles.count("g"), -tiles.count("y")))
        self._alive = parts[feedback]
        self.history += (Row(guess, feedback),)
        return self.history[-1]

    @property
    def won(self) -> bool:
        """Whether the last guess was the answer."""
        return bool(self.history) and self.history[-1].won

    @property
    def over(self) -> bool:
        """Whether the game is won, or its guesses are used up."""
        return self.won or len(self.history) >= self.max_guesses

    @property
    def answer(self) -> str | None:
        """The answer once the game is over, and None until then."""
        return self._alive[0] if self.over else None

    def _drawn(self) -> Sequence[str]:
        return self.game.answers if self._adversary else [self._random.choice(self.game.answers)]
