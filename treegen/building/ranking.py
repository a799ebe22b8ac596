"""Openers, ranked by the total of their best tree."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from treegen.errors import InputError
from treegen.game.lists import Game
from treegen.game.rules import Mode
from treegen.game.weights import answer_weights
from treegen.search.workers import Workers


@dataclass(frozen=True, slots=True)
class RankedOpener:
    """An opener and the least total of any tree that starts with it."""

    word: str
    total: int | None
    """None if no tree from this opener wins every answer within the cap."""
    proven: bool

    def as_json(self) -> dict[str, Any]:
        """The opener as `treegen rank --json` reports it."""
        return asdict(self)


def rank_openers(
    game: Game,
    mode: Mode,
    cap: int,
    top: int | None,
    checkpoint: str | Path | None,
    scheduler: str | None,
    workers: Workers,
) -> list[RankedOpener]:
    """The best `top` openers that have a tree, or for None every opener. Ties go alphabetically."""
    # These import numba, which `RankedOpener` alone must not.
    from treegen.search.kernels.board import NO_TREE
    from treegen.search.position import Position
    from treegen.search.proof.judge import Judge
    from treegen.search.proof.tournament import open_tournament

    if top is not None and top < 1:
        raise InputError(f"Cannot list the top {top} openers. Ask for 1 or more.")

    def solve() -> list[tuple[int, str]]:
        judge = Judge(Position.start(game, answer_weights(game, None), workers, mode=mode, turns=cap))
        with open_tournament(judge, top or len(judge.columns), checkpoint, scheduler) as tournament:
            tournament.settle(list(judge.columns), "Ranking openers")
        return tournament.solved

    return [
        RankedOpener(word, total if total < NO_TREE else None, proven=True)
        for total, word in workers.interruptibly(solve)[:top]
        if top is None or total < NO_TREE
    ]
