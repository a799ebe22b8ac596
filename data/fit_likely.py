"""Write likely.csv: how much each bundled word is like the listed answers. README.md gives the method."""

import argparse
from collections.abc import Container, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from wordfreq import zipf_frequency

Floats = NDArray[np.float64]

DATA = Path(__file__).parent
LISTS = ("answers.txt", "guesses-classic.txt", "guesses-nyt.txt")
SIZES = (10, 20, 35, 40, 50, 55, 60, 70, 80, 95)
COMMON_SIZE = 50
# No listed answer has size 95, so without a penalty that coefficient would have no finite best value.
RIDGE = 0.01
HEADER = """\
# Derived from wordfreq (Robyn Speer; its sources include SUBTLEX, free data by Marc Brysbaert et al.)
# and SCOWL (Copyright 2000-2018 by Kevin Atkinson). Keep data/README.md, with the full credits and notices,
# beside this file. Licence: CC BY-SA 4.0, https://creativecommons.org/licenses/by-sa/4.0/
word,likeness,zipf,common
"""


def read_scowl(folder: Path, kind: str) -> dict[str, int]:
    """The smallest size that holds each entry of SCOWL's English and American lists of one kind."""
    sizes: dict[str, int] = {}
    for size in SIZES:
        for spelling in ("english", "american"):
            path = folder / f"{spelling}-{kind}.{size}"
            if path.exists():
                # Debian's copy is UTF-8 and the original is Latin-1. Only ASCII entries can match.
                for entry in path.read_text(encoding="ascii", errors="replace").split():
                    sizes.setdefault(entry, size)
    return sizes


def is_s_form(word: str, known: Container[str]) -> bool:
    """Whether `word` looks like the plural or third person of a known word: books, boxes, flies."""
    return not word.endswith("ss") and _inflects(word, known, {"s": "", "es": "", "ies": "y"})


def is_ed_form(word: str, known: Container[str]) -> bool:
    """Whether `word` looks like the past tense of a known word: baked, asked, cried, upped."""
    doubled = word[-3:-2] == word[-4:-3] and word[:-3] in known
    return word.endswith("ed") and (doubled or _inflects(word, known, {"d": "", "ed": "", "ied": "y"}))


def _inflects(word: str, known: Container[str], endings: dict[str, str]) -> bool:
    return any(word.endswith(end) and word.removesuffix(end) + base in known for end, base in endings.items())


def features(words: Sequence[str], sizes: dict[str, int], names: Container[str]) -> dict[str, Floats]:
    """The regression's columns, by name. SCOWL's smallest size is the baseline, and has none."""
    zipf = np.array([zipf_frequency(word, "en") for word in words])
    columns = {
        "intercept": np.ones(len(words)),
        "zipf": zipf,
        "zipf over 3": np.maximum(zipf - 3, 0),
        **{f"size {size}": [sizes.get(word) == size for word in words] for size in SIZES[1:]},
        "no size": [word not in sizes for word in words],
        "-s form": [is_s_form(word, sizes) for word in words],
        "-ed form": [is_ed_form(word, sizes) for word in words],
        "name": [word in names for word in words],
    }
    return {name: np.asarray(column, dtype=np.float64) for name, column in columns.items()}


def predict(x: Floats, coefficients: Floats) -> Floats:
    return np.asarray(1 / (1 + np.exp(-x @ coefficients)), dtype=np.float64)


def fit(x: Floats, y: Floats) -> Floats:
    """The coefficients of a logistic regression of `y` on the columns of `x`, by Newton's method."""
    coefficients = np.zeros(x.shape[1])
    for _ in range(100):
        p = predict(x, coefficients)
        curvature = (x.T * (p * (1 - p))) @ x + RIDGE * np.eye(x.shape[1])
        step = np.linalg.solve(curvature, x.T @ (y - p) - RIDGE * coefficients)
        coefficients += step
        if np.abs(step).max() < 1e-9:
            return coefficients
    raise ArithmeticError("The fit did not converge.")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "scowl", nargs="?", type=Path, default="/usr/share/dict/scowl", help="SCOWL's folder (%(default)s)"
    )
    folder = parser.parse_args(arguments).scowl
    sizes, proper, upper = (read_scowl(folder, kind) for kind in ("words", "proper-names", "upper"))
    if set(sizes.values()) != set(SIZES) or not proper or not upper:
        parser.error(f"SCOWL's lists are missing from {folder}. Install Debian's scowl, or name its folder.")

    answers, *guesses = (set((DATA / name).read_text(encoding="ascii").split()) for name in LISTS)
    words = sorted(answers.union(*guesses))
    columns = features(words, sizes, {name.lower() for name in proper | upper})
    x = np.column_stack(list(columns.values()))
    coefficients = fit(x, np.array([word in answers for word in words], dtype=np.float64))
    for name, coefficient in zip(columns, coefficients, strict=True):
        print(f"{name:<12}{coefficient:8.3f}")

    common = {word for word, size in sizes.items() if size <= COMMON_SIZE}
    lines = (
        f"{word},{max(1, round(1e6 * chance))},{round(100 * zipf)},{int(word in common)}\n"
        for word, chance, zipf in zip(words, predict(x, coefficients), columns["zipf"], strict=True)
    )
    (DATA / "likely.csv").write_text(HEADER + "".join(lines), encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
