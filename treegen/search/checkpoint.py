"""What a long search has found. SQLite commits each entry whole, so a kill loses only the work in hand."""

import hashlib
import json
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from treegen.errors import InputError
from treegen.game.branch import Branch
from treegen.search.position import Position
from treegen.search.problem import Problem


class Verdict(NamedTuple):
    """On an opener."""

    word: str
    total: int
    """NO_TREE if no tree from this opener stays within the cap."""
    exact: bool
    """If not, `total` is a lower bound."""


class Layout(NamedTuple):
    """A kind of checkpoint. Released files are resumed, so a layout may only gain tables."""

    name: str
    application: bytes
    tables: Sequence[str]
    """The first holds the terms of the job, in one row."""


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

    def __init__(self, database: sqlite3.Connection | None = None, cap: int = 0) -> None:
        self._database, self._cap, self._lock = database, cap, threading.Lock()
        self.lasts = database is not None
        verdicts = database.execute("SELECT word, total, exact FROM verdicts") if database else ()
        self._verdicts = {key: (total, bool(exact)) for key, total, exact in verdicts}
        self._notes = dict(database.execute("SELECT key, text FROM notes") if database else ())

    def verdicts(self, cap: int, width: int) -> dict[str, Verdict]:
        """Those of a search with that cap and width."""
        keys = ((key, *key.rpartition(" ")) for key in self._verdicts)
        scope = self._scope(cap, width)
        return {word: Verdict(word, *self._verdicts[key]) for key, own, _, word in keys if own == scope}

    def save(self, verdict: Verdict, cap: int, width: int) -> None:
        key = f"{self._scope(cap, width)} {verdict.word}".lstrip()
        self._verdicts[key] = verdict.total, verdict.exact
        self._write("INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?)", key, verdict.total, verdict.exact)

    def note(self, topic: str, position: Position, value: object) -> None:
        """Keep a JSON value, which may hold branches."""
        key = _key(topic, position)
        self._notes[key] = text = json.dumps(value, default=lambda branch: [branch.guess, branch.children])
        self._write("INSERT OR REPLACE INTO notes VALUES (?, ?)", key, text)

    def read(self, topic: str, position: Position) -> Any:
        """The value last noted, or None."""
        return json.loads(self._notes.get(_key(topic, position), "null")) if self._notes else None

    def branch(self, topic: str, position: Position) -> Branch | None:
        value = self.read(topic, position)
        return value and branch_of(value)

    def _scope(self, cap: int, width: int) -> str:
        return "" if (cap, width) == (self._cap, 0) else f"{cap}/{width}"

    def _write(self, statement: str, *values: object) -> None:
        if self._database:
            with self._lock, self._database:
                self._database.execute(statement, values)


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
    with open_database(path, _OF_A_SEARCH, job, problem.mode, problem.cap) as database:
        yield Checkpoint(database, start.turns)


@contextmanager
def open_database(
    path: str | Path | None, layout: Layout, job: str, *terms: object
) -> Iterator[sqlite3.Connection]:
    """The file at `path`, made if need be, for any thread. Raises InputError if it is for another job."""
    ours, application = (hashlib.sha256(job.encode()).hexdigest(), *terms), int.from_bytes(layout.application)
    table_of_terms, name = layout.tables[0].split()[0], ":memory:" if path is None else Path(path).absolute()
    try:
        with closing(sqlite3.connect(name, check_same_thread=False)) as database:
            if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
                with database:
                    database.execute("BEGIN")
                    database.execute(f"PRAGMA application_id = {application}")
                    database.execute(f"CREATE TABLE {layout.tables[0]}")
                    database.execute(
                        f"INSERT INTO {table_of_terms} VALUES ({','.join('?' * len(ours))})", ours
                    )
            if database.execute("PRAGMA application_id").fetchone() != (application,):
                raise InputError(f"{path} is not a {layout.name}. Name another file.")
            if database.execute(f"SELECT * FROM {table_of_terms}").fetchone() != ours:
                raise InputError(
                    f"The checkpoint {path} is for another game, mode or cap, or other weights or opener. "
                    "Name another file."
                )
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            for table in layout.tables[1:]:
                database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
            yield database
    except sqlite3.Error as error:
        raise InputError(f"Cannot use the checkpoint {path}: {error}. Name another file.") from error


def _key(topic: str, position: Position) -> str:
    return " ".join([topic, str(position.turns), *map(str, position.history)])
