"""What `treegen site` writes, and what it leaves alone."""

import errno
import gzip
import json
import os
from pathlib import Path

import pytest
import treegen_server
from treegen_server import write_site
from treegen_server.site.folder import MANIFEST, replace_site

from tests.server.stores import tree_data, write_store
from treegen import InputError
from treegen.cli.app import run

STATIC = Path(treegen_server.__file__).parent / "static"
OLD = {"index.html": b"old", "gone/a.js": b"a", "kept/b.js": b"b"}
NEW = {"index.html": b"new", "added/c.js": b"c", "kept/b.js": b"b2"}


def contents(folder):
    """Files with their bytes, and folders with None."""
    paths = folder.rglob("*")
    return {
        path.relative_to(folder).as_posix(): path.read_bytes() if path.is_file() else None for path in paths
    }


def trees_in(folder):
    [data] = folder.glob("static-*/trees.json")
    return [tree["audit"]["name"] for tree in json.loads(data.read_bytes())["trees"]]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "public"


@pytest.fixture
def site(tmp_path, folder):
    """Runs the command on a store of two trees."""
    store = write_store(tmp_path / "two.h5", tree_data("one", "crane"), tree_data("two", "slate"))
    return lambda *flags, target=folder: run(["site", str(target), "--store", str(store), *flags])


def test_the_prebuilt_site_is_the_served_page_with_the_daily_trees(folder):
    assert write_site(folder) == trees_in(folder) == ["daily", "daily-hard"]
    files = {name: content for name, content in contents(folder).items() if content}
    [static] = (path.name for path in folder.glob("static-*"))
    changed = {
        name
        for name, content in contents(STATIC).items()
        if content and files.get(f"{static}/{name}") != content
    }
    assert changed == {"index.html", "js/backend.js"}
    page = (STATIC / "index.html").read_text().replace("static/", f"{static}/")
    assert set(page.splitlines()) < set(files["index.html"].decode().splitlines())
    assert sum(len(gzip.compress(content, 6)) for content in files.values()) <= 600_000
    for notice in (b"MIT License", b"CC BY-SA 4.0", b"Robyn Speer", b"Kevin Atkinson", b"CatchemAl"):
        assert notice in files["credits.txt"]


def test_ones_own_store_gives_every_tree_or_those_named(site, folder):
    assert (site(), trees_in(folder)) == (0, ["one", "two"])
    first = contents(folder)
    assert (site("--tree", "two", "--tree", "two"), trees_in(folder)) == (0, ["two"])
    assert contents(folder)["service-worker.js"] != first["service-worker.js"]
    assert contents(folder).keys() & first.keys() == {
        "index.html",
        "service-worker.js",
        "credits.txt",
        MANIFEST,
    }
    assert (site(), contents(folder)) == (0, first)


def test_an_unknown_tree_writes_nothing(site, folder, capsys):
    assert site("--tree", "three") == 2
    assert "Choose from one, two" in capsys.readouterr().err
    assert not folder.exists()


@pytest.mark.parametrize(
    ("name", "text"),
    [("index.html", "mine"), (".hidden", ""), ("deep/notes.txt", "mine"), (MANIFEST, "{"), (MANIFEST, "[]")],
)
def test_a_folder_with_other_files_is_refused(site, folder, capsys, name, text):
    (folder / name).parent.mkdir(parents=True)
    (folder / name).write_text(text)
    before = contents(folder)
    assert (site(), contents(folder)) == (2, before)
    assert "not a site that treegen wrote" in " ".join(capsys.readouterr().err.split())


def test_a_file_or_no_name_is_no_folder(site, folder):
    folder.write_text("mine")
    assert [site(target=target) for target in (folder, folder / "inside", "")] == [2, 2, 2]
    assert folder.read_text() == "mine"


def test_the_current_folder_can_be_the_site(site, folder, monkeypatch):
    folder.mkdir()
    monkeypatch.chdir(folder)
    assert [site(target="."), site(target=".")] == [0, 0]
    assert Path("index.html").is_file()


def test_a_site_is_replaced_and_files_added_to_it_stay(folder):
    replace_site(folder, OLD)
    mine = {"CNAME": b"example.org", "kept/mine.js": b"mine"}
    for name, content in mine.items():
        (folder / name).write_bytes(content)
    replace_site(folder, NEW)
    after = contents(folder)
    assert after == NEW | mine | {"added": None, "kept": None, MANIFEST: after[MANIFEST]}


def test_an_added_file_in_the_way_is_not_overwritten(folder):
    replace_site(folder, OLD)
    (folder / "mine.js").write_text("mine")
    before = contents(folder)
    with pytest.raises(InputError, match=r"mine\.js is in the way"):
        replace_site(folder, NEW | {"mine.js": b""})
    assert contents(folder) == before


@pytest.mark.parametrize("listed", ["../outside/a.js", "link/a.js"])
def test_nothing_outside_the_folder_is_touched(folder, tmp_path, listed):
    replace_site(tmp_path / "outside", {"a.js": b"mine"})
    replace_site(folder, OLD)
    (folder / "link").symlink_to(tmp_path / "outside")
    (folder / MANIFEST).write_text(json.dumps({"written_by": "treegen site", "files": [*OLD, listed]}))
    with pytest.raises(InputError, match="in the way"):
        replace_site(folder, NEW)
    assert (tmp_path / "outside/a.js").read_bytes() == b"mine"


@pytest.mark.parametrize("failure", [OSError(errno.ENOSPC, "No space left"), KeyboardInterrupt()])
@pytest.mark.parametrize("moves", range(len(NEW) + 1))
@pytest.mark.parametrize("had_a_site", [True, False])
def test_a_failure_at_any_step_changes_nothing(folder, monkeypatch, failure, moves, had_a_site):
    if had_a_site:
        replace_site(folder, OLD)
    before, calls = contents(folder.parent), iter(range(100))

    def replace(source, target):
        if next(calls) == moves:
            raise failure
        os.rename(source, target)  # noqa: PTH104

    monkeypatch.setattr(Path, "replace", replace)
    with pytest.raises(InputError if isinstance(failure, OSError) else KeyboardInterrupt):
        replace_site(folder, NEW)
    assert contents(folder.parent) == before


def test_what_a_killed_run_left_is_cleared(folder):
    (folder / ".treegen-draft/new").mkdir(parents=True)
    replace_site(folder, {"index.html": b""})
    assert contents(folder).keys() == {"index.html", MANIFEST}
