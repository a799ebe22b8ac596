"""Every fault is made for real, in a copy of the format-1 fixture."""

import json
import os
import random
import shutil
import subprocess
import sys

import h5py
import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tests.trees.storage.samples import FORMAT_1, plain
from treegen.errors import StoreError
from treegen.trees.audit import audit
from treegen.trees.storage import container, read_store
from treegen.trees.storage.container import FORMAT


@pytest.fixture
def copy(tmp_path):
    return shutil.copyfile(FORMAT_1, tmp_path / "copy.h5")


def refusal(path):
    with pytest.raises(StoreError) as caught:
        read_store(path)
    message = str(caught.value)
    assert str(path) in message
    assert message.isprintable()
    return message


def fixture_arrays():
    with FORMAT_1.open("rb") as stream:
        return container.unpack(stream)[1]


def with_manifest_value(place, value):
    """The fixture's arrays with one value of the manifest set."""
    arrays = fixture_arrays()
    manifest = record = json.loads(arrays["manifest"].tobytes())
    for key in place[:-1]:
        record = record[key]
    record[place[-1]] = value
    return {**arrays, "manifest": np.frombuffer(json.dumps(manifest).encode(), np.uint8)}


def test_reading_imports_neither_the_writer_nor_numba():
    script = (
        "import pathlib, sys, treegen.trees.storage as storage;"
        "storage.read_store(pathlib.Path(sys.argv[1])); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script, FORMAT_1], text=True).split()
    assert "h5py" in loaded
    assert not {"filelock", "numba"} & set(loaded)


def test_a_missing_store_says_how_to_make_one(tmp_path):
    assert "treegen build" in refusal(tmp_path / "none.h5")


def test_a_folder_and_a_pipe_are_not_stores(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "it is a folder" in refusal(tmp_path)
    assert "not a regular file" in refusal(tmp_path / "pipe")


@pytest.mark.parametrize(("content", "cause"), [(b"", "it is empty"), (b"salet,cadet\n", "not an HDF5 file")])
def test_other_files_are_not_stores(copy, content, cause):
    copy.write_bytes(content)
    assert cause in refusal(copy)


def test_another_programs_hdf5_file_is_not_a_store(copy):
    with h5py.File(copy, "w") as file:
        file["temperatures"] = [1.5, 2.5]
    assert "not a treegen store" in refusal(copy)


def test_a_newer_format_asks_for_an_upgrade_whatever_else_it_holds(copy):
    with h5py.File(copy, "r+") as file:
        file.attrs.update(treegen_format=FORMAT + 1, novelty="yes")
        del file["words"]
    cause = f"format {FORMAT + 1}, and this release reads up to format {FORMAT}. Upgrade"
    assert cause in refusal(copy)


def test_every_truncation_is_refused(copy):
    whole = copy.read_bytes()
    for size in [*range(0, 64, 4), *range(64, len(whole), 97), len(whole) - 1]:
        copy.write_bytes(whole[:size])
        message = refusal(copy)
        assert size < 64 or "cut short" in message


def test_single_byte_corruptions_give_an_error_or_the_same_contents(copy):
    whole, expected = copy.read_bytes(), list(map(plain, read_store(copy).trees))
    generator, refused = random.Random(0), 0
    for _ in range(200):
        damaged = bytearray(whole)
        damaged[generator.randrange(len(whole))] ^= generator.randrange(1, 256)
        copy.write_bytes(damaged)
        try:
            assert list(map(plain, read_store(copy).trees)) == expected
        except StoreError:
            refused += 1
    assert refused > 100


@pytest.mark.parametrize(
    ("array", "place", "value", "cause"),
    [
        ("parent", 1, 1, "cycle"),
        ("parent", slice(1, 3), [2, 1], "cycle"),
        ("parent", 0, 3, "node 0 is not a root"),
        ("parent", 2, -1, "parent's index is out of range"),
        ("parent", 3, 2**31 - 1, "parent's index is out of range"),
        ("guess", 1, 6, "guess's index is out of range"),
        ("guess", 1, -1, "guess's index is out of range"),
        ("feedback", 3, 242, "pattern is out of range"),
        ("feedback", 2, 39, "two branches for one feedback"),
        ("feedback", 2, 0, "not sorted"),
        ("weights", 0, 0, "weight is not positive"),
        ("curve", (0, 1), np.nan, "not all numbers"),
        ("alternatives/node", 1, 4, "alternative's index is out of range"),
        ("alternatives/node", 0, 1, "not sorted by node"),
        ("alternatives/guess", 0, -1, "alternative's index is out of range"),
        ("alternatives/mean", 0, np.inf, "not a positive number"),
        ("guess", 1, 5, "do not match its checksum"),
        ("weights", 0, 6, "do not match its checksum"),
    ],
)
def test_an_edited_value_is_named(copy, array, place, value, cause):
    with h5py.File(copy, "r+") as file:
        file[f"trees/vía/{array}"][place] = value
    assert cause in refusal(copy)


GUESS = "trees/vía/guess"


def virtual(file):
    layout = h5py.VirtualLayout((4,), "<i4")
    layout[:] = h5py.VirtualSource(str(FORMAT_1), GUESS, (4,))
    file.create_virtual_dataset(GUESS, layout)


def huge_chunk(file):
    file.create_dataset(GUESS, (4,), "<i4", maxshape=(None,), chunks=(2**28,))


def external_storage(file):
    file.create_dataset(GUESS, (4,), "<i4", external=[(str(FORMAT_1), 0, 16)])


@pytest.mark.parametrize(
    ("replacement", "cause"),
    [
        (lambda file: None, "is missing"),
        (h5py.ExternalLink(str(FORMAT_1), GUESS), "external link"),
        (h5py.SoftLink("/trees/safe/guess"), "soft link"),
        (virtual, "virtual dataset"),
        (external_storage, "external storage"),
        (lambda file: file.create_dataset(GUESS, (2**38,), "<i4", chunks=True), "1,099,511,627,776 bytes"),
        (lambda file: file.create_dataset(GUESS, (2**38,), "<i4"), "more than the file holds"),
        (huge_chunk, "more than the file holds"),
        (lambda file: file.create_dataset(GUESS, data=np.int32([2, 0, 1, 3]), compression="lzf"), "filter"),
        (lambda file: file.create_group(GUESS), "holds no array"),
        (lambda file: file.update({GUESS: file["trees"]}), "holds no array"),
        (np.dtype("<i4"), "holds no array"),
        (h5py.Empty("<i4"), "not an array"),
        (np.int32(2), "not an array"),
        (["señor", "dueño"], "not an array of numbers or fixed-length text"),
        (np.float64([2, 0, 1, 3]), "has the type <f8, not <i4"),
        (np.int32([2, 0, 1]), "differ in shape"),
        (np.int32([[2, 0], [1, 3]]), "differ in shape"),
    ],
)
def test_a_replaced_array_is_named(copy, replacement, cause):
    with h5py.File(copy, "r+") as file:
        del file[GUESS]
        if callable(replacement):
            replacement(file)
        else:
            file[GUESS] = replacement
    assert cause in refusal(copy)


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        (lambda file: file.update(extra=[1]), "'extra' is no part of a store"),
        (lambda file: file.update({"\x1b[2J": [1]}), "no part of a store"),
        (lambda file: file.copy("trees/safe", "trees/unlisted"), "no part of a store"),
        (lambda file: file["trees"].attrs.update(owner=1), "unknown attribute"),
        (lambda file: file.attrs.update(owner=1), "attributes are not those of a store"),
        (lambda file: file.attrs.pop("sha256"), "attributes are not those of a store"),
        (lambda file: file.attrs.update(sha256="0" * 64), "not a fixed-length string"),
        (lambda file: file.attrs.update(sha256=np.bytes_("0" * 64)), "do not match its checksum"),
        (lambda file: file.attrs.update(treegen_format="1"), "not an integer"),
        (lambda file: file.attrs.update(treegen_format=0), "no format 0"),
    ],
)
def test_nothing_in_the_file_is_ignored(copy, edit, cause):
    with h5py.File(copy, "r+") as file:
        edit(file)
    assert cause in refusal(copy)


def test_arrays_past_the_limit_are_refused(copy, monkeypatch):
    monkeypatch.setattr(container, "MAX_BYTES", 100)
    assert "the limit is 100" in refusal(copy)


def chain(length):
    return {
        GUESS: np.zeros(length, "<i4"),
        "trees/vía/parent": np.arange(-1, length - 1, dtype="<i4"),
        "trees/vía/feedback": np.zeros(length, "<u2"),
    }


def words(text):
    return {"words": np.array([word.encode(errors="surrogateescape") for word in text.split()])}


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        (chain(101), "more than 100 guesses"),
        (chain(0), "no nodes"),
        ({"trees/vía/weights": np.ones(5, "<i8")}, "weights do not match"),
        ({"trees/vía/curve": np.ones(4)}, "two columns"),
        ({"trees/vía/alternatives/worst": np.ones(1, "<i4")}, "differ in shape"),
        ({"manifest": np.frombuffer(b"{", np.uint8)}, "not JSON"),
        ({"manifest": np.frombuffer(b"[" * 100_000, np.uint8)}, "not JSON"),
        (words("leñas dueño señor sueño añejo niños"), "not sorted"),
        (words("dueño leñas señor sueño añejo añejo"), "distinct"),
        (words("dueño leñas señor sueño añejo niño5"), "is not a word"),
        (words("dueño leñas señor sueño añejo niño"), "differ in length"),
        (words("dueño leñas señor sueño añejo ni\udcf1os"), "not UTF-8"),
    ],
)
def test_a_right_checksum_excuses_no_bad_array(copy, changes, cause):
    copy.write_bytes(container.pack(1, fixture_arrays() | changes))
    assert cause in refusal(copy)


def test_a_tree_may_be_as_deep_as_the_limit(copy):
    copy.write_bytes(container.pack(1, fixture_arrays() | chain(100)))
    assert len(read_store(copy).trees[0].words) == 100


RECIPE = ("trees", 0, "recipe")
BAD_MANIFESTS = [
    (("trees",), [], "lists no trees"),
    (("game",), [], "just the keys name, answers"),
    (("game", "name"), None, "no name"),
    (("game", "answers"), 7, "count of answers"),
    (("trees", 0, "name"), 5, "no name"),
    (("trees", 0, "name"), "a/b", "cannot name a tree"),
    (("trees", 1, "name"), "vía", "missing"),
    (("trees", 0, "figures"), {}, "just the keys total"),
    ((*RECIPE, "colour"), "red", "just the keys strategy"),
    ((*RECIPE, "strategy"), "", "strategy cannot be"),
    ((*RECIPE, "mode"), "easy", "mode cannot be 'easy'"),
    ((*RECIPE, "settings"), {"top": [1]}, "settings cannot be"),
    ((*RECIPE, "seed"), True, "seed cannot be"),
    ((*RECIPE, "opening"), ["salet"], "opening cannot be"),
    ((*RECIPE, "max_guesses"), 0, "max_guesses cannot be"),
    ((*RECIPE, "objective"), "best", "no objective"),
    ((*RECIPE, "weights"), 1, "weights cannot be"),
    ((*RECIPE, "cover"), "some", "cover cannot be"),
    ((*RECIPE, "cover"), "likely", "in tree vía"),
    ((*RECIPE, "proof"), "total", "proof cannot be"),
    ((*RECIPE, "note"), None, "note cannot be"),
]


@pytest.mark.parametrize(("place", "value", "cause"), BAD_MANIFESTS)
def test_a_right_checksum_excuses_no_bad_manifest(copy, place, value, cause):
    copy.write_bytes(container.pack(1, with_manifest_value(place, value)))
    assert cause in refusal(copy)


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["all", "strict"]),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.text(), inner, max_size=2),
    max_leaves=3,
)


@settings(
    derandomize=True, database=None, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck)
)
@given(st.sampled_from([place for place, _, _ in BAD_MANIFESTS]), JSON)
def test_any_manifest_gives_usable_trees_or_our_error(copy, place, value):
    copy.write_bytes(container.pack(1, with_manifest_value(place, value)))
    try:
        trees = read_store(copy).trees
    except StoreError as error:
        assert str(error).isprintable()
    else:
        assert [audit(tree).as_json()["total"] for tree in trees] == [7, 7]
