"""Grow a complete tree from a rule that picks each guess."""

from collections.abc import Callable, Sequence

from treegen.errors import InputError
from treegen.game.branch import Branch
from treegen.game.rules import MAX_TURNS
from treegen.search.position import Position
from treegen.search.workers import Result

Chooser = Callable[[Position], int]
"""Picks the column to play at a position."""


def join(guess: str, positions: Sequence[Position], branches: Sequence[Branch]) -> Branch:
    """The branch that plays `guess`, given a branch for each position that it leads to."""
    return Branch(
        guess, {p.history[-1].feedback: branch for p, branch in zip(positions, branches, strict=True)}
    )


def grow(position: Position, choose: Chooser) -> Branch:
    """The tree that follows `choose` from `position` until every candidate is won."""
    position.puzzle.workers.check()
    if len(position.history) >= MAX_TURNS:
        raise InputError(
            f"The strategy has not found {position.word(position.candidates[0])} after {MAX_TURNS} guesses, "
            "the most that a game may take. It must pick guesses that tell the candidates apart; if the "
            "words share too few letters for that, use fewer words."
        )
    column = choose(position)
    children = position.after(column)
    return join(position.word(column), children, [grow(child, choose) for child in children])


def grow_all(positions: Sequence[Position], choose: Chooser) -> list[Branch]:
    """`grow` each position, on all cores. `choose` must be safe to call from several threads."""
    if len(positions) != 1:
        return on_all_cores(positions, lambda position: grow(position, choose), "Choosing guesses")
    column = choose(positions[0])
    children = positions[0].after(column)
    branches = on_all_cores(children, lambda position: grow(position, choose), "Choosing guesses")
    return [join(positions[0].word(column), children, branches)]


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
