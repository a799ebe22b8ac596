"""Q-learning over sets of candidates. The update is in `kernels.learners.qlearning`."""

from collections.abc import Sequence
from functools import partial

from treegen.search.goal import Plan
from treegen.search.kernels.learners.qlearning import train
from treegen.search.position import Position
from treegen.strategies.graph_learner import graph_needs
from treegen.strategies.protocol import Setting, Strategy, Task
from treegen.strategies.sampling import LEARNER_SETTINGS, plan_by_sampling

_LIVE_EPISODES_A_CANDIDATE = 2000


def _plan(positions: Sequence[Position], task: Task) -> Plan:
    episodes = task.settings["episodes"]
    if task.limits.is_timed:
        episodes = min(episodes, _LIVE_EPISODES_A_CANDIDATE * len(positions[0]))
    return plan_by_sampling(
        positions, task, partial(train, epsilon=task.settings["epsilon"]), episodes, "Learning", probes=True
    )


QLEARNING = Strategy(
    "qlearning",
    "tabular Q-learning from sampled games, with the candidate set as its state",
    _plan,
    (
        Setting("episodes", 2_500_000, "the most games to learn from, over all openers", low=1),
        Setting("epsilon", 0.1, "the chance of a random guess from the shortlist while learning", high=1),
        *LEARNER_SETTINGS,
    ),
    needs=graph_needs,
    weighs_late_games=True,
)
