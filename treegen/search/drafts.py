"""Ever better trees, so that a search that runs out of time has one to give, and a bound to judge it by."""

import threading
from collections.abc import Sequence
from functools import cached_property, partial

from treegen.game.branch import Branch
from treegen.search.goal import Caveat, Plan
from treegen.search.growth import join
from treegen.search.hunt import OpenerHunt
from treegen.search.kernels.board import NO_TREE
from treegen.search.kernels.options import BOUND_SHIFT
from treegen.search.main_search import MainSearch
from treegen.search.position import Position
from treegen.search.workers import Failure

_SHARE_OF_A_STEP = 0.3
"""Of the time left, for a step that may not end and has others after it."""
_TRIES_BEFORE_THE_PROOF, _TRIES_AFTER = (4, 16), (64, 256)
_SHARE_OF_A_FIRST_TRY = 0.7
_FINALISTS = 4


class Drafts:
    """The drafts of one search: one for each opener that it has tried, or just one if there is no choice."""

    def __init__(self, search: MainSearch) -> None:
        self._search, self._limits = search, search.limits
        self._drafts: dict[int | None, Draft] = {}
        self.are_of_one_position = len(search.positions) == 1 and not search.goal.openers
        """A step that does not end then gains nothing. Of several positions, the small ones go on."""

    def begin(self) -> Failure | None:
        """Find a first tree, or prove that there is none."""
        if self._search.goal.openers:
            self._hunt.find(1)
            found = any(self._draft(opener).improve(1) for opener in self._hunt.best(1))
        else:
            draft = self._draft(None)
            if self.are_of_one_position:  # Reading out a tree takes longer than a few tries do.
                self._limits.by_cutoff(
                    partial(draft.improve, _TRIES_BEFORE_THE_PROOF[0]), _SHARE_OF_A_FIRST_TRY
                )
            found = draft.total < NO_TREE or draft.improve(1)
        return None if found else Failure.REFUTED

    def improve(self) -> Plan | Failure:
        """Search with ever more tries, and at last in full."""
        search, opener = self._search, self._best_opener() if self._search.goal.openers else None
        draft, exact = self._draft(opener), not search.goal.width
        if draft.total >= NO_TREE:
            draft.improve(1)
        share = 1 if self.are_of_one_position else _SHARE_OF_A_STEP
        for tries in _TRIES_BEFORE_THE_PROOF:
            self._limits.by_deadline(partial(draft.improve, tries), share)
        if exact:
            self._limits.by_deadline(draft.prove, _SHARE_OF_A_STEP)
            for tries in _TRIES_AFTER:  # For the positions that the exact search has left.
                self._limits.by_deadline(partial(draft.improve, tries), 2 * _SHARE_OF_A_STEP)
            draft.prove()
        found, drafted = search.run(), draft.branches
        if isinstance(found, Plan) and self._total(found.branches) <= self._total(drafted):
            return found
        return Plan(drafted, "opener") if exact else Failure.OUT_OF_TIME

    def best_so_far(self) -> Plan:
        for draft in self._drafts.values():
            draft.take_proven()
        best = min(self._drafts.values(), key=lambda draft: draft.total)
        return Plan(best.branches, lower_bound=best.lower_bound, caveats=Caveat.CUT_SHORT)

    @cached_property
    def _hunt(self) -> OpenerHunt:
        return OpenerHunt(self._search.root, self._search.likeliest_openers(), self._search.solver)

    def _best_opener(self) -> int:
        wanted = self._search.goal.openers
        self._limits.by_deadline(partial(self._hunt.find, wanted), _SHARE_OF_A_STEP)
        for count, tries in zip((wanted, _FINALISTS), _TRIES_BEFORE_THE_PROOF, strict=True):
            self._limits.by_deadline(partial(self._hunt.compare, count, tries), _SHARE_OF_A_STEP)
        return self._hunt.best(1)[0]

    def _draft(self, opener: int | None) -> "Draft":
        if opener not in self._drafts:
            self._drafts[opener] = Draft(self._search, opener)
        return self._drafts[opener]

    def _total(self, branches: Sequence[Branch]) -> int:
        return sum(cost.total for cost in map(Position.cost_of, self._search.positions, branches))


class Draft:
    """The best tree so far for each of a search's positions, or for each that an opener leads to."""

    def __init__(self, search: MainSearch, opener: int | None) -> None:
        self._search, self._opener = search, opener
        self._positions = search.positions if opener is None else search.root.after(opener)
        self._best: dict[Position, tuple[int, Branch]] = {}
        self._proven: set[Position] = set()

    @property
    def branches(self) -> list[Branch]:
        """For the search's positions, so with any opener."""
        branches = [self._best[position][1] for position in self._positions]
        if self._opener is None:
            return branches
        return [join(self._search.root.word(self._opener), self._positions, branches)]

    @property
    def total(self) -> int:
        """NO_TREE until every position has a tree."""
        return sum(self._best[each][0] if each in self._best else NO_TREE for each in self._positions)

    @property
    def lower_bound(self) -> int:
        """No `branches` with the same opener have a lower total."""
        opening = 0 if self._opener is None else self._search.root.weight
        return opening + sum(
            self._best[position][0]
            if position in self._proven or len(position) <= 2
            else int(position.bounded_options(1)[0]) >> BOUND_SHIFT
            for position in self._positions
        )

    def improve(self, tries: int) -> bool:
        """Search with that many tries a set. False means that a position has no tree."""
        self.take_proven()
        topic, lost = f"draft {tries}", threading.Event()

        def improve(position: Position) -> None:
            if lost.is_set() or position in self._proven:
                return
            if noted := self._search.checkpoint.branch(topic, position):
                self._offer(position, noted)
            elif (total := drafter.total(position)) >= NO_TREE:
                lost.set()
            else:
                if position not in self._best or total < self._best[position][0]:
                    self._offer(position, drafter.branch(position, total))
                self._search.checkpoint.note(topic, position, self._best[position][1])

        with self._search.solver.drafting(tries) as drafter:
            # Smallest first, so that one that takes all the time does not hold up the others.
            self._search.limits.workers.map(improve, sorted(self._positions, key=len), "Drafting a tree")
        return not lost.is_set()

    def prove(self) -> None:
        self._search.solver.branches(self._positions)
        self.take_proven()

    def take_proven(self) -> None:
        """Take the trees that the exact search has finished."""
        for position in self._positions:
            if position not in self._proven and (branch := self._search.solver.solved(position)):
                self._offer(position, branch)
                self._proven.add(position)

    def _offer(self, position: Position, branch: Branch) -> None:
        total = position.cost_of(branch).total
        if position not in self._best or total <= self._best[position][0]:
            self._best[position] = total, branch
