"""The flags for the tail of a tree: objectives, `audit --words`, the sweep of them, and the sheet."""

from pathlib import Path

import pytest

import treegen


@pytest.fixture
def lists(small_game):
    Path("answers.txt").write_text("\n".join(small_game.answers))
    Path("guesses.txt").write_text("\n".join(small_game.guesses))
    return "--answers", "answers.txt", "--guesses", "guesses.txt"


def test_a_build_for_the_tail_leaves_out_the_greedy_strategy(cli, lists):
    cli("past", "add", "aback")
    trees = cli("build", *lists, "--objective", "within:2", "--past", "--store", "new.h5", "--json").json[
        "trees"
    ]
    assert [(tree["name"], tree["objective"]) for tree in trees] == [
        (name, "within:2") for name in ("qlearning", "mcts", "optimal")
    ]
    assert list(treegen.open_store("new.h5")["optimal"].recipe.used) == ["aback"]
    assert "cannot play for" in cli("build", *lists, "-s", "entropy,optimal", "--objective", "within:2").err


def test_a_ranking_among_ones_own_openers(cli, lists, small_game):
    own = small_game.guesses[:12]
    flags = *lists, "--objective", "within:2", "--checkpoint", "job", "--json"
    every = cli("rank", "--all", *flags).json["openers"]
    expected = [each for each in every if each["word"] in own]
    assert cli("rank", "--among", ",".join(own), *flags).json["openers"] == expected
    assert (
        cli("rank", "--among", ",".join(own), "--top", "2", *flags[:-3], "--json").json["openers"]
        == expected[:2]
    )
    assert "Past 2" in cli("rank", *flags[:-1]).text
    assert "zzzzz is not a legal" in cli("rank", *lists, "--among", "zzzzz").err


def test_an_audit_follows_a_list_and_says_what_it_skipped(cli, small_store, small_game):
    Path("days.csv").write_text(f"date,word\n2021-06-19,{small_game.guesses[-1]}\n2021-06-20,zzzzz\n")
    flags = "--store", str(small_store), "--tree", "optimal"
    reply = cli("audit", *flags, "--words", "days.csv", "--json")
    assert reply.json["trees"][0]["followed"]["words"] == 1
    assert "zzzzz" in reply.err
    plain = cli("audit", *flags, "--max-guesses", "4")
    assert (plain.code, "--words all" in plain.err) == (0, True)
    followed = cli("audit", *flags, "--max-guesses", "4", "--words", "all", "--plot", "all.svg")
    assert (followed.code, "The chance of a loss" in followed.text) == (1, True)
    assert "red: lost" in Path("all.svg").read_text()


def test_a_sweep_of_objectives_and_caps(cli, lists):
    sweeps = "--sweep", "objective=mean,within:2", "--sweep", "max_guesses=4,6"
    runs = cli("compare", *lists, "-s", "entropy,optimal", *sweeps, "--plot", "trade.svg", "--json").json[
        "runs"
    ]
    late = {
        (run["strategy"], run["settings"]["objective"], run["settings"]["max_guesses"]): sum(
            count for turns, count in run["histogram"].items() if int(turns) > 2
        )
        for run in runs
    }
    assert len(late) == 6
    assert late["optimal", "within:2", 6] <= late["optimal", "mean", 6] < late["entropy", "mean", 6] + 1
    assert "Games of more than 2 guesses" in Path("trade.svg").read_text()


def test_the_sheet_has_each_feedback_with_the_words_left_and_the_next_guess(cli, small_store):
    tree = treegen.open_store(small_store)["optimal"]
    sheet = cli("export", "--store", str(small_store), "--tree", "optimal", "--format", "markdown").out
    firsts = {path[0] for path in map(tree.path, tree.game.answers) if len(path) > 1}
    rows = {
        f"| {row.guess} `{row.feedback}` | {advice.remaining} | **{advice.guess}** |"
        for row in firsts
        for advice in [tree.next([row])]
    }
    assert set(sheet.splitlines()[6:]) == rows
    assert len(tree.export("markdown", depth=3)) > len(sheet)
    assert "4\\*7=28" in treegen.build("entropy", game="nerdle-mini").export("markdown")
