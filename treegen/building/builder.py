"""From options to a verified tree."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from treegen.building.alternatives import alternatives_throughout
from treegen.building.memory import MemoryShares
from treegen.building.notes import note_on
from treegen.building.options import BuildOptions
from treegen.game.rules import fixed_guess
from treegen.machine import MEGABYTE, release_memory
from treegen.search.checkpoint import Checkpoint, branch_of, open_checkpoint
from treegen.search.goal import Goal, Plan
from treegen.search.growth import Stem
from treegen.search.limits import Limits
from treegen.search.plan import plan
from treegen.search.position import Position
from treegen.search.solver import load_kernels
from treegen.search.workers import Workers
from treegen.strategies import STRATEGIES
from treegen.trees.data import Nodes, TreeData, probes_of

_GRACE_SECONDS = 3.0
"""How long past the deadline the search for a first tree may go on."""
_WIDTH_FOR_ALL_WORDS = 8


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
        within=recipe.goal.within,
    )
    # Making the board has shown whether this run compiles, which leaves less for the rest.
    workers.jobs = min(workers.jobs, memory.most_jobs)
    opening = Stem(start, lambda at: fixed_guess(recipe.opening, at.history, recipe.mode, game.tiling))
    with open_checkpoint(options.checkpoint, start, recipe.opening) as checkpoint:
        limits = _limits(options, start, memory.table_bytes(workers.jobs))
        limits = replace(limits, checkpoint=checkpoint, scheduler=options.scheduler)
        found = _resumed(options, opening.gaps, limits, checkpoint)
    # A tree that covers all words puts the listed ones first, so its total is not the one that it reports.
    reported = Plan(found.branches) if recipe.cover == "all" else found
    bound = None if reported.lower_bound is None else opening.total + reported.lower_bound
    curve = [(episodes, (opening.total + total) / start.weight) for episodes, total in found.curve]
    tree = replace(
        options.blank,
        recipe=replace(recipe, proof=reported.proof, lower_bound=bound, note=note_on(options, found, bound)),
        nodes=Nodes.flatten(opening.completed_by(found.branches), game),
        curve=np.array(curve).reshape(-1, 2),
    )
    tree = with_alternatives(tree, workers, None if recipe.cover == "all" else start)
    _verify(tree, holds_cap=options.chosen.exact)
    return tree


def _goal(options: BuildOptions) -> Goal:
    recipe, settings = options.recipe, options.recipe.settings
    if policy := options.chosen.policy(recipe, choose_opener=not recipe.opening):
        return Goal(policy=policy, stand_ins=False)
    covers_all = recipe.cover == "all"
    return Goal(
        recipe.goal.aim,
        stand_ins=False,
        listed=len(options.game.answers) if covers_all else None,
        openers=0 if recipe.opening else int(settings["openers"]),
        prove=options.prove,
        width=int(settings["width"]) or (_WIDTH_FOR_ALL_WORDS if covers_all else 0),
    )


def _limits(options: BuildOptions, start: Position, table_bytes: int) -> Limits:
    """A proof has no deadline, and nor has a strategy whose settings fix its work."""
    settings, seconds = options.recipe.settings, math.inf
    if options.chosen.exact:
        table_bytes = min(table_bytes, int(settings["memory"]) * MEGABYTE)
        if settings["seconds"] and not options.prove:
            seconds = float(settings["seconds"])
            load_kernels(start)
    return Limits.from_now(start.puzzle.workers, seconds, _GRACE_SECONDS, table_bytes)


def _resumed(options: BuildOptions, gaps: Sequence[Position], limits: Limits, checkpoint: Checkpoint) -> Plan:
    """The exact search notes its own work. Of another built-in strategy, the whole plan is kept."""
    recipe, goal = options.recipe, _goal(options)
    if not (gaps and goal.policy and recipe.strategy in STRATEGIES and checkpoint.lasts):
        return plan(gaps, goal, limits)
    topic = f"{recipe.strategy} {recipe.seed} {sorted(recipe.settings.items())}"
    if noted := checkpoint.read(topic, gaps[0]):
        return Plan(list(map(branch_of, noted[0])), note=noted[1], curve=noted[2])
    found = plan(gaps, goal, limits)
    checkpoint.note(
        topic, gaps[0], [found.branches, found.note, [(int(x), float(y)) for x, y in found.curve]]
    )
    return found


def with_alternatives(tree: TreeData, workers: Workers, start: Position | None = None) -> TreeData:
    """The tree with its alternatives worked out, so that a lookup needs no kernel."""
    if start is None:
        game, recipe = tree.game, tree.recipe
        start = Position.start(
            game,
            {word: tree.weight_of[word] for word in game.answers},
            workers,
            mode=recipe.mode,
            turns=recipe.max_guesses,
            may_probe=probes_of(game, recipe),
            opening=tree.words,
        )
    return replace(tree, alternatives=alternatives_throughout(tree, start))


def _verify(tree: TreeData, *, holds_cap: bool) -> None:
    played = tree.replay
    if played.faults or (holds_cap and max(played.turns.values()) > tree.recipe.max_guesses):
        fault = played.faults[0] if played.faults else "it is deeper than its cap"
        raise AssertionError(f"{tree.recipe.strategy} built an unsound tree: {fault}")
