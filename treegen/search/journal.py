"""What a long search has found out about its positions, so that it can stop and go on."""

import json
from collections.abc import Callable
from typing import Any

from treegen.game.branch import Branch
from treegen.search.position import Position


class Journal:
    """Notes on the positions of one puzzle, each under a topic. With no arguments, it keeps none."""

    def __init__(
        self, notes: dict[str, str] | None = None, save: Callable[[str, str], None] | None = None
    ) -> None:
        """`save` puts a note where it outlasts the process. Any thread may call it."""
        self._notes, self._save = notes, save
        self.lasts = save is not None

    def read(self, topic: str, position: Position) -> Any:
        """The JSON value last noted, or None."""
        return json.loads(self._notes.get(_key(topic, position), "null")) if self._notes else None

    def note(self, topic: str, position: Position, value: object) -> None:
        if self._notes is not None:
            key, text = _key(topic, position), json.dumps(value, default=_branch_as_list)
            self._notes[key] = text
            if self._save:
                self._save(key, text)

    def branch(self, topic: str, position: Position) -> Branch | None:
        """The branch last noted, or None."""
        value = self.read(topic, position)
        return value and branch_of(value)


def branch_of(value: Any) -> Branch:
    """A branch from the JSON value that `Journal.note` makes of it."""
    guess, children = value
    return Branch(guess, {feedback: branch_of(child) for feedback, child in children.items()})


def _branch_as_list(branch: Branch) -> list[object]:
    return [branch.guess, branch.children]


def _key(topic: str, position: Position) -> str:
    return " ".join([topic, str(position.turns), *map(str, position.history)])
