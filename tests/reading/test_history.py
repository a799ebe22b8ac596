import itertools
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treegen.errors import HistoryError
from treegen.game.feedback import Row
from treegen.game.lists import Game
from treegen.game.words import is_word
from treegen.reading.history import MAX_CHARACTERS, MAX_ROWS, parse_feedback, parse_history, parse_word

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=200)

GAME = (Row("crane", "bybbg"), Row("buggy", "ybgbg"))
GRID = "⬛🟨⬛⬛🟩\n🟨⬛🟩⬛🟩"


def read(history, length):
    """The rows and the star."""
    return parse_history(history, Game(["q" * length]))[:2]


@pytest.mark.parametrize(
    "text",
    [
        "crane:bybbg",
        "CRANE:BYBBG",
        "crane=01002",
        "crane .y..g",
        "crane:xyxxg",
        "crane:-y--g",
        "crane -y--g",
        "crane-y--g",
        "crane - bybbg",
        "crane-bybbg",
        "crane -> bybbg",
        "crane -y—g",
        "crane01002",
        "crane 0 1 0 0 2",
        "crane [0, 1, 0, 0, 2]",
        "crane b y b b g",
        "crane ⬛🟨⬛⬛🟩",
        "crane⬜🟨⬜⬜🟩",
        "crane ⬛\ufe0f🟨⬛\ufe0f⬛\ufe0f🟩",
        "crane ⬜\ufe0f 🟨 ⬜\ufe0f ⬜\ufe0f 🟩",
        "crane ⬛🟦⬛⬛🟧",
        "⬛🟨⬛⬛🟩 ||crane||",
        "crane :black_large_square::yellow_square::black_large_square::white_large_square::green_square:",
        "crane:black_large_square::large_blue_square::black_large_square::black_large_square::orange_square:",
        "\ufeff crane: bybbg,\r\n",
        '{"crane": "bybbg"}',
        "crane：bybbg",
    ],
)
def test_every_spelling_of_a_row_means_the_same(text):
    assert read(text, 5) == ((Row("crane", "bybbg"),), False)
    assert read(text.split(" "), 5)[0] == (Row("crane", "bybbg"),)


@pytest.mark.parametrize(
    "history",
    [
        "crane:bybbg,buggy:ybgbg",
        "crane:bybbg buggy:ybgbg",
        "1. crane bybbg\n2) buggy ybgbg",
        "crane bybbg; buggy ybgbg",
        "crane 0 1 0 0 2\nbuggy 1 0 2 0 2\n",
        ["crane:bybbg", "buggy:ybgbg"],
        ["crane", "-y--g", "buggy", "1", "0", "2", "0", "2"],
        [("crane", "bybbg"), ["BUGGY", "🟦⬛🟧⬛🟧"]],
        ["crane=01002", ("buggy", "ybgbg")],
        GAME,
        f"{GRID}\ncrane\nbuggy",
        f"crane, buggy\n{GRID}",
        "crane buggy ⬛🟨⬛⬛🟩🟨⬛🟩⬛🟩",
        "⬛🟨⬛⬛🟩 CRANE\n🟨⬛🟩⬛🟩 BUGGY",
        f"Wordle 1,234 X/6\n\n{GRID}\n\ncrane\nbuggy\nhttps://example.org/games/wordle #Wordle1234",
        f"crane buggy Wordle 1,000 🎉 2/6 {GRID}",
        f"Le Mot (@WordleFR) #12 2/6\n{GRID}\ncrane buggy",
    ],
)
def test_every_layout_gives_the_same_rows(history):
    assert read(history, 5) == (GAME, False)


@pytest.mark.parametrize("number", ["1,234", "1.234", "1 234", "1\u202f234", "99"])
@pytest.mark.parametrize("result", ["4/6", "X/6"])
@pytest.mark.parametrize("star", ["", "*"])
def test_a_header_is_no_row_and_its_star_means_hard_mode(number, result, star):
    text = f"Wordle {number} {result}{star}\n\n{GRID}\ncrane\nbuggy"
    assert read(text, 5) == read(text.split(), 5) == (GAME, bool(star))


@pytest.mark.parametrize("history", ["", " \n", [], [""], iter(())])
def test_nothing_is_the_empty_history(history):
    assert read(history, 5) == ((), False)


@pytest.mark.parametrize(
    ("text", "length", "rows"),
    [
        ("sen\u0303or:gyyyb", 5, [("señor", "gyyyb")]),
        ("ΛΟΓΟΣ:BBBBG", 5, [("λογος", "bbbbg")]),
        ("GRÜßE 01002", 5, [("grüße", "bybbg")]),
        ("さくら：⬛🟨🟩、すいか：ggg", 3, [("さくら", "byg"), ("すいか", "ggg")]),
        ("wordle:bbbbbb marine bgybyg", 6, [("wordle", "bbbbbb"), ("marine", "bgybyg")]),
        ("by gb at gg", 2, [("by", "gb"), ("at", "gg")]),
        ("at\n1. by 22", 2, [("at", "yb"), ("by", "gg")]),
        ("⬛🟩 🟩🟩 my by", 2, [("my", "bg"), ("by", "gg")]),
        ("XXXXX:BBBBB", 5, [("xxxxx", "bbbbb")]),
    ],
)
def test_other_alphabets_lengths_and_words_that_look_like_colours(text, length, rows):
    assert list(read(text, length)[0]) == rows


@pytest.mark.parametrize(
    ("history", "message"),
    [
        ("crane:bybbg slat:bbbbb", "Row 2: 'slat' has the wrong length"),
        ("crane:bybb slate:bbbbbb", "Row 1: 'bybb' has the wrong length"),
        ("crane:bybbg slate:bbzbb", "Row 2: 'z' in 'bbzbb' is not a tile"),
        ("crane bybbg slate 01302", "Row 2: '3' in '01302' is not a tile"),
        ("crane:slate", "Row 1: 's' in 'slate' is not a tile"),
        ("cr4ne:bybbg", "Row 1: 'cr4ne' is not a word"),
        ("crane 0 1 0 0", "Row 1: '0100' has the wrong length"),
        ("crane", "Row 1: crane has no colours"),
        ("crane:bybbg slate moist:bbbbb", "Row 2: slate has no colours"),
        ("crane slate:bbbbb bybbb", "Row 1: crane has no colours"),
        ("crane:bybbg bbbbb", "Row 2 has colours but no word"),
        ("bbbbb bybbb", "Row 1 has colours but no word"),
        (f"Wordle 1,234 4/6*\n{GRID}", "Add the words that you played"),
        (f"{GRID}\ncrane", "Row 2 has colours but no word"),
        (f"{GRID}\ncrane buggy slate", "Row 3: slate has no colours"),
        (f"{GRID}\ncrane bug", "Row 2: 'bug' has the wrong length"),
        ("crane:ggggg slate:bbbbb", "Row 2 comes after the win in row 1"),
        ([("crane", "bybbg"), ("slate", "bbb")], "Row 2: 'bbb' has the wrong length"),
        ([("crane", "bybbg"), ("slate",)], "Row 2: .* is not a row"),
        ([("crane", 5)], "Row 1: .* is not a row"),
        ("\x1b[2Jab:bbbbb", r"Row 1: '\\x1b' is not a word"),
    ],
)
def test_an_error_names_the_row_and_the_cause(history, message):
    with pytest.raises(HistoryError, match=message):
        read(history, 5)


def test_input_past_a_limit_is_refused():
    row = ("crane", "bbbbb")
    assert len(read([row] * MAX_ROWS, 5)[0]) == MAX_ROWS
    for history in (
        [row] * (MAX_ROWS + 1),
        itertools.repeat(row),
        itertools.repeat(""),
        " " * (MAX_CHARACTERS + 1),
    ):
        with pytest.raises(HistoryError, match="limit") as refusal:
            read(history, 5)
        assert refusal.value.code == "too_large"


def test_a_word_and_a_feedback_alone():
    assert parse_word(" SEN\u0303OR\n", Game(["qqqqq"])) == "señor"
    assert (
        parse_feedback("🟦⬛🟧⬛🟧", Game(["qqqqq"]))
        == parse_feedback("1 0 2 0 2", Game(["qqqqq"]))
        == "ybgbg"
    )
    assert parse_feedback("g…y", Game(["qqqqq"])) == "gbbby"


@st.composite
def typed_games(draw):
    length = draw(st.integers(2, 10))
    letters = draw(st.sampled_from(["abgxy", "añéü", "жукя", "がぎさ"]))
    words = st.text(letters, min_size=length, max_size=length).filter(lambda word: word.strip("bgxy"))
    colours = st.text("byg", min_size=length, max_size=length).filter(lambda tiles: tiles.strip("g"))
    rows = draw(st.lists(st.builds(Row, words, colours), max_size=6))
    spelling = str.maketrans("byg", draw(st.sampled_from(["byg", "012", ".yg", "-YG", "⬛🟨🟩", "⬜🟦🟧"])))
    guesses = [unicodedata.normalize("NFD", row.guess.upper()) for row in rows]
    grid = [row.feedback.translate(spelling) for row in rows]
    joint = draw(st.sampled_from([":", "=", " ", "\t", " : "]))
    beside = [f"{guess}{joint}{tiles}" for guess, tiles in zip(guesses, grid, strict=True)]
    parts = draw(st.sampled_from([beside, guesses + grid, grid + guesses]))
    return draw(st.sampled_from([",", " ", "; ", "\n", "\r\n"])).join(parts), length, tuple(rows)


@seeded
@given(typed_games())
def test_any_game_however_typed_is_read_back(case):
    text, length, rows = case
    assert read(text, length)[0] == rows


PIECES = [
    "crane",
    "by",
    "bybbg",
    "gg",
    "⬛",
    "🟩",
    "0",
    "-",
    ":",
    " ",
    "\n",
    ",",
    "Wordle 1 2/6*",
    "\u0303",
    "İ",
]


@seeded
@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=12).map("".join), st.sampled_from([2, 5])
)
def test_any_text_gives_sound_rows_or_our_own_error(text, length):
    try:
        rows = read(text, length)[0]
    except HistoryError:
        return
    for guess, feedback in rows:
        assert is_word(guess)
        assert len(guess) == len(feedback) == length
        assert set(feedback) <= set("byg")
    assert read(" ".join(map(str, rows)), length)[0] == rows
