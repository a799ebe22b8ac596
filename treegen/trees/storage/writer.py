"""Change a store: under a lock, write a whole new file beside it, then swap the two."""

import errno
import io
import os
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from treegen.errors import InputError, StoreError
from treegen.files import drafted, lock_of, replace_file
from treegen.game.lists import Game
from treegen.trees.data import TreeData
from treegen.trees.storage import container, layout
from treegen.trees.storage.checks import Flaw, check_name, check_tree
from treegen.trees.storage.names import successor
from treegen.trees.storage.reader import load, read_store

LOCK_SECONDS = 300.0
"""A writer holds the lock for a moment. The wait is long because giving up wastes a whole build."""


def check_target(path: Path, game: Game) -> dict[str, TreeData]:
    """Rehearse `add_trees` short of the swap, to raise its StoreError before any long work.

    Returns the trees that are there already.
    """
    with _locked(path) as target:
        game, stored = _stored(path, game)
        size = target.stat().st_size if target.exists() else len(_image(game, []))
        with drafted(target, bytes(size)):
            return stored


def add_trees(path: Path, trees: Sequence[TreeData], overwrite: bool = False) -> list[str]:
    """Add `trees` to the store at `path`, or create it. Returns a sentence for each name that was taken.

    All are stored or none is, whatever fails, and other processes may read or add meanwhile. Raises
    InputError for a tree that is malformed, fails its replay or may not have its name; else StoreError.
    """
    _check_batch(trees)
    for tree in trees:
        _verify(tree)
    sentences = []
    with _locked(path) as target:
        game, stored = _stored(path, trees[0].game)
        for tree in trees:
            if old := stored.get(tree.name):
                tree, sentence = successor(path, old, tree, overwrite)
                sentences.append(sentence)
            stored[tree.name] = tree
        _replace(path, target, game, list(stored.values()))
    return sentences


def change_trees(path: Path, change: Callable[[Sequence[TreeData]], Sequence[TreeData]]) -> None:
    """Put `change` of a store's trees in their place. As with `add_trees`, it is all or nothing."""
    read_store(path)  # So that a missing store leaves no lock behind.
    with _locked(path) as target:
        contents = read_store(path)
        trees = change(contents.trees)
        _check_batch(trees)
        _replace(path, target, contents.game, trees)


def _replace(path: Path, target: Path, game: Game, trees: Sequence[TreeData]) -> None:
    image = _image(game, trees)
    try:
        load(io.BytesIO(image))
    except Flaw as flaw:
        raise StoreError(f"{path} would not open again: {flaw}. Use another store.") from flaw
    replace_file(target, image)


def _image(game: Game, trees: Sequence[TreeData]) -> bytes:
    return container.pack(container.FORMAT, layout.to_arrays(game, trees))


def _check_batch(trees: Sequence[TreeData]) -> None:
    if not trees:
        raise InputError("There are no trees to store. Give at least one.")
    for name, count in Counter(tree.name for tree in trees).items():
        check_name(name)
        if count > 1:
            raise InputError(f"{count} trees are named {name}. Give each its own name.")
    if other := next((tree.game for tree in trees if tree.game != trees[0].game), None):
        raise InputError(f"The trees are of two games, {trees[0].game} and {other}. Use a store for each.")


def _verify(tree: TreeData) -> None:
    try:
        check_tree(tree)
        if faults := tree.replay.faults:
            raise Flaw(f"in tree {tree.name}, {faults[0]}")
    except Flaw as flaw:
        raise InputError(f"Nothing was stored: {flaw}. Build the tree again.") from flaw


def _stored(path: Path, game: Game) -> tuple[Game, dict[str, TreeData]]:
    """What the store holds already, if it exists and is of `game`."""
    if not path.exists():
        return game, {}
    contents = read_store(path)
    if contents.game != game:
        raise StoreError(
            f"{path} holds another game: its words and rules are those of {contents.game}, not of {game}. "
            "Name another file with --store, or use the store's game."
        )
    return contents.game, {tree.name: tree for tree in contents.trees}


@contextmanager
def _locked(path: Path) -> Iterator[Path]:
    """Hold the writers' lock on the file behind `path`, yield that file, and explain any failure to write."""
    try:
        target = Path(os.path.realpath(path))
        _check_writable(path, target)
        with lock_of(target, LOCK_SECONDS):
            yield target
    except TimeoutError as error:
        raise StoreError(
            f"Another process has held {target}.lock for {LOCK_SECONDS:g} seconds. End it, and retry."
        ) from error
    except OSError as error:
        full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
        remedy = "Free some space" if full else "Check the path and the permissions of its folder and lock"
        raise StoreError(
            f"Cannot write {path}: {error.strerror}. {remedy}, or name another file with --store."
        ) from error


def _check_writable(path: Path, target: Path) -> None:
    """Refuse what the lock or the swap would let through: one makes folders, the other replaces anything."""
    try:
        target.stat()
    except FileNotFoundError:
        if not target.parent.is_dir():
            raise StoreError(
                f"Cannot write {path}: there is no folder {target.parent}. Create it, or choose another."
            ) from None
    else:
        if not target.is_file():
            read_store(path)  # Raises, saying what the thing is.
        if not os.access(target, os.W_OK):
            raise StoreError(
                f"Cannot write {path}: it is read-only. Change its permissions, or name another file."
            )
