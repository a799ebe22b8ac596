"""The kernel cache's files. test_jit.py has kernels that go through them."""

import os
import shutil
import subprocess
import sys

import pytest

from treegen.search.kernels.cache import CacheFolder


@pytest.fixture
def folder(tmp_path):
    return CacheFolder(tmp_path, b"this version")


def other_version(base, *files, name="kernels-0123456789abcdef"):
    for file in files:
        (base / name / file).parent.mkdir(parents=True, exist_ok=True)
        (base / name / file).touch()
        os.utime(base / name / file, (0, 0))
    os.utime(base / name, (0, 0))
    return base / name


def test_a_file_that_is_cut_or_changed_anywhere_is_missing(folder):
    folder.write("scan", b"machine code")
    assert folder.read("scan") == b"machine code"
    (path,) = folder.path.iterdir()
    whole = path.read_bytes()
    for at in range(len(whole)):
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :]):
            path.write_bytes(damaged)
            assert folder.read("scan") is None


def test_another_kernels_file_is_not_taken(folder):
    folder.write("scan", b"machine code")
    (folder.path / "scan.nbc").rename(folder.path / "sift.nbc")
    assert folder.read("sift") is None


def test_a_folder_that_cannot_be_made_holds_nothing(tmp_path):
    (tmp_path / "file").touch()
    folder = CacheFolder(tmp_path / "file", b"")
    folder.write("scan", b"machine code")
    assert folder.read("scan") is None


def test_old_versions_are_removed(folder, tmp_path):
    other_version(tmp_path, "scan-1.nbc", ".sift-1.nbc.0f-draft")
    folder.write("scan", b"")
    assert list(tmp_path.iterdir()) == [folder.path]


def test_a_version_that_only_reads_its_cache_is_still_in_use(folder, tmp_path):
    other = CacheFolder(tmp_path, b"another version")
    other.write("scan", b"theirs")
    os.utime(other.path, (0, 0))
    other.read("scan")
    os.utime(other.path / "scan.nbc", (0, 0))  # As on a disk that keeps no times of access.
    folder.write("scan", b"ours")
    assert other.read("scan") == b"theirs"


def test_a_version_whose_folder_was_removed_makes_it_again(folder):
    folder.write("scan", b"")
    shutil.rmtree(folder.path)
    folder.write("scan", b"again")
    assert folder.read("scan") == b"again"


def test_what_is_not_ours_stays(folder, tmp_path):
    theirs = other_version(tmp_path, "their.nbc", name="project_0123456789abcdef")
    other_version(tmp_path, "their.nbc", name="kernels-of-mine")
    other_version(tmp_path, "scan.nbc", "notes.txt")
    (tmp_path / "kernels-1111111111111111").symlink_to(theirs)
    holder = other_version(tmp_path, "scan.nbc", name="kernels-2222222222222222")
    (holder / "link").symlink_to(theirs)
    for path in (holder, tmp_path / "kernels-1111111111111111"):
        os.utime(path, (0, 0), follow_symlinks=False)
    before = set(tmp_path.rglob("*"))
    folder.remove_old_versions()
    assert set(tmp_path.rglob("*")) == before


def test_with_no_home_nothing_is_kept_and_nothing_fails(no_home):
    folder = CacheFolder.of_this_version()
    folder.write("scan", b"machine code")
    assert folder.read("scan") is None


def test_a_search_without_the_compiler_names_the_setting():
    command = [sys.executable, "-m", "treegen", "next", "qajaq:bbbbb"]
    done = subprocess.run(
        command, env=os.environ | {"NUMBA_DISABLE_JIT": "1"}, capture_output=True, text=True
    )
    assert (done.returncode, "Unset NUMBA_DISABLE_JIT" in done.stderr) == (2, True)
