"""What counts as a word, in any alphabet."""

import re
import unicodedata
from collections.abc import Iterable

MIN_LENGTH = 2
MAX_LENGTH = 10

_TYPED_WORD = re.compile(r"[^\s,;，、；]+")
# Separators, comments, tags, the quotes and brackets of CSV and JSON, and the squares of a shared grid.
_NO_SYMBOL = re.compile(r'[\s,;:，、；：|#@"\[\]{}\x00-\x1f\x7f-\x9f\ud800-\udfff◻◼⚪⚫⬛⬜🔴🔵🟠-🟫]')


def normalise(text: str) -> str:
    """`text` in NFC and lower case, with as many letters as it had."""
    if text.isascii():
        return text.lower()
    composed = unicodedata.normalize("NFC", text)
    # The Turkish dotted capital is the one letter that `lower` turns into two.
    return unicodedata.normalize("NFC", composed.replace("İ", "i").lower())


def split_words(words: str | Iterable[str]) -> list[str]:
    """The words of one text or of several, with commas, semicolons or spaces between them."""
    texts = [words] if isinstance(words, str) else words
    return [word for text in texts for word in _TYPED_WORD.findall(text)]


def is_word(text: str) -> bool:
    """Whether normalised `text` is all letters, counting the vowel signs of scripts such as Devanagari."""
    return text.isalpha() or (
        text[:1].isalpha() and all(unicodedata.category(letter)[0] in "LM" for letter in text)
    )


def may_be_symbol(character: str) -> bool:
    """Whether a game could make a tile of it."""
    return not _NO_SYMBOL.match(character)
