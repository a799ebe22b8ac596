"""A game: the answers, the words that may be guessed, and the rules of their spelling."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, partial
from pathlib import PurePath
from typing import NamedTuple, Self, Unpack

from treegen.errors import InputError
from treegen.game import sisters
from treegen.game.arguments import checked
from treegen.game.feedback import Tiles
from treegen.game.resources import DATA
from treegen.game.tiling import PLAIN, TileRules, Tiling
from treegen.game.words import MAX_LENGTH, MIN_LENGTH

MAX_WORDS = 200_000
DEFAULT_GAME = "nyt"


class _Bundled(NamedTuple):
    answers: Callable[[], list[str]]
    guesses: Callable[[], list[str]] = list
    symbols: str = ""


def _words_in(*lists: str) -> list[str]:
    return [word for name in lists for word in (DATA / f"{name}.txt").read_text(encoding="utf-8").split()]


_EQUATION_SIGNS = f"{sisters.DIGITS}{sisters.OPERATORS}="
BUNDLED_GAMES = {
    "nyt": _Bundled(partial(_words_in, "answers"), partial(_words_in, "guesses-classic", "guesses-nyt")),
    "classic": _Bundled(partial(_words_in, "answers"), partial(_words_in, "guesses-classic")),
    "all": _Bundled(partial(_words_in, "answers", "guesses-classic", "guesses-nyt")),
    "nerdle": _Bundled(partial(sisters.equations, 8), symbols=_EQUATION_SIGNS),
    "nerdle-mini": _Bundled(partial(sisters.equations, 6), symbols=_EQUATION_SIGNS),
    "primel": _Bundled(partial(sisters.primes, 5), symbols=sisters.DIGITS),
}


@cache
def refused_on_boards(game_name: str) -> frozenset[str]:
    """Dordle, Quordle and Octordle keep the classic list, without the words that the Times added."""
    return frozenset(_words_in("guesses-nyt") if game_name in ("nyt", "all") else ())


@checked
class Game:
    """An answer list and a guess list. Two games are equal when they have the same words and rules.

    `answers` is sorted. `guesses` is the answers and then the other legal words, sorted, so an answer has
    the same index in both. `counts` holds the numbers that came with the answers, for `weights="file"`.

    `rules` are `same`, `distinct`, `language`, `tiles` and `symbols`, as the flags of those names. Words that
    score alike are one word, spelled as the one with the highest count, or else as the first.

    Raises InputError for no answers, a non-word, mixed lengths, a bad rule, or a list past the limit.
    """

    def __init__(
        self,
        answers: Iterable[str],
        guesses: Iterable[str] = (),
        *,
        name: str = "custom",
        counts: Mapping[str, float] | None = None,
        **rules: Unpack[TileRules],
    ) -> None:
        for words in (answers, guesses):
            if isinstance(words, str | PurePath) and words:
                raise InputError(
                    f"Game() takes lists of words, not {str(words)[:80]!r}. Use load_game() for a file, "
                    "Game.named() for a bundled game, or text.split()."
                )
        self.name = name
        self.tiling: Tiling = Tiling(**rules) if rules else PLAIN
        spelling = self.tiling.spelling
        self.counts: Mapping[str, float] = {spelling(word): count for word, count in (counts or {}).items()}
        self.merged: Mapping[str, str] = {}
        """Each spelling that was given and is not kept, with the word that it scores as."""
        listed, others = list(map(spelling, answers)), list(map(spelling, guesses))
        if not self.tiling.is_literal:
            listed, others = self._merge(listed, others)
        answer_set = set(listed)
        self.answers: tuple[str, ...] = tuple(sorted(answer_set))
        self.guesses: tuple[str, ...] = self.answers + tuple(sorted(set(others) - answer_set))
        if not self.answers:
            raise InputError("The game has no answers. Give at least one word.")
        self.length = len(self.tiling.tiles(self.answers[0]))
        self._check_words()

    @classmethod
    def named(cls, name: str, **rules: Unpack[TileRules]) -> Self:
        """A bundled game: `nyt`, `classic`, `all`, `nerdle`, `nerdle-mini` or `primel`."""
        if name not in BUNDLED_GAMES:
            raise InputError(
                f"There is no game {name[:80]!r}. Choose from {', '.join(BUNDLED_GAMES)}, "
                "or read a file with --answers (in Python, load_game())."
            )
        answers, guesses, symbols = BUNDLED_GAMES[name]
        if symbols:
            rules["symbols"] = symbols + rules.get("symbols", "")
        return cls(answers(), guesses(), name=name, **rules)

    @cached_property
    def index(self) -> Mapping[str, int]:
        """Each legal word's place in `guesses`."""
        return {word: place for place, word in enumerate(self.guesses)}

    def spelled(self, text: str) -> str:
        """The legal word that scores as `text` does, however that is typed; else `text` in lower case."""
        word = self.tiling.spelling(text)
        return word if self.tiling.is_literal else self._by_tiles.get(self.tiling.tiles(word), word)

    def tiles_of(self, text: str) -> tuple[str, ...]:
        """What each square of the board shows of a word, in lower case."""
        return tuple(self.tiling.faces(self.spelled(text)))

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash((self.answers[0], len(self.answers), len(self.guesses)))

    def __repr__(self) -> str:
        return f"<Game {self}>"

    def __str__(self) -> str:
        rules = f"; {self.tiling}" if self._has_rules_of_its_own else ""
        return f"{self.name} ({len(self.answers):,} answers, {len(self.guesses):,} guesses{rules})"

    @property
    def _identity(self) -> tuple[object, ...]:
        return self.answers, self.guesses, self.tiling.key

    @property
    def _has_rules_of_its_own(self) -> bool:
        usual = BUNDLED_GAMES[self.name].symbols if self.name in BUNDLED_GAMES else ""
        return self.tiling.key != Tiling(symbols=usual).key

    @cached_property
    def _by_tiles(self) -> Mapping[Tiles, str]:
        return {self.tiling.tiles(word): word for word in self.guesses}

    def _merge(self, listed: Sequence[str], others: Sequence[str]) -> tuple[list[str], list[str]]:
        kept: dict[Tiles, str] = {}
        commonest_first = sorted(listed, key=lambda word: -self.counts.get(word, 0))
        word_of = {
            word: kept.setdefault(self.tiling.tiles(word), word) for word in (*commonest_first, *others)
        }
        self.merged = {spelling: word for spelling, word in word_of.items() if spelling != word}
        totals: dict[str, float] = {}
        for spelling, count in self.counts.items():
            word = word_of.get(spelling, spelling)
            totals[word] = totals.get(word, 0) + count
        self.counts = totals
        return [word_of[word] for word in listed], [word_of[word] for word in others]

    def _check_words(self) -> None:
        if len(self.guesses) > MAX_WORDS:
            raise InputError(
                f"The game has {len(self.guesses):,} words; the limit is {MAX_WORDS:,}. Use shorter lists.",
                "too_large",
            )
        if not MIN_LENGTH <= self.length <= MAX_LENGTH:
            raise InputError(f"Words must have {MIN_LENGTH} to {MAX_LENGTH} letters, not {self.length}.")
        if strangers := [word for word in self.guesses if not self.tiling.is_word(word)]:
            raise InputError(f"{strangers[0]!r} is not a word. Use letters only, or name others in symbols.")
        if len(set(map(len, map(self.tiling.tiles, self.guesses)))) > 1:
            odd = next(word for word in self.guesses if len(self.tiling.tiles(word)) != self.length)
            raise InputError(f"{self.answers[0]!r} and {odd!r} differ in length. Use words of one length.")


def as_game(game: Game | str | None) -> Game:
    """The game itself, the bundled one of that name, or the default."""
    if game is None or isinstance(game, str):
        return Game.named(game or DEFAULT_GAME)
    if not isinstance(game, Game):
        raise TypeError  # `checked` names the argument.
    return game


def with_rules(game: Game, rules: TileRules) -> Game:
    """The same words, with `rules` in place of the game's own of those names."""
    if not rules:
        return game
    return Game(game.answers, game.guesses, name=game.name, counts=game.counts, **(game.tiling.rules | rules))
