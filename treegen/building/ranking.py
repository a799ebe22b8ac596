"""Openers and two-word openings, ranked by the total of their best tree."""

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
    """For a pair, both words in the order of play, such as "parse,clint"."""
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
    from treegen.search.checkpoint import open_checkpoint
    from treegen.search.kernels.board import NO_TREE
    from treegen.search.position import Position
    from treegen.search.proof.judge import Judge
    from treegen.search.proof.tournament import Tournament

    if top is not None and top < 1:
        raise InputError(f"Cannot list the top {top} openers. Ask for 1 or more.")

    def solve() -> list[tuple[int, str]]:
        start = Position.start(game, answer_weights(game, None), workers, mode=mode, turns=cap)
        with open_checkpoint(checkpoint, start) as saved:
            judge = Judge.exact(start, checkpoint=saved)
            tournament = Tournament(judge, top or len(judge.columns), saved, scheduler)
            tournament.settle(list(judge.columns), "Ranking openers")
        return tournament.solved

    return [
        RankedOpener(word, total if total < NO_TREE else None, proven=True)
        for total, word in workers.interruptibly(solve)[:top]
        if top is None or total < NO_TREE
    ]


def rank_pairs(
    game: Game,
    mode: Mode,
    cap: int,
    top: int | None,
    checkpoint: str | Path | None,
    scheduler: str | None,
    workers: Workers,
) -> list[RankedOpener]:
    """The best `top` fixed two-word openings that have a tree, proved against all. Ties go alphabetically."""
    if top is None:
        raise InputError("There are too many pairs to list them all. Say how many with --top.")
    if top < 1:
        raise InputError(f"Cannot list the top {top} pairs. Ask for 1 or more.")
    if mode != "normal":
        raise InputError(
            f"--pairs needs normal mode: in {mode} mode the first word's feedback can forbid the second. "
            "Drop --mode, or rank single openers."
        )
    if scheduler:
        raise InputError("--pairs does not run on a cluster. Drop --scheduler; --checkpoint lets it resume.")
    if cap < 2:
        raise InputError("2 fixed words do not fit in 1 guess. Raise --max-guesses.")
    if len(game.guesses) < 2:
        raise InputError("A pair needs two legal words, and this game has one. Add some with --guesses.")
    from treegen.search.position import Position
    from treegen.search.proof.pairs import best_pairs

    def solve() -> list[tuple[int, tuple[str, str]]]:
        start = Position.start(game, answer_weights(game, None), workers, mode=mode, turns=cap)
        return best_pairs(start, top, checkpoint)

    return [RankedOpener(",".join(pair), total, proven=True) for total, pair in workers.interruptibly(solve)]
