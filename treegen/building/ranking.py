"""Openers and two-word openings, ranked by the total of their best tree."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from treegen.building.memory import MemoryShares, size_of
from treegen.errors import InputError
from treegen.game.arguments import checked
from treegen.game.lists import Game, as_game
from treegen.game.objectives import Objective
from treegen.game.rules import DEFAULT_MAX_GUESSES, Mode, as_cap, as_mode
from treegen.game.weights import answer_weights
from treegen.machine import MEGABYTE, release_memory
from treegen.reading.history import parse_legal_words
from treegen.search.workers import Progress, Workers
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
    late: int | None = None
    """For the objective `within:N`: its games past N."""

    def as_json(self) -> dict[str, Any]:
        """The opener as `treegen rank --json` reports it."""
        return {key: value for key, value in asdict(self).items() if key != "late" or value is not None}


@checked
def rank(
    game: Game | str | None = None,
    *,
    mode: str = "normal",
    top: int | None = 10,
    among: str | Iterable[str] | None = None,
    pairs: bool = False,
    objective: str = "mean",
    max_guesses: int = DEFAULT_MAX_GUESSES,
    checkpoint: str | Path | None = None,
    scheduler: str | None = None,
    jobs: int | None = None,
    memory: int | None = None,
    progress: Progress | None = None,
) -> list[RankedOpener]:
    """The best `top` openers that have a tree, or for None every opener. Ties go alphabetically.

    Only those `among` are ranked, if given. Work already in the `checkpoint` file is not repeated.
    With `pairs`, it ranks fixed two-word openings, which needs normal mode, a `top` and no `scheduler`.
    `scheduler` and `memory` are as for `build`.
    """
    game, rule, cap, workers = as_game(game), as_mode(mode), as_cap(max_guesses), Workers(jobs, progress)
    aim, within = Objective.named(objective, cap)
    entered = set(game.guesses if among is None else parse_legal_words(among, game))
    if aim == "worst":
        raise InputError("rank cannot order by the worst case. Lower --max-guesses, or use within:N.")
    if not entered:
        raise InputError("--among has no opener to rank. Give at least one word.")
    if pairs and (within or among is not None):
        raise InputError("--pairs ranks all pairs by their mean. Drop --objective and --among.")
    if top is not None and top < 1:
        raise InputError(f"Cannot list the top {top} {'pairs' if pairs else 'openers'}. Ask for 1 or more.")
    size = size_of(game, len(game.answers), rule, cap)
    needs = OPTIMAL.needs(size, {})
    if pairs:
        _check_pairs(game, rule, cap, top, scheduler)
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
    from treegen.search.within import late_and_total

    def solve() -> list[tuple[int, str]]:
        start = Position.start(game, answer_weights(game, None), workers, mode=rule, turns=cap, within=within)
        # Making the board has shown whether this run compiles, which leaves less for the rest.
        workers.jobs = min(workers.jobs, shares.most_jobs)
        if pairs and top:
            return [(total, ",".join(pair)) for total, pair in best_pairs(start, top, checkpoint)]
        with open_checkpoint(checkpoint, start) as saved:
            judge = Judge.exact(start, shares.table_bytes(workers.jobs), saved)
            judge.columns = {word: column for word, column in judge.columns.items() if word in entered}
            tournament = Tournament(judge, top or len(judge.columns), saved, scheduler)
            tournament.settle(list(judge.columns), "Ranking openers")
        return tournament.solved

    def ranked(result: int, word: str) -> RankedOpener:
        if result >= NO_TREE:
            return RankedOpener(word, None, True)
        late, total = late_and_total(result, len(game.answers)) if within else (None, result)
        return RankedOpener(word, total, True, late)

    with shares.counting_the_compiler():
        solved = workers.interruptibly(solve)
    return [ranked(result, word) for result, word in solved[:top] if top is None or result < NO_TREE]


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
