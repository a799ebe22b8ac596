import io
import json
import os
import sys
from typing import NamedTuple

import pexpect
import pytest

import treegen
from treegen.cli.app import run


class Outcome(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def text(self):
        """Standard output, however it was wrapped or aligned."""
        return " ".join(self.out.split())


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs a command line in this process."""

    def invoke(*arguments, typed=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8"))
        code = run(list(map(str, arguments)))
        return Outcome(code, *capsys.readouterr())

    return invoke


@pytest.fixture
def terminal():
    """Starts a command line in a real terminal."""
    children = []

    def spawn(*arguments, **variables):
        environment = {**os.environ, "TERM": "xterm-256color", **variables}
        command = ["-m", "treegen", *map(str, arguments)]
        children.append(
            pexpect.spawn(sys.executable, command, env=environment, encoding="utf-8", timeout=180)
        )
        return children[-1]

    yield spawn
    for child in children:
        child.close(force=True)


@pytest.fixture
def store(small_store, monkeypatch):
    """The small store, which the commands then read by default."""
    monkeypatch.setenv("TREEGEN_STORE", str(small_store))
    return treegen.open_store(small_store)


@pytest.fixture
def small(small_game, tmp_path):
    """The options that name the small game."""
    (tmp_path / "answers.txt").write_text("\n".join(small_game.answers))
    (tmp_path / "guesses.txt").write_text("\n".join(small_game.guesses))
    return ["--answers", "answers.txt", "--guesses", "guesses.txt"]


@pytest.fixture
def traps(tmp_path):
    """The options that name a game which takes four guesses at worst, however it is played."""
    (tmp_path / "traps.txt").write_text("fight light might night")
    return ["--answers", "traps.txt"]


@pytest.fixture
def long_game(store):
    """One of the longest games of the default tree."""
    tree = store.pick()
    return tree.path(tree.audit().worst_words[0])
