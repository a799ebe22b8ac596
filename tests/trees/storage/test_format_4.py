"""Format 4 adds `lower_bound`, `probes`, `used` and the objective `within:N`. Never change its fixture."""

import json
import shutil

import numpy as np
import pytest

import treegen
from tests.trees.storage.samples import FORMAT_1, GAME, plain, sample_tree
from tests.trees.storage.test_format_2 import FORMAT_2
from tests.trees.storage.test_format_3 import FORMAT_3
from treegen.trees.storage import add_trees, container, read_store

FORMAT_4 = FORMAT_1.with_name("format-4.h5")
CHECKSUM = "cdcd35bc305ed0bfdba74201c59a9f4d22db9952624586ae6a47d9ee83e96d85"
BAD_BOUNDS = [0, -1, 1.5, 17.0, True, "17", [17], 10**400]


def with_recipe(path, version, change):
    """Rewrite a store in format `version`, with `change` of its first recipe, and a right checksum."""
    with path.open("rb") as stream:
        arrays = container.unpack(stream)[1]
    manifest = json.loads(arrays["manifest"].tobytes())
    change(manifest["trees"][0]["recipe"])
    arrays["manifest"] = np.frombuffer(json.dumps(manifest).encode(), np.uint8)
    path.write_bytes(container.pack(version, arrays))
    return path


def test_the_fixture_opens_whole_and_can_be_added_to(tmp_path):
    store = treegen.open_store(FORMAT_4)
    assert (store.checksum, [audit.total for audit in store.audit()]) == (CHECKSUM, [91, 93, 92])
    assert (store["tail"].recipe.objective, store["tail"].recipe.probes) == ("within:2", "answers")
    assert store["past"].recipe.used == {"aback": "2022-01-01", "aloft": "2026-01-31", "zowee": None}
    assert store["past"].audit().weighted_mean == pytest.approx(2.37278)
    assert store["entropy"].recipe.lower_bound == 92
    path = shutil.copy(FORMAT_4, tmp_path / "copy.h5")
    treegen.save_trees(path, treegen.build("minimax", game=store.game))
    assert list(map(plain, read_store(path).trees[:-1])) == list(map(plain, read_store(FORMAT_4).trees))


@pytest.mark.parametrize(
    "change",
    [
        {"objective": "within:6"},
        {"objective": "WITHIN:2"},
        {"probes": "some"},
        {"used": {"zzzzz": None}},
        {"used": []},
    ],
    ids=str,
)
def test_a_bad_recipe_is_not_read(store, change):
    with pytest.raises(treegen.StoreError, match="in tree first"):
        read_store(with_recipe(store, 4, lambda recipe: recipe.update(change)))


def test_a_likely_tree_of_an_older_format_has_common_probes():
    recipes = [tree.recipe for tree in read_store(FORMAT_2).trees]
    assert {(recipe.cover == "likely", recipe.probes) for recipe in recipes} >= {(True, "common")}
    assert all(recipe.probes == "all" for recipe in recipes if recipe.cover != "likely")


def test_a_bound_comes_back_and_shows_in_the_audit(store):
    add_trees(store, [sample_tree("bounded", lower_bound=17)])
    tree = treegen.open_store(store)["bounded"]
    audit = tree.audit()
    assert tree.recipe.lower_bound == audit.lower_bound == 17 < audit.total
    assert audit.mean_lower_bound == 17 / len(GAME.answers)
    reported = json.loads(json.dumps(audit.as_json()))
    assert (reported["lower_bound"], reported["mean_lower_bound"]) == (17, 1.8888)  # Rounded down.


def test_a_tree_may_have_no_bound(store):
    tree = treegen.open_store(store)["first"]
    reported = tree.audit().as_json()
    assert tree.recipe.lower_bound is reported["lower_bound"] is reported["mean_lower_bound"] is None


@pytest.mark.parametrize("bound", BAD_BOUNDS, ids=lambda bound: repr(bound)[:8])
def test_a_bad_bound_is_neither_written_nor_read(store, bound):
    with pytest.raises(treegen.InputError, match="lower_bound cannot be"):
        add_trees(store, [sample_tree("bad", lower_bound=bound)])
    with pytest.raises(treegen.StoreError, match="lower_bound cannot be"):
        read_store(with_recipe(store, 4, lambda recipe: recipe.update(lower_bound=bound)))


@pytest.mark.parametrize(
    ("version", "change"),
    [(4, lambda recipe: recipe.pop("lower_bound")), (3, lambda recipe: recipe.update(lower_bound=17))],
)
def test_format_4_needs_the_key_and_format_3_refuses_it(store, version, change):
    with pytest.raises(treegen.StoreError, match="just the keys"):
        read_store(with_recipe(store, version, change))


@pytest.mark.parametrize("fixture", [FORMAT_1, FORMAT_2, FORMAT_3], ids=lambda path: path.stem)
def test_the_trees_of_older_formats_have_none(fixture):
    assert {tree.recipe.lower_bound for tree in read_store(fixture).trees} == {None}
