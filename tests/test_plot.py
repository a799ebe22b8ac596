import subprocess
import sys
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest

import treegen
from treegen.plot import MAX_TREES, plot_audits

CURVE = np.array([(10, 4.0), (100, 3.5), (10_000, 3.2)])


@pytest.fixture(scope="module")
def audit(small_store):
    return treegen.open_store(small_store)["entropy"].audit()


def texts_of(folder, audits, curves=None):
    plot_audits(folder / "plot.svg", audits, curves)
    return [text.text for text in ElementTree.parse(folder / "plot.svg").findall(".//{*}text")]


def test_png(tmp_path, audit):
    plot_audits(str(tmp_path / "PLOT.PNG"), [audit])
    assert (tmp_path / "PLOT.PNG").read_bytes().startswith(b"\x89PNG")


def test_each_tree_shows_its_counts_and_only_a_learner_a_curve(tmp_path, audit):
    audits = [replace(audit, name=f"tree-{number}") for number in range(5)]
    texts = texts_of(tmp_path, audits, {"tree-0": CURVE, "tree-1": np.empty((0, 2))})
    assert [texts.count(each.name) for each in audits] == [2, 1, 1, 1, 1]
    assert texts.count(str(audit.histogram[3])) == 5


def test_long_games_share_the_last_bar(tmp_path, audit):
    deep = replace(audit, histogram={3: 79, 9: 20, 40: 17}, worst=40, lost=("word",) * 37)
    texts = texts_of(tmp_path, [deep])
    assert {"8+", "37", "Guesses to find the answer (red: lost)"} <= set(texts)
    assert "Episodes played" not in texts


@pytest.mark.filterwarnings("error")
def test_names_stay_text(tmp_path, audit):
    names = [r"$\nonsense{$", "_hidden", "<b>&", "木"]
    texts = texts_of(tmp_path, [replace(audit, name=name) for name in names], dict.fromkeys(names, CURVE))
    assert [texts.count(name) for name in names] == [2, 2, 2, 2]


@pytest.mark.parametrize(
    ("name", "trees"),
    [("plot.bmp", 1), ("plot", 1), ("absent/plot.svg", 1), ("a.svg", 0), ("a.svg", MAX_TREES + 1)],
)
def test_an_error_names_the_file_and_writes_nothing(tmp_path, audit, name, trees):
    with pytest.raises(treegen.InputError) as raised:
        plot_audits(tmp_path / name, [audit] * trees)
    assert str(tmp_path / name) in str(raised.value)
    assert not any(tmp_path.iterdir())


def test_playing_and_simulating_load_neither_matplotlib_nor_numba(small_store):
    code = (
        "import sys, treegen; treegen.Environment().step('crane');"
        "treegen.simulate(treegen.open_store(sys.argv[1]).pick(), 9);"
        "print({'matplotlib', 'numba'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code, small_store], text=True) == "set()\n"
