"""What a plan is for, and what it comes to: the values on either side of `plan`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from enum import Flag, auto
from typing import TYPE_CHECKING, Literal, NamedTuple

from treegen.game.branch import Alternative, Branch, Proof
from treegen.game.objectives import Aim

if TYPE_CHECKING:
    from treegen.search.limits import Limits
    from treegen.search.position import Position


@dataclass(frozen=True)
class Goal:
    """What to play for. The positions have the rest: the words and weights, the probes, the mode, the cap."""

    objective: Aim | Literal["chance"] = "mean"
    """Win every word: with the least total, in the fewest turns, or with the least weight late.

    Or, for `chance`, only win the most weight within the cap.
    """
    policy: "Callable[[Sequence[Position], Limits], Plan] | None" = None
    """The play of a strategy that is not the exact search."""
    stand_ins: bool = True
    """Whether to fall back on other play. A player needs a guess, but a build must be what it says."""
    patience: float = 0.6
    """With `stand_ins`: the share of the time to the cutoff that may go to finding a sure win, if any."""
    listed: int | None = None
    """If given, the words after this many count only for being won, and are the first to be given up."""
    known: Branch | None = None
    """A plan to beat, for one position."""
    rivals: Literal["none", "shown", "played"] = "none"
    """For one position: whether to find other good guesses, and whether a better one is played."""
    openers: int = 0
    """At the start of a game, how many openers to solve in full."""
    prove: bool = False
    """Whether to refute the other openers too."""
    most_openers: int | None = None
    """If given, none but this many of the most promising is looked at."""
    width: int = 0
    """If not 0, the search tries only this many guesses of each set, and proves nothing."""


class Caveat(Flag):
    NONE = 0
    CUT_SHORT = auto()
    """The time ran out, so a lower total may exist."""
    WORST_UNDECIDED = auto()
    """A smaller worst case was neither found nor refuted."""
    WORST_OF_A_SHORTLIST = auto()
    """A smaller worst case was refuted only for the most promising openers."""
    STRATEGY_COULD_LOSE = auto()
    """So the plan is the search's instead."""
    PAST_THE_CAP = auto()
    UNLISTED_LEFT_OUT = auto()
    """The plan is for `Goal.listed` alone."""
    UNLISTED_MAY_LOSE = auto()
    """No plan wins every word; this one wins the listed ones."""
    TREE_MAY_LOSE = auto()
    """The plan is `Goal.known`, which loses a word."""
    NO_SURE_WIN = auto()
    NO_SURE_WIN_FOUND = auto()
    CHANCE_UNPROVEN = auto()
    """A better chance of a win may exist."""


_DOUBTS = Caveat.CUT_SHORT | Caveat.NO_SURE_WIN_FOUND | Caveat.CHANCE_UNPROVEN | Caveat.UNLISTED_LEFT_OUT


@dataclass(frozen=True)
class Plan:
    """A branch for each of the positions, in their order, and what is known of them."""

    branches: Sequence[Branch]
    proof: Proof = "none"
    """`opener` if none with the same opening have a lower total; `global` if none from any opener have."""
    lower_bound: int | None = None
    """If the search was cut short, a total that no branches with the same opening beat."""
    caveats: Caveat = Caveat.NONE
    width: int = 0
    """Of a search that had one."""
    is_known: bool = False
    """Whether the first guess is that of `Goal.known`."""
    rivals: Sequence[Alternative] = ()
    curve: Sequence[tuple[int, float]] = ()
    """A learner's (episodes so far, the greedy policy's weighted total over the positions)."""
    note: str = ""
    """What a policy has to say of its own run."""

    @property
    def is_settled(self) -> bool:
        """Whether every search ran to its end, so that more time would change nothing."""
        return not self.caveats & _DOUBTS

    def unproven(self, caveats: Caveat) -> "Plan":
        return replace(self, proof="none", caveats=self.caveats | caveats)


class BoardsPlan(NamedTuple):
    """The next guess on several boards; None once they are all solved."""

    guess: str | None
    expected_guesses: float | None = None
    """From this guess on; None if no game was played out."""
    exact: bool = False
