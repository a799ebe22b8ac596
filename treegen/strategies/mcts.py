"""Monte Carlo tree search over sets of candidates. The four steps are in `kernels.learners.mcts`."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from treegen.search.goal import Plan
from treegen.search.kernels.learners.mcts import simulate
from treegen.search.position import Position
from treegen.strategies.graph_learner import graph_needs
from treegen.strategies.protocol import Setting, Strategy, Task
from treegen.strategies.sampling import LEARNER_SETTINGS, plan_by_sampling


def _plan(positions: Sequence[Position], task: Task) -> Plan:
    sampler = partial(simulate, exploration=task.settings["exploration"])
    # A stored curve counts games played, which simulations are not.
    return replace(
        plan_by_sampling(positions, task, sampler, task.settings["simulations"], "Simulating", probes=False),
        curve=(),
    )


MCTS = Strategy(
    "mcts",
    "Monte Carlo tree search, with rollouts and shared states",
    _plan,
    (
        Setting("simulations", 2_500_000, "the most simulations to run, over all openers", low=1),
        Setting("exploration", 0.3, "the weight of the confidence bound, in guesses", high=100),
        *LEARNER_SETTINGS,
    ),
    needs=graph_needs,
    weighs_late_games=True,
)
