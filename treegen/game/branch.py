"""Ways to play on from a position: what the search finds, and what a tree keeps."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, Literal, get_args

from treegen.game.tiling import PLAIN, Tiling

Proof = Literal["none", "opener", "global"]
PROOFS: tuple[Proof, ...] = get_args(Proof)
"""Weakest first."""


@dataclass(slots=True)
class Branch:
    """A tree while it is being made: a guess, and the branch for each feedback other than a win."""

    guess: str
    children: dict[str, "Branch"] = field(default_factory=dict)

    def turns_to_win(self, answers: Iterable[str], played: int, tiling: Tiling = PLAIN) -> dict[str, int]:
        """The turn on which each is won, after `played` guesses. The branch must be one for them all."""
        played_on: dict[str, list[int]] = {}
        level, turn = [self], played + 1
        while level:
            for branch in level:
                played_on.setdefault(branch.guess, []).append(turn)
            level, turn = [child for branch in level for child in branch.children.values()], turn + 1
        # Scoring is slow, and only a word that is also played as a probe needs it.
        return {
            answer: turns[0]
            if len(turns := played_on[answer]) == 1
            else played + self._guesses_to(answer, tiling)
            for answer in answers
        }

    def _guesses_to(self, answer: str, tiling: Tiling) -> int:
        branch, guesses = self, 1
        while branch.guess != answer:
            branch, guesses = branch.children[tiling.score(branch.guess, answer)], guesses + 1
        return guesses


@dataclass(frozen=True, slots=True)
class Alternative:
    """Another good guess. Its figures count from that guess on, with greedy play after it."""

    guess: Annotated[str, "The word to play."]
    candidate: Annotated[bool, "Whether it could be the answer; if not, it is a pure probe."]
    expected_guesses: Annotated[float, "The mean number of guesses, from this one on."]
    worst_case: Annotated[int, "The most guesses, from this one on."]
    groups: Annotated[int, "How many different feedbacks it can get."]
