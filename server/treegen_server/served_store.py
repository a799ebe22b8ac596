"""The store being served, the replies kept for it, and its replacement when the file changes."""

import hashlib
import json
import logging
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from cachetools import LRUCache

from treegen import Store
from treegen.api.location import Location
from treegen.errors import StoreError, TreegenError
from treegen_server import limits
from treegen_server.planning import WarmUp

STORE_HEADER = "Treegen-Store"
"""Names the store that a reply came from, so that a client never mixes the replies of two."""

_log = logging.getLogger(__name__)


class EncodedReply(NamedTuple):
    body: bytes
    etag: str | None


def encode(document: dict[str, Any], *, lasting: bool = True) -> EncodedReply:
    """A lasting reply holds until the store is replaced, so it has an ETag and both ends may keep it."""
    body = json.dumps(document, separators=(",", ":")).encode()
    return EncodedReply(body, hashlib.blake2b(body, digest_size=12).hexdigest() if lasting else None)


class ReplyCache:
    """The lasting replies used most recently, bounded in bytes. Safe to share between threads."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._replies: LRUCache[bytes, EncodedReply] = LRUCache(limits.CACHE_BYTES, self._size)

    def get_or_make(self, key: bytes, make: Callable[[], EncodedReply]) -> EncodedReply:
        with self._lock:
            reply = self._replies.get(key)
        if reply is None:
            reply = make()
            if reply.etag and self._size(reply) <= self._replies.maxsize:
                with self._lock:
                    self._replies[key] = reply
        return reply

    @staticmethod
    def _size(reply: EncodedReply) -> int:
        return len(reply.body) + 1024  # Generous for the key and the bookkeeping.


class ServedStore:
    """A store and all that is derived from it. Raises StoreError if a tree is unsound."""

    def __init__(self, store: Store) -> None:
        self.store = store
        self.audits = {audit.name: audit for audit in store.audit(store)}
        for audit in self.audits.values():
            if not audit.verified:
                raise StoreError(
                    f"The tree {audit.name!r} in {store.path} is unsound: {audit.faults[0]}. Build it again."
                )
        self.replies = ReplyCache()
        self.warm_up = WarmUp(store)


class StoreWatcher:
    """Follows a store's file. Raises StoreError if it cannot be served at the start."""

    def __init__(self, location: Location) -> None:
        self._location = location._replace(path=location.path.absolute())
        self._checking = threading.Lock()
        self._next_check = 0.0
        # The stamp comes first, so that a file replaced during the reading is read again.
        self._stamp = self._file_stamp()
        self._served = ServedStore(Store(self._location))

    def current(self) -> ServedStore:
        """The newest good store. The request that notices a new file loads it; others do not wait."""
        if time.monotonic() >= self._next_check and self._checking.acquire(blocking=False):
            try:
                self._follow_file()
            finally:
                self._next_check = time.monotonic() + limits.STORE_CHECK_SECONDS
                self._checking.release()
        return self._served

    def _follow_file(self) -> None:
        stamp = self._file_stamp()
        if stamp == self._stamp:
            return
        self._stamp = stamp
        try:
            store = Store(self._location)
            if store.checksum != self._served.store.checksum:
                before, self._served = self._served.store, ServedStore(store)
                if before.path != store.path:
                    _log.warning("Now serving %s.", store.path)
        except TreegenError as error:
            _log.warning("%s The store as it was before is still being served.", error)

    def _file_stamp(self) -> tuple[int, ...] | None:
        try:
            status = self._location.path.stat()
        except OSError:
            return None
        return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
