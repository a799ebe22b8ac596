"""The store being served, and its replacement when the file changes."""

import logging
import threading
import time
from pathlib import Path

from treegen import Store, open_store
from treegen.errors import StoreError, TreegenError
from treegen.game.resources import PREBUILT_STORE
from treegen_server import limits
from treegen_server.cache import ReplyCache
from treegen_server.planning import WarmUp

_log = logging.getLogger(__name__)


class Edition:
    """One checksum's worth of a store, with all that is derived from it. A request sees only one edition.

    Raises StoreError if a tree is unsound.
    """

    def __init__(self, store: Store) -> None:
        self.store = store
        self.audits = {audit.name: audit for audit in store.audit()}
        for audit in self.audits.values():
            if not audit.verified:
                raise StoreError(
                    f"The tree {audit.name!r} in {store.path} is unsound: {audit.faults[0]}. Build it again."
                )
        self.replies = ReplyCache()
        self.warm_up = WarmUp(store)


class StoreWatcher:
    """Follows a store's file. Raises StoreError if it cannot be served at the start."""

    def __init__(self, path: str | Path | None) -> None:
        self._path = PREBUILT_STORE if path is None else Path(path).absolute()
        self._checking = threading.Lock()
        self._next_check = 0.0
        # The stamp comes first, so that a file replaced during the reading is read again.
        self._stamp = self._file_stamp()
        self._edition = Edition(open_store(path))

    def current(self) -> Edition:
        """The newest good edition. The request that notices a new file loads it; others do not wait."""
        if time.monotonic() >= self._next_check and self._checking.acquire(blocking=False):
            try:
                self._follow_file()
            finally:
                self._next_check = time.monotonic() + limits.STORE_CHECK_SECONDS
                self._checking.release()
        return self._edition

    def _follow_file(self) -> None:
        stamp = self._file_stamp()
        if stamp == self._stamp:
            return
        self._stamp = stamp
        try:
            store = open_store(self._path)
            if store.checksum != self._edition.store.checksum:
                self._edition = Edition(store)
        except TreegenError as error:
            _log.warning("%s The store as it was before is still being served.", error)

    def _file_stamp(self) -> tuple[int, ...] | None:
        try:
            status = self._path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
