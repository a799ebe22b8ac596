"""Other good guesses at a position, with what they would cost."""

from dataclasses import replace

import numpy as np

from treegen.game.branch import Alternative, Branch
from treegen.search.growth import grow
from treegen.search.kernels.playout import play_out, quick_guess
from treegen.search.position import Position

SHOWN = 4
_MOST_SAMPLED = 2500
"""This many words are enough to pick alternatives by. Their figures come from all the words."""
_MOST_WORDS_ALWAYS_PLAYED_OUT = 100


def barely_splits(position: Position) -> bool:
    """Whether many words are left, and a good guess still leaves most of them together.

    That takes an alphabet of thousands. Games then run to dozens of guesses, and one playout to seconds.
    """
    if len(position) <= _MOST_WORDS_ALWAYS_PLAYED_OUT:
        return False
    column = quick_guess(position.board, position.scratch, position.candidates, 0, True)
    return bool(2 * np.bincount(position.board.labels[position.candidates, column]).max() > len(position))


def alternatives_to(guess: str, position: Position) -> list[Alternative]:
    """The best few guesses other than `guess`, best first, with a candidate among them if there is one."""
    if barely_splits(position):
        return []
    can_win = set(position.candidates.tolist())
    # A probe is no use with two words left, or on the last turn.
    probing = len(position) > 2 and position.turns != 1
    sample = replace(position, candidates=position.candidates[:: 1 + len(position) // _MOST_SAMPLED].copy())
    columns = sample.shortlist(SHOWN + 1) if probing else position.candidates[: SHOWN + 1].tolist()
    columns = [column for column in columns if position.word(column) != guess][:SHOWN]
    if probing and can_win.isdisjoint(columns):
        candidate = quick_guess(position.board, position.scratch, position.candidates, 0, False)
        if position.word(candidate) != guess:
            columns[-1:] = [candidate]
    figures = [_figures(position, column, column in can_win) for column in columns]
    return sorted(figures, key=lambda other: (other.expected_guesses, other.worst_case, not other.candidate))


def greedy_branch(position: Position, first: str | None = None) -> Branch:
    """The play that an alternative's figures assume: `first`, if it is given, and then `quick_guess`."""

    def choose(at: Position) -> int:
        if first and at is position:
            return at.column(first)
        return quick_guess(at.board, at.scratch, at.candidates, 0, True)

    return grow(position, choose)


def _figures(position: Position, column: int, candidate: bool) -> Alternative:
    outcome = play_out(position.board, position.scratch, position.candidates, column, position.turns, 0, True)
    groups = len(set(position.board.labels[position.candidates, column].tolist()))
    return Alternative(
        position.word(column), candidate, outcome.total / position.weight, outcome.worst, groups
    )
