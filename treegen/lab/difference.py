"""Where two trees of one game differ."""

from dataclasses import dataclass
from typing import Any, NamedTuple

from treegen.api.trees import Tree
from treegen.errors import InputError
from treegen.game.arguments import checked
from treegen.game.feedback import History


class Lengths(NamedTuple):
    """The guesses that each tree takes for one answer."""

    word: str
    first: int
    second: int


class Fork(NamedTuple):
    """A position that both trees reach, and where they play different words."""

    history: History
    answers: int
    first: str
    second: str
    gain: int
    """How many guesses the first tree saves, over those answers; negative if it needs more."""


@dataclass(frozen=True)
class Difference:
    """Two trees on the listed answers. Both lists start with the largest differences."""

    first_better: int
    second_better: int
    same: int
    answers: tuple[Lengths, ...]
    """The words whose games differ in length."""
    forks: tuple[Fork, ...]

    def as_json(self) -> dict[str, Any]:
        """What `treegen diff --json` prints."""
        return {
            **vars(self),
            "answers": [lengths._asdict() for lengths in self.answers],
            "forks": [fork._asdict() | {"history": ",".join(map(str, fork.history))} for fork in self.forks],
        }


@checked
def diff(first: Tree, second: Tree) -> Difference:
    """Play every listed answer through both trees. Raises InputError if they have different answers."""
    if first.game.answers != second.game.answers:
        raise InputError(
            f"{first.name} and {second.name} have different answers. Compare two trees of one game."
        )
    lengths, forks = [], dict[History, Fork]()
    for word in first.game.answers:
        one, other = first.path(word), second.path(word)
        lengths.append(Lengths(word, len(one), len(other)))
        if one != other:
            turn = next(turn for turn, row in enumerate(one) if row != other[turn])
            fork = forks.get(one[:turn]) or Fork(one[:turn], 0, one[turn].guess, other[turn].guess, 0)
            forks[one[:turn]] = fork._replace(
                answers=fork.answers + 1, gain=fork.gain + len(other) - len(one)
            )
    differing = [each for each in lengths if each.first != each.second]
    first_better = sum(each.first < each.second for each in differing)
    return Difference(
        first_better,
        len(differing) - first_better,
        len(lengths) - len(differing),
        tuple(sorted(differing, key=lambda each: -abs(each.first - each.second))),
        tuple(sorted(forks.values(), key=lambda fork: (-abs(fork.gain), -fork.answers))),
    )
