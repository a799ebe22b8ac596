"""`store` and `diff`."""

import shutil
from pathlib import Path

import pytest

import treegen
from treegen.trees.storage import writer


@pytest.fixture
def local(small_store):
    return Path(shutil.copy(small_store, "trees.h5"))


def exports(path):
    return {name: tree.export("paths") for name, tree in treegen.open_store(path).items()}


def test_list_rename_remove_and_copy_leave_the_other_trees_as_they_were(cli, local):
    before = exports(local)
    assert "optimal-hard optimal hard" in cli("store", "list").text
    assert cli("store", "rename", "entropy", "greedy").code == cli("store", "remove", "optimal").code == 0
    assert cli("store", "copy", "greedy", "--to", "other.h5").code == 0
    assert exports(local) == {"greedy": before["entropy"], "optimal-hard": before["optimal-hard"]}
    assert exports("other.h5") == {"greedy": before["entropy"]}
    assert [tree["name"] for tree in cli("store", "list", "--json").json["trees"]] == [
        "greedy",
        "optimal-hard",
    ]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("remove absent", "no tree 'absent'"),
        ("rename absent other", "no tree 'absent'"),
        ("rename entropy optimal", "already has a tree optimal"),
        ("rename entropy a/b", "cannot name a tree"),
        ("remove entropy --store absent.h5", "no store at absent.h5"),
        ("copy absent --to other.h5", "no tree 'absent'"),
    ],
)
def test_a_refused_change_changes_nothing(cli, local, line, cause):
    before = local.read_bytes()
    code, _, err = cli("store", *line.split())
    assert (code, local.read_bytes()) == (2, before)
    assert cause in err
    assert list(Path().glob("*.h5")) == [local]


def test_the_last_tree_stays_and_another_game_is_refused(cli, local):
    assert cli("store", "copy", "entropy", "--to", "one.h5").code == 0
    assert "only tree" in cli("store", "remove", "entropy", "--store", "one.h5").err
    local.unlink()
    assert "another game" in cli("store", "copy", "daily", "--to", "one.h5").err
    assert "no store at trees.h5" in cli("store", "remove", "daily").err
    assert list(treegen.open_store("one.h5")) == ["entropy"]


def test_a_full_disk_leaves_the_store_whole(cli, local, monkeypatch):
    def full(_):
        raise OSError(28, "No space left on device")

    before = local.read_bytes()
    monkeypatch.setattr(writer.os, "fsync", full)
    assert "No space" in cli("store", "rename", "entropy", "greedy").err
    assert local.read_bytes() == before


def test_diff_accounts_for_every_answer_and_every_guess(cli):
    store = treegen.open_store()
    lengths = {
        word: [len(store[name].path(word)) for name in ("optimal", "entropy")] for word in store.game.answers
    }
    found = cli("diff", "optimal", "entropy", "--json").json
    assert {each["word"]: [each["first"], each["second"]] for each in found["answers"]} == {
        word: pair for word, pair in lengths.items() if pair[0] != pair[1]
    }
    assert found["first_better"] == sum(first < second for first, second in lengths.values())
    assert found["first_better"] + found["second_better"] + found["same"] == len(lengths)
    assert sum(fork["gain"] for fork in found["forks"]) == sum(
        second - first for first, second in lengths.values()
    )
    assert f"optimal is quicker on {found['first_better']} answers" in cli("diff", "optimal", "entropy").text
    assert "alike" in cli("diff", "safe", "safe").text


def test_trees_of_two_games_cannot_be_diffed(store):
    with pytest.raises(treegen.InputError, match="different answers"):
        treegen.diff(store["optimal"], treegen.open_store("prebuilt")["optimal"])
