"""The manual is the promise to users: every example in it runs, in order, and prints what it shows."""

import doctest
import os
import re
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil
import pytest

import treegen

PROJECT = Path(__file__).parents[1]
PAGES = [PROJECT / "README.md", PROJECT / "data/README.md", *sorted(PROJECT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(sh|console|python|py)\n(.*?)^```", re.DOTALL | re.MULTILINE)
SERVER = re.compile(r"treegen serve|waitress-serve|http\.server|dask scheduler")
PORT = re.compile(r"\b(8000|8786)\b")
# What the examples take for granted that the reader has.
READERS_FILES = {
    "answers.csv": "date,word\n2021-06-19,cigar\n2021-06-20,rebut\n",
    "words.txt": "cigar rebut sissy humph awake blush focal evade",
    "spanish.txt": "el\nseñor\nmesas\ntexto\nárboles\nbeber\n",
}


def page_id(page):
    return str(page.relative_to(PROJECT))


class Reader:
    """Types a page's examples into a shell. Servers go to the background, on free ports."""

    def __init__(self, stack):
        self.stack, self.ports, self.program = stack, {}, {}

    def follow(self, page, capsys):
        for language, block in BLOCK.findall(page.read_text(encoding="utf-8")):
            block = block.replace("\\\n", "")
            if language == "py":
                Path("mine.py").write_text(block)
            elif language == "python":
                exec(block, self.program)
                assert capsys.readouterr().out.splitlines() == re.findall(r"print\(.*\)  # (.*)", block)
            elif language == "sh":
                for command in block.splitlines():
                    assert (done := self.type(command)).returncode == 0, done
            else:
                for command, expected in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
                    self.compare(self.type(command), expected)

    def compare(self, done, expected):
        fails = expected.startswith("Error:")
        assert bool(done.returncode) == fails, done
        printed = done.stderr if fails else done.stdout
        wanted, got = ("".join(text.split()) for text in (expected or "...", printed))
        assert doctest.OutputChecker().check_output(wanted, got, doctest.ELLIPSIS), printed

    def type(self, command):
        if command.startswith("python3 -m venv"):  # These tests run in what it installs.
            command = re.sub(r".*/(treegen .*)|.*", lambda found: found[1] or ":", command, count=1)
        command = re.sub(r"--seeds \d+", "--seeds 1", command)  # More would only take longer.
        if server := SERVER.search(command):
            usual = "8786" if "dask" in command else "8000"
            with socket.create_server(("127.0.0.1", 0)) as free:
                self.ports[usual] = free.getsockname()[1]
            command = command.replace("treegen serve", "treegen serve --port 8000")
        command = PORT.sub(lambda port: str(self.ports.get(port[0], port[0])), command)
        if not (server or command.endswith("&")):
            run = ["bash", "-o", "pipefail", "-c", command]
            return subprocess.run(run, stdin=subprocess.DEVNULL, capture_output=True, text=True)
        process = psutil.Popen(["bash", "-c", command.removesuffix("&")])
        self.stack.callback(end, process)
        while server and process.poll() is None and not is_ready(self.ports[usual], server[0]):
            time.sleep(0.1)
        return subprocess.CompletedProcess(command, process.poll() or 0, "")


def is_ready(port, server):
    with suppress(OSError), socket.create_connection(("127.0.0.1", port)) as connection:
        if server != "treegen serve":
            return True
        connection.sendall(b"GET /healthz HTTP/1.0\r\n\r\n")
        return b'"warm":true' in connection.makefile("rb").read()
    return False


def end(process):
    with suppress(psutil.NoSuchProcess):
        for each in [*process.children(recursive=True), process]:
            each.kill()
    process.wait()


@pytest.fixture
def reader(monkeypatch):
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    for name, text in READERS_FILES.items():
        Path(name).write_text(text, encoding="utf-8")
    Path("docs/images").mkdir(parents=True)
    with ExitStack() as stack:
        yield Reader(stack)


@pytest.mark.parametrize(
    "page",
    [
        pytest.param(page, id=page_id(page))
        for page in PAGES[1:]
        if BLOCK.search(page.read_text(encoding="utf-8"))
    ],
)
@pytest.mark.slow
def test_a_pages_examples(page, reader, capsys):
    reader.follow(page, capsys)


def test_the_readme_in_order_and_then_the_server_has_every_tree(reader, capsys):
    reader.follow(PAGES[0], capsys)
    assert treegen.open_store().own == ("entropy", "qlearning", "mcts", "optimal")
    reader.type("treegen serve")
    for tree in treegen.open_store("prebuilt"):
        reply = reader.type(f"curl -sf http://127.0.0.1:8000/api/v1/next?tree={tree}")
        assert f'"tree":"{tree}"' in reply.stdout


@pytest.mark.parametrize("page", PAGES, ids=page_id)
def test_no_example_stands_outside_the_blocks_that_run(page):
    rest = BLOCK.sub("", page.read_text(encoding="utf-8"))
    assert not re.findall(r"^ *(?:\$ |TREEGEN_\w+=|treegen \w+ [-\[]|import treegen).*", rest, re.MULTILINE)


@pytest.mark.parametrize("page", PAGES, ids=page_id)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in titles]
