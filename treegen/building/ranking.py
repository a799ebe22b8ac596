"""An opener's place in a ranking."""

from dataclasses import asdict, dataclass
from typing import Any


@dataclass(frozen=True, slots=True)
class RankedOpener:
    """An opener and the least total of any tree that starts with it."""

    word: str
    total: int | None
    """None if no tree from this opener wins every answer within the cap."""
    proven: bool

    def as_json(self) -> dict[str, Any]:
        """The opener as `treegen rank --json` reports it."""
        return asdict(self)
