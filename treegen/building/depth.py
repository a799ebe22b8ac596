"""Word lists that no tree can cover within the most guesses that a game may take."""

from collections import Counter
from collections.abc import Collection
from itertools import chain

from treegen.errors import InputError
from treegen.game.feedback import Tiles
from treegen.game.rules import MAX_TURNS


def require_depth(words: Collection[Tiles], length: int) -> None:
    """Raise InputError if the words share so few letters that some game must pass MAX_TURNS.

    Of words with no letter in common, a guess colours a tile for at most `length`, and cannot tell the rest
    apart. All but one must be told apart before the last guess.
    """
    if len(set(chain.from_iterable(words))) < MAX_TURNS:  # Each of those words takes a letter.
        return
    strangers = _strangers(words)
    least = 1 + -(-(strangers - 1) // length)
    if least > MAX_TURNS:
        raise InputError(
            f"{strangers:,} of these words have no letter in common, so some game takes at least {least:,} "
            f"guesses; the limit is {MAX_TURNS}. Use fewer words, or spell them in a smaller alphabet.",
            "too_large",
        )


def _strangers(words: Collection[Tiles]) -> int:
    """How many words can be picked, those of rare letters first, so that no two share a letter."""
    uses = Counter(chain.from_iterable(words))
    taken: set[str] = set()
    count = 0
    for word in sorted(words, key=lambda word: sum(map(uses.__getitem__, word))):
        if taken.isdisjoint(word):
            taken.update(word)
            count += 1
    return count
