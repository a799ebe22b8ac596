"""Format 1 is promised for ever: never regenerate the fixture, and never change these values."""

import re
import shutil

import h5py
import pytest

from tests.trees.storage.samples import FORMAT_1, ROOT
from treegen.trees.data import Recipe
from treegen.trees.storage import read_store

CHECKSUM = "04177c13137303fb144735354b68f48ed5f674c3801c5131fa3412d41763be01"


def test_the_fixture_opens_whole():
    game, (learned, safe), checksum, _ = read_store(FORMAT_1)
    assert checksum == CHECKSUM
    assert game.name == "español"
    assert game.answers == ("dueño", "leñas", "señor", "sueño")
    assert game.guesses == (*game.answers, "añejo", "niños")

    assert learned.name == "vía"
    assert learned.recipe == Recipe(
        strategy="qlearning",
        mode="hard",
        settings={"episodes": 2000, "epsilon": 0.3, "pairs": True, "label": "año"},
        seed=7,
        opening=("señor",),
        max_guesses=5,
        weights="file",
    )
    assert [type(value) for value in learned.recipe.settings.values()] == [int, float, bool, str]
    assert learned.words == ["señor", "dueño", "leñas", "sueño"]
    assert learned.children == [{"byyyb": 1, "yggbb": 2, "gyyyb": 3}, {}, {}, {}]
    assert learned.weight_of == {"dueño": 5, "leñas": 1, "señor": 40, "sueño": 9}
    assert list(zip(*learned.alternatives, strict=True)) == [(0, 3, 1.75, 2, 4), (0, 4, 2.25, 3, 3)]
    assert learned.curve.tolist() == [[1000, 2.5], [2000, 1.75]]

    assert safe.name == "safe"
    assert safe.recipe == Recipe("optimal", objective="worst", cover="all", note="The search was bounded.")
    assert safe.words == ["dueño", "niños", "leñas", "señor", "añejo", "sueño"]
    assert safe.children[0] == {"bbbyy": 1, "bbyyb": 2, "bbyyy": 3, "bbgyg": 4, "bgggg": 5}
    assert safe.weights.tolist() == [100, 100, 100, 100, 1, 1]
    assert (safe.alternatives.node.size, safe.curve.shape) == (0, (0, 2))
    assert learned.replay.faults == safe.replay.faults == []


@pytest.fixture
def manual_example(tmp_path, monkeypatch):
    """Runs the Python of docs/store-format.md on a copy of the fixture, and returns what it defined."""
    manual = (ROOT / "docs" / "store-format.md").read_text(encoding="utf-8")
    shutil.copyfile(FORMAT_1, tmp_path / "trees.h5")
    monkeypatch.chdir(tmp_path)

    def run():
        defined = {}
        exec("".join(re.findall(r"```python\n(.*?)```", manual, re.DOTALL)), defined)
        return defined

    return run


def test_the_manual_reads_a_store_with_h5py_alone(manual_example, capsys):
    next_guess = manual_example()["next_guess"]
    assert capsys.readouterr().out.splitlines() == ["vía señor 7", "safe dueño 7"]
    assert next_guess("vía", ["gyyyb"]) == "sueño"
    assert next_guess("safe", ["bbgyg"]) == "añejo"
    assert next_guess("vía", ["bbbbb"]) is None


def test_the_manuals_checksum_notices_a_change(manual_example):
    with h5py.File("trees.h5", "r+") as file:
        file["trees/safe/weights"][0] = 99
    with pytest.raises(AssertionError, match="damaged"):
        manual_example()
