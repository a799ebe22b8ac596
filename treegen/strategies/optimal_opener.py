"""Which openers `optimal` enters in the proof, and which of the winners it plays."""

from functools import partial

from treegen.game.branch import Branch
from treegen.game.rules import MAX_TURNS
from treegen.search.growth import join
from treegen.search.kernels.board import NO_TREE
from treegen.search.position import Position
from treegen.search.proof.checkpoint import Checkpoint
from treegen.search.proof.judge import Judge
from treegen.search.proof.tournament import Tournament
from treegen.search.solver import MEGABYTE, TABLE_BYTES_A_CANDIDATE, Solver
from treegen.strategies.protocol import Plan, Task

_OPENERS_PREVIEWED_PER_PLACE = 10
_PREVIEW_WIDTH = 2


def best_opener(judge: Judge, task: Task, checkpoint: Checkpoint) -> Plan | None:
    """The best tree from a shortlist of openers, or from any opener to prove it or to find one at all."""
    root, solver, wanted = judge.root, judge.solver, task.settings["openers"]
    shortlist = list(judge.columns)[: wanted * _OPENERS_PREVIEWED_PER_PLACE]
    # Most good openers cannot cover all words, and which of them can is not known until they are tried.
    if not task.cover_all:
        topic = f"preview {wanted}"
        if (previewed := checkpoint.journal.read(topic, root)) is None:
            previewed = list(
                map(root.word, _previewed(root, [judge.columns[word] for word in shortlist], task))
            )
            checkpoint.journal.note(topic, root, previewed)
        shortlist = previewed
    tournament = Tournament(judge, 1, checkpoint, task.scheduler)
    tournament.settle(shortlist, "Solving openers")
    # "No tree" must hold for every opener, so a shortlist that has none is not the last word.
    exhaustive = solver.exact and (task.prove or tournament.ceiling() == NO_TREE)
    if exhaustive:
        tournament.settle(list(judge.columns)[: task.most_openers], "Refuting other openers")
    best = [judge.columns[word] for total, word in tournament.solved if total < tournament.ceiling()]
    if not best:
        return None
    branches = []
    for column in sorted(best):
        children = root.after(column)
        branches.append(join(root.word(column), children, solver.branches(children) or []))
    refuted_all = exhaustive and task.most_openers is None
    return Plan([min(branches, key=_depth)], proven=solver.exact, opener_proven=refuted_all)


def _previewed(root: Position, columns: list[int], task: Task) -> list[int]:
    """The openers that do best in a very narrow search.

    It may miss a tree within the cap that exists, so the best of the openers that it fails go on too.
    """
    wanted, workers = task.settings["openers"], root.puzzle.workers
    memory = min(task.settings["memory"] * MEGABYTE, task.table_bytes, TABLE_BYTES_A_CANDIDATE * len(root))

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


def _depth(branch: Branch) -> int:
    return 1 + max(map(_depth, branch.children.values()), default=0)
