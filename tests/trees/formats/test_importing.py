import json
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.trees.formats.samples import OLSON, PATHS, SELBY, exported
from tests.trees.storage.samples import GAME, ROOT, first_fit, sample_tree
from treegen.errors import InputError
from treegen.game.lists import Game
from treegen.game.rules import MODES
from treegen.trees.data import Nodes, Recipe, TreeData
from treegen.trees.formats import export_tree, parse_tree, read_tree

EXPECTED = (first_fit(GAME.answers, "crane"), "answers")
TEXTS = {"paths": PATHS, "selby": SELBY, "olson": OLSON}
ANY_FORMAT = pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)


def refusal(text, game=GAME, mode="normal"):
    with pytest.raises(InputError) as caught:
        parse_tree(text, game, mode)
    assert str(caught.value).isprintable()
    return str(caught.value)


@ANY_FORMAT
@pytest.mark.parametrize(
    "save",
    [
        lambda text: text,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n\n").rstrip(),
        lambda text: text.replace("crane", "CRANE").replace("bumpy", "Bumpy"),
        lambda text: re.sub(r"(?m)^ +", "", text),
        lambda text: text.replace("    ", "\t"),
        lambda text: f"# my tree\n// of May\n{text}# the end",
        lambda text: f"```text\n{text}```\n",
    ],
)
def test_a_file_as_people_save_it_gives_the_same_tree(tmp_path, text, save):
    (tmp_path / "tree.txt").write_bytes(save(text).encode())
    assert read_tree(tmp_path / "tree.txt", GAME, "strict") == EXPECTED


@pytest.mark.parametrize(
    "text",
    [
        PATHS.replace(",", ";"),
        PATHS.replace(",", "\t"),
        PATHS.replace(",", ", "),
        PATHS.replace("\n", ",,\n") + ",,,\n",
        re.sub(r"\w+", r'"\g<0>"', PATHS),
        "My best tree\n\nGuess 1,Guess 2,Guess 3\n" + PATHS,
        "\n".join(sorted(PATHS.split(), reverse=True)),
        PATHS + "crane,cigar  # again\n",
        SELBY.lower(),
        "Total 20\n" + SELBY,
        "crane GGGGG1\n" + SELBY.replace("      GGGGG1\n", ""),
        SELBY.replace("      GYYBB1", "crane GYYBB1"),
        f"export default {OLSON};\n",
        json.dumps(json.loads(OLSON), sort_keys=True),
        OLSON.replace('"map"', '"size": 1' + "0" * 5000 + ', "x\\": ": [{"guess": ":"}], "map"'),
        OLSON.replace('"rebut"', '{"guess": "rebut"}').replace('"react"', '{"map": {}, "guess": "react"}'),
        OLSON.replace('"crane"', '" crane "').replace('"guess":', '"\\u0067uess"\n:'),
    ],
    ids=lambda text: "",
)
def test_the_liberties_of_each_format_give_the_same_tree(text):
    assert parse_tree(text, GAME, "normal") == EXPECTED


@pytest.mark.parametrize("format", TEXTS)
def test_accents_may_arrive_as_combining_marks(format):
    game = Game(["señor", "sueño"])
    text = unicodedata.normalize("NFD", exported(sample_tree(game=game), format))
    assert parse_tree(text, game, "normal")[0] == first_fit(game.answers)


@pytest.mark.parametrize(
    ("format", "old", "new", "message"),
    [
        ("paths", "crane,bumpy,sissy\n", "", "Line 2, after crane:bbbbb: the answer sissy is missing"),
        (
            "paths",
            "crane,bumpy\n",
            "",
            "Line 2, after crane:bbbbb: the answer bumpy is missing: no game ends",
        ),
        ("selby", "      BYBBY1 rebut GGGGG2\n", "", "Line 1: the answer rebut is missing"),
        ("olson", '"00002": "sissy",', "", "Line 3, after crane:bbbbb: the answer sissy is missing"),
        ("paths", "bumpy,sissy", "sissy", "Line 3, after crane:bbbbb: two guesses .* bumpy on line 2"),
        ("paths", "crane,cigar", "salet,cigar", "Line 9: two guesses for one history: salet here"),
        ("selby", "BYBBY1 rebut", "BBBBB1 sissy", "Line 5, after crane:bbbbb: two guesses"),
        ("olson", '"01001"', '"00000": "sissy", "01001"', "Line 7, after crane:bbbbb: two guesses"),
        ("paths", "rebut", "rebux", "Line 6: 'rebux' is not a word of tiny .*--game.*--answers"),
        ("paths", "crane\n", "crame\n", "Line 1: 'crame' is not a word"),
        ("paths", "crane\n", "crne,cigar\n", "Line 1: 'crne' is not a word"),
        ("paths", "crane\n", "crane,cigr\n", "Line 1: 'cigr' is not a word"),
        ("paths", "rebut", "\x1b[2J", r"Line 6: '\\x1b\[2j' is not a word"),
        ("selby", "dumpy", "dumpx", "Line 2, after crane:bbbbb bumpy:bgggg: 'dumpx' is not a word"),
        ("olson", '"guess": "bumpy"', '"guess": "bumps"', "Line 3, after crane:bbbbb: 'bumps' is not a word"),
        ("selby", "BYBBY1", "BYBBG1", "Line 5: wrong colours: crane scores bybby against rebut, not bybbg"),
        ("olson", "00002", "00001", "Line 5, after crane:bbbbb: wrong colours: bumpy scores bbbbg"),
        ("selby", "BYBBY1", "BYBB1", "Line 5: the feedback on crane does not have 5 tiles"),
        ("olson", "01001", "0100", "Line 7: the feedback on crane does not have 5 tiles"),
        (
            "paths",
            "crane,rebut",
            "crane,rebut,rebut",
            "Line 6, after .*: rebut is played after the game is won",
        ),
        ("paths", "crane,rebut", "crane,rebut,cigar,rebut", "Line 6, after .*: cigar is played after"),
        ("selby", "rebut GGGGG2", "rebut GGGGG2 cigar GGGGG3", "Line 5, after .*: cigar is played after"),
        ("olson", '"22222": "bumpy"', '"22222": "cigar"', "Line 4, after .*: cigar is played after"),
        ("paths", "crane,cigar\n", "crane,cigar\ncrane,jibed", "Line 10: jibed is not among .* misses salet"),
        ("selby", "rebut GGGGG2", "rebut", "Line 5: the game does not end in a win"),
        ("selby", "rebut GGGGG2", "rebut GGGGB2", "Line 5: the game does not end in a win"),
        ("selby", "rebut GGGGG2", "rebut GGGGG3", "Line 5: guess 2 is not followed by its colours"),
        ("selby", "GGGGG1", "GGGGG4", "Line 6: it starts in turn 4, which the line above does not reach"),
        ("selby", "GGGGG1", "the end", "Line 6: it does not start with colours"),
        ("selby", "crane ", "", "Line 1: it starts in turn 1"),
        ("olson", '"rebut",', '"rebut"', "Line 8: this is not JSON"),
        ("olson", "01001", "bybby", "Line 7: 'bybby' is not feedback"),
        ("olson", '"rebut"', "null", "Line 7: this is not a tree"),
        ("olson", '"guess": "bumpy"', '"guess": "bumpy", "guess": "sissy"', "Line 3: this is not a tree"),
        ("olson", '"rebut"', '{"guess": "rebut", "map": []}', "Line 7: this is not a tree"),
    ],
)
def test_a_fault_is_refused_with_its_line(format, old, new, message):
    assert re.match(message, refusal(TEXTS[format].replace(old, new, 1)))


def test_lines_are_counted_past_comments_and_a_preamble():
    text = "// mine\n\nexport default\n" + OLSON.replace("rebut", "rebux")
    assert refusal(text).startswith("Line 10, after crane:bybby: 'rebux'")


@pytest.mark.parametrize("mode", ["hard", "strict"])
@pytest.mark.parametrize("format", TEXTS)
def test_a_probe_is_refused_only_where_the_mode_forbids_it(format, mode):
    game = Game(["bumpy", "dumpy", "jumpy"], ["jibed"])
    root, _ = parse_tree("bumpy\nbumpy,jibed,dumpy\nbumpy,jibed,jumpy", game, "normal")
    text = exported(TreeData("probe", game, Recipe("imported"), Nodes.flatten(root, game)), format)
    message = rf"Line \d, after bumpy:bgggg: jibed is illegal in {mode} mode: letter 2 must be U.*--mode"
    assert re.match(message, refusal(text, game, mode))


@ANY_FORMAT
@pytest.mark.parametrize(
    "game", [Game(["marine", "nature"]), Game(GAME.guesses), Game(GAME.answers[1:], GAME.guesses)], ids=str
)
def test_a_tree_for_other_lists_points_to_the_flags(text, game):
    assert re.match(r"Line \d.*--game.*--answers", refusal(text, game))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no tree"),
        ("# nothing\n\n", "no tree"),
        (exported(sample_tree(), "dot"), "only a drawing"),
        ("[" * 200_000, "nested too deeply"),
        ('{"guess": "crane", "map": {"00000": ' * 50_000, "nested too deeply"),
        ('{"guess": "' + '\\"' * 200_000, "not JSON"),
        ("crane," * 200_000, "100 guesses at most"),
        ("x" * 200_000, "is not a word"),
    ],
    ids=lambda value: value[:20],
)
def test_text_that_is_no_tree_gets_a_short_message(text, cause):
    message = refusal(text)
    assert cause in message
    assert len(message) < 250


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ('["crane"]', "JSON"),
        ('{"word": "crane", "children": {"bbbbb": {"word": "bumpy"}}}', "JSON"),
        ('{"crane": {"00000": "bumpy"}}', "JSON"),
        ("\n".join(f"{word},crane,{word}" for word in GAME.answers), "a table"),
        ("crane:bbbbb bumpy:ggggg\ncrane:gyybb cigar:ggggg\ncrane:yggbg trace:ggggg", "a table"),
        ("node,parent,pattern,guess\n0,,,crane\n1,0,bbbbb,bumpy\n2,0,gyybb,cigar", "a table"),
        ("crane\tbbbbb\tbumpy\ncrane\tgyybb\tcigar\ncrane\tyggbg\ttrace", "a table"),
    ],
)
def test_an_unknown_shape_is_called_so_and_the_known_ones_are_named(text, kind):
    message = refusal(text)
    assert f"{kind} of an unknown shape" in message
    assert all(name in message for name in ("paths", "selby", "olson", "csv"))


def test_a_file_is_read_in_its_encoding_and_named_in_errors(tmp_path):
    path = tmp_path / "tree.txt"
    path.write_text(SELBY, encoding="utf-16")
    assert read_tree(path, GAME, "normal", encoding="utf-16") == EXPECTED
    with pytest.raises(InputError, match="--encoding"):
        read_tree(path, GAME, "normal")
    path.write_text("crane,rebux", encoding="utf-8")
    with pytest.raises(InputError, match=r"tree\.txt: Line 1: 'rebux'") as caught:
        read_tree(path, GAME, "normal")
    assert caught.value.code == "bad_tree"


def test_the_manuals_examples_are_one_tree_as_it_is_exported():
    manual = (ROOT / "docs" / "tree-formats.md").read_text(encoding="utf-8")
    examples = re.findall(r"## (paths|selby|olson)\n.*?```\w*\n(.*?)```", manual, re.DOTALL)
    tree = sample_tree(game=Game(["cadet", "facet", "valet"], ["salet"]), opener="salet")
    assert examples == [(format, exported(tree, format)) for format in TEXTS]


TOKEN = r"\w+|\s+|."
TOKENS = sorted(
    {*re.findall(TOKEN, PATHS + SELBY + OLSON), *GAME.guesses, "", "[", "\\", "\0", "\ud800", "#"}
)


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(
    st.sampled_from(list(TEXTS.values())),
    st.lists(st.tuples(st.integers(0, 200), st.sampled_from(TOKENS) | st.text(max_size=3)), max_size=3),
    st.sampled_from(MODES),
)
def test_any_edit_gives_a_sound_tree_or_our_error(text, edits, mode):
    tokens = re.findall(TOKEN, text)
    for place, token in edits:
        tokens[place % len(tokens)] = token
    try:
        root, cover = parse_tree("".join(tokens), GAME, mode)
    except InputError as error:
        assert str(error).isprintable()
    else:
        tree = TreeData("edited", GAME, Recipe("imported", mode, cover=cover), Nodes.flatten(root, GAME))
        assert tree.replay.faults == []


@pytest.mark.parametrize("format", ["csv", "paths", "selby"])
def test_a_word_may_start_with_two_slashes(format):
    game = Game(["//a", "a/b", "bb/"], symbols="/")
    root = first_fit(game.answers, "//a")
    text = export_tree(sample_tree(game=game, opener="//a"), format, None)
    assert parse_tree(f"// A comment\n{text}", game, "normal")[0] == root


@pytest.mark.parametrize("title", ["My best tree for crane", "Crane tree, by me"])
def test_a_title_may_name_a_word(title):
    assert parse_tree(f"{title}\n{PATHS}", GAME, "normal") == EXPECTED


def test_a_row_of_totals_is_no_game():
    text = export_tree(sample_tree(opener="crane"), "csv", None)
    assert parse_tree(f"{text}Total,24,\n", GAME, "normal") == EXPECTED
