"""`build --like`, and `build -s MODULE:FUNCTION`."""

import sys
from pathlib import Path

import pytest

import treegen


@pytest.fixture
def module(monkeypatch):
    """Writes mine.py in the current folder."""
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    yield Path("mine.py").write_text
    sys.modules.pop("mine", None)


@pytest.mark.parametrize(
    "flags",
    [
        "-s entropy --set top=7 --seed 3 --mode hard --name drawn",
        "-s mcts --set simulations=40 --weights file --max-guesses 4",
        "-s optimal --prove",
        "--cover all",
        "--objective worst",
        "-s optimal --weights likely --opener {opener}",
    ],
)
def test_like_gives_the_same_tree_and_recipe(cli, small, small_game, flags):
    Path("answers.txt").write_text(
        "".join(f"{word} {1 + at % 7 * 9}\n" for at, word in enumerate(small_game.answers))
    )
    assert (
        cli("build", *small, *flags.format(opener=small_game.answers[5]).split(), "--store", "first.h5").code
        == 0
    )
    ((name, first),) = treegen.open_store("first.h5").items()
    assert cli("build", "--like", name, "--from", "first.h5").code == 0
    for again in (treegen.open_store("trees.h5")[name], treegen.build_like(first)):
        assert (again.name, again.recipe, again.export("paths")) == (
            name,
            first.recipe,
            first.export("paths"),
        )


def test_flags_override_the_recipe_even_with_their_default_values(cli, small, traps):
    cli(
        "build",
        *small,
        "-s",
        "mcts",
        "--mode",
        "hard",
        "--seed",
        4,
        "--set",
        "openers=2",
        "--store",
        "first.h5",
    )
    like = ["build", "--like", "mcts-hard", "--from", "first.h5", "--json"]
    (tree,) = cli(*like, "--mode", "normal", "--set", "shortlist=3").json["trees"]
    assert (tree["name"], tree["mode"], tree["seed"]) == ("mcts", "normal", 4)
    assert (tree["settings"]["openers"], tree["settings"]["shortlist"]) == (2, 3)
    (tree,) = cli(*like, "-s", "entropy", *traps, "--store", "other.h5").json["trees"]
    assert (tree["name"], tree["answers"], tree["settings"]) == ("entropy-hard", 4, {"top": 1})


def test_like_reads_the_prebuilt_store_by_default(cli):
    (tree,) = cli("build", "--like", "entropy", "--json").json["trees"]
    assert tree["total"] == treegen.open_store()["entropy"].audit().total
    assert "--like" in cli("build", "--from", "trees.h5").err


@pytest.mark.parametrize("reference", ["mine:pick", "mine.py:pick", "./mine.py:pick"])
def test_a_function_in_the_current_folder_builds_a_tree(cli, small, small_game, module, reference):
    module("print('loading')\ndef pick(turn):\n    print(turn.history)\n    return turn.candidates[-1]\n")
    (tree,) = cli("build", *small, "-s", reference, "--json").json["trees"]
    assert (tree["name"], tree["strategy"], tree["opener"]) == ("pick", "mine:pick", small_game.answers[-1])


def test_a_stored_recipe_never_imports_code(cli, small, small_game, module):
    module("open('imported', 'w').close()\ndef pick(turn):\n    return turn.candidates[0]\n")
    assert cli("build", *small, "-s", "mine:pick").code == 0
    del sys.modules["mine"]
    Path("imported").unlink()
    like = ["--like", "pick", "--from", "trees.h5"]
    guess, answer = small_game.answers[7:9]
    assert cli("next", f"{guess}:{treegen.score(guess, answer)}", "--json").json["source"] == "live"
    assert "never runs code" in cli("build", *like).err
    assert "never runs code" in cli("compare", *like).err
    assert not Path("imported").exists()
    assert cli("build", *like, "-s", "mine:pick").code == 0


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        (
            "def pick(turn):\n    return turn.candidates[9 * len(turn.history) * 99]\n",
            ['mine.py", line 2, in pick', "9 * len(turn.history)", "IndexError", "after aback:"],
        ),
        ("import sys\ndef pick(turn):\n    sys.exit(0)\n", ["line 3", "on the first guess"]),
        ("def pick(turn):\n    pass\n", ["guessed None", "on the first guess"]),
        ("def pick():\n    pass\n", ["takes 0 positional arguments"]),
        ("def pick(turn:\n", ['mine.py", line 1', "SyntaxError"]),
        ("import absent_library\n", ['mine.py", line 1', "absent_library"]),
        ("pick = 3\n", ["has no function pick"]),
    ],
)
def test_a_fault_in_a_strategy_shows_its_line_and_the_position(cli, small, module, source, shown):
    module(source)
    code, out, err = cli("build", *small, "-s", "mine:pick")
    assert (code, out) == (2, "")
    assert [text for text in shown if text not in err] == []
    assert "custom.py" not in err


def test_python_gets_a_functions_own_exception_with_the_position(small_game):
    with pytest.raises(ZeroDivisionError) as caught:
        treegen.build(lambda turn: 1 / 0, game=small_game)
    assert "on the first guess" in caught.value.__notes__[0]
