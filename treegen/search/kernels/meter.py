"""A clock that counts work instead of time, so that a search ends at the same point on any machine.

A unit is one comparison of 64 labels. The costs only have to be repeatable, and roughly right.
"""

from treegen.search.kernels.board import Scratch
from treegen.search.kernels.jit import inline

BLOCK = 6
"""Starting on 64 guesses."""
LABEL = 3
"""Reading one label out of its column."""
MARK = 4
"""Marking one candidate's labels for a block of guesses."""
PART = 40
"""Looking up a set in a table."""
COLUMN = 30
"""Deciding whether a narrowed board needs a guess."""
STEP = 40
"""One guess of a sampled game."""


@inline
def spend(scratch: Scratch, work: int) -> None:
    if scratch.meter[1]:  # Otherwise the meter is only read, so threads do not fight over it.
        scratch.meter[0] += work
        if scratch.meter[0] >= scratch.meter[1]:
            scratch.stop[0] = 1
