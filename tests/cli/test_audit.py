from dataclasses import replace
from pathlib import Path

import pytest

import treegen
from treegen.game.branch import Branch
from treegen.trees.data import Nodes


def test_the_audit_compares_the_trees_and_draws_each(cli, store):
    shown = cli("audit")
    assert shown.code == 0
    for audit in store.audit():
        assert f"{audit.name} {audit.opener} {audit.total} {audit.mean:.4f}" in shown.text
        assert f"Worst case {audit.worst}: {audit.worst_words[0]}" in shown.text
        for turns, count in audit.histogram.items():
            assert f"{turns} {count} {count / audit.answers:.1%} █" in shown.text
    assert max(map(len, shown.out.splitlines())) <= 80
    assert cli("audit", "--tree", "entropy", "--json").json == {
        "trees": [store.audit(["entropy"])[0].as_json()]
    }


def test_max_guesses_is_a_gate(cli, store):
    worst = store["optimal"].audit().worst
    assert cli("audit", "--tree", "optimal", "--max-guesses", worst).code == 0
    failed = cli("audit", "--tree", "optimal", "--max-guesses", worst - 1, "--json")
    assert failed.code == 1
    assert failed.json["trees"][0]["lost"] == list(store["optimal"].audit().worst_words)
    assert f"optimal needs up to {worst} guesses" in failed.err


def test_an_unsound_tree_fails_the_audit(cli, store, monkeypatch):
    sound = store["entropy"].data
    stump = replace(sound, nodes=Nodes.flatten(Branch(sound.words[0]), sound.game))
    monkeypatch.setattr(treegen.Tree, "audit", _audit_of(treegen.Tree(stump)))
    code, out, err = cli("audit", "--tree", "entropy")
    assert code == 1
    assert "never won" in out
    assert "entropy is unsound" in err


def _audit_of(tree):
    audit = tree.audit()
    return lambda *_, **_terms: audit


def test_plot(cli, store):
    assert cli("audit", "--plot", "audit.svg").code == 0
    assert "<svg" in Path("audit.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize("format", ["paths", "selby", "olson"])
def test_export_then_import_gives_the_same_tree(cli, store, small, format):
    exported = cli("export", "--tree", "optimal-hard", "--format", format).out
    Path("tree.txt").write_text(exported)
    imported = cli(
        "import", "tree.txt", *small, "--name", "copy", "--mode", "hard", "--store", "new.h5", "--json"
    )
    assert imported.json["trees"][0]["histogram"] == store["optimal-hard"].audit().as_json()["histogram"]
    assert cli("export", "--store", "new.h5", "--format", format).out == exported


def test_a_refused_import_makes_no_store(cli, traps):
    Path("tree.txt").write_text("fight\nfight,light\n")
    assert cli("import", "tree.txt", *traps, "--name", "short").code == 2
    assert not Path("trees.h5").exists()
