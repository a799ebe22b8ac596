"""A store as `trees.json`, which `scripts/engine/store.js` reads. Words are places in the game's guesses."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from treegen import Audit, Store
from treegen.game.chances import Odds
from treegen.game.frequencies import DEFAULT_LANGUAGE
from treegen.game.likeness import word_facts
from treegen.game.rules import MODES
from treegen.trees.data import TreeData, probes_of
from treegen_server.games import describe_game
from treegen_server.served_store import sound_audits


def store_as_json(store: Store, names: Sequence[str]) -> dict[str, Any]:
    """The game and the named trees. Raises UnknownTreeError, and StoreError if a tree is unsound."""
    wanted = {store[name].name for name in names}
    audits = sound_audits(store, (name for name in store if name in wanted))
    game, facts = store.game, word_facts(store.game)
    return {
        "game": describe_game(game),
        "words": {"guesses": game.guesses, "zipf": facts and facts.zipf.tolist()},
        "trees": [_tree(store[name].data, audit) for name, audit in audits.items()],
        "suited": {
            mode: [each.name for each in store.suited_to(mode) if each.name in wanted] for mode in MODES
        },
    }


def _tree(tree: TreeData, audit: Audit) -> dict[str, Any]:
    recipe, probes = tree.recipe, probes_of(tree.game, tree.recipe)
    odds = tree.odds(tree.language)
    return {
        "audit": audit.as_json(),
        "cover": recipe.cover,
        "used": recipe.used,
        "nodes": {name: column.tolist() for name, column in tree.nodes._asdict().items()},
        "alternatives": {
            name: [round(value, 4) for value in column.tolist()]
            for name, column in tree.alternatives._asdict().items()
        },
        # Zero for a word that the tree does not play for.
        "weights": [tree.plain_weight_of.get(word, 0) for word in tree.game.guesses],
        "mayProbe": None if probes is None else probes.astype(int).tolist(),
        "odds": _odds(odds),
        "widenedOdds": _odds(tree.odds(DEFAULT_LANGUAGE)) if odds.basis == "equal" else None,
    }


def _odds(odds: Odds) -> dict[str, Any]:
    return {"basis": odds.basis, "unlisted": odds.unlisted.astype(np.int64).tolist()}
