import os
import shutil
import stat
from dataclasses import replace

import h5py
import numpy as np
import pytest

from tests.trees.storage.samples import GAME, names_in, plain, sample_tree
from treegen.errors import InputError, StoreError
from treegen.game.branch import Branch
from treegen.game.lists import Game
from treegen.trees.data import Nodes
from treegen.trees.storage import add_trees, check_name, check_target, read_store

OTHER_GAME = Game(GAME.answers, ["salet"], name="tiny")


def refused_early_and_late(path, cause):
    with pytest.raises(StoreError, match=cause):
        check_target(path, GAME)
    with pytest.raises(StoreError, match=cause):
        add_trees(path, [sample_tree("new")])


@pytest.mark.parametrize(
    "words",
    [
        "ab ba aa",
        "あいう ういあ いいえ",
        "straße größer",
        "𐐨𐐩 𐐩𐐨",
        "абвгдежзик кизжедгвба абвгдежзки",
        "solo",
    ],
)
def test_any_alphabet_and_length_comes_back(tmp_path, words):
    tree = sample_tree(game=Game(words.split(), name="caf\udce9 ☕"), seed=2**70, note="two\nlines")
    add_trees(tmp_path / "слова.h5", [tree])
    assert list(map(plain, read_store(tmp_path / "слова.h5").trees)) == [plain(tree)]


def test_trees_keep_their_order_and_a_replacement_keeps_its_place(store):
    add_trees(store, [sample_tree("zebra"), sample_tree("apple")])
    add_trees(store, [sample_tree("mango"), sample_tree("zebra", opener="salet")])
    assert [(tree.name, tree.words[0]) for tree in read_store(store).trees] == [
        ("first", "bumpy"),
        ("zebra", "salet"),
        ("apple", "bumpy"),
        ("mango", "bumpy"),
    ]


def test_the_same_trees_give_the_same_bytes_and_others_another_checksum(store):
    before, checksum = store.read_bytes(), read_store(store).checksum
    add_trees(store, [sample_tree(seed=1)], overwrite=True)
    assert read_store(store).checksum != checksum
    add_trees(store, [sample_tree()], overwrite=True)
    assert store.read_bytes() == before


def test_the_same_words_under_another_name_are_the_same_game(store):
    add_trees(store, [sample_tree("new", Game(GAME.answers, GAME.guesses, name="mine"))])
    assert (read_store(store).game.name, names_in(store)) == ("tiny", ["first", "new"])


def test_checking_a_target_makes_no_store(tmp_path):
    check_target(tmp_path / "trees.h5", GAME)
    assert {path.name for path in tmp_path.iterdir()} <= {"trees.h5.lock"}


def test_a_store_of_another_game_is_left_whole(tmp_path):
    path = tmp_path / "other.h5"
    add_trees(path, [sample_tree(game=OTHER_GAME)])
    before = path.read_bytes()
    refused_early_and_late(path, r"another game.*10 guesses.*11 guesses.*--store")
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("keep", "cause"), [(slice(0), "empty"), (slice(9, None), "not a treegen"), (slice(-1), "damaged")]
)
def test_a_file_that_is_no_sound_store_is_never_overwritten(store, keep, cause):
    content = store.read_bytes()[keep]
    store.write_bytes(content)
    refused_early_and_late(store, cause)
    assert store.read_bytes() == content


def test_paths_that_cannot_hold_a_store(store, tmp_path):
    (tmp_path / "loop").symlink_to("loop")
    before = set(tmp_path.iterdir())
    refused_early_and_late(tmp_path, "it is a folder")
    refused_early_and_late(tmp_path / "typo" / "trees.h5", "there is no folder")
    refused_early_and_late(store / "trees.h5", "Cannot write")
    refused_early_and_late(tmp_path / "loop", "Cannot write")
    refused_early_and_late(tmp_path / ("x" * 300), "Cannot write")
    assert set(tmp_path.iterdir()) == before


def with_nodes(nodes):
    return replace(sample_tree("bad"), nodes=nodes)


@pytest.mark.parametrize(
    ("trees", "cause"),
    [
        ([with_nodes(Nodes.flatten(Branch("crane"), GAME))], "in tree bad, bumpy is never won"),
        ([with_nodes(Nodes(np.int32([0, 1]), np.int32([-1, 1]), np.uint16([0, 0])))], "cycle"),
        ([replace(sample_tree("bad"), weights=np.int64([1]))], "weights do not match"),
        ([sample_tree("bad", mode="easy")], "mode cannot be"),
        ([sample_tree("a/b")], "cannot name a tree"),
        ([sample_tree("good")], "2 trees are named good"),
        ([sample_tree("other", OTHER_GAME)], "two games"),
    ],
)
def test_one_bad_tree_keeps_the_whole_batch_out(store, trees, cause):
    with pytest.raises(InputError, match=cause):
        add_trees(store, [sample_tree("good"), *trees])
    assert names_in(store) == ["first"]


def test_no_trees_make_no_store(tmp_path):
    with pytest.raises(InputError, match="no trees"):
        add_trees(tmp_path / "trees.h5", [])
    assert not list(tmp_path.iterdir())


def test_a_store_never_grows_past_what_can_be_read(store, monkeypatch):
    monkeypatch.setattr("treegen.trees.storage.container.MAX_BYTES", 2000)
    with pytest.raises(StoreError, match="would not open again"):
        add_trees(store, [sample_tree("wordy", note="x" * 2000)])
    assert names_in(store) == ["first"]


@pytest.mark.parametrize("name", ["optimal-hard", "v1.2+b_3", "mañana", "木", "x" * 64])
def test_usable_names_are_stored(store, name):
    add_trees(store, [sample_tree(name)])
    assert names_in(store) == ["first", name]


@pytest.mark.parametrize(
    "name", ["", ".", "..", "a/b", "a b", "-x", "a\n", "a\0", "\x1b[0m", "\udce9", "x" * 65]
)
def test_unusable_names_are_refused(name):
    with pytest.raises(InputError, match="cannot name a tree") as caught:
        check_name(name)
    assert str(caught.value).isprintable()


def test_a_symlink_stays_a_link_and_its_target_gets_the_tree(store, tmp_path):
    link, dangling = tmp_path / "link.h5", tmp_path / "dangling.h5"
    link.symlink_to(store.name)
    dangling.symlink_to("later.h5")
    for path in link, dangling:
        add_trees(path, [sample_tree("new")])
        assert path.is_symlink()
    assert (names_in(store), names_in(tmp_path / "later.h5")) == (["first", "new"], ["new"])


def test_permissions_and_owner_are_kept(store):
    store.chmod(0o640)
    if os.geteuid() == 0:
        shutil.chown(store, 4321, 4322)
    before = store.stat()
    add_trees(store, [sample_tree("new")])
    after = store.stat()
    assert (after.st_mode, after.st_uid, after.st_gid) == (before.st_mode, before.st_uid, before.st_gid)


def test_a_new_store_has_the_permissions_of_any_new_file(store, tmp_path):
    (tmp_path / "plain").touch()
    assert stat.S_IMODE(store.stat().st_mode) == stat.S_IMODE((tmp_path / "plain").stat().st_mode)


def test_a_reader_holding_the_file_keeps_the_old_store_and_blocks_nobody(store):
    with h5py.File(store) as held:
        add_trees(store, [sample_tree("new")])
        assert names_in(store) == ["first", "new"]
        assert list(held["trees"]) == ["first"]
        assert held["trees/first/guess"][:].tolist() == sample_tree().nodes.guess.tolist()
