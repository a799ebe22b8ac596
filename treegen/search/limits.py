"""What a plan may spend: threads, time and memory, and where it may keep or send its work."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from treegen.search.workers import Failure, Result, Workers

if TYPE_CHECKING:
    from treegen.search.checkpoint import Checkpoint


@dataclass(frozen=True)
class Limits:
    """Times are on the workers' clock, which counts either seconds or work."""

    workers: Workers
    deadline: float
    """The search for a better plan ends here. It is infinite where the work is fixed, as in a proof."""
    cutoff: float
    """Later: the search for a first good plan ends here. Only `growth.hasty_guess` plays after it."""
    table_bytes: int
    """For the tables of a search or a learner, over all threads."""
    checkpoint: "Checkpoint | None" = None
    scheduler: str | None = None
    """The Dask cluster that judges openers."""

    @classmethod
    def from_now(cls, workers: Workers, seconds: float, grace: float, table_bytes: int) -> "Limits":
        deadline = workers.elapsed + seconds
        return cls(workers, deadline, deadline + grace, table_bytes)

    @property
    def is_timed(self) -> bool:
        return self.deadline < math.inf

    @property
    def seconds_left(self) -> float:
        return max(0.0, self.deadline - self.workers.elapsed)

    @property
    def seconds_to_cutoff(self) -> float:
        return max(0.0, self.cutoff - self.workers.elapsed)

    def share(self, fraction: float, most_seconds: float = math.inf) -> "Limits":
        """Limits for a step that has others after it: that fraction of what is left."""
        now = self.workers.elapsed
        deadline = now + min(fraction * self.seconds_left, most_seconds)
        return replace(self, deadline=deadline, cutoff=now + fraction * self.seconds_to_cutoff)

    def by_deadline(self, work: Callable[[], Result], fraction: float = 1) -> Result | Failure:
        """The result of `work`, if it takes at most that fraction of the time to the deadline."""
        return self.workers.within(fraction * self.seconds_left, work)

    def by_cutoff(self, work: Callable[[], Result], fraction: float = 1) -> Result | Failure:
        return self.workers.within(fraction * self.seconds_to_cutoff, work)
