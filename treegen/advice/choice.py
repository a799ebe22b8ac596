"""What the tree or a live plan decides, as values: the guess, how each game ends, and what to beware of."""

from collections.abc import Mapping
from typing import NamedTuple

from treegen.game.branch import Alternative
from treegen.search.goal import Caveat


class Choice(NamedTuple):
    guess: str | None
    """None once the game is won."""
    turns: Mapping[str, int]
    """The turn of the game on which each word is won."""
    stored: bool = False
    """Whether the guess is the tree's."""
    proven: bool = False
    caveats: Caveat = Caveat.NONE
    alternatives: tuple[Alternative, ...] = ()
