"""`optimal` against a deadline: the full search if it ends in time, else the best draft, with its bound."""

from collections.abc import Callable
from functools import partial

from treegen.search.drafts import Draft, total_of
from treegen.search.growth import join
from treegen.search.hunt import OpenerHunt
from treegen.search.kernels.board import NO_TREE
from treegen.search.workers import Failure
from treegen.strategies.optimal_search import FullSearch
from treegen.strategies.protocol import Plan

_MOST_WORDS_TO_SEARCH_FIRST = 5000
"""With fewer the full search is usually so quick that a draft would add much to its time."""
_SHARE_OF_THE_FIRST_SEARCH = 0.75
_SHARE_OF_A_STEP = 0.3
"""Of the time left, for a step that may not end and has others after it."""
_TRIES_BEFORE_THE_PROOF, _TRIES_AFTER = (4, 16), (64, 256)
_FINALISTS = 4


def by_deadline(search: FullSearch, deadline: float, grace: float) -> Plan | Failure:
    """`deadline` is on the workers' clock. Only a first tree may take `grace` seconds longer."""
    workers = search.positions[0].puzzle.workers

    def for_a_share(share: float, work: Callable[[], object]) -> object:
        return workers.within(share * (deadline - workers.elapsed), work)

    if not search.exact or sum(map(len, search.positions)) <= _MOST_WORDS_TO_SEARCH_FIRST:
        outcome = for_a_share(_SHARE_OF_THE_FIRST_SEARCH, search.run)
        if isinstance(outcome, Plan) or outcome is Failure.REFUTED:
            return outcome
    drafts = _Drafts(search, for_a_share)
    found = workers.within(deadline + grace - workers.elapsed, drafts.begin)
    if found is not True:
        return found or Failure.REFUTED
    outcome = for_a_share(1, drafts.tighten)
    return outcome if isinstance(outcome, Plan) else drafts.best_so_far()


class _Drafts:
    def __init__(
        self, search: FullSearch, for_a_share: Callable[[float, Callable[[], object]], object]
    ) -> None:
        self._search, self._for_a_share = search, for_a_share
        self._drafts: dict[int | None, Draft] = {}
        """By the opener's column, or under None if the opening is fixed."""
        self._hunt: OpenerHunt

    def begin(self) -> bool:
        """Find a first tree, or prove that there is none."""
        search = self._search
        if not search.task.choose_opener:
            return self._draft(None).improve(1)
        self._hunt = OpenerHunt(search.root, search.likeliest_openers(), search.solver)
        self._hunt.find(1)
        return any(self._draft(column).improve(1) for column in self._hunt.best(1))

    def tighten(self) -> Plan | Failure:
        """Search ever wider, and at last in full."""
        search, opener = self._search, None
        if search.task.choose_opener:
            wanted = search.task.settings["openers"]
            self._for_a_share(_SHARE_OF_A_STEP, lambda: self._hunt.find(wanted))
            for count, tries in zip((wanted, _FINALISTS), _TRIES_BEFORE_THE_PROOF, strict=True):
                self._for_a_share(_SHARE_OF_A_STEP, partial(self._hunt.compare, count, tries))
            opener = self._hunt.best(1)[0]
        draft = self._draft(opener)
        if draft.total >= NO_TREE:
            draft.improve(1)
        for tries in _TRIES_BEFORE_THE_PROOF:
            self._for_a_share(_SHARE_OF_A_STEP, partial(draft.improve, tries))
        if search.exact:
            self._prove(draft)
        plan = search.run()
        if not isinstance(plan, Plan) or draft.total < self._total_after_the_opener(plan, opener):
            return self._plan_of(opener, proven=True) if search.exact else Failure.OUT_OF_TIME
        return plan

    def best_so_far(self) -> Plan:
        for draft in self._drafts.values():
            draft.take_proven()
        return self._plan_of(min(self._drafts, key=lambda opener: self._drafts[opener].total), proven=False)

    def _prove(self, draft: Draft) -> None:
        solver = self._search.solver
        self._for_a_share(_SHARE_OF_A_STEP, lambda: solver.branches(draft.positions))
        draft.take_proven()
        for tries in _TRIES_AFTER:  # For the positions that the exact search has left.
            self._for_a_share(2 * _SHARE_OF_A_STEP, partial(draft.improve, tries))
        solver.branches(draft.positions)
        draft.take_proven()

    def _draft(self, opener: int | None) -> Draft:
        search = self._search
        if opener not in self._drafts:
            positions = search.positions if opener is None else search.root.after(opener)
            self._drafts[opener] = Draft(positions, search.solver, search.checkpoint.journal)
        return self._drafts[opener]

    def _total_after_the_opener(self, plan: Plan, opener: int | None) -> int:
        positions = self._search.positions
        first_guesses = 0 if opener is None else positions[0].weight
        return sum(map(total_of, positions, plan.branches)) - first_guesses

    def _plan_of(self, opener: int | None, *, proven: bool) -> Plan:
        draft = self._drafts[opener]
        branches, bound = draft.branches, draft.lower_bound
        if opener is not None:
            root = self._search.root
            branches, bound = [join(root.word(opener), draft.positions, branches)], bound + root.weight
        if proven:
            return Plan(branches, proven=True)
        seconds = self._search.task.settings["seconds"]
        return Plan(
            branches, note=f"Unproven: the search was cut short after {seconds:g} s.", lower_bound=bound
        )
