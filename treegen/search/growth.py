"""Grow a complete tree from a rule that picks each guess."""

from collections.abc import Callable, Sequence

from treegen.errors import InputError
from treegen.game.branch import Branch
from treegen.game.rules import MAX_TURNS
from treegen.search.kernels.playout import quick_guess
from treegen.search.limits import Limits
from treegen.search.position import Position
from treegen.search.workers import Result

Chooser = Callable[[Position], int]
"""Picks the column to play at a position."""


def greedy_guess(position: Position, *, probes: bool = True) -> int:
    """The guess with the most parts."""
    if len(position) <= 2:  # Most positions are this small, and a call of a kernel takes time.
        return int(position.candidates[0])
    return quick_guess(position.board, position.scratch, position.candidates, 0, probes)


def hasty_guess(position: Position) -> int:
    """The same among the first few candidates, which takes no time to speak of."""
    return greedy_guess(position, probes=False)


def join(guess: str, positions: Sequence[Position], branches: Sequence[Branch]) -> Branch:
    """The branch that plays `guess`, given a branch for each position that it leads to."""
    return Branch(
        guess, {p.history[-1].feedback: branch for p, branch in zip(positions, branches, strict=True)}
    )


def grow(position: Position, choose: Chooser, limits: Limits) -> Branch:
    """The tree that follows `choose` until the cutoff, and then `hasty_guess`, until every word is won."""
    root = Branch("")
    stack = [(position, root)]
    while stack:
        at, branch = stack.pop()
        limits.workers.check()
        too_deep = len(at.history) >= MAX_TURNS
        if too_deep and not limits.is_timed:
            raise InputError(
                f"The strategy has not found {at.word(at.candidates[0])} after {MAX_TURNS} guesses, the most "
                "that a game may take. It must pick guesses that tell the candidates apart; if the words "
                "share too few letters for that, use fewer words."
            )
        column = choose(at) if limits.seconds_to_cutoff and not too_deep else hasty_guess(at)
        branch.guess = at.word(column)
        for child in reversed(at.after(column)):
            stack.append((child, branch.children.setdefault(child.history[-1].feedback, Branch(""))))
    return root


def grow_all(positions: Sequence[Position], choose: Chooser, limits: Limits) -> list[Branch]:
    """`grow` each position, on all cores. `choose` must be safe to call from several threads."""
    if len(positions) != 1:
        return on_all_cores(positions, lambda position: grow(position, choose, limits), "Choosing guesses")
    column = choose(positions[0])
    children = positions[0].after(column)
    branches = on_all_cores(children, lambda position: grow(position, choose, limits), "Choosing guesses")
    return [join(positions[0].word(column), children, branches)]


class Stem:
    """Guesses that are fixed already, and the `gaps`: the positions that they leave to be planned."""

    def __init__(self, start: Position, fixed_guess: Callable[[Position], str | None]) -> None:
        self.gaps: list[Position] = []
        self.total = 0
        """Of the fixed guesses."""
        self._blanks: list[Branch] = []
        self._root = self._follow(start, fixed_guess)

    def completed_by(self, branches: Sequence[Branch]) -> Branch:
        for blank, branch in zip(self._blanks, branches, strict=True):
            blank.guess, blank.children = branch.guess, branch.children
        return self._root

    def _follow(self, position: Position, fixed_guess: Callable[[Position], str | None]) -> Branch:
        if (guess := fixed_guess(position)) is None:
            self.gaps.append(position)
            self._blanks.append(Branch(""))
            return self._blanks[-1]
        self.total += position.weight
        parts = position.after_word(guess)
        return join(guess, parts, [self._follow(part, fixed_guess) for part in parts])


def on_all_cores(
    positions: Sequence[Position], task: Callable[[Position], Result], stage: str
) -> list[Result]:
    """The task's result for each position. The largest start first, so that the cores finish together."""
    if not positions:
        return []
    largest_first = sorted(positions, key=len, reverse=True)
    results = dict(
        zip(largest_first, positions[0].puzzle.workers.map(task, largest_first, stage), strict=True)
    )
    return [results[position] for position in positions]
