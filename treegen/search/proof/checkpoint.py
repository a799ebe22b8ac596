"""Verdicts on disk. SQLite commits each one whole, so a kill loses only the work in hand."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from treegen.errors import InputError
from treegen.search.proof.judge import Problem, Verdict

_APPLICATION_ID = int.from_bytes(b"tgrk")


class Checkpoint:
    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def load(self) -> dict[str, Verdict]:
        rows = self._database.execute("SELECT word, total, exact FROM verdicts")
        return {word: Verdict(word, total, bool(exact)) for word, total, exact in rows}

    def save(self, verdict: Verdict) -> None:
        with self._database:
            self._database.execute("INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?)", verdict)


@contextmanager
def open_checkpoint(path: Path | None, problem: Problem) -> Iterator[Checkpoint]:
    """The checkpoint at `path`, made if need be; one in memory for None."""
    try:
        # The tournament saves from any thread, under a lock of its own.
        database = sqlite3.connect(":memory:" if path is None else path.absolute(), check_same_thread=False)
        with closing(database):
            _prepare(database, path, problem)
            yield Checkpoint(database)
    except sqlite3.Error as error:
        raise InputError(f"Cannot use the checkpoint {path}: {error}. Name another file.") from error


def _prepare(database: sqlite3.Connection, path: Path | None, problem: Problem) -> None:
    # Equal weights add nothing to the digest, so a ranking and a plain proof share a checkpoint.
    weights = "" if set(problem.weights.split()) == {"1"} else f" {problem.weights}"
    digest = hashlib.sha256(
        f"{problem.answer_count} {problem.words}{weights}{problem.rare}".encode()
    ).hexdigest()
    ours = (digest, problem.mode, problem.cap)
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        with database:
            database.execute("BEGIN")
            database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            database.execute("CREATE TABLE terms (words TEXT, mode TEXT, max_guesses INTEGER)")
            database.execute("CREATE TABLE verdicts (word TEXT PRIMARY KEY, total INTEGER, exact INTEGER)")
            database.execute("INSERT INTO terms VALUES (?, ?, ?)", ours)
    if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        raise InputError(f"{path} is not a treegen checkpoint. Name another file.")
    if database.execute("SELECT * FROM terms").fetchone() != ours:
        raise InputError(
            f"The checkpoint {path} is for another game, mode or cap, or other weights. Name another file."
        )
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
