"""Making trees."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from treegen.api.trees import Tree
from treegen.building.options import BuildOptions
from treegen.building.recipes import options_like
from treegen.game.arguments import checked, checked_as
from treegen.game.days import Used
from treegen.game.lists import Game, as_game
from treegen.game.rules import DEFAULT_MAX_GUESSES, as_cap, as_mode
from treegen.search.workers import Progress, Workers
from treegen.strategies.custom import Turn
from treegen.trees import formats, storage
from treegen.trees.data import IMPORTED, Nodes, Recipe, SettingValue, TreeData


@checked
def build(
    strategy: str | Callable[[Turn], str] = "optimal",
    *,
    game: Game | str | None = None,
    mode: str = "normal",
    opener: str | Sequence[str] | None = None,
    max_guesses: int = DEFAULT_MAX_GUESSES,
    objective: str = "mean",
    prove: bool = False,
    weights: str | None = None,
    cover: str = "answers",
    probes: str | None = None,
    used: Used = (),
    settings: Mapping[str, SettingValue] | None = None,
    seed: int = 0,
    name: str | None = None,
    checkpoint: str | Path | None = None,
    scheduler: str | None = None,
    jobs: int | None = None,
    memory: int | None = None,
    progress: Progress | None = None,
) -> Tree:
    """Run a strategy over every answer, and verify its tree. The arguments are those of `treegen build`.

    `strategy` is a name, a function from a `Turn` to a guess, or "MODULE:FUNCTION". The same arguments give
    the same tree, whatever `jobs` is. `memory` is a ceiling for the whole process, in megabytes. Raises
    InputError for a bad argument or a build that cannot fit, and NoTreeError if `optimal` proves that no tree
    stays within `max_guesses`.
    """
    options = BuildOptions.among(locals())
    from treegen.building.builder import build_tree

    return Tree(build_tree(options, Workers(jobs, progress)))


@checked_as(build)
def build_like(tree: Tree, **options: Any) -> Tree:
    """Build with a tree's game and recipe. `options` are those of `build`, and override them.

    Raises as `build` does, and InputError for a tree that no built-in strategy made, unless one is named.
    """
    return build(**options_like(tree.data, options))


@checked
def import_tree(
    path: str | Path,
    *,
    name: str,
    game: Game | str | None = None,
    mode: str = "normal",
    max_guesses: int = DEFAULT_MAX_GUESSES,
    encoding: str = "utf-8-sig",
) -> Tree:
    """Read a `paths`, `selby`, `olson` or `csv` tree. Raises InputError, with the line, if it is unsound."""
    game = as_game(game)
    storage.check_name(name)
    root, cover = formats.read_tree(Path(path), game, as_mode(mode), encoding=encoding)
    recipe = Recipe(IMPORTED, as_mode(mode), max_guesses=as_cap(max_guesses), cover=cover)
    from treegen.building.builder import with_alternatives

    workers = Workers()
    tree = TreeData(name, game, recipe, Nodes.flatten(root, game))
    return Tree(workers.interruptibly(lambda: with_alternatives(tree, workers)))
