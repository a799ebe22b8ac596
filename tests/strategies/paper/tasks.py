import math

from treegen.search.limits import Limits
from treegen.strategies import strategy_named
from treegen.strategies.protocol import Task


def task_for(agent, position, settings, seed=0, seconds=math.inf, table_bytes=1 << 30):
    limits = Limits.from_now(position.puzzle.workers, seconds, seconds, table_bytes)
    return Task(strategy_named(agent).resolve({}) | settings, limits, seed)
