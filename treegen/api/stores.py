"""A store, as callers use it."""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from treegen.api.location import PREBUILT, Location, store_to_change
from treegen.api.trees import Tree
from treegen.errors import InputError, UnknownTreeError
from treegen.game.arguments import checked
from treegen.game.branch import PROOFS
from treegen.game.lists import Game
from treegen.game.resources import PREBUILT_STORE
from treegen.game.rules import MODES, Mode, as_mode
from treegen.game.words import split_words
from treegen.reading.history import ParsedHistory
from treegen.trees import storage
from treegen.trees.audit import Audit
from treegen.trees.data import TreeData


class _Entry(NamedTuple):
    tree: Tree
    total: int
    """As it was stored, to choose a tree without replaying them all."""


@checked
class Store(Mapping[str, Tree]):
    """Trees by name: those of one file and, if no store was named, any prebuilt ones that it lacks.

    The file is read whole when opened. Threads may share a store.
    """

    def __init__(self, location: Location) -> None:
        self.path: Path = location.to_read
        contents = storage.read_store(self.path)
        self.game: Game = contents.game
        self.checksum: str = contents.checksum
        self.own: tuple[str, ...] = tuple(data.name for data in contents.trees)
        """The names of the trees that are in the file."""
        self._own = {data.name: _Entry(Tree(data), contents.totals[data.name]) for data in contents.trees}
        self._adds_to_prebuilt = not location.named and self.path != PREBUILT_STORE

    def __repr__(self) -> str:
        return f"<Store {self.path}: {', '.join(self)}>"

    def __getitem__(self, name: str) -> Tree:
        entries = self._own if name in self._own else self._entries
        _require(name, entries)
        return entries[name].tree

    def __iter__(self) -> Iterator[str]:
        return iter(self._entries)

    def __len__(self) -> int:
        return len(self._entries)

    def pick(self, name: str | None = None, *, mode: str | None = None) -> Tree:
        """The named tree; else one with `likely` weights for `mode`, by default normal; else its best.

        Raises InputError if the named tree, or every tree, may break the rule of `mode`.
        """
        played = as_mode(mode or "normal")
        if name is None:
            if not (trees := self.suited_to(played)):
                raise UnknownTreeError(
                    f"The store has no tree for {mode} mode. Build one with `treegen build --mode {mode}`."
                )
            return trees[0]
        if not _keeps_the_rule(self[name], played):
            raise InputError(
                f"The tree {name} is for {self[name].recipe.mode} mode, so its guesses may be illegal "
                f"in {mode} mode. Leave out the tree, or the mode."
            )
        return self[name]

    def suited_to(self, mode: Mode) -> list[Tree]:
        """The trees whose guesses are legal in `mode`, in the order in which `pick` prefers them."""

        def standing(entry: _Entry) -> tuple[int, bool, int, int]:
            recipe = entry.tree.recipe
            return (
                MODES.index(recipe.mode),
                recipe.cover != "likely",
                entry.total,
                -PROOFS.index(recipe.proof),
            )

        best_first = sorted(self._entries.values(), key=standing)
        return [tree for tree, _ in best_first if _keeps_the_rule(tree, mode)]

    def audit(
        self, names: str | Iterable[str] = (), max_guesses: int | None = None, **following: Any
    ) -> list[Audit]:
        """The audits of the named trees, or of the file's, each with its `gap` to the best of its mode.

        `following` are the keywords of `Tree.audit`.
        """
        names = list(dict.fromkeys(split_words(names) if isinstance(names, str) else names) or self.own)
        audits = [self[name].audit(max_guesses, **following) for name in names]
        rivals = (self._own if self._own.keys() >= set(names) else self._entries).values()
        best = {tree.recipe.mode: total for tree, total in sorted(rivals, key=lambda entry: -entry.total)}
        return [
            replace(audit, gap=max(0, audit.total - best[audit.mode]) / audit.answers) for audit in audits
        ]

    @cached_property
    def _entries(self) -> dict[str, _Entry]:
        """The prebuilt store is read only now, so a lookup on a tree of the file does not wait for it."""
        if self._adds_to_prebuilt and (prebuilt := open_store(PREBUILT)).game == self.game:
            return self._own | {name: each for name, each in prebuilt._own.items() if name not in self._own}
        return self._own


@checked
def open_store(path: str | Path | None = None) -> Store:
    """Read the store at `path`, or "prebuilt". Raises StoreError if it is missing or damaged.

    By default it is the one that TREEGEN_STORE names; else ./trees.h5, if any, with the prebuilt trees.
    """
    return Store(Location.of(path))


def tree_for(store: Store, name: str | None, mode: str | None, history: ParsedHistory | None) -> Tree:
    """As `Store.pick`, but the star of a share text asks for hard mode, if there is a tree for that."""
    if history and history.hard and not (name or mode) and store.suited_to("hard"):
        mode = "hard"
    return store.pick(name, mode=mode)


@checked
def save_trees(
    path: str | Path,
    trees: Tree | Iterable[Tree] | Mapping[str, Tree],
    *,
    replace: bool = False,
    report: Callable[[str], None] | None = None,
) -> None:
    """Add a tree, or several, to a store, making it if need be. It changes all at once or not at all.

    A name that is taken needs `replace`, unless the recipe is the same, and then the better tree stays.
    `report` hears what became of each. Raises InputError for a name, and StoreError for the file.
    """
    several = [trees] if isinstance(trees, Tree) else trees.values() if isinstance(trees, Mapping) else trees
    for sentence in storage.add_trees(store_to_change(path), [tree.data for tree in several], replace):
        if report:
            report(sentence)


@checked
def remove_tree(path: str | Path, name: str) -> None:
    """Take a tree out of a store, all at once or not at all. Raises InputError for the store's only one."""

    def without(trees: Sequence[TreeData]) -> list[TreeData]:
        _require(name, [tree.name for tree in trees])
        if len(trees) == 1:
            raise InputError(f"{name} is the only tree, and a store needs one. Delete {path} instead.")
        return [tree for tree in trees if tree.name != name]

    storage.change_trees(store_to_change(path), without)


@checked
def rename_tree(path: str | Path, old: str, new: str) -> None:
    """Rename a store's tree, all at once or not at all. Raises InputError if another has the new name."""

    def renamed(trees: Sequence[TreeData]) -> list[TreeData]:
        names = [tree.name for tree in trees]
        _require(old, names)
        if new != old and new in names:
            raise InputError(f"The store already has a tree {new}. Remove it first, or choose another name.")
        return [replace(tree, name=new) if tree.name == old else tree for tree in trees]

    storage.change_trees(store_to_change(path), renamed)


def _keeps_the_rule(tree: Tree, mode: Mode) -> bool:
    """A tree of a stricter mode does too."""
    return MODES.index(tree.recipe.mode) >= MODES.index(mode)


def _require(name: str, names: Collection[str]) -> None:
    if name not in names:
        raise UnknownTreeError(f"The store has no tree {name[:80]!r}. Choose from {', '.join(names)}.")
