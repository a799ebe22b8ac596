import re
import shutil

import pytest
import typer

import treegen
from treegen.cli.app import make_app

COMMANDS = typer.main.get_command(make_app()).commands


def test_version_and_help(cli):
    assert cli("--version")[:2] == (0, f"treegen {treegen.__version__}\n")
    assert all(name in cli().out for name in COMMANDS)


@pytest.mark.parametrize("name", COMMANDS)
def test_the_reference_names_every_command_and_flag(cli, name, request):
    reference = (request.config.rootpath / "docs" / "commands.md").read_text(encoding="utf-8")
    flags = [flag for option in COMMANDS[name].params for flag in option.opts if flag.startswith("--")]
    assert f"## {name}\n" in reference
    assert [flag for flag in flags if flag not in reference] == []
    assert cli(name, "--help").code == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("biuld", "Did you mean 'build'"),
        ("next --jsno", "--jsno"),
        ("next crane:bybb", "Row 1"),
        ("next crane:ggggy", "Row 1"),
        ("next --tree absent", "no tree 'absent'"),
        ("next --store absent.h5", "absent.h5"),
        ("next --ban cat", "--ban"),
        ("next --used absent.txt", "absent.txt"),
        ("next --budget nan", "--budget"),
        ("audit --max-guesses 0", "--max-guesses"),
        ("audit --plot figure.bmp", "figure.bmp"),
        ("next --tree", "See 'treegen next --help'"),
        ("build --mode easy", "'--mode': 'easy' is not one of"),
        ("audit --plot absent/figure.png", "absent/figure.png"),
        ("review", "ANSWER"),
        ("export --format xml", "xml"),
        ("import absent.tree", "--name"),
        ("rank --top 3 --all", "only one"),
        ("serve --port 99999", "99999"),
        ("play --reverse --adversary", "--reverse"),
        ("play --tree optimal", "--reverse"),
        ("simulate --answer zzzzz", "zzzzz"),
        ("simulate --answer aback --games 3", "--games"),
    ],
)
def test_bad_input_gets_a_short_error_and_exit_2(cli, store, arguments, cause):
    code, out, err = cli(*arguments.split())
    error = err[err.index("Error: ") :]
    assert (code, out) == (2, "")
    assert cause in error
    assert len(error.splitlines()) <= 2


def test_a_reader_says_which_store_it_used(cli, small_store, monkeypatch):
    assert cli("next").err == "Using the prebuilt store.\n"
    shutil.copy(small_store, "trees.h5")
    assert cli("next").err == "Using the store trees.h5.\n"
    monkeypatch.setenv("TREEGEN_STORE", str(small_store))
    assert cli("next").err == f"Using the store {small_store}.\n"
    assert cli("next", "--store", "trees.h5").err == "Using the store trees.h5.\n"


def test_a_name_stays_text(cli):
    err = cli("next", "--store", "[bold]\x1b[2J.h5").err
    assert "[bold]\\x1b[2J.h5" in err
    assert "\x1b" not in err


def test_a_fault_of_our_own_is_no_traceback(cli, monkeypatch):
    monkeypatch.setattr(treegen, "open_store", lambda path: 1 / 0)
    code, _, err = cli("next")
    assert code == 70
    assert "ZeroDivisionError" in err
    assert "Traceback" not in err


@pytest.mark.parametrize("line", ["-V", "--json next", "--", "store", "store list --all"])
def test_a_slip_before_the_command_is_a_usage_error(cli, line):
    code, out, err = cli(*line.split())
    assert (code, out) == (2, "")
    assert "--help'" in err


def test_help_shows_no_python_types(cli):
    inner = [[name, each] for name, command in COMMANDS.items() for each in getattr(command, "commands", ())]
    for words in [[], *([name] for name in COMMANDS), *inner]:
        assert re.findall(r"<\w+.*>", cli(*words, "--help").out) == [], words
