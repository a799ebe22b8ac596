"""Admission to live planning: kernels warmed first, a few plans at once, and a short queue."""

import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import wait
from typing import TypeVar

from treegen import Store, Tree
from treegen.advice.fitting import WordFilter
from treegen.errors import TreegenError
from treegen.game.feedback import History
from treegen.search.threads import Pool, result_of
from treegen_server import limits

Result = TypeVar("Result")

_WARMING = "The server is still preparing its planner, which is slow on the first run. Try again in a moment."
_BUSY = "The server is planning as many games as it can. Try again in a moment."


class WarmUp:
    """Compiles or loads each tree's kernels on a background thread, the default tree's first."""

    def __init__(self, store: Store) -> None:
        first = store.pick()
        trees = sorted(store.values(), key=lambda tree: tree is not first)
        self._words = WordFilter(store.game)
        self._done = {tree.name: threading.Event() for tree in trees}
        threading.Thread(target=self._warm, args=(trees,), name="treegen-warm-up", daemon=True).start()

    @property
    def finished(self) -> bool:
        return all(done.is_set() for done in self._done.values())

    def wait(self, tree: Tree, rows: History, seconds: float) -> bool:
        """Whether `rows` can be answered without a compile, after `seconds` at most."""
        done = self._done[tree.name]
        # A history that no word fits is refused without kernels, so its error need not wait for them.
        return done.is_set() or not self._words.fits(rows).any() or done.wait(seconds)

    def _warm(self, trees: list[Tree]) -> None:
        for tree in trees:
            try:
                tree.warm_up()
            except Exception:
                # A live request will meet the same fault and report it; lookups are unharmed.
                logging.getLogger(__name__).exception("Could not prepare live planning for %r.", tree.name)
            self._done[tree.name].set()


class PlanQueue:
    """Bounds the requests that plan or wait to plan, so that the server's other threads are always free."""

    def __init__(self) -> None:
        self._admitted = threading.Semaphore(limits.MAX_PLANS + limits.MAX_WAITING_PLANS)
        # Plans have threads of their own because the allocator keeps, for each thread, the most it ever used.
        self._planners = Pool(limits.MAX_PLANS, "treegen-plan")
        self._reviewer = Pool(1, "treegen-review")  # A review is long, and must not hold up live advice.

    def run(
        self, warm_up: WarmUp, tree: Tree, rows: History, plan: Callable[[], Result], long: bool = False
    ) -> Result:
        """The result of `plan`, for `rows` on `tree`. Raises TreegenError if it cannot start soon."""
        deadline = time.monotonic() + limits.PLAN_WAIT_SECONDS
        if not self._admitted.acquire(blocking=False):
            raise TreegenError(_BUSY, "busy")
        try:
            if not warm_up.wait(tree, rows, limits.PLAN_WAIT_SECONDS):
                raise TreegenError(_WARMING, "warming_up")
            planned = (self._reviewer if long else self._planners).submit(plan)
            wait([planned], deadline - time.monotonic())
            if planned.cancel():  # Only a plan that has not started can be cancelled.
                raise TreegenError(_BUSY, "busy")
            return result_of(planned)
        finally:
            self._admitted.release()
