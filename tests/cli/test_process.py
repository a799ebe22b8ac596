"""What only a whole process shows."""

import os
import shutil
import signal
import subprocess
import sys
import urllib.request
from pathlib import Path

import pexpect
import pytest

import treegen

COMMAND = [sys.executable, "-m", "treegen"]


def test_a_lookup_on_the_tree_imports_nothing_heavy(store, long_game):
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "treegen", "next", str(long_game[0])],
        capture_output=True,
        text=True,
        check=True,
    )
    imported = {line.split("|")[-1].strip() for line in done.stderr.splitlines()}
    assert f"Play {long_game[1].guess}" in done.stdout
    assert "h5py" in imported
    assert imported.isdisjoint({"numba", "wordfreq", "matplotlib", "flask", "dask"})


@pytest.mark.parametrize("command", ["export", "audit"])
def test_a_closed_pipe_ends_the_command_quietly(store, command):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([*COMMAND, command], stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, f"Using the store {store.path}.\n")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_an_error_of_one_line(store):
    with Path("/dev/full").open("w") as full:
        done = subprocess.run([*COMMAND, "next", "--json"], stdout=full, stderr=subprocess.PIPE, text=True)
    assert done.returncode == 2
    assert done.stderr.splitlines()[1:] == ["Error: Input or output failed: No space left on device."]


def test_output_that_is_not_utf8_is_escaped_but_an_export_stays_utf8():
    treegen.save_trees("trees.h5", [treegen.build("entropy", game=treegen.Game(["señor", "sueño"]))])
    environment = {**os.environ, "PYTHONIOENCODING": "ascii"}
    audit, export = (
        subprocess.check_output([*COMMAND, name], env=environment) for name in ("audit", "export")
    )
    assert b"se\\xf1or" in audit
    assert b"####" in audit
    assert "sueño" in export.decode("utf-8")


def _interrupt(child):
    child.sendintr()
    child.expect(pexpect.EOF)
    assert child.wait() == 130
    assert "Traceback" not in child.before
    assert "\x1b[?25h" in child.before, "the cursor is shown again"


def test_ctrl_c_stops_a_build_and_stores_not_even_its_finished_trees(terminal, small, small_store):
    before = Path(shutil.copy(small_store, "trees.h5")).read_bytes()
    child = terminal("build", *small, "-s", "minimax", "-s", "qlearning", "--set", f"episodes={10**12}")
    child.expect("Built minimax")
    child.expect("qlearning: Learning")
    _interrupt(child)
    assert Path("trees.h5").read_bytes() == before


def test_a_first_run_says_that_it_compiles_and_ctrl_c_stops_that_too(terminal, small, small_store, tmp_path):
    before = Path(shutil.copy(small_store, "trees.h5")).read_bytes()
    child = terminal("build", *small, NUMBA_CACHE_DIR=str(tmp_path / "cold"), NUMBA_CPU_NAME="generic")
    child.expect(r"(\n|\x1b\[2K)Compiling kernels")  # On a line of its own, not after the bar.
    _interrupt(child)
    assert Path("trees.h5").read_bytes() == before


def test_ctrl_c_stops_a_ranking(terminal):
    child = terminal("rank", "--all", "--jobs", 1)
    child.expect("rank: ")
    _interrupt(child)


def test_a_terminal_gets_errors_wrapped_between_words(terminal):
    child = terminal("next", "bybbg", NO_COLOR="1")
    lines = child.read().splitlines()[1:]
    assert len(lines) == 2
    assert max(map(len, lines)) <= 80
    assert "guess:colours," in " ".join(lines).split()


def test_serve_gives_its_address_and_ends_cleanly(store):
    with subprocess.Popen([*COMMAND, "serve", "--port", "0"], stderr=subprocess.PIPE, text=True) as server:
        try:
            url = next(line for line in server.stderr if line.startswith("Serving")).split()[1]
            with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(f"{url}healthz") as reply:
                assert reply.status == 200
        finally:
            server.send_signal(signal.SIGTERM)
    assert url.startswith("http://127.0.0.1:")
    assert server.returncode == 0
