"""The pattern matrix: every guess's feedback on every answer, as `feedback.encode` numbers it."""

from typing import Any

from numpy.typing import NDArray

from treegen.search.kernels import lanes
from treegen.search.kernels.jit import inline, kernel
from treegen.search.kernels.lanes import Lanes


@kernel
def fill_patterns(
    letters: NDArray[Any], positions: tuple[int, ...], first_candidate: int, patterns: NDArray[Any]
) -> None:
    """Score every column of `letters`, [position, column], against the candidates from `first_candidate` on.

    The length of `positions` is known when compiling, so the loops over a word's letters unroll.
    """
    length, columns = len(positions), letters.shape[1]
    for place in range(len(patterns)):
        answer = letters[:, first_candidate + place]
        for start in range(0, columns, lanes.WIDTH):
            pattern = lanes.shorts_of(0)
            for position in range(length):
                tripled = lanes.add(pattern, lanes.add(pattern, pattern))  # Base 3, by Horner's rule.
                tiles = _tiles(letters, length, start, position, answer)
                pattern = lanes.add(tripled, lanes.to_shorts(tiles))
            lanes.store(patterns, place * columns + start, pattern)


@inline
def _tiles(letters: NDArray[Any], length: int, start: int, position: int, answer: NDArray[Any]) -> Lanes:
    """The tile at `position` for a block of guesses: 2 green, 1 yellow, 0 grey."""
    columns = letters.shape[1]
    one = lanes.bytes_of(1)
    letter = lanes.load(letters, position * columns + start)
    copies = claims = lanes.bytes_of(0)
    for other in range(length):
        played = lanes.load(letters, other * columns + start)
        wanted = lanes.like(played, answer[other])
        copies = lanes.add(copies, lanes.both(lanes.equal(letter, wanted), one))
        # The answer's copies go first to the same letter further left, and to greens further right.
        rival = lanes.equal(letter, played)
        if other >= position:
            rival = lanes.both(rival, lanes.equal(played, wanted))
        claims = lanes.add(claims, lanes.both(rival, one))
    green = lanes.equal(letter, lanes.like(letter, answer[position]))
    # Yellow if a copy is left unclaimed. `equal` gives 255 and `subtract` stops at 0, so it means "unless".
    yellow = lanes.subtract(one, lanes.equal(lanes.subtract(copies, claims), lanes.bytes_of(0)))
    return lanes.either(lanes.subtract(yellow, green), lanes.both(green, lanes.bytes_of(2)))
