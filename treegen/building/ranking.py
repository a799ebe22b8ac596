"""Openers and two-word openings, ranked by the total of their best tree."""

from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from treegen.building.memory import MemoryShares, size_of
from treegen.errors import InputError
from treegen.game.lists import Game
from treegen.game.rules import Mode
from treegen.game.weights import answer_weights
from treegen.machine import MEGABYTE, release_memory
from treegen.search.workers import Workers
from treegen.strategies.optimal import OPTIMAL

_PAIR_BOARDS, _PAIR_TABLE_BYTES = 3, 64 * MEGABYTE
"""`PairJudge` copies the board twice, and sizes its own table, up to this."""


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


def rank_openings(
    game: Game,
    mode: Mode,
    cap: int,
    workers: Workers,
    *,
    top: int | None,
    pairs: bool,
    checkpoint: str | Path | None,
    scheduler: str | None,
    memory: int | None,
) -> list[RankedOpener]:
    """The best `top` openers or pairs that have a tree, or for None every opener. Ties go alphabetically."""
    if top is not None and top < 1:
        raise InputError(f"Cannot list the top {top} {'pairs' if pairs else 'openers'}. Ask for 1 or more.")
    size = size_of(game, len(game.answers), mode, cap)
    needs = OPTIMAL.needs(size, {})
    if pairs:
        _check_pairs(game, mode, cap, top, scheduler)
        needs = needs._replace(boards=_PAIR_BOARDS, least_tables=_PAIR_TABLE_BYTES)
    release_memory()
    shares = MemoryShares("rank", size, needs, memory)
    shares.require()

    # These import numba, which `RankedOpener` alone must not.
    from treegen.search.checkpoint import open_checkpoint
    from treegen.search.kernels.board import NO_TREE
    from treegen.search.position import Position
    from treegen.search.proof.judge import Judge
    from treegen.search.proof.pairs import best_pairs
    from treegen.search.proof.tournament import Tournament

    def solve() -> list[tuple[int, str]]:
        start = Position.start(game, answer_weights(game, None), workers, mode=mode, turns=cap)
        # Making the board has shown whether this run compiles, which leaves less for the rest.
        workers.jobs = min(workers.jobs, shares.most_jobs)
        if pairs and top:
            return [(total, ",".join(pair)) for total, pair in best_pairs(start, top, checkpoint)]
        with open_checkpoint(checkpoint, start) as saved:
            judge = Judge.exact(start, shares.table_bytes(workers.jobs), saved)
            tournament = Tournament(judge, top or len(judge.columns), saved, scheduler)
            tournament.settle(list(judge.columns), "Ranking openers")
        return tournament.solved

    with shares.counting_the_compiler():
        solved = workers.interruptibly(solve)
    return [
        RankedOpener(word, total if total < NO_TREE else None, proven=True)
        for total, word in solved[:top]
        if top is None or total < NO_TREE
    ]


def _check_pairs(game: Game, mode: Mode, cap: int, top: int | None, scheduler: str | None) -> None:
    if top is None:
        raise InputError("There are too many pairs to list them all. Say how many with --top.")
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
