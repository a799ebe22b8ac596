"""data/likely.csv, and the script that makes it."""

import csv
from pathlib import Path

import numpy as np
import pytest

from data import fit_likely

DATA = Path(__file__).parents[1] / "data"
KNOWN = {"ask", "bake", "book", "box", "bras", "cry", "fly", "hear", "up"}


@pytest.fixture(scope="module")
def lines():
    return (DATA / "likely.csv").read_text(encoding="ascii").splitlines()


@pytest.fixture(scope="module")
def rows(lines):
    return list(csv.DictReader(line for line in lines if not line.startswith("#")))


def test_the_file_begins_with_its_credits(lines):
    assert lines[:4] == fit_likely.HEADER.splitlines()
    assert lines[3] == "word,likeness,zipf,common"
    for credit in ("wordfreq", "SUBTLEX", "SCOWL", "CC BY-SA 4.0", "data/README.md"):
        assert credit in " ".join(lines[:3])


def test_the_file_has_exactly_the_bundled_words_in_order(rows):
    bundled = [word for name in fit_likely.LISTS for word in (DATA / name).read_text("ascii").split()]
    assert len(bundled) == 14_855
    assert [row["word"] for row in rows] == sorted(bundled)


def test_every_word_has_a_chance(rows):
    assert all(1 <= int(row["likeness"]) <= 1_000_000 for row in rows)
    assert all(0 <= int(row["zipf"]) <= 800 for row in rows)
    assert {row["common"] for row in rows} == {"0", "1"}


def test_the_fit_recovers_known_coefficients():
    random = np.random.default_rng(0)
    count, true = 40_000, np.array([-1.0, 2.0, -0.7])
    x = np.column_stack([np.ones(count), random.normal(size=count), random.integers(2, size=count)])
    y = (random.logistic(size=count) < x @ true).astype(float)
    assert fit_likely.fit(x, y) == pytest.approx(true, abs=0.1)


def test_the_fit_is_finite_when_a_feature_rules_words_out():
    x = np.array([[1.0, 0], [1, 0], [1, 1], [1, 1]])
    chances = fit_likely.predict(x, fit_likely.fit(x, np.array([1.0, 0, 0, 0])))
    assert 0 < chances[-1] < 0.05


def test_s_forms():
    words = ["books", "boxes", "flies", "brass", "focus", "baked"]
    assert [word for word in words if fit_likely.is_s_form(word, KNOWN)] == ["books", "boxes", "flies"]


def test_ed_forms():
    forms = ["baked", "asked", "cried", "upped"]
    others = ["embed", "heard", "books"]
    assert [word for word in forms + others if fit_likely.is_ed_form(word, KNOWN)] == forms


def test_a_word_has_the_smallest_english_or_american_size(tmp_path):
    (tmp_path / "english-words.35").write_text("color\ncrane\n")
    (tmp_path / "american-words.10").write_text("color\n")
    (tmp_path / "british-words.10").write_text("crane\nfibre\n")
    assert fit_likely.read_scowl(tmp_path, "words") == {"color": 10, "crane": 35}


def test_the_script_says_when_scowl_is_absent(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        fit_likely.main([str(tmp_path)])
    assert f"SCOWL's lists are missing from {tmp_path}" in capsys.readouterr().err
