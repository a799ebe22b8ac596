"""A store, as callers use it."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from treegen.api.trees import Tree
from treegen.errors import InputError, UnknownTreeError
from treegen.game.lists import Game
from treegen.game.resources import PREBUILT_STORE
from treegen.game.rules import MODES, as_mode
from treegen.trees import storage
from treegen.trees.audit import Audit

_PROOF_ORDER = {"global": 0, "opener": 1, "none": 2}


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
        if name not in self._trees:
            raise UnknownTreeError(f"The store has no tree {name[:80]!r}. Choose from {', '.join(self)}.")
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

    def audit(self, names: Iterable[str] = (), max_guesses: int | None = None) -> list[Audit]:
        """The audits of the named trees, or of all, each with its `gap` to the best tree of its mode."""
        best = {tree.recipe.mode: self._totals[tree.name] for tree in reversed(self._best_first)}
        audits = [self[name].audit(max_guesses) for name in dict.fromkeys(names) or self]
        return [
            replace(audit, gap=max(0, audit.total - best[audit.mode]) / audit.answers) for audit in audits
        ]

    @cached_property
    def _best_first(self) -> list[Tree]:
        return sorted(
            self.values(), key=lambda tree: (self._totals[tree.name], _PROOF_ORDER[tree.recipe.proof])
        )


def open_store(path: str | Path | None = None) -> Store:
    """Read a store, by default the prebuilt one. Raises StoreError if it is missing or damaged."""
    return Store(PREBUILT_STORE if path is None else Path(path))


def save_trees(path: str | Path, trees: Iterable[Tree]) -> None:
    """Add trees to a store, making it if need be, in place of any of the same names.

    The file changes all at once or not at all. Raises StoreError for a store of another game.
    """
    storage.add_trees(Path(path), [tree.data for tree in trees])
