"""How common each word is, by wordfreq. It is slow to load, and a lookup in a bundled game never needs it."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache, lru_cache

from treegen.errors import InputError
from treegen.game.feedback import Tiles
from treegen.game.tiling import Tiling
from treegen.game.words import is_word

DEFAULT_LANGUAGE = "en"
_FARTHEST_MATCH = 60
"""As in `wordfreq.get_frequency_list`, which would log a warning at each lookup, and not name its match."""


def by_frequency(words: Sequence[str], language: str, tiling: Tiling) -> list[int]:
    """The square root of each word's uses per billion, and at least 1.

    Puzzle setters prefer known words, but not in proportion to their use; the root tempers the commonest.
    """
    if not any(letter.isalpha() for word in words for letter in word) or list_for(language) is None:
        return [1] * len(words)
    frequency = _frequency_in(language, tiling, len(tiling.tiles(words[0])))
    return [max(1, round(math.sqrt(1e9 * frequency(word)))) for word in words]


@cache
def list_for(language: str) -> str | None:
    """The code of wordfreq's list for a language, such as `sh` for `hr`; None if none is near."""
    import langcodes
    import wordfreq

    try:
        return langcodes.closest_supported_match(
            language, list(wordfreq.available_languages()), _FARTHEST_MATCH
        )
    except ValueError:  # Not a code at all.
        return None


def require_list(language: str) -> None:
    if list_for(language) is None:
        import wordfreq

        known = ", ".join(sorted(wordfreq.available_languages()))
        raise InputError(f"wordfreq has no language {language!r}. Choose from {known}.")


def is_english(language: str | None) -> bool:
    """No language means English too."""
    return (language or DEFAULT_LANGUAGE).lower().replace("_", "-").partition("-")[0] == DEFAULT_LANGUAGE


@lru_cache(maxsize=4)
def _frequency_in(language: str, tiling: Tiling, length: int) -> Callable[[str], float]:
    import langcodes
    import wordfreq
    from wordfreq.language_info import get_language_info
    from wordfreq.preprocess import preprocess_text

    code, parsed = list_for(language) or language, langcodes.Language.get(language)
    shares, totals = wordfreq.get_frequency_dict(code), defaultdict[Tiles, float](float)
    if not tiling.is_literal:  # A word stands for all the spellings that score as it does.
        for spelling, share in shares.items():
            if tiling.kind != "characters" or len(spelling) == length:
                totals[tiling.tiles(spelling)] += share
    # Other tokenisers need large dictionaries, and a word of a game is whole already.
    may_split = get_language_info(parsed)["tokenizer"] == "regex"

    def frequency(word: str) -> float:
        form = preprocess_text(word, parsed)
        # wordfreq may spell it at another length, as it does größe: grösse.
        share = totals.get(tiling.tiles(form)) or shares.get(form, 0.0)
        # To wordfreq, x-ray and l'eau are two words each.
        return wordfreq.word_frequency(form, code) if may_split and not share and not is_word(word) else share

    return frequency
