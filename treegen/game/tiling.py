"""The one place that turns a spelling into tiles. docs/languages.md has the rules."""

import shlex
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from typing import Any, Literal, TypedDict, get_args

from treegen.errors import InputError
from treegen.game import feedback
from treegen.game.arguments import checked
from treegen.game.feedback import Row, Tiles
from treegen.game.sameness import ACCENT, Sameness
from treegen.game.words import is_word, may_be_symbol, normalise, split_words

TileKind = Literal["characters", "graphemes", "jamo"]

_WORDS_KEPT = 1 << 18
_GREEK = ("el", "grc")
_AS_KEYBOARDS_TYPE = {"’": "'", "‘": "'", "'": "’", "×": "*", "÷": "/", "−": "-", "–": "-"}


class TileRules(TypedDict, total=False):
    """The arguments of `Tiling`, which `Game` and `load_game` pass on."""

    same: str | Iterable[str]
    distinct: str
    language: str | None
    tiles: str
    symbols: str
    cuts: Mapping[str, Sequence[str]]


@checked
class Tiling:
    """A game's rules of spelling. A word is cut into *faces*, which the board shows; each scores as a *tile*.

    `cuts` holds the faces of a store's words: Unicode's clusters change from one version to the next.
    Raises InputError for a rule that is malformed, or that contradicts another.
    """

    def __init__(
        self,
        *,
        same: str | Iterable[str] = (),
        distinct: str = "",
        language: str | None = None,
        tiles: str = "characters",
        symbols: str = "",
        cuts: Mapping[str, Sequence[str]] | None = None,
    ) -> None:
        if tiles not in get_args(TileKind):
            raise InputError(f"There are no tiles {tiles!r}. Choose from {', '.join(get_args(TileKind))}.")
        self.kind, self._cuts = tiles, cuts or {}
        self.language = None if language is None else _language_tag(language)
        self.symbols = _symbols(symbols)
        self._without_symbols = str.maketrans(dict.fromkeys(self.symbols, "a"))
        meant = {typed: sign for typed, sign in _AS_KEYBOARDS_TYPE.items() if sign in self.symbols}
        self.retyped = {typed: sign for typed, sign in meant.items() if typed not in self.symbols}
        """What phones and word processors make of the symbols."""
        # Σ has two small forms, and a game that is played in capitals cannot tell them apart.
        sigmas = ["ς=σ"] if (self.language or "").partition("-")[0] in _GREEK else []
        self._sameness = Sameness([*split_words(same), *sigmas], distinct, self._letters_in)
        self.same, self.distinct = self._sameness.rules, self._sameness.distinct
        self.is_literal = tiles == "characters" and not self.same
        """Whether each character is a tile, and scores as itself."""
        self.is_plain = self.is_literal and not self.symbols and not self.language
        self.unit = "letters" if tiles == "characters" and not self.symbols else "tiles"
        # Scoring and lookups call these for every word, so the usual game gets the bare functions.
        self.spelling: Callable[[str], str] = normalise if self.is_plain else self._spelling
        self.is_word: Callable[[str], bool] = self._is_word if self.symbols else is_word
        self.tiles: Callable[[str], Tiles] = str if self.is_literal else lru_cache(_WORDS_KEPT)(self._tiles)
        self.score: Callable[[str, str], str] = feedback.score if self.is_literal else self._score

    @property
    def rules(self) -> TileRules:
        """The arguments that give these rules again."""
        return TileRules(
            same=self.same,
            distinct=self.distinct,
            language=self.language,
            tiles=self.kind,
            symbols=self.symbols,
        )

    @property
    def key(self) -> tuple[object, ...]:
        """Equal for rules that mean the same."""
        return self._sameness.key, self.language, self.kind, self.symbols

    def __str__(self) -> str:
        values = {**self.rules, "same": ",".join(self.same), "tiles": self.kind.replace("characters", "")}
        return " ".join(f"--{flag} {shlex.quote(str(value))}" for flag, value in values.items() if value)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Tiling, **(self.rules | TileRules(cuts=self._cuts))), ()

    def faces(self, word: str) -> Sequence[str]:
        """What each square of the board holds."""
        if self.kind == "graphemes":
            return self._cuts.get(word) or _matches(r"\X")(word)
        # An accent that Unicode cannot compose with its letter is still no tile, if accents do not count.
        letters = self._letters(word)
        return _matches(rf"(?s).(?:{ACCENT})*")(letters) if self._sameness.accents else letters

    def fitting(self, words: Iterable[str], history: Iterable[Row]) -> list[str]:
        """As `feedback.fitting`, for spellings."""
        if self.is_literal:
            return feedback.fitting(words, history)
        spelled = {self.tiles(word): word for word in words}
        rows = [(self.tiles(guess), colours) for guess, colours in history]
        return [spelled[tiles] for tiles in feedback.fitting(spelled, rows)]

    def capital(self, face: str) -> str:
        """A face takes its capital only if that leads back to it, so no two look alike: ß stays ß."""
        upper = face.replace("i", "İ").upper() if "i" in face and self.has_dotless_i else face.upper()
        return upper if self.tiles(self.spelling(upper)) == self.tiles(face) else face

    @cached_property
    def has_dotless_i(self) -> bool:
        """Whether I is the capital of ı, as in Turkish: there alone a language changes a capital."""
        if self.language is None:
            return False
        from wordfreq.language_info import get_language_info  # Slow to load, so only an i asks.

        return bool(get_language_info(self.language)["dotless_i"])

    def _spelling(self, text: str) -> str:
        text = unicodedata.normalize("NFC", text)
        for typed, meant in self.retyped.items():
            text = text.replace(typed, meant)
        return normalise(text.replace("I", "ı") if "I" in text and self.has_dotless_i else text)

    def _is_word(self, word: str) -> bool:
        return is_word(word.translate(self._without_symbols))

    def _tiles(self, word: str) -> Tiles:
        return tuple(map(self._sameness.tile, self.faces(word)))

    def _score(self, guess: str, answer: str) -> str:
        return feedback.score(self.tiles(guess), self.tiles(answer))

    def _letters(self, word: str) -> str:
        return "".join(map(jamo_of, word)) if self.kind == "jamo" else word

    def _letters_in(self, text: str) -> list[str]:
        """The letters that a rule names, each with its marks; none if it names anything else."""
        word = self._letters(self._spelling(text))
        letters = _matches(r"\X" if self.kind == "graphemes" else rf"(?s).(?:{ACCENT})*")(word)
        return letters if self._is_word(f"a{word}") else []


@cache
def jamo_of(character: str) -> str:
    """A Hangul syllable's letters, each in the one form that serves at its start and at its end."""
    letters = ""
    for part in unicodedata.normalize("NFD", character):
        script, _, name = unicodedata.name(part, "").partition("SEONG ")
        if not script.startswith("HANGUL") or not name:
            return character
        try:
            letters += unicodedata.lookup(f"HANGUL LETTER {name}")
        except KeyError:  # Some archaic letters have no such form.
            letters += part
    return letters


@cache
def _matches(pattern: str) -> Callable[[str], list[str]]:
    import regex  # A plain game never needs it.

    return regex.compile(pattern).findall


def _language_tag(code: str) -> str:
    import langcodes

    if not code.isascii() or not langcodes.tag_is_valid(code := code.strip().replace("_", "-")):
        raise InputError(
            f"{code[:40]!r} is not a language code. Give --language one such as fr, tr or pt-BR."
        )
    return langcodes.standardize_tag(code)


def _symbols(text: str) -> str:
    signs = {sign for sign in unicodedata.normalize("NFC", text) if not sign.isalpha()}
    if taken := sorted(sign for sign in signs if not may_be_symbol(sign)):
        raise InputError(
            f"{taken[0]!r} cannot be a tile: lists and histories need it between or beside their words. "
            "Give --symbols the characters alone, with nothing between them."
        )
    return "".join(sorted(signs))


PLAIN = Tiling()
