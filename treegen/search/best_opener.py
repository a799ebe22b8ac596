"""Which openers are entered in the proof, and which of the winners is played."""

from functools import partial

import numpy as np

from treegen.game.rules import MAX_TURNS
from treegen.search.checkpoint import Checkpoint
from treegen.search.goal import Goal, Plan
from treegen.search.growth import join
from treegen.search.kernels.board import NO_TREE
from treegen.search.limits import Limits
from treegen.search.position import Position
from treegen.search.proof.judge import Judge
from treegen.search.proof.tournament import Tournament
from treegen.search.solver import TABLE_BYTES_A_CANDIDATE, Solver
from treegen.search.within import WithinSolver

_OPENERS_PREVIEWED_PER_PLACE = 10
_PREVIEW_WIDTH = 2
_PREVIEWS_OF_THE_LATE = ((2, 80), (16, 20), (128, 4))
"""The width of each, and how many openers it takes for each place on the shortlist."""


def best_opener(judge: Judge, goal: Goal, limits: Limits, checkpoint: Checkpoint) -> Plan | None:
    """The best tree from a shortlist of openers, or from any opener to prove it or to find one at all."""
    root, solver = judge.root, judge.solver
    shortlist = list(judge.columns)[: goal.openers * _OPENERS_PREVIEWED_PER_PLACE]
    # Most good openers cannot cover all words, and which of them can is not known until they are tried.
    if goal.objective == "within":
        shortlist = _least_late(judge, goal.openers, limits)
    elif not goal.listed:
        topic = f"preview {goal.openers}"
        if (previewed := checkpoint.read(topic, root)) is None:
            columns = _previewed(root, [judge.columns[word] for word in shortlist], goal.openers, limits)
            checkpoint.note(topic, root, previewed := list(map(root.word, columns)))
        shortlist = previewed
    tournament = Tournament(judge, 1, checkpoint, limits.scheduler)
    tournament.settle(shortlist, "Solving openers")
    # "No tree" must hold for every opener, so a shortlist that has none is not the last word.
    exhaustive = not solver.width and (goal.prove or tournament.ceiling() == NO_TREE)
    if exhaustive:
        tournament.settle(list(judge.columns)[: goal.most_openers], "Refuting other openers")
    branches = []
    for column in sorted(
        judge.columns[word] for total, word in tournament.solved if total < tournament.ceiling()
    ):
        children = root.after(column)
        branches.append(join(root.word(column), children, solver.branches(children) or []))
    if not branches:
        return None
    best = [min(branches, key=lambda branch: root.cost_of(branch).worst)]
    if solver.width:
        return Plan(best)
    return Plan(best, "global" if exhaustive and goal.most_openers is None else "opener")


def _least_late(judge: Judge, wanted: int, limits: Limits) -> list[str]:
    """By ever wider searches of ever fewer. The best are often not those of the least mean."""
    words, root = list(judge.columns), judge.root

    def late(word: str) -> int:
        return solver.lates_after(root, np.array([judge.columns[word]]))[0]

    for width, per_place in _PREVIEWS_OF_THE_LATE:
        words = words[: wanted * per_place]
        solver = WithinSolver(min(limits.table_bytes, TABLE_BYTES_A_CANDIDATE * len(root)), width)
        lates = dict(zip(words, limits.workers.map(late, words, "Previewing openers"), strict=True))
        words.sort(key=lates.__getitem__)
    return words[:wanted]


def _previewed(root: Position, columns: list[int], wanted: int, limits: Limits) -> list[int]:
    """The openers that do best in a very narrow search.

    It may miss a tree within the cap that exists, so the best of the openers that it fails go on too.
    """
    memory, workers = min(limits.table_bytes, TABLE_BYTES_A_CANDIDATE * len(root)), limits.workers

    def best_first(position: Position, openers: list[int]) -> list[tuple[int, int]]:
        solver = Solver(memory, _PREVIEW_WIDTH)
        totals = workers.map(partial(solver.total_after, position), openers, "Previewing openers")
        return sorted(
            (total, column) for total, column in zip(totals, openers, strict=True) if total < NO_TREE
        )

    won = best_first(root, columns)
    winners = {column for _, column in won}
    failed = [column for column in columns if column not in winners]
    to_beat = won[wanted - 1][0] if len(won) >= wanted else NO_TREE
    doubtful = [entry for entry in best_first(root.with_turns(MAX_TURNS), failed) if entry[0] < to_beat]
    return [column for _, column in sorted(won[:wanted] + doubtful[:wanted])]
