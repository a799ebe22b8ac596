import shutil
from pathlib import Path

import pytest

import treegen
from treegen.strategies import STRATEGIES


def test_build_stores_the_trees_and_prints_their_audit(cli, small, small_store):
    built = cli("build", *small, "-s", "entropy", "-s", "optimal", "--json")
    expected = treegen.open_store(small_store).audit(["entropy", "optimal"])
    assert built.code == 0
    assert built.json == {"trees": [audit.as_json() for audit in expected]}
    assert "trees.h5" in built.err
    assert cli("build", *small, "-s", "entropy", "--mode", "hard").code == 0
    assert set(treegen.open_store("trees.h5")) == {"entropy", "optimal", "entropy-hard"}


def test_the_default_build_and_where_each_option_goes(cli, traps):
    settings = ["mcts.shortlist=3", "shortlist=2", "episodes=100", "simulations=50"]
    built = cli("build", *traps, "--prove", "--json", *(f"--set={setting}" for setting in settings))
    trees = {tree["name"]: tree for tree in built.json["trees"]}
    assert list(trees) == ["entropy", "qlearning", "mcts", "optimal"]
    assert [tree["proof"] for tree in trees.values()] == ["none", "none", "none", "global"]
    assert trees["qlearning"]["settings"]["episodes"] == 100
    assert [trees[name]["settings"]["shortlist"] for name in ("qlearning", "mcts")] == [2, 3]


@pytest.mark.parametrize(("option", "name"), [("--objective=worst", "optimal"), ("--cover=all", "safe")])
def test_an_exact_option_alone_builds_only_the_exact_strategy(cli, traps, option, name):
    assert [tree["name"] for tree in cli("build", *traps, option, "--json").json["trees"]] == [name]


def test_no_tree_exits_1_but_keeps_the_other_trees(cli, traps):
    built = cli("build", *traps, "-s", "optimal", "-s", "entropy", "--max-guesses", 3)
    assert built.code == 1
    assert "no tree" in built.err
    assert "Loses 1 game" in built.out
    assert list(treegen.open_store("trees.h5")) == ["entropy"]
    alone = cli("build", *traps, "-s", "optimal", "--max-guesses", 3, "--json")
    assert (alone.code, alone.json) == (1, {"trees": []})


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-s entropy -s absent", "no strategy 'absent'"),
        ("--name mine", "single strategy"),
        ("-s entropy --name a/b", "cannot name a tree"),
        ("-s entropy --set episodes=5", "no setting 'episodes' in entropy"),
        ("-s entropy --set mcts.shortlist=5", "no setting 'mcts.shortlist'"),
        ("--set episodes", "KEY=VALUE"),
        ("--set simulations=many", "simulations cannot be"),
        ("-s entropy --prove", "-s optimal"),
        ("--opener zzzzz", "zzzzz"),
        ("--weights file", "count"),
        ("--game classic", "only one"),
        ("--store other.h5", "game"),
        ("--store traps.txt", "traps.txt"),
    ],
)
def test_a_bad_request_is_refused_before_any_tree_is_built(
    cli, traps, small_store, monkeypatch, arguments, cause
):
    shutil.copy(small_store, "other.h5")
    monkeypatch.setattr(treegen, "build", lambda **_: pytest.fail("The build started."))
    code, _, err = cli("build", *traps, *arguments.split())
    assert code == 2
    assert cause in err


def test_doubtful_counts_stop_only_a_build_that_needs_them(cli):
    Path("list.txt").write_text("cigar 1,200\nrebut 35\nit's 9")
    plain = cli("build", "--answers", "list.txt", "-s", "entropy")
    assert plain.code == 0
    assert "skipped 1 entry" in plain.err
    weighted = cli("build", "--answers", "list.txt", "-s", "entropy", "--weights", "file")
    assert weighted.code == 2
    assert "could be 1200 or 1.2" in weighted.err


def test_a_weighted_tree_shows_both_means_and_a_covering_tree_both_histograms(cli, traps):
    Path("list.txt").write_text("fight 1\nlight 3")
    built = cli(
        "build", "--answers", "list.txt", "--guesses", "traps.txt", "--weights", "file", "--cover", "all"
    )
    assert "Mean Weighted" in built.text
    assert "safe light 3 1.5000 1.2500" in built.text
    assert "Over all 4 legal words: mean 2.5000" in built.text
    assert built.out.count("Worst case") == 2


def test_rank(cli, small, small_game, traps):
    expected = [opener.as_json() for opener in treegen.rank(small_game, top=3)]
    assert cli("rank", *small, "--top", 3, "--json").json == {"openers": expected}
    assert "1 fight 10 2.5000 yes 1 light 10 2.5000 yes" in cli("rank", *traps, "--all").text
    hopeless = cli("rank", *traps, "--max-guesses", 3, "--json")
    assert (hopeless.code, hopeless.json) == (1, {"openers": []})
    assert "no tree" in hopeless.err


def test_strategies_lists_every_setting_with_its_default(cli):
    listed, described = cli("strategies").out, cli("strategies", "--json").json["strategies"]
    assert [strategy["name"] for strategy in described] == list(STRATEGIES)
    for strategy in described:
        for setting in strategy["settings"]:
            assert f"{setting['name']}={str(setting['default']).lower()}" in listed


@pytest.fixture
def second_build_raises(monkeypatch):
    def arrange(error):
        build = treegen.build

        def failing(strategy, **options):
            if strategy == "minimax":
                raise error
            return build(strategy, **options)

        monkeypatch.setattr(treegen, "build", failing)

    return arrange


@pytest.mark.parametrize(
    ("error", "code"), [(MemoryError(), 2), (treegen.InputError("Too deep."), 2), (ZeroDivisionError(), 70)]
)
def test_a_late_failure_stores_the_finished_trees(cli, small, second_build_raises, error, code):
    second_build_raises(error)
    outcome = cli("build", *small, "-s", "entropy,letters,minimax,most-parts", "--json")
    assert (outcome.code, outcome.out) == (code, "")
    assert "minimax failed. Saved entropy, letters in trees.h5." in outcome.err
    assert list(treegen.open_store("trees.h5")) == ["entropy", "letters"]


def test_a_late_ctrl_c_stores_nothing(cli, small, second_build_raises, tmp_path):
    second_build_raises(KeyboardInterrupt())
    with pytest.raises(KeyboardInterrupt):
        cli("build", *small, "-s", "entropy,minimax")
    assert not (tmp_path / "trees.h5").exists()


def test_too_little_memory_is_refused_for_the_largest_strategy_before_any_is_built(cli, small):
    outcome = cli("build", *small, "-s", "entropy,optimal", "--memory", 50)
    assert outcome.code == 2
    assert "Error: optimal needs" in outcome.err
    assert "Built" not in outcome.err


@pytest.mark.parametrize("flags", [[], ["--pairs"]])
def test_a_ranking_with_too_little_memory_is_refused(cli, traps, flags):
    code, out, err = cli("rank", *traps, *flags, "--memory", 50)
    assert (code, out) == (2, "")
    assert "--memory is 50 MB" in err
