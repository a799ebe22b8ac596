"""Which letters score as one: `--same` and `--distinct`."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from treegen.errors import InputError
from treegen.game.words import split_words

ACCENT = r"(?=\p{Mn})[\p{Script=Inherited}\p{Script=Hebrew}]"
"""A mark that any script may take, or a Hebrew point. Indic and Thai vowel signs are neither."""

_ACCENTS = "accents"
_FACES_KEPT = 1 << 14


class Sameness:
    """`letters_in` cuts a rule's text into letters, as the game spells them."""

    def __init__(self, same: Sequence[str], distinct: str, letters_in: Callable[[str], list[str]]) -> None:
        self.accents = any(rule.lower() == _ACCENTS for rule in same)
        pairs = [pair for rule in same if rule.lower() != _ACCENTS for pair in _pairs(rule, letters_in)]
        self._exceptions = _exceptions(distinct, letters_in)
        self.distinct = "".join(self._exceptions)
        self._merged: dict[str, str] = {}
        for letter, other in pairs:
            self._merge(letter, other)
        for letter in self._exceptions:
            if self._scores_as(letter) == self._scores_as(bare := _bare(letter)) and letter != bare:
                raise InputError(
                    f"--distinct {letter} keeps {letter} apart from {bare}, but --same makes them one. "
                    "Drop one of the two rules."
                )
        if self.distinct and not self.accents:
            raise InputError(
                "--distinct lists the exceptions to --same accents. Add that, or drop --distinct."
            )
        merges = tuple(sorted(map("=".join, self._merged.items())))
        self.rules = (_ACCENTS, *merges) if self.accents else merges
        classes = {root: {root} for root in self._merged.values()}
        for letter, root in self._merged.items():
            classes[root].add(letter)
        self.key = self.accents, self.distinct, frozenset(map(frozenset, classes.values()))
        self.tile = lru_cache(_FACES_KEPT)(self._tile)

    def _tile(self, face: str) -> str:
        """What a face scores as. A rule holds for a whole cluster, and for a letter inside one."""
        return "".join(map(self._scores_as, self._scores_as(self._unaccented(face))))

    def _scores_as(self, letter: str) -> str:
        return self._merged.get(letter, letter)

    def _unaccented(self, face: str) -> str:
        """With `--distinct â`, ấ loses its acute and keeps its circumflex."""
        if not self.accents:
            return face
        parts = set(_decomposed(face))
        kept = [letter for letter in map(_decomposed, self._exceptions) if parts.issuperset(letter)]
        return _bare(face, keeping=max(kept, key=len, default=""))

    def _merge(self, letter: str, other: str) -> None:
        one, two = self._unaccented(letter), self._unaccented(other)
        for given, bare in ((letter, one), (other, two)):
            if given != bare and one != two:
                raise InputError(
                    f"--same accents makes {given} a {bare}, so --same {letter}={other} would make {one} and "
                    f"{two} one letter. Add --distinct {given}, or write --same {one}={two}."
                )
        old, new = self._scores_as(one), self._scores_as(two)
        if old != new:
            self._merged = {each: new if root == old else root for each, root in self._merged.items()}
            self._merged[old] = new


def _pairs(rule: str, letters_in: Callable[[str], list[str]]) -> list[tuple[str, str]]:
    sides = list(map(letters_in, rule.split("=")))
    if len(sides) < 2 or any(len(letters) != 1 for letters in sides):
        raise InputError(
            f"--same {rule[:40]} is not a rule. Give 'accents', or X=Y with one tile on each side, as in ё=е."
        )
    return [(letters[0], sides[-1][0]) for letters in sides[:-1]]


def _exceptions(distinct: str, letters_in: Callable[[str], list[str]]) -> list[str]:
    text = "".join(split_words(distinct))
    if text and not letters_in(text):
        raise InputError(f"--distinct {text[:40]} is not all letters. Give letters such as ñ, or åäö.")
    return sorted(set(letters_in(text))) if text else []


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text)


def _bare(face: str, keeping: str = "") -> str:
    import regex  # A plain game never needs it.

    bare = regex.sub(ACCENT, lambda accent: accent[0] if accent[0] in keeping else "", _decomposed(face))
    return unicodedata.normalize("NFC", bare) or face
