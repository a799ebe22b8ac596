"""What a long search has found. A kill loses only the work in hand."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from treegen.game.branch import Branch
from treegen.search.database import Database, Layout, open_database
from treegen.search.position import Position
from treegen.search.problem import Problem


class Verdict(NamedTuple):
    """On an opener."""

    word: str
    total: int
    """NO_TREE if no tree from this opener stays within the cap."""
    exact: bool
    """If not, `total` is a lower bound."""


_OF_A_SEARCH = Layout(
    "treegen checkpoint",
    b"tgrk",
    (
        "terms (words TEXT, mode TEXT, max_guesses INTEGER)",
        "verdicts (word TEXT PRIMARY KEY, total INTEGER, exact INTEGER)",
        "notes (key TEXT PRIMARY KEY, text TEXT)",
    ),
)


class Checkpoint:
    """Verdicts on one puzzle's openers, and notes on its positions; with no database, in memory only.

    Threads may share it.
    """

    def __init__(self, database: Database | None = None, cap: int = 0) -> None:
        self._database, self._cap = database, cap
        self.lasts = database is not None
        self._verdicts: dict[str, dict[str, Verdict]] = defaultdict(dict)
        for key, total, exact in database.read("SELECT word, total, exact FROM verdicts") if database else ():
            scope, _, word = key.rpartition(" ")
            self._verdicts[scope][word] = Verdict(word, int(str(total), 0), bool(exact))
        self._notes = dict(database.read("SELECT key, text FROM notes") if database else ())

    def verdicts(self, cap: int, width: int) -> dict[str, Verdict]:
        """Those of a search with that cap and width, by word. `save` adds to them."""
        return self._verdicts[self._scope(cap, width)]

    def save(self, verdict: Verdict, cap: int, width: int) -> None:
        scope = self._scope(cap, width)
        self._verdicts[scope][verdict.word] = verdict
        if self._database:
            # SQLite would round a number of over 64 bits, as the objective `within` can give.
            total = verdict.total if verdict.total.bit_length() < 64 else hex(verdict.total)
            self._database.put("verdicts", f"{scope} {verdict.word}".lstrip(), total, verdict.exact)

    def note(self, topic: str, position: Position, value: object) -> None:
        """Keep a JSON value, which may hold branches."""
        key = _key(topic, position)
        self._notes[key] = text = json.dumps(value, default=lambda branch: [branch.guess, branch.children])
        if self._database:
            self._database.put("notes", key, text)

    def read(self, topic: str, position: Position) -> Any:
        """The value last noted, or None."""
        return json.loads(self._notes.get(_key(topic, position), "null")) if self._notes else None

    def branch(self, topic: str, position: Position) -> Branch | None:
        value = self.read(topic, position)
        return value and branch_of(value)

    def _scope(self, cap: int, width: int) -> str:
        return "" if (cap, width) == (self._cap, 0) else f"{cap}/{width}"


def branch_of(value: Any) -> Branch:
    """A branch from the JSON value that `Checkpoint.note` makes of it."""
    guess, children = value
    return Branch(guess, {feedback: branch_of(child) for feedback, child in children.items()})


@contextmanager
def open_checkpoint(
    path: str | Path | None, start: Position, opening: Sequence[str] = ()
) -> Iterator[Checkpoint]:
    """The checkpoint at `path`, made if need be; one in memory for None."""
    if path is None:
        yield Checkpoint()
        return
    problem = Problem.of(start)
    # Equal weights add nothing to the digest, so a ranking and a plain proof share a checkpoint.
    weights = "" if set(problem.weights.split()) == {"1"} else f" {problem.weights}"
    job = f"{problem.answer_count} {problem.words}{weights}{problem.rare}{''.join(opening)}{problem.rules}"
    if problem.within:
        job += f" within {problem.within}"
    with open_database(path, _OF_A_SEARCH, job, problem.mode, problem.cap) as database:
        yield Checkpoint(database, start.turns)


def _key(topic: str, position: Position) -> str:
    return " ".join([topic, str(position.turns), *map(str, position.history)])
