"""The least total within the cap. It has no policy, since the planner's own search is just that."""

from treegen.machine import MEGABYTE
from treegen.strategies.protocol import Needs, Setting, Strategy

_NEEDS = Needs(boards=2, narrows=True, thread_bytes=16 * MEGABYTE, least_tables=16 * MEGABYTE)

OPTIMAL = Strategy(
    "optimal",
    "the least total within the cap, by exact branch and bound",
    None,
    (
        Setting("openers", 12, "how many openers to solve, unless --opener or --prove is given", low=1),
        Setting("width", 0, "try only this many guesses a position, and prove nothing; 0 tries all"),
        Setting(
            "seconds",
            600.0,
            "give the best tree so far after this long; 0 or --prove never does",
            high=10**6,
        ),
        Setting("memory", 512, "the most megabytes for the table of solved positions", low=1, high=10**6),
    ),
    needs=lambda size, settings: _NEEDS,
    weighs_late_games=True,
)
