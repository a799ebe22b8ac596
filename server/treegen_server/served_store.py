"""The store being served, the replies kept for it, and its replacement when the file changes."""

import hashlib
import json
import logging
import math
import threading
import time
from collections.abc import Callable, Iterable
from functools import partial
from operator import attrgetter
from typing import Any, NamedTuple

from cachetools import LRUCache, cachedmethod

from treegen import Audit, Store
from treegen.api.location import Location
from treegen.errors import StoreError, TreegenError
from treegen_server import limits
from treegen_server.planning import PlanQueue, WarmUp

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


def _room_for(reply: EncodedReply) -> float:
    """With a generous part for the key and the bookkeeping. No cache has room for what does not last."""
    return len(reply.body) + 1024 if reply.etag else math.inf


def sound_audits(store: Store, names: Iterable[str]) -> dict[str, Audit]:
    """The audits of those trees, by name. Raises StoreError if one is unsound."""
    audits = store.audit(names)
    for audit in audits:
        if not audit.verified:
            raise StoreError(
                f"The tree {audit.name!r} in {store.path} is unsound: {audit.faults[0]}. Build it again."
            )
    return {audit.name: audit for audit in audits}


class ServedStore:
    """A store and all that is derived from it. Threads may share it. Raises StoreError if it is unsound."""

    def __init__(self, store: Store, plans: PlanQueue) -> None:
        self.store, self.audits = store, sound_audits(store, store)
        self.warm_up = WarmUp(store)
        self.plan = partial(plans.run, self.warm_up)
        self._replies: LRUCache[bytes, EncodedReply] = LRUCache(limits.CACHE_BYTES, _room_for)
        self._lock = threading.Lock()

    @cachedmethod(attrgetter("_replies"), lambda _self, key, _make: key, attrgetter("_lock"))
    def reply(self, key: bytes, make: Callable[[], EncodedReply]) -> EncodedReply:
        """The reply that is kept under `key`, or else a new one."""
        return make()


class StoreWatcher:
    """Follows a store's file. Raises StoreError if it cannot be served at the start."""

    def __init__(self, location: Location) -> None:
        self._location = location._replace(path=location.path.absolute())
        self._plans = PlanQueue()  # One for every store, so that a new store lets in no more plans.
        self._checking = threading.Lock()
        self._next_check = 0.0
        # The stamp comes first, so that a file replaced during the reading is read again.
        self._stamp = self._file_stamp()
        self._served = ServedStore(Store(self._location), self._plans)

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
                before, self._served = self._served.store, ServedStore(store, self._plans)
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
