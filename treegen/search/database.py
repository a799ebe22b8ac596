"""The file of a checkpoint."""

import hashlib
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from treegen.errors import InputError

_SECONDS_TO_FOLD = 0.1


class Layout(NamedTuple):
    """A kind of checkpoint. Released files are resumed, so a layout may only gain tables."""

    name: str
    application: bytes
    tables: Sequence[str]
    """The first holds the terms of the job, in one row."""


class Database:
    """An SQLite file that threads share.

    An entry is committed at once to the write-ahead log, which need not wait for the disk. A moment later
    the log is folded into the file, so that a copy of the file alone has the work too.
    """

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._lock = connection, threading.Lock()
        self._will_fold = False

    def read(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(query, values).fetchall()

    def put(self, table: str, *row: object) -> None:
        with self._lock, self._connection as connection:
            connection.execute(f"INSERT OR REPLACE INTO {table} VALUES ({','.join('?' * len(row))})", row)
            if not self._will_fold:
                self._will_fold = True
                threading.Timer(_SECONDS_TO_FOLD, self._fold).start()

    def close(self) -> None:
        with self._lock:
            self._connection.close()

    def _fold(self) -> None:
        with self._lock, suppress(sqlite3.Error):  # It has been closed, or the disk is full: `put` says so.
            self._will_fold = False
            self._connection.execute("PRAGMA wal_checkpoint")


@contextmanager
def open_database(path: str | Path | None, layout: Layout, job: str, *terms: object) -> Iterator[Database]:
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
                    f"The checkpoint {path} is for another game, mode or cap, or other weights, probes, "
                    "opener or objective. Name another file."
                )
            database.execute("PRAGMA journal_mode = WAL")
            database.execute("PRAGMA synchronous = NORMAL")
            for table in layout.tables[1:]:
                database.execute(f"CREATE TABLE IF NOT EXISTS {table}")
            with closing(Database(database)) as shared:
                yield shared
    except sqlite3.Error as error:
        raise InputError(f"Cannot use the checkpoint {path}: {error}. Name another file.") from error
