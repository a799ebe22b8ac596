"""Read a whole store, or say what is wrong with it."""

import stat
from collections.abc import Mapping
from pathlib import Path
from typing import BinaryIO, NamedTuple

from treegen.errors import StoreError
from treegen.game.lists import Game
from treegen.trees.data import TreeData
from treegen.trees.storage import container, layout
from treegen.trees.storage.checks import Flaw, require


class StoreContents(NamedTuple):
    """A store in memory. The trees are in the order in which their names were first added."""

    game: Game
    trees: tuple[TreeData, ...]
    checksum: str
    totals: Mapping[str, int]
    """Each tree's total as it was stored, to choose a tree without replaying them all."""


def read_store(path: Path) -> StoreContents:
    """Load the store at `path` and close it. Takes no lock, so it never waits for a writer.

    Raises StoreError for a file that is missing, unreadable, foreign, newer or damaged.
    """
    try:
        # Opening a pipe would wait for ever.
        if not stat.S_ISREG(path.stat().st_mode):
            raise container.ForeignFile("it is a folder" if path.is_dir() else "it is not a regular file")
        with path.open("rb") as stream:
            return load(stream)
    except FileNotFoundError:
        raise StoreError(
            f"There is no store at {path}. Make one with `treegen build`, or name another with --store."
        ) from None
    except OSError as error:
        raise StoreError(
            f"Cannot read {path}: {error.strerror}. Check the path and its permissions."
        ) from error
    except container.ForeignFile as flaw:
        raise StoreError(f"{path} is not a treegen store: {flaw}. Name another file with --store.") from flaw
    except container.NewerFormat as flaw:
        raise StoreError(f"{path} is from a newer treegen: {flaw}. Upgrade wordle-treegen.") from flaw
    except Flaw as flaw:
        raise StoreError(
            f"{path} is damaged: {flaw}. Restore a copy, or delete it and build again."
        ) from flaw


def load(stream: BinaryIO) -> StoreContents:
    """The contents of a store's bytes, or a Flaw."""
    version, arrays, claimed = container.unpack(stream)
    # The structure comes first only because its messages say more than a checksum can.
    game, trees, totals = layout.from_arrays(version, arrays)
    require(container.checksum(arrays) == claimed, "its contents do not match its checksum")
    return StoreContents(game, trees, claimed, totals)
