"""What becomes of a stored tree when another is saved under its name."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path

from treegen.errors import InputError
from treegen.game.branch import PROOFS
from treegen.trees.audit import Audit, audit
from treegen.trees.data import CUSTOM, IMPORTED, Recipe, TreeData


def has_recipe(tree: TreeData, recipe: Recipe, weight_of: Mapping[str, int]) -> bool:
    """Whether that recipe made the tree, whatever its search proved. A file's counts may have changed."""
    asked = replace(tree.recipe, proof=recipe.proof, note=recipe.note, lower_bound=recipe.lower_bound)
    return asked == recipe and tree.weight_of == weight_of


def name_taken(path: Path, name: str) -> InputError:
    return InputError(
        f"{path} already has a different tree named {name}. Give the new one another name with --name, or "
        "overwrite the old one with --replace (in Python, name= or replace=True).",
        "name_taken",
    )


def successor(path: Path, old: TreeData, new: TreeData, overwrite: bool) -> tuple[TreeData, str]:
    """The tree that gets the name, and a sentence that says so. Raises InputError if they may not swap."""
    before, after = audit(old), audit(new)
    if not overwrite:
        # All trees from files, or from nameless functions, have one recipe, so only the guesses tell.
        told_apart = new.recipe.strategy in (IMPORTED, CUSTOM) and old.words != new.words
        if told_apart or not has_recipe(old, new.recipe, new.weight_of):
            raise name_taken(path, old.name)
        if _cost(new) > _cost(old) or PROOFS.index(after.proof) < PROOFS.index(before.proof):
            return old, (
                f"Kept the stored {old.name} ({_summary(before)}), since the new one is worse or less proven "
                f"({_summary(after)})."
            )
    return new, f"Replaced the stored {old.name} ({_summary(before)})."


def _cost(tree: TreeData) -> tuple[int, int, float, int]:
    """What its objective puts first comes before the mean."""
    audited, (aim, within) = audit(tree), tree.recipe.goal
    figures = audited.cover or audited.likely or audited
    late = sum(tree.weight_of[word] for word, turn in tree.replay.turns.items() if within and turn > within)
    first = figures.worst if aim == "worst" else late
    return len(figures.lost), first, audited.weighted_mean or audited.mean, figures.worst


def _summary(audit: Audit) -> str:
    return f"{','.join(audit.opening) or audit.opener}, total {audit.total:,}, proof {audit.proof}"
