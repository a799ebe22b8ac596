"""The manual's examples run, and print what it says they print."""

import doctest
import re
import shlex
import sys
from pathlib import Path

import pytest

import treegen
from treegen.cli.app import run

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", PROJECT / "data/README.md", *sorted(PROJECT.glob("docs/*.md"))]


@pytest.fixture(autouse=True)
def _empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    for variable in ("TREEGEN_STORE", "FORCE_COLOR"):
        monkeypatch.delenv(variable, raising=False)


def blocks(page, language):
    found = re.findall(rf"```{language}\n(.*?)```", (PROJECT / page).read_text(encoding="utf-8"), re.DOTALL)
    assert found
    return found


def test_the_readmes_commands(capsys):
    for block in blocks("README.md", "console"):
        command, expected = block.split("\n", 1)
        assert run(shlex.split(command.removeprefix("$ treegen"))) == 0
        printed = capsys.readouterr().out
        flags = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
        assert doctest.OutputChecker().check_output(expected, printed, flags), printed


@pytest.mark.parametrize("page", ["docs/python-api.md", "docs/lab.md"])
def test_the_python_examples(page, capsys):
    program = "\n".join(blocks(page, "python"))
    exec(program, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", program)


def test_the_labs_commands(monkeypatch):
    monkeypatch.setattr(sys, "path", list(sys.path))
    Path("mine.py").write_text(*blocks("docs/lab.md", "py"))
    try:
        for line in "".join(blocks("docs/lab.md", "sh")).splitlines():
            assert run(shlex.split(line.removeprefix("treegen"))) == 0, line
    finally:
        sys.modules.pop("mine", None)
    assert list(treegen.open_store("mine.h5")) == ["last_word", "entropy", "last_word-hard"]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(PROJECT)))
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]


@pytest.mark.parametrize("page", ["docs/languages.md", "docs/sister-games.md"])
def test_the_commands_for_other_games(page):
    for block in blocks(page, "sh"):
        for program, *arguments in map(shlex.split, block.splitlines()):
            if program == "echo":
                Path(arguments[-1]).write_text(arguments[0], encoding="utf-8")
            else:
                assert run(arguments) == 0, arguments
