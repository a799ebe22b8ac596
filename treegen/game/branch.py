"""Ways to play on from a position: what the search finds, and what a tree keeps."""

from dataclasses import dataclass, field

from treegen.game.feedback import score


@dataclass(slots=True)
class Branch:
    """A tree while it is being made: a guess, and the branch for each feedback other than a win."""

    guess: str
    children: dict[str, "Branch"] = field(default_factory=dict)

    def turns_to_win(self, answer: str) -> int:
        """How many guesses it takes from here to win `answer`, which must reach this branch."""
        return (
            1 if self.guess == answer else 1 + self.children[score(self.guess, answer)].turns_to_win(answer)
        )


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
