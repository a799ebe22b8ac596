"""With no flags, every door finds the same store and tree, and no tree is lost."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest
from treegen_server import create_app, limits

import treegen
from treegen import Tree
from treegen.building import builder

PREBUILT = ["entropy", "qlearning", "mcts", "optimal", "optimal-hard", "safe", "daily", "daily-hard"]


@pytest.fixture
def own(cli):
    """A trees.h5 of the prebuilt store's game, whose `optimal` is not the prebuilt one."""
    assert cli("store", "copy", "entropy", "--to", "trees.h5", "--name", "optimal").code == 0


@pytest.fixture
def client(monkeypatch):
    monkeypatch.setattr(Tree, "warm_up", lambda tree: None)
    monkeypatch.setattr(limits, "STORE_CHECK_SECONDS", 0)
    return create_app().test_client()


def test_own_trees_add_to_the_prebuilt_ones(cli, own):
    assert cli("next", "--tree", "daily", "crate:bygbg", "--json").json["guess"] == "align"
    assert "tree daily," in cli("assist").out
    assert "tree daily-hard," in cli("assist", "--mode", "hard").out
    assert "with optimal, daily, daily-hard." in cli("site", "public").err
    store = treegen.open_store()
    assert (sorted(store), store["optimal"].recipe.strategy) == (sorted(PREBUILT), "entropy")


@pytest.mark.parametrize("command", [["audit"], ["store", "list"]])
def test_a_listing_covers_the_file_and_says_where_the_others_are(cli, own, command):
    listed = cli(*command, "--json")
    assert [(tree["name"], tree["gap"]) for tree in listed.json["trees"]] == [("optimal", 0)]
    assert "daily-hard. To see those, give --store prebuilt" in listed.err


def test_a_named_store_is_that_file_alone(cli, own, monkeypatch):
    assert cli("next", "--tree", "daily", "--store", "trees.h5").code == 2
    assert cli("next", "--tree", "optimal", "--store", "prebuilt", "--json").json["guess"] == "tarse"
    assert list(treegen.open_store("prebuilt")) == PREBUILT
    monkeypatch.setenv("TREEGEN_STORE", "trees.h5")
    assert list(treegen.open_store()) == ["optimal"]


def test_a_store_of_another_game_gets_no_prebuilt_trees(cli, small_store):
    shutil.copy(small_store, "trees.h5")
    assert list(treegen.open_store()) == ["entropy", "optimal", "optimal-hard"]
    assert cli("next", "--json").json["tree"] == "optimal"


@pytest.mark.parametrize(
    "command", ["build -s letters --store", "store remove safe --store", "store copy safe --to"]
)
def test_the_prebuilt_store_is_never_written(cli, command):
    refused = cli(*command.split(), "prebuilt")
    assert (refused.code, "cannot be changed" in refused.err, Path("prebuilt").exists()) == (2, True, False)


@pytest.mark.parametrize(("mode", "name"), [(None, "daily"), ("normal", "daily"), ("hard", "daily-hard")])
def test_every_door_starts_on_the_same_tree(cli, own, client, mode, name):
    flags, query = (["--mode", mode], {"mode": mode}) if mode else ([], {})
    assert {
        cli("next", *flags, "--json").json["tree"],
        treegen.open_store().pick(mode=mode).name,
        client.get("/api/v1/next", query_string=query).json["tree"],
        client.get("/api/v1/game", query_string=query).json["default_tree"],
    } == {name}


def test_a_build_beside_a_running_server_adds_one_tree(cli, client):
    asked = "/api/v1/next?history=crate:bygbg"
    before = client.get(asked).json
    built = cli("build", "-s", "letters", "--mode", "strict")
    assert built.err.endswith("treegen assist --tree letters-strict\n")
    assert [tree["name"] for tree in client.get("/api/v1/trees").json["trees"]] == [
        "letters-strict",
        *PREBUILT,
    ]
    assert client.get(asked).json == before
    assert client.get("/api/v1/next?mode=strict").json["tree"] == "letters-strict"


def test_hard_mode_wins_a_real_answer_that_is_not_listed():
    assert len(treegen.open_store().pick(mode="hard").play("gofer")) <= 6


def test_a_different_recipe_is_refused_before_the_work(cli, small, small_game, monkeypatch):
    build, other = ["build", *small, "-s", "optimal"], ["--opener", small_game.answers[0]]
    cli(*build, "--prove")
    before = Path("trees.h5").read_bytes()
    with monkeypatch.context() as patch:
        patch.setattr(builder, "build_tree", None)
        refused = cli(*build, *other)
    assert (refused.code, "--name" in refused.err, "--replace" in refused.err) == (2, True, True)
    assert Path("trees.h5").read_bytes() == before
    assert "Replaced the stored optimal" in cli(*build, *other, "--replace").err
    assert treegen.open_store()["optimal"].recipe.proof == "opener"


def test_the_same_recipe_keeps_the_better_proof(cli, small):
    build = ["build", *small, "-s", "optimal", "--json"]
    runs = [cli(*build), cli(*build, "--prove"), cli(*build)]
    assert [run.json["trees"][0]["proof"] for run in runs] == ["opener", "global", "global"]
    assert "Kept the stored optimal" in runs[-1].err


def test_the_same_recipe_keeps_the_lower_total(small_game):
    good, poor = (treegen.build(each, game=small_game, name="one") for each in ("entropy", "letters"))
    poor = Tree(replace(poor.data, recipe=good.recipe))
    for tree in (poor, good, poor):
        treegen.save_trees("trees.h5", tree)
    assert treegen.open_store()["one"].audit().total == good.audit().total < poor.audit().total


def test_other_counts_are_another_recipe(cli):
    for counts, code in (("cat 1\ncot 9\n", 0), ("cat 1\ncot 9\n", 0), ("cat 9\ncot 1\n", 2)):
        Path("counts.txt").write_text(counts)
        assert cli("build", "--answers", "counts.txt", "--weights", "file", "-s", "entropy").code == code


def test_import_copy_and_python_refuse_a_taken_name(cli, small, small_store):
    source = treegen.open_store(small_store)
    other = treegen.build("entropy", game=source.game, opener=source.game.answers[0])
    for name, tree in (("entropy", source["entropy"]), ("other", other)):
        Path(name).write_text(tree.export("paths"))
    imports = [
        cli("import", file, *small, "--name", "entropy").code for file in ("entropy", "entropy", "other")
    ]
    assert imports == [0, 0, 2]
    copy = ["store", "copy", "entropy", "--store", small_store, "--to", "trees.h5"]
    assert cli(*copy).code == 2
    with pytest.raises(treegen.InputError, match="replace=True"):
        treegen.save_trees("trees.h5", source["entropy"])
    assert "Replaced" in cli(*copy, "--replace").err
    assert cli("import", "entropy", *small, "--name", "entropy").code == 2


def test_an_audit_shows_the_whole_opening(cli, small, small_game):
    opening = list(small_game.answers[:2])
    cli("build", *small, "-s", "entropy", "--opener", ",".join(opening))
    assert cli("audit", "--json").json["trees"][0]["opening"] == opening
    assert all(",".join(opening) in cli(*command).out for command in (["audit"], ["store", "list"]))


@pytest.mark.parametrize("path", ["next?tre=daily&hard=true", "trees?tree=daily", "path?answer=cigar&x"])
def test_an_unknown_key_in_a_query_is_refused(client, path):
    assert client.get(f"/api/v1/{path}").json["error"]["code"] == "bad_request"


def test_a_query_beside_a_body_is_refused(client):
    assert client.post("/api/v1/next?mode=hard", json={}).status_code == 400


def test_all_lists_every_candidate(cli):
    assert len(cli("next", "--all", "--json").json["candidates"]) == 2315


def test_the_last_guess_has_its_own_chance(cli):
    rows = "salet:bbbgb diner:bbbgg wryer:bbbgg hover:bgbgg joker:bgbgg"
    advice = json.loads(cli("next", "--tree", "optimal-hard", rows, "--json").out)
    assert advice["win_chance"] == pytest.approx(advice["words"][0]["chance"], abs=1e-6)
    assert (round(advice["win_chance"], 2), advice["sure"]) == (0.73, False)
    assert "Win chance 73%" in cli("next", "--mode", "hard", rows).text
