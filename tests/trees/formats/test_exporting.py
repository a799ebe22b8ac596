import csv
import json
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.trees.formats.samples import OLSON, PATHS, SELBY, exported
from tests.trees.storage.samples import GAME, first_fit, sample_tree
from treegen.errors import InputError, StoreError
from treegen.game.branch import Branch
from treegen.game.lists import Game
from treegen.game.rules import MODES
from treegen.trees.data import Nodes
from treegen.trees.formats import parse_tree
from treegen.trees.formats.spreadsheet import as_csv

IMPORTABLE = ["paths", "selby", "olson", "csv"]
TREE = sample_tree(opener="crane")


def test_each_format_has_its_published_shape():
    assert exported(TREE, "paths") == PATHS
    assert exported(TREE, "selby") == SELBY
    bare = json.loads(exported(TREE, "olson"), object_hook=without_figures)
    assert bare == json.loads(OLSON)
    header, *rows = csv.reader(exported(TREE, "csv").splitlines())
    assert header == ["answer", "guesses", "path"]
    games = [line.split(",") for line in PATHS.split()]
    assert rows == sorted([words[-1], str(len(words)), " ".join(words)] for words in games)


def without_figures(node):
    return {key: value for key, value in node.items() if key not in ("depth", "ranking")}


def test_each_olson_node_has_its_depth_and_counts():
    root = json.loads(exported(TREE, "olson"))
    nodes = [root, root["map"]["00000"], root["map"]["00000"]["map"]["02222"]]
    figures = [(node["depth"], node["ranking"]["counts"]) for node in nodes]
    assert figures == [(3, [1, 5, 2, 1]), (2, [1, 2, 1]), (1, [1, 1])]


def test_text_in_csv_is_never_a_formula():
    assert as_csv([["=1+2", "-x", -3, 'a,"b"']]) == '\'=1+2,\'-x,-3,"a,""b"""\n'


def test_a_csv_line_that_contradicts_itself_is_refused():
    with pytest.raises(InputError, match="Line 2: the path"):
        parse_tree(exported(TREE, "csv").replace("bumpy,2", "dumpy,2"), GAME, "normal")


def test_a_tree_that_covers_all_has_a_line_for_every_legal_word():
    lines = exported(sample_tree(cover="all"), "paths").split()
    assert sorted(line.split(",")[-1] for line in lines) == sorted(GAME.guesses)


def test_dot_draws_to_a_depth_and_marks_what_it_cut():
    tree = sample_tree(game=Game(["bumpy", "dumpy", "jumpy"], ["salet"]), opener="salet")
    assert exported(tree, "dot", depth=2).splitlines() == [
        'digraph "first" {',
        "  rankdir=LR;",
        "  node [shape=box];",
        r'  n0 [label="salet\n3 left"];',
        r'  n1 [label="bumpy\n3 left", color=darkgreen, penwidth=2, style=dashed];',
        '  n0 -> n1 [label="bbbbb"];',
        "}",
    ]
    assert exported(tree, "dot").count("->") == 3


@pytest.mark.parametrize(
    ("format", "depth", "cause"),
    [
        ("xml", None, "paths, selby, olson, csv, dot"),
        ("paths", 2, "Leave out --depth"),
        ("dot", 0, "1 or more"),
    ],
)
def test_bad_options_are_refused(format, depth, cause):
    with pytest.raises(InputError, match=cause):
        exported(TREE, format, depth=depth)


def test_an_unsound_tree_is_not_exported_with_words_missing():
    with pytest.raises(StoreError, match="unsound: bumpy is never won"):
        exported(replace(TREE, nodes=Nodes.flatten(Branch("crane"), GAME)), "paths")


@st.composite
def games(draw):
    # Words of b, g and y look like feedback, and the others stand for any script.
    alphabet = draw(st.sampled_from(["bgy", "abcde", "ñßéa", "ужин", "あいう", "οσς"]))
    length = draw(st.integers(2, 10))
    word = st.text(alphabet, min_size=length, max_size=length)
    return Game(draw(st.lists(word, min_size=1, max_size=15)), draw(st.lists(word, max_size=4)))


@settings(derandomize=True, database=None, deadline=None)
@given(games(), st.sampled_from(MODES), st.sampled_from(["answers", "all"]), st.integers(0, 20))
def test_export_then_import_gives_the_same_tree(game, mode, cover, pick):
    opener = game.guesses[pick % len(game.guesses)]
    tree = sample_tree(game=game, opener=opener, mode=mode, cover=cover)
    expected = (first_fit(tree.covered, opener), "answers" if tree.covered == game.answers else "all")
    for format in IMPORTABLE:
        assert parse_tree(exported(tree, format), game, mode) == expected


@pytest.mark.parametrize("format", IMPORTABLE)
def test_the_deepest_tree_survives_and_one_turn_more_is_refused(format):
    words = [f"a{chr(0x4E00 + number)}" for number in range(101)]
    deepest, deeper = Game(words[:100]), Game(words)
    text = exported(sample_tree(game=deepest), format)
    assert parse_tree(text, deepest, "strict")[0] == first_fit(deepest.answers)
    with pytest.raises(InputError, match=r"Line \d+: a game may take 100 guesses at most"):
        parse_tree(exported(sample_tree(game=deeper), format), deeper, "strict")


def test_csv_may_come_back_with_a_title_and_other_columns():
    text = exported(TREE, "csv")
    rows = [line.split(",") for line in text.splitlines()]
    edited = "My tree\n" + "".join(
        f'{at};"{path}";{answer.upper()}\n' for at, (answer, _, path) in enumerate(rows)
    )
    assert parse_tree(edited + ";;\n", GAME, "normal") == parse_tree(text, GAME, "normal")
