"""Verdicts and a journal on disk. SQLite commits each entry whole, so a kill loses only the work in hand."""

import hashlib
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from treegen.errors import InputError
from treegen.search.journal import Journal
from treegen.search.position import Position
from treegen.search.proof.judge import Problem, Verdict

_APPLICATION_ID = int.from_bytes(b"tgrk")


class Checkpoint:
    """What one job has found so far; with no database, in memory only. Threads may share it."""

    def __init__(self, database: sqlite3.Connection | None = None, cap: int = 0) -> None:
        self._database, self._cap, self._lock = database, cap, threading.Lock()
        self._verdicts: dict[str, tuple[int, bool]] = {}
        self.journal = Journal({})
        if database:
            rows = database.execute("SELECT word, total, exact FROM verdicts")
            self._verdicts = {key: (total, bool(exact)) for key, total, exact in rows}
            self.journal = Journal(dict(database.execute("SELECT key, text FROM notes")), self._save_note)

    def load(self, cap: int, width: int | None) -> dict[str, Verdict]:
        """The verdicts of a search with that cap and width."""
        keys = ((key, *key.rpartition(" ")) for key in self._verdicts)
        scope = self._scope(cap, width)
        return {word: Verdict(word, *self._verdicts[key]) for key, own, _, word in keys if own == scope}

    def save(self, verdict: Verdict, cap: int, width: int | None) -> None:
        key = f"{self._scope(cap, width)} {verdict.word}".lstrip()
        self._verdicts[key] = verdict.total, verdict.exact
        self._write("INSERT OR REPLACE INTO verdicts VALUES (?, ?, ?)", key, verdict.total, verdict.exact)

    def _scope(self, cap: int, width: int | None) -> str:
        return "" if (cap, width) == (self._cap, None) else f"{cap}/{width or 0}"

    def _save_note(self, key: str, text: str) -> None:
        self._write("INSERT OR REPLACE INTO notes VALUES (?, ?)", key, text)

    def _write(self, statement: str, *values: object) -> None:
        if self._database:
            with self._lock, self._database:
                self._database.execute(statement, values)


@contextmanager
def open_checkpoint(
    path: str | Path | None, start: Position, opening: Sequence[str] = ()
) -> Iterator[Checkpoint]:
    """The checkpoint at `path`, made if need be; one in memory for None."""
    if path is None:
        yield Checkpoint()
        return
    try:
        with closing(sqlite3.connect(Path(path).absolute(), check_same_thread=False)) as database:
            _prepare(database, path, Problem.of(start), opening)
            yield Checkpoint(database, start.turns)
    except sqlite3.Error as error:
        raise InputError(f"Cannot use the checkpoint {path}: {error}. Name another file.") from error


def _prepare(
    database: sqlite3.Connection, path: str | Path, problem: Problem, opening: Sequence[str]
) -> None:
    # Equal weights add nothing to the digest, so a ranking and a plain proof share a checkpoint.
    weights = "" if set(problem.weights.split()) == {"1"} else f" {problem.weights}"
    terms = f"{problem.answer_count} {problem.words}{weights}{problem.rare}{''.join(opening)}{problem.rules}"
    ours = (hashlib.sha256(terms.encode()).hexdigest(), problem.mode, problem.cap)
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
            f"The checkpoint {path} is for another game, mode or cap, or other weights or opener. "
            "Name another file."
        )
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
    database.execute("CREATE TABLE IF NOT EXISTS notes (key TEXT PRIMARY KEY, text TEXT)")
