"""Kills, full disks, denied permissions and rival writers, all for real."""

import os
import resource
import signal
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path

import pytest
from filelock import FileLock

from tests.trees.storage.samples import GAME, ROOT, names_in, sample_tree
from treegen.errors import StoreError
from treegen.trees.storage import add_trees, check_target, read_store, writer

NOBODY = 65534


def saboteur(*arguments):
    command = [sys.executable, "-B", "-m", "tests.trees.storage.saboteur", *arguments]
    return subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)


def litter(store):
    return [path for path in store.parent.iterdir() if path.name not in ("trees.h5", "trees.h5.lock")]


def interrupted_copies(store, signal_name, status):
    """Copies of `store` whose writer got the signal, each at another line. Each is whole: old or new."""
    *statuses, last = saboteur("signal_at_every_line", store, signal_name).communicate()[0].split()
    assert (set(statuses), last) == ({str(status)}, "0")
    *copies, finished = sorted(store.parent.glob("moment-*/trees.h5"))
    assert len(copies) > 20
    assert names_in(finished) == ["first", "new"]
    assert {copy.read_bytes() for copy in copies} == {store.read_bytes(), finished.read_bytes()}
    return copies


def test_kill_9_at_any_line_loses_nothing_and_the_next_writer_tidies_up(store):
    copies = interrupted_copies(store, "SIGKILL", -signal.SIGKILL)
    assert any(map(litter, copies))
    # Many lines leave the same files behind.
    by_files = {frozenset((p.name, p.read_bytes()) for p in copy.parent.iterdir()): copy for copy in copies}
    for copy in by_files.values():
        add_trees(copy, [sample_tree("later")])
        assert names_in(copy) in (["first", "later"], ["first", "new", "later"])
        assert not litter(copy)


def test_ctrl_c_at_any_line_leaves_a_whole_store_and_no_litter(store):
    assert not any(map(litter, interrupted_copies(store, "SIGINT", 130)))


def test_death_in_the_middle_of_the_write_loses_nothing(store):
    with saboteur("die_half_way", store) as process:
        assert process.wait() == -signal.SIGXFSZ
    assert [path.stat().st_size for path in litter(store)] == [1000]
    assert names_in(store) == ["first"]
    check_target(store, GAME)
    assert not litter(store)


@contextmanager
def room_for(size):
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("room", [0, 1000, 4000])
def test_a_full_disk_leaves_the_store_as_it_was(store, room):
    before = store.read_bytes()
    with pytest.raises(StoreError, match="Free some space"), room_for(room):
        add_trees(store, [sample_tree("new")])
    assert store.read_bytes() == before
    assert not litter(store)


@pytest.mark.parametrize("name", ["trees.h5", "new.h5"])
def test_a_full_disk_is_reported_before_the_work(store, name):
    with pytest.raises(StoreError, match="Free some space"), room_for(500):
        check_target(store.with_name(name), GAME)


@pytest.fixture
def unprivileged_store():
    """A store of a user whom permissions bind: root becomes nobody for the test."""
    with tempfile.TemporaryDirectory() as folder, ExitStack() as undo:
        path = Path(folder, "trees.h5")
        if os.getuid() == 0:
            add_trees(Path(folder, "imports.h5"), [sample_tree()])  # Nobody may not be able to read Python.
            os.chown(folder, NOBODY, NOBODY)
            os.setresuid(NOBODY, NOBODY, 0)
            undo.callback(os.setresuid, 0, 0, 0)
        add_trees(path, [sample_tree()])
        yield path


@pytest.mark.parametrize(
    ("locked_down", "name"), [(".", "trees.h5"), (".", "new.h5"), ("trees.h5", "trees.h5")]
)
def test_an_unwritable_folder_or_file_is_reported_before_the_work(unprivileged_store, locked_down, name):
    folder = unprivileged_store.parent
    (folder / locked_down).chmod(0o555)
    with pytest.raises(StoreError, match=r"Cannot write .* permissions"):
        check_target(folder / name, GAME)
    with pytest.raises(StoreError, match=r"Cannot write .* permissions"):
        add_trees(folder / name, [sample_tree("new")])
    assert names_in(unprivileged_store) == ["first"]


def test_an_unreadable_store_says_so(unprivileged_store):
    unprivileged_store.chmod(0)
    with pytest.raises(StoreError, match="Cannot read"):
        read_store(unprivileged_store)


def test_writers_at_once_lose_no_tree_and_a_reader_never_fails(store, tmp_path):
    link = tmp_path / "link.h5"
    link.symlink_to(store)
    with saboteur("add_many", store, "a") as one, saboteur("add_many", link, "b") as other:
        assert one.stdout.readline() == other.stdout.readline() == "ready\n"
        one.stdin.close()
        other.stdin.close()
        seen = []
        while one.poll() is None or other.poll() is None:
            names = names_in(store)
            assert names[: len(seen)] == seen
            seen = names
    assert one.returncode == other.returncode == 0
    assert sorted(names_in(store)) == [*(f"{prefix}{n}" for prefix in "ab" for n in range(5)), "first"]


def test_a_lock_that_is_never_released_is_named(store, monkeypatch):
    monkeypatch.setattr(writer, "LOCK_SECONDS", 0.05)
    with FileLock(f"{store}.lock"):
        with pytest.raises(StoreError, match=r"Another process has held .*trees\.h5\.lock"):
            add_trees(store, [sample_tree("new")])
        assert names_in(store) == ["first"]


@pytest.mark.parametrize("use", [read_store, lambda path: add_trees(path, [sample_tree("new")])])
def test_ctrl_c_is_not_swallowed_by_the_finalisers_of_h5py(store, use):
    def interrupt_a_finaliser(frame, event, _):
        if event == "call" and frame.f_code.co_qualname == "WeakValueDictionary.__init__.<locals>.remove":
            sys.setprofile(None)
            signal.raise_signal(signal.SIGINT)

    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.setprofile(interrupt_a_finaliser)
    try:
        with pytest.raises(KeyboardInterrupt):
            use(store)
    finally:
        sys.setprofile(None)
        assert signal.signal(signal.SIGINT, handler) is signal.default_int_handler
    assert names_in(store) == ["first"]


def test_threads_may_write_at_once(store):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda name: add_trees(store, [sample_tree(name)]), "abcd"))
    assert sorted(names_in(store)) == [*"abcd", "first"]


@pytest.mark.skipif(os.getuid() != 0, reason="Only root can act as two users.")
def test_a_second_member_of_its_group_may_write_a_store(unprivileged_store):
    unprivileged_store.chmod(0o664)
    unprivileged_store.parent.chmod(0o775)
    os.setresuid(0, 0, 0)
    os.chown(unprivileged_store.parent, -1, os.getgid())
    os.setresuid(NOBODY - 1, NOBODY - 1, 0)
    add_trees(unprivileged_store, [sample_tree("second")])
    assert names_in(unprivileged_store) == ["first", "second"]
