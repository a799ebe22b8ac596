"""What the three agents of Pates and Quinn (2022) share: the words that they may guess, and their filter."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from treegen.game.branch import Branch
from treegen.game.rules import MAX_TURNS
from treegen.search.growth import Chooser, grow_all
from treegen.search.kernels.learners.sieve import Bits, Sieve, sift
from treegen.search.limits import Limits
from treegen.search.position import Position
from treegen.search.spelling import spelling_of
from treegen.strategies.protocol import Needs, Size

PATIENCE = MAX_TURNS // 2
"""After this many guesses an agent turns to the candidates: on some lists the filter hardly narrows."""


class WeakFilter:
    """For the positions on one board. The agents' words are its first columns: candidates and answers."""

    def __init__(self, position: Position) -> None:
        board, game = position.board, position.puzzle.game
        self._spelling = spelling_of(game)
        candidates = len(board.weights)
        self.size = candidates + int((board.words[candidates:] < len(game.answers)).sum())
        words = board.words[: self.size]
        self._columns = {game.guesses[word]: column for column, word in enumerate(words.tolist())}

        questions, letters = board.questions[: self.size], self._spelling.letters[words]
        columns = np.arange(self.size, dtype=np.uint64)[:, None]
        holders = np.zeros((self._spelling.question_count, -(-self.size // 64)), np.uint64)
        np.bitwise_or.at(holders, (questions, columns // 64), 1 << columns % 64)
        heeds_yes = np.full(len(holders), board.reuse_hints)
        heeds_yes[questions[:, : game.length]] = True
        # Only a "no" about a letter's first copy bans the letter.
        repeats = np.tril(letters[:, :, None] == letters[:, None, :], -1).any(axis=2)
        heeds_no = np.full(len(holders), board.avoid_misses)
        heeds_no[questions[:, game.length :][~repeats]] = True
        self.sieve = Sieve(holders, heeds_yes, heeds_no)
        self._everything: Bits = np.bitwise_or.reduce(holders)

    def bits(self, position: Position) -> Bits:
        """The words that pass, less those already guessed. Every candidate is among them."""
        bits, index = self._everything.copy(), position.puzzle.game.index
        for guess, _ in position.history:
            questions = (
                self._spelling.questions[index[guess]]
                if guess in index
                else self._spelling.asked_by(guess).astype(np.uint32)
            )
            # All candidates reply alike to the guesses so far, so the first speaks for them all.
            sift(self.sieve, questions, int(position.candidates[0]), bits)
            if (column := self._columns.get(guess)) is not None:
                bits[column // 64] &= ~np.uint64(1 << column % 64)
        return bits

    def columns(self, position: Position) -> NDArray[np.intp]:
        """As `bits`, as a list of columns."""
        return np.flatnonzero(
            np.unpackbits(self.bits(position).astype("<u8").view(np.uint8), bitorder="little")
        )


def filter_needs(size: Size, settings: Mapping[str, Any]) -> Needs:
    """The filter has a bit for each question and candidate, in any mode."""
    return Needs(least_tables=size.questions * (size.candidates + 64) // 8)


def grow_patiently(positions: Sequence[Position], choose: Chooser, limits: Limits) -> list[Branch]:
    """The trees that follow `choose` for as long as `PATIENCE` lasts."""
    return grow_all(
        positions, lambda at: choose(at) if len(at.history) < PATIENCE else int(at.candidates[0]), limits
    )
