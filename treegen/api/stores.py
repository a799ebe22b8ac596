"""A store, as callers use it."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from treegen.api.trees import Tree
from treegen.errors import InputError, UnknownTreeError
from treegen.game.arguments import checked
from treegen.game.lists import Game
from treegen.game.resources import PREBUILT_STORE
from treegen.game.rules import MODES, as_mode
from treegen.game.words import split_words
from treegen.trees import storage
from treegen.trees.audit import Audit
from treegen.trees.data import TreeData

_PROOF_ORDER = {"global": 0, "opener": 1, "none": 2}


@checked
class Store(Mapping[str, Tree]):
    """The trees of one file, by name. It is read whole when opened, and threads may share it."""

    def __init__(self, path: Path) -> None:
        contents = storage.read_store(path)
        self.path: Path = path
        self.game: Game = contents.game
        self.checksum: str = contents.checksum
        self._totals = contents.totals
        self._trees = {data.name: Tree(data) for data in contents.trees}

    def __repr__(self) -> str:
        return f"<Store {self.path}: {', '.join(self)}>"

    def __getitem__(self, name: str) -> Tree:
        _require(name, self._trees)
        return self._trees[name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._trees)

    def __len__(self) -> int:
        return len(self._trees)

    def pick(
        self, name: str | None = None, *, hard: bool = False, mode: str | None = None, daily: bool = False
    ) -> Tree:
        """The named tree; else the best one for `mode`; else for hard mode if `hard`, or normal mode, or any.

        The best has the lowest mean and, on a tie, the strongest proof. With `daily`, one with `likely`
        weights comes first. Raises InputError if the named tree, or every tree, may break `mode`'s rule.
        """
        # A tree of a stricter mode keeps the rule too.
        allowed = MODES if mode is None else MODES[MODES.index(as_mode(mode)) :]
        if name is not None and self[name].recipe.mode not in allowed:
            raise InputError(
                f"The tree {name} is for {self[name].recipe.mode} mode, so its guesses may be illegal "
                f"in {mode} mode. Leave out the tree, or the mode."
            )
        if name is not None:
            return self[name]
        trees = [tree for tree in self._best_first if tree.recipe.mode in allowed]
        if not trees:
            raise UnknownTreeError(
                f"The store has no tree for {mode} mode. Build one with `treegen build --mode {mode}`."
            )
        wanted = (mode,) if mode else ("hard", "strict") if hard else ("normal",)
        return min(
            trees, key=lambda tree: (tree.recipe.mode not in wanted, daily and tree.recipe.cover != "likely")
        )

    def audit(self, names: str | Iterable[str] = (), max_guesses: int | None = None) -> list[Audit]:
        """The audits of the named trees, or of all, each with its `gap` to the best tree of its mode."""
        best = {tree.recipe.mode: self._totals[tree.name] for tree in reversed(self._best_first)}
        names = split_words(names) if isinstance(names, str) else names
        audits = [self[name].audit(max_guesses) for name in dict.fromkeys(names) or self]
        return [
            replace(audit, gap=max(0, audit.total - best[audit.mode]) / audit.answers) for audit in audits
        ]

    @cached_property
    def _best_first(self) -> list[Tree]:
        return sorted(
            self.values(), key=lambda tree: (self._totals[tree.name], _PROOF_ORDER[tree.recipe.proof])
        )


@checked
def open_store(path: str | Path | None = None) -> Store:
    """Read a store, by default the prebuilt one. Raises StoreError if it is missing or damaged."""
    return Store(PREBUILT_STORE if path is None else Path(path))


@checked
def save_trees(path: str | Path, trees: Tree | Iterable[Tree] | Mapping[str, Tree]) -> None:
    """Add a tree, or several, to a store, making it if need be, in place of any of the same names.

    The file changes all at once or not at all. Raises StoreError for a store of another game.
    """
    several = [trees] if isinstance(trees, Tree) else trees.values() if isinstance(trees, Mapping) else trees
    storage.add_trees(Path(path), [tree.data for tree in several])


@checked
def remove_tree(path: str | Path, name: str) -> None:
    """Take a tree out of a store, all at once or not at all. Raises InputError for the store's only one."""

    def without(trees: Sequence[TreeData]) -> list[TreeData]:
        _require(name, [tree.name for tree in trees])
        if len(trees) == 1:
            raise InputError(f"{name} is the only tree, and a store needs one. Delete {path} instead.")
        return [tree for tree in trees if tree.name != name]

    storage.change_trees(Path(path), without)


@checked
def rename_tree(path: str | Path, old: str, new: str) -> None:
    """Rename a store's tree, all at once or not at all. Raises InputError if another has the new name."""

    def renamed(trees: Sequence[TreeData]) -> list[TreeData]:
        names = [tree.name for tree in trees]
        _require(old, names)
        if new != old and new in names:
            raise InputError(f"The store already has a tree {new}. Remove it first, or choose another name.")
        return [replace(tree, name=new) if tree.name == old else tree for tree in trees]

    storage.change_trees(Path(path), renamed)


def _require(name: str, names: Collection[str]) -> None:
    if name not in names:
        raise UnknownTreeError(f"The store has no tree {name[:80]!r}. Choose from {', '.join(names)}.")
