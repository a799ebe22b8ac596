import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import treegen
from treegen import Game, HistoryError, Row
from treegen.reading.history import parse_history

ROWS = (Row("crane", "bbbby"), Row("moist", "bgbby"))
ONE, TWO = "⬛⬛⬛⬛🟨", "⬛🟩⬛⬛🟨"
GRID = f"{ONE}\n{TWO}"
TITLE = "Wordle 1,402 3/6"

READ_ALIKE = [
    "Scoredle 3/6\n14,855\n⬜⬜⬜⬜🟨 >!CRANE!< (1,204)\n⬜🟩⬜⬜🟨 >!MOIST!< (9)",
    f"Phew!\n{TITLE} - 21 April 2025\n{ONE} crane\n{TWO} moist.\nSkill 85/99\nLuck 40/99",
    "SUTOM #900 3/6\n\n🟦🟦🟦🟦🟡 crane\n🟦🟥🟦🟦🟡 moist",
    f"{TITLE} - 21 April 2025 {ONE} crane {TWO} moist. Skill 85/99",
    f"Close call today\n{TITLE}\n\n{GRID}\n\ncrane\nmoist\n\nSkill 85/99\nGreat!",
    f"Great start\n{TITLE}\n{GRID}\nCrane\nMoist",
    f"{TITLE}\n{GRID}\nCrane moist",
    f"{TITLE}\n{GRID}\nGuesses: crane, moist\nAnswer: hotel",
    f"{TITLE}\n{GRID}\n1. ||crane||\n\n2. ||moist||\n\nSent from my phone",
    f"{TITLE}\n{GRID}\ncrane (1,204)\nmoist (9)\n\nhotel",
    f"{TITLE}\n{GRID}\ncrane\nmoist\n\nTough today",
    f"{TITLE}\n{GRID}\ncrane\nmoist\nTough today",
    f"> {TITLE} 🟩\n> {ONE} crane\n> {TWO} moist\nthanks @sarah #wordle",
    f"Guess 1: crane {ONE}\nGuess 2: moist {TWO}",
    f"{ONE} crane - 1204 words left\n{TWO} moist - 9 words left",
    f"{ONE} crane (lucky)\n{TWO} moist so close",
    f"{ONE} 1204 CRANE\n{TWO} 9 MOIST",
    f"{ONE} words: 1204\n{TWO} words: 9\n\ncrane moist",
    f"Lucky {ONE} crane\n{TWO} moist",
    f"1. {ONE} **crane**\n2. {TWO} _moist_",
    f"Today's game\ncrane\n{ONE}\nmoist\n{TWO}\nThat was close",
    f"crane {ONE}\n{TWO} moist",
    "⚫⚫⚫⚫🟡 crane\n⚫🟢⚫⚫🟡 moist",
    "⬛⬛⬛⬛🟪 crane\n⬛🟩⬛⬛🟪 moist",
    "crane :blue_square::blue_square::blue_square::blue_square::yellow_circle: moist 🟦🟥🟦🟦🟡",
    f"crane:bbbby\nmoist {TWO}",
    f"{TITLE}\n{GRID}\n[29/12/2026, 08:14:40] Sam: crane moist",
    f"{TITLE}\n{GRID}crane\nmoist",
    f"crane\nmoist{GRID}",
    f"{GRID}\ncrane\nmoist\nFinal answer: hotel",
    f"{TITLE}\n{GRID}\ncrane\nmoist\nThe answer was ||HOTEL||",
]
WON = f"{TITLE}\n{GRID}\n🟩🟩🟩🟩🟩"
READ_AS_A_WIN = [
    f"{WON}\ncrane moist hotel\nCheer",
    f"{WON}\ncrane\nmoist\nhotel\n\nConnections\nPuzzle #512\n🟨🟨🟨🟨\n🟩🟩🟩🟩",
    f"{WON}\ncrane moist hotel\n\n> {ONE}\n> {TWO}",
]
REFUSED = [
    (f"{TITLE}\n{GRID}\nSkill 85/99\nLuck 40/99", "words_needed", "Row 1 has colours but no word"),
    (f"Great start\n{TITLE}\n{GRID}", "words_needed", "Row 1 has"),
    (f"{TITLE} tough today\n{GRID}", "words_needed", "Row 1 has"),
    (f"{TITLE}\n{GRID}\nTough today", "words_needed", "Row 1 has"),
    (f"Great\n{TITLE}\n{ONE}\nSkill 85/99", "words_needed", "Row 1 has"),
    (f"{TITLE}\n{ONE}\nGreat!\nAnswer: hotel", "words_needed", "Row 1 has"),
    (f"Great\n{ONE} crane\n{TWO}", "words_needed", "Row 2 has"),
    (f"{ONE} crane\n{TWO}\ntough today", "words_needed", "Row 2 has"),
    (f"{ONE} crane\n{TWO} mois (9 words)", "bad_history", "Row 2: 'mois' has the wrong length"),
    (f"{TITLE}\n{GRID}\ncran\nmoist", "bad_history", "Row 1: 'cran' has the wrong length"),
    (f"{TITLE}\n{GRID}\ncrane, moiist", "bad_history", "Row 2: 'moiist' has the wrong length"),
    (f"{GRID}\ncrane m0ist", "bad_history", "Row 2: 'm0ist' is not a word"),
    (f"{WON}\nCran\nMoist\nHotel", "bad_history", "Row 1: 'cran' has the wrong length"),
    (f"{WON}\nCrane mois hotel", "bad_history", "Row 2: 'mois' has the wrong length"),
    (f"{GRID}\nTough day", "words_needed", "Row 1 has"),
    (f"{GRID}\nnice game", "words_needed", "Row 1 has"),
    (f"{WON}\ncrane moist hotel\n\n{WON}\ncrane moist hotel", "bad_history", "two games.* row 4"),
    (f"Wordle 1 X/6 {ONE} crane Wordle 2 X/6 {TWO} moist", "bad_history", "two games.* row 2"),
    (f"Termo 1 X/6\n{ONE}\nTermo 2 X/6\n{TWO}\ncrane moist", "bad_history", "two games.* row 2"),
    (f"{WON}\n\n⬛⬛⬛⬛⬛\n🟩🟩🟩🟩🟩", "bad_history", "two games.* row 4"),
    (f"{TITLE}\n{GRID}\ncrane\nGreat!", "words_needed", "Row 2 has"),
    (f"{GRID}\n\nAbcde Fghij", "words_needed", "Row 1 has"),
    (f"Abcde: {ONE}\ncrane", "ambiguous_history", "abcde, or crane"),
    (f"slate\nround\n{GRID}\ncrane\nmoist", "ambiguous_history", "slate round, or crane moist"),
    (f"slate {ONE} crane\nround {TWO} moist", "ambiguous_history", "crane moist, or slate round"),
    (f"{ONE} crane\n{TWO} maybe moist", "ambiguous_history", "crane maybe, or crane moist"),
    (f"Scoredle 3/6\n{ONE} crane\n⬛🟩⬛⬛ moist", "bad_history", "Row 2: .* wrong length"),
    ("🟥🟥🟥🟥🟨 crane\n🟥🟩🟥🟥🟨 moist", "bad_history", "both red and green"),
    (f"slate:bbbb\n{ONE} crane (1,204)", "bad_history", "Row 1: 'bbbb' has the wrong length"),
]
STARRED = {
    "Scoredle 3/6*": True,
    f"{TITLE}\\*": True,
    f"* {TITLE}*": True,
    f"**{TITLE}\\***": True,
    f"**{TITLE}**": False,
    f"*{TITLE}*": False,
}
SCORED = {
    f"Wordle 9 3/6\n{ONE} crane\n🟩🟩🟩🟩🟩 hotel": "a row is missing",
    f"Wordle 9 X/6\n{GRID}\ncrane moist": "4 rows are missing",
    f"Wordle 9 2/6\n{GRID}\ncrane moist": "not of that game",
    "Wordle 9 X/3 crane:bbbby moist:bgbby hotel:ggggg": "not of that game",
    "Wordle 9 3/6 crane:bbbby moist:bgbby hotel:ggggg": "",
    f"Wordle 9 X/2\n{GRID}\ncrane moist\nAnswer: towel": "",
    f"Wordle 9 5/6\n{GRID}\ncrane moist": "",
}


@pytest.fixture(scope="module")
def nyt():
    return Game.named("nyt")


@pytest.mark.parametrize("text", READ_ALIKE)
def test_the_words_that_go_with_the_grid_are_found(nyt, text):
    assert parse_history(text, nyt).rows == ROWS


@pytest.mark.parametrize("text", READ_AS_A_WIN)
def test_a_game_ends_with_its_win(nyt, text):
    assert parse_history(text, nyt).rows == (*ROWS, Row("hotel", "ggggg"))


def test_they_leave_hotel_and_towel():
    assert treegen.open_store().pick().next(READ_ALIKE[0]).candidates == ("hotel", "towel")


@pytest.mark.parametrize(("text", "code", "cause"), REFUSED)
def test_no_word_is_taken_from_a_header_or_a_footer_and_no_reading_is_guessed(nyt, text, code, cause):
    with pytest.raises(HistoryError, match=cause) as refusal:
        parse_history(text, nyt)
    assert refusal.value.code == code


def test_blue_is_grey_throughout_a_grid_with_red_and_else_yellow(nyt):
    assert parse_history("crane:🟦🟦🟦🟦🟦,moist:🟥🟥🟥🟥🟥", nyt).rows[0].feedback == "bbbbb"
    assert parse_history("Wordle 9 2/6 🟥\n⬛🟦⬛⬛🟧 crane", nyt).rows[0].feedback == "bybbg"


@pytest.mark.parametrize(("title", "hard"), STARRED.items())
def test_a_star_means_hard_mode_but_bold_does_not(nyt, title, hard):
    assert parse_history(f"Phew!\n{title}\n{GRID}\ncrane moist", nyt)[:2] == (ROWS, hard)


@pytest.mark.parametrize(("text", "doubt"), SCORED.items())
def test_the_rows_are_checked_against_the_header(nyt, text, doubt):
    notes = parse_history(text, nyt).notes
    assert [doubt in note for note in notes] == ([True] if doubt else [])


@pytest.mark.parametrize("line", ["Answer: towel", "Today's word was TOWEL.", "Solution - >!towel!<"])
def test_a_lost_game_may_name_its_answer(line):
    review = (
        treegen.open_store().pick().review(history=f"Wordle 9 X/6\n{GRID}\ncrane\nmoist\n{line}", budget=0)
    )
    assert (review.answer, "rows are missing" in review.notes[0]) == ("towel", True)


def test_a_letter_between_dots_is_a_colour_with_a_note():
    tree = treegen.open_store().pick()
    dotted, plain = tree.next("HANDY=....Y"), tree.next("handy:bbbby")
    assert dotted.words == plain.words
    assert "in green" in dotted.notes[0]
    assert dotted.notes[1:] == plain.notes == tree.next("handy:....1").notes
    assert parse_history("crane=....Y", tree.game).notes == ()


def test_an_equation_is_neither_a_score_nor_colours():
    text = "nerdlegame 728 2/6\n\n🟪⬛⬛🟩⬛🟪 12/4=3\n🟩🟩🟩🟩🟩🟩 21/7=3\n\nhttps://example.org #nerdle"
    assert list(map(str, parse_history(text, Game.named("nerdle-mini")).rows)) == [
        "12/4=3:ybbgby",
        "21/7=3:gggggg",
    ]


NOISE = [
    "",
    "Phew!",
    "Skill 85/99",
    "14,855",
    "21 April 2025",
    "What a close shave",
    "Streak: 12 🔥",
    "#wordle",
]


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.data())
def test_any_game_is_found_among_other_text(nyt, data):
    *guesses, answer = data.draw(st.lists(st.sampled_from(nyt.answers), min_size=2, max_size=7, unique=True))
    rows = tuple(Row(guess, treegen.score(guess, answer)) for guess in guesses)
    grid = [row.feedback.translate(str.maketrans("byg", "⬛🟨🟩")) for row in rows]
    dress = data.draw(st.sampled_from(["{}", ">!{}!<", "||{}||", "{}.", "{} (12)", "- {}"]))
    words = [dress.format(data.draw(st.sampled_from([guess, guess.upper()]))) for guess in guesses]
    beside = [f"{row} {word}" for row, word in zip(grid, words, strict=True)]
    above, below = (data.draw(st.lists(st.sampled_from(NOISE), max_size=3)) for _ in range(2))
    lines = [*above, TITLE, *data.draw(st.sampled_from([beside, grid + words, words + grid])), *below]
    assert parse_history("\n".join(lines), nyt).rows == rows
