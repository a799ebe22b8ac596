"""A game: the answers, and the words that may be guessed."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import PurePath
from typing import Self

from treegen.errors import InputError
from treegen.game.arguments import checked
from treegen.game.resources import DATA
from treegen.game.words import MAX_LENGTH, MIN_LENGTH, is_word, normalise

MAX_WORDS = 200_000
DEFAULT_GAME = "nyt"

_CLASSIC_LISTS = ("answers", "guesses-classic")
_NYT_LISTS = (*_CLASSIC_LISTS, "guesses-nyt")
BUNDLED_GAMES = {
    "nyt": (("answers",), _NYT_LISTS),
    "classic": (("answers",), _CLASSIC_LISTS),
    "all": (_NYT_LISTS, _NYT_LISTS),
}


@checked
class Game:
    """An answer list and a guess list. Two games are equal when they have the same words.

    `answers` is sorted. `guesses` is the answers and then the other legal words, sorted, so an answer has
    the same index in both. `counts` holds the numbers that came with the answers, for `weights="file"`.

    Raises InputError for no answers, a non-word, mixed lengths, or a list past the limit.
    """

    def __init__(
        self,
        answers: Iterable[str],
        guesses: Iterable[str] = (),
        *,
        name: str = "custom",
        counts: Mapping[str, float] | None = None,
    ) -> None:
        for words in (answers, guesses):
            if isinstance(words, str | PurePath) and words:
                raise InputError(
                    f"Game() takes lists of words, not {str(words)[:80]!r}. Use load_game() for a file, "
                    "Game.named() for a bundled game, or text.split()."
                )
        answer_set = set(map(normalise, answers))
        self.name = name
        self.answers: tuple[str, ...] = tuple(sorted(answer_set))
        self.guesses: tuple[str, ...] = self.answers + tuple(
            sorted(set(map(normalise, guesses)) - answer_set)
        )
        self.counts: Mapping[str, float] = {normalise(word): count for word, count in (counts or {}).items()}
        if not self.answers:
            raise InputError("The game has no answers. Give at least one word.")
        self.length = len(self.answers[0])
        self._check_words()

    @classmethod
    def named(cls, name: str) -> Self:
        """A bundled game: `nyt`, `classic` or `all`."""
        if name not in BUNDLED_GAMES:
            raise InputError(f"There is no game {name!r}. Choose from {', '.join(BUNDLED_GAMES)}.")
        answers, guesses = BUNDLED_GAMES[name]
        return cls(_bundled_words(answers), _bundled_words(guesses), name=name)

    @cached_property
    def index(self) -> Mapping[str, int]:
        """Each legal word's place in `guesses`."""
        return {word: place for place, word in enumerate(self.guesses)}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and (self.answers, self.guesses) == (other.answers, other.guesses)

    def __hash__(self) -> int:
        return hash((self.answers[0], len(self.answers), len(self.guesses)))

    def __repr__(self) -> str:
        return f"<Game {self}>"

    def __str__(self) -> str:
        return f"{self.name} ({len(self.answers):,} answers, {len(self.guesses):,} guesses)"

    def _check_words(self) -> None:
        if len(self.guesses) > MAX_WORDS:
            raise InputError(
                f"The game has {len(self.guesses):,} words; the limit is {MAX_WORDS:,}. Use shorter lists.",
                "too_large",
            )
        if not MIN_LENGTH <= self.length <= MAX_LENGTH:
            raise InputError(f"Words must have {MIN_LENGTH} to {MAX_LENGTH} letters, not {self.length}.")
        for word in self.guesses:
            if not is_word(word):
                raise InputError(f"{word!r} is not a word. Use letters only.")
            if len(word) != self.length:
                raise InputError(
                    f"{self.answers[0]!r} and {word!r} differ in length. Use words of one length."
                )


def as_game(game: Game | str | None) -> Game:
    """The game itself, the bundled one of that name, or the default."""
    if isinstance(game, str) and game and game not in BUNDLED_GAMES:
        raise InputError(
            f"There is no game {game[:80]!r}. Choose from {', '.join(BUNDLED_GAMES)}, "
            "or use load_game() for a file."
        )
    if game is None or isinstance(game, str):
        return Game.named(game or DEFAULT_GAME)
    if not isinstance(game, Game):
        raise TypeError  # `checked` names the argument.
    return game


def _bundled_words(lists: Iterable[str]) -> list[str]:
    return [word for name in lists for word in (DATA / f"{name}.txt").read_text(encoding="utf-8").split()]
