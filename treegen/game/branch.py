"""Ways to play on from a position: what the search finds, and what a tree keeps."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from treegen.game.tiling import PLAIN, Tiling


@dataclass(slots=True)
class Branch:
    """A tree while it is being made: a guess, and the branch for each feedback other than a win."""

    guess: str
    children: dict[str, "Branch"] = field(default_factory=dict)

    def turns_to_win(self, answers: Iterable[str], played: int, tiling: Tiling = PLAIN) -> dict[str, int]:
        """The turn on which each is won, after `played` guesses. They must all reach this branch."""
        turns = {}
        for answer in answers:
            branch, turn = self, played + 1
            while branch.guess != answer:
                branch, turn = branch.children[tiling.score(branch.guess, answer)], turn + 1
            turns[answer] = turn
        return turns


@dataclass(frozen=True, slots=True)
class Alternative:
    """Another good guess. Its figures count from that guess on, with greedy play after it."""

    guess: str
    candidate: bool
    """Whether it could be the answer; if not, it is a pure probe."""
    expected_guesses: float
    worst_case: int
    groups: int
    """How many different feedbacks it can get."""
