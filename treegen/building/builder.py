"""From options to a verified tree."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treegen.building.alternatives import alternatives_throughout
from treegen.building.memory import MemoryShares
from treegen.building.options import BuildOptions
from treegen.game.branch import Branch
from treegen.game.rules import breach
from treegen.game.weights import note_on_weights
from treegen.machine import release_memory
from treegen.search.journal import Journal, branch_of
from treegen.search.position import Position
from treegen.search.proof.checkpoint import open_checkpoint
from treegen.search.workers import Workers
from treegen.strategies import STRATEGIES
from treegen.strategies.protocol import Plan, Task
from treegen.trees.audit import replay
from treegen.trees.data import Nodes, Proof, Recipe, TreeData, probes_of

_LIKELY_NOTES = {
    "model": "It plays for the listed answers and the {:,} likeliest other words, by the bundled model, "
    "and plays a rare word only when it is the likeliest. Any proof assumes that.",
    "frequencies": "The bundled model lacks these words, so it plays for the listed answers and the {:,} "
    "likeliest others by word frequencies. Any proof assumes that.",
    "equal": "Neither the bundled model nor word frequencies tell the unlisted words apart, so they have "
    "equal chances, and it plays for the listed answers.",
}


def build_tree(options: BuildOptions, workers: Workers) -> TreeData:
    """Run the strategy over every word that the tree must cover."""
    release_memory()
    options.check()
    memory = options.memory_shares()
    with memory.counting_the_compiler():
        return workers.interruptibly(lambda: _build(options, workers, memory))


def _build(options: BuildOptions, workers: Workers, memory: MemoryShares) -> TreeData:
    recipe, game = options.recipe, options.game
    start = Position.start(
        game,
        options.weight_of,
        workers,
        mode=recipe.mode,
        turns=recipe.max_guesses,
        may_probe=probes_of(game, recipe),
        opening=recipe.opening,
    )
    # Making the board has shown whether this run compiles, which leaves less for the rest.
    workers.jobs = min(workers.jobs, memory.most_jobs)
    opening = _Opening(start, recipe)
    with open_checkpoint(options.checkpoint, start, recipe.opening) as checkpoint:
        task = Task(
            recipe.settings,
            recipe.seed,
            choose_opener=not recipe.opening,
            objective=recipe.objective,
            prove=options.prove,
            cover_all=recipe.cover == "all",
            checkpoint=checkpoint,
            scheduler=options.scheduler,
            table_bytes=memory.table_bytes(workers.jobs),
        )
        plan = _plan(options, opening.frontier, task, checkpoint.journal)
    weights = [] if recipe.weights is None and recipe.cover == "answers" else list(options.weight_of.values())
    likely: list[int] = []
    note = plan.note
    if plan.lower_bound is not None:
        note += _bound_note(opening.cost + plan.lower_bound, start)
    if options.likely:
        weights, likely, basis = options.likely
        note = f"{_LIKELY_NOTES[basis].format(len(likely))} {note}".strip()
    note = f"{note} {note_on_weights(game, recipe.weights)}".strip()
    tree = TreeData(
        options.tree_name,
        game,
        replace(recipe, proof=_proof(plan, task), note=note),
        Nodes.flatten(opening.completed_by(plan.branches), game),
        weights=np.array(weights, np.int64),
        likely=np.array(likely, np.int32),
        curve=np.array([(at, (opening.cost + total) / start.weight) for at, total in plan.curve]).reshape(
            -1, 2
        ),
    )
    _verify(tree, holds_cap=options.chosen.exact)
    return with_alternatives(tree, workers, None if recipe.cover == "all" else start)


def _plan(options: BuildOptions, frontier: Sequence[Position], task: Task, journal: Journal) -> Plan:
    """The exact search keeps its own journal. Of another strategy, a checkpoint keeps the finished plan."""
    strategy = options.chosen
    if not frontier:
        return Plan([], strategy.exact)
    if strategy.exact or strategy.name not in STRATEGIES or not journal.lasts:
        return strategy.plan(frontier, task)
    topic = f"{strategy.name} {task.seed} {sorted(task.settings.items())}"
    if noted := journal.read(topic, frontier[0]):
        return Plan(list(map(branch_of, noted[0])), note=noted[1], curve=noted[2])
    plan = strategy.plan(frontier, task)
    journal.note(
        topic, frontier[0], [plan.branches, plan.note, [(int(at), float(y)) for at, y in plan.curve]]
    )
    return plan


def _bound_note(total: int, start: Position) -> str:
    # Rounded down, so that it stays a bound.
    mean = f"mean under {total * 10**4 // start.weight / 10**4:.4f}"
    bound = f"total under {total:,}, or a {mean}" if start.weight == len(start) else f"weighted {mean}"
    return f" No tree with this opening and cap has a {bound}."


def with_alternatives(tree: TreeData, workers: Workers, start: Position | None = None) -> TreeData:
    """The tree with its alternatives worked out, so that a lookup needs no kernel."""
    if start is None:
        weights = {word: tree.weight_of[word] for word in tree.game.answers}
        start = Position.start(
            tree.game, weights, workers, mode=tree.recipe.mode, turns=tree.recipe.max_guesses
        )
    return replace(tree, alternatives=alternatives_throughout(tree, start))


class _Opening:
    """The fixed words, played wherever the mode allows, and the positions that they leave to the strategy."""

    def __init__(self, start: Position, recipe: Recipe) -> None:
        self._recipe = recipe
        self._top = Branch("")
        self._gaps: list[tuple[Branch, str]] = []
        self.frontier: list[Position] = []
        self.cost = 0
        self._play(start, self._top, "")

    def completed_by(self, branches: Sequence[Branch]) -> Branch:
        for (parent, feedback), branch in zip(self._gaps, branches, strict=True):
            parent.children[feedback] = branch
        return self._top.children[""]

    def _play(self, position: Position, parent: Branch, feedback: str) -> None:
        words = self._recipe.opening[len(position.history) :]
        if not words or breach(words[0], position.history, self._recipe.mode, position.puzzle.game.tiling):
            self._gaps.append((parent, feedback))
            self.frontier.append(position)
            return
        branch = parent.children[feedback] = Branch(words[0])
        self.cost += position.weight
        for child in position.after(position.column(words[0])):
            self._play(child, branch, child.history[-1].feedback)


def _proof(plan: Plan, task: Task) -> Proof:
    # A tree that covers all words is weighted toward the answers, which is not the total that it reports.
    if not plan.proven or task.cover_all:
        return "none"
    return "global" if plan.opener_proven else "opener"


def _verify(tree: TreeData, *, holds_cap: bool) -> None:
    played = replay(tree)
    if played.faults or (holds_cap and max(played.turns.values()) > tree.recipe.max_guesses):
        fault = played.faults[0] if played.faults else "it is deeper than its cap"
        raise AssertionError(f"{tree.recipe.strategy} built an unsound tree: {fault}")
