"""What a tree plays for, as people name it: mean, worst or within:N."""

import re
from typing import Literal, NamedTuple, cast

from treegen.errors import InputError

Aim = Literal["mean", "worst", "within"]


class Objective(NamedTuple):
    aim: Aim
    within: int | None = None
    """A game of more guesses is *late*."""

    @classmethod
    def named(cls, name: object, cap: int) -> "Objective":
        """Raises InputError for an unknown name, or an N that the cap makes empty."""
        text = str(name).strip().lower()
        if text in ("mean", "worst"):
            return cls(cast(Aim, text))
        if not text.startswith("within"):
            raise InputError(f"There is no objective {text[:40]!r}. Choose mean, worst or within:N.")
        if not (found := re.fullmatch(r"within\s*:\s*0*([1-9][0-9]{0,8})", text)):
            raise InputError(
                f"In {text[:40]!r}, N must be a whole number of guesses from 1. Write it like within:4."
            )
        if (guesses := int(found[1])) >= cap:
            raise InputError(
                f"Every game must be won within the cap of {cap}, so within:{guesses} asks for nothing more. "
                "Give a smaller N, or raise --max-guesses."
            )
        return cls("within", guesses)

    def __str__(self) -> str:
        return f"within:{self.within}" if self.within else self.aim
