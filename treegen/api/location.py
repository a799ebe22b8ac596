"""The one rule that finds a store, for the command line, Python, the server and the site."""

import os
from pathlib import Path
from typing import NamedTuple

from treegen.errors import StoreError
from treegen.game.resources import PREBUILT_STORE

LOCAL_STORE = Path("trees.h5")
STORE_VARIABLE = "TREEGEN_STORE"
PREBUILT = "prebuilt"


class Location(NamedTuple):
    """A named store is its file alone. The usual one adds to the prebuilt store, and need not exist."""

    path: Path
    named: bool

    @classmethod
    def of(cls, name: str | Path | None) -> "Location":
        name = name or os.environ.get(STORE_VARIABLE)
        if not name:
            return cls(LOCAL_STORE, named=False)
        return cls(PREBUILT_STORE if str(name) == PREBUILT else Path(name), named=True)

    @property
    def to_read(self) -> Path:
        return self.path if self.named or os.path.lexists(self.path) else PREBUILT_STORE


def store_to_change(name: str | Path | None) -> Path:
    path = Location.of(name).path
    if path == PREBUILT_STORE:
        raise StoreError("The prebuilt store cannot be changed. Name a file of your own.")
    return path
