"""A ranking of pairs on disk. SQLite commits each result whole, so a kill loses only the work in hand."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from treegen.errors import InputError
from treegen.search.proof.pair_judge import Pair

_APPLICATION_ID = int.from_bytes(b"tgpr")
_MOST_PLACES = (1 << 63) - 1
"""SQLite's largest integer."""


class PairCheckpoint:
    """Each pair that has been on the list, and each word whose pairs with later words are all settled."""

    def __init__(self, database: sqlite3.Connection) -> None:
        self._database = database

    def totals(self) -> dict[Pair, int]:
        rows = self._database.execute("SELECT first, second, total FROM pairs")
        return {(first, second): total for first, second, total in rows}

    def finished(self, places: int) -> set[str]:
        """A pair that is off a list is off every shorter one, but may be on a longer."""
        query = "SELECT word FROM finished WHERE places >= ?"
        return {word for (word,) in self._database.execute(query, (min(places, _MOST_PLACES),))}

    def save_total(self, pair: Pair, total: int) -> None:
        with self._database:
            self._database.execute("INSERT OR REPLACE INTO pairs VALUES (?, ?, ?)", (*pair, total))

    def save_finished(self, word: str, places: int) -> None:
        with self._database:
            query = "INSERT OR REPLACE INTO finished VALUES (?, ?)"
            self._database.execute(query, (word, min(places, _MOST_PLACES)))


@contextmanager
def open_pair_checkpoint(path: Path | None, job: str) -> Iterator[PairCheckpoint]:
    """The checkpoint at `path`, made if need be; one in memory for None. `job` is all that it depends on."""
    try:
        # The ranking saves from any thread, under a lock of its own.
        database = sqlite3.connect(":memory:" if path is None else path.absolute(), check_same_thread=False)
        with closing(database):
            _prepare(database, path, hashlib.sha256(job.encode()).hexdigest())
            yield PairCheckpoint(database)
    except sqlite3.Error as error:
        raise InputError(f"Cannot use the checkpoint {path}: {error}. Name another file.") from error


def _prepare(database: sqlite3.Connection, path: Path | None, digest: str) -> None:
    if not database.execute("SELECT 1 FROM sqlite_master").fetchone():
        with database:
            database.execute("BEGIN")
            database.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
            database.execute("CREATE TABLE job (digest TEXT)")
            database.execute(
                "CREATE TABLE pairs (first TEXT, second TEXT, total INTEGER, PRIMARY KEY (first, second))"
            )
            database.execute("CREATE TABLE finished (word TEXT PRIMARY KEY, places INTEGER)")
            database.execute("INSERT INTO job VALUES (?)", (digest,))
    if database.execute("PRAGMA application_id").fetchone() != (_APPLICATION_ID,):
        raise InputError(f"{path} is not a checkpoint of rank --pairs. Name another file.")
    if database.execute("SELECT digest FROM job").fetchone() != (digest,):
        raise InputError(f"The checkpoint {path} is for another game or cap. Name another file.")
    database.execute("PRAGMA journal_mode = WAL")
    database.execute("PRAGMA synchronous = NORMAL")
