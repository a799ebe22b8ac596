import csv
import signal
from pathlib import Path

import pytest

import treegen


def test_every_combination_runs_on_every_seed_and_nothing_is_stored(cli, small, small_game):
    flags = (
        "-s entropy -s letters -s optimal --seeds 3 --seed 5 --sweep top=1,9 --sweep letters.pairs=true,false"
    )
    found = cli("compare", *small, *flags.split(), "--csv", "runs.csv", "--plot", "runs.svg", "--json").json
    variants = [(each["strategy"], each["settings"].get("top")) for each in found["summary"]]
    assert variants == [
        ("entropy", 1),
        ("entropy", 9),
        *[("letters", 1)] * 2,
        *[("letters", 9)] * 2,
        ("optimal", None),
    ]
    assert [run["seed"] for run in found["runs"]] == [5, 6, 7] * 7
    means = [
        treegen.build("entropy", game=small_game, settings={"top": 9}, seed=seed).audit().mean
        for seed in (5, 6, 7)
    ]
    drawn = found["summary"][1]
    assert [drawn[key] for key in ("low", "mean", "high")] == pytest.approx(
        [min(means), sum(means) / 3, max(means)], abs=1e-4
    )
    assert drawn["low"] < drawn["high"]
    rows = list(csv.DictReader(Path("runs.csv").read_text().splitlines()))
    assert [(int(row["total"]), row["top"]) for row in rows] == [
        (run["total"], str(run["settings"].get("top", ""))) for run in found["runs"]
    ]
    assert all(word in Path("runs.svg").read_text() for word in ("entropy", "pairs=True", "optimal"))
    assert not list(Path().glob("*.h5"))


def test_the_table_gives_the_range_over_the_seeds(cli, small):
    line = ["compare", *small, "-s", "entropy", "--set", "top=9", "--seeds", 4, "--plot", "ranges.png"]
    totals = [run["total"] for run in cli(*line, "--json").json["runs"]]
    assert f"entropy 4 {min(totals)}-{max(totals)} " in cli(*line).text
    assert Path("ranges.png").read_bytes().startswith(b"\x89PNG")


def test_python_gives_the_same_runs(cli, small, small_game):
    typed = cli(
        "compare", *small, "-s", "entropy", "--sweep", "top=2,5", "--seeds", 2, "--mode", "hard", "--json"
    )
    seen = []
    called = treegen.compare(
        "entropy", game=small_game, sweep={"top": [2, 5]}, seeds=2, mode="hard", on_run=seen.append
    )
    assert called.as_json()["summary"] == typed.json["summary"]
    assert [(len(results.runs), results.planned) for results in seen] == [(1, 4), (2, 4), (3, 4), (4, 4)]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--sweep tpo=1,2", "no setting 'tpo'"),
        ("--sweep top=1,2,zero", "top cannot be 'zero'"),
        ("--sweep top=1,0", "top cannot be '0'"),
        ("--sweep top=", "no values"),
        ("--sweep top", "KEY=V,V"),
        ("--sweep mcts.simulations=5", "no setting"),
        ("--sweep top=1,2 --seeds 5001", "10,002 runs"),
        (f"--seed {2**63 - 1} --seeds 2", "seed"),
        ("--plot runs.bmp", "runs.bmp"),
        ("--csv absent/runs.csv", "absent/runs.csv"),
        ("--csv runs.svg --plot runs.svg", "same file"),
        ("--csv answers.txt", "same file"),
        ("--set top=3 --sweep top=1,2", "both set and swept"),
        ("-s absent:pick", "no module absent"),
    ],
)
def test_a_fault_is_refused_before_any_run(cli, small, flags, cause):
    Path("old.csv").write_text("kept")  # A run would rewrite it, and print its row.
    code, out, err = cli("compare", *small, "-s", "entropy", "--csv", "old.csv", *flags.split())
    assert (code, out, Path("old.csv").read_text()) == (2, "", "kept")
    assert cause in err


def test_a_run_with_no_tree_does_not_stop_the_others(cli, traps):
    outcome = cli("compare", *traps, "-s", "optimal", "-s", "entropy", "--max-guesses", 3, "--json")
    assert (outcome.code, [run["strategy"] for run in outcome.json["runs"]]) == (1, ["entropy"])
    assert "no tree" in outcome.err


def test_ctrl_c_keeps_the_finished_runs(terminal, small):
    Path("slow.py").write_text("import time\ndef pick(turn):\n    print('thinking')\n    time.sleep(600)\n")
    child = terminal(
        "compare", *small, "-s", "entropy", "-s", "slow:pick", "--csv", "r.csv", "--plot", "r.svg"
    )
    child.expect("thinking")
    child.kill(signal.SIGINT)
    child.expect("Stopped after 1 of 2 runs")
    child.expect("entropy +1 ")
    child.read()
    assert child.wait() == 130
    assert [line.split(",")[0] for line in Path("r.csv").read_text().splitlines()] == ["strategy", "entropy"]
    assert "entropy" in Path("r.svg").read_text()


def test_functions_are_told_apart_and_a_setting_keeps_its_column(small_game):
    first, last = (lambda turn: turn.candidates[0]), (lambda turn: turn.candidates[-1])
    results = treegen.compare([first, last, "optimal"], game=small_game, sweep={"seconds": [50]})
    assert [spread.strategy for spread in results.summary] == ["<lambda> 1", "<lambda> 2", "optimal"]
    *_, row = csv.DictReader(results.as_csv().splitlines())
    assert (row["settings.seconds"], row["proof"]) == ("50.0", "opener")


def test_weights_rank_the_plot_and_a_bounded_search_says_so(cli, small):
    flags = "-s optimal --set width=2 --weights wordfreq:en --plot runs.svg --json"
    outcome = cli("compare", *small, *flags.split())
    assert "optimal: Unproven" in outcome.err
    assert "Weighted mean" in Path("runs.svg").read_text()
    assert outcome.json["summary"][0]["weighted_mean"] == outcome.json["runs"][0]["weighted_mean"]


def test_a_sweep_overrides_a_recipe(cli, small):
    runs = cli("compare", *small, "--like", "entropy", "--sweep", "top=2,3", "--json").json["runs"]
    assert [run["settings"] for run in runs] == [{"top": 2}, {"top": 3}]
