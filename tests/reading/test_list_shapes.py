import json
import random
from datetime import date

import pytest

from tests.reading.list_cases import CASES, LONE, MARKED, SHAPES, WORDS, disturbed_table
from treegen import Game, InputError
from treegen.game.tiling import PLAIN
from treegen.game.weights import note_on_weights
from treegen.reading.wordlists.columns import Wanted
from treegen.reading.wordlists.reader import words_in


def read(text, role="answers", length=None, tiling=PLAIN, column=None):
    notes = []
    return words_in(text, Wanted(role, tiling, length, notes.append, column)), " ".join(notes)


@pytest.mark.parametrize(("text", "gives", "column"), CASES)
def test_each_list_gives_its_words_or_names_the_cause(text, gives, column):
    if isinstance(gives, str):
        with pytest.raises(InputError, match=gives):
            read(text, "past", 5, column=column)
    else:
        assert read(text, "past", 5, column=column)[0].words == gives


@pytest.mark.parametrize("text", SHAPES)
def test_a_game_needs_no_length_to_find_them(text):
    assert read(text)[0].words == WORDS


def test_one_odd_row_never_gives_other_words_and_none_goes_unmentioned():
    dice, pool, refused = random.Random(0), list(Game.named("classic").answers), 0
    for _ in range(1500):
        text, words, touched = disturbed_table(dice, pool)
        try:
            found, notes = read(text, "past", 5)
        except InputError:
            refused += 1
            continue
        assert words - touched <= set(found.words) <= words, text
        assert "left out" in notes or all(word in found.words for word in words if word in text), text
    assert refused < 150


def test_an_odd_first_row_costs_no_counts():
    assert read("word,rank,count\nit's,1,900\ncigar,2,800")[0].counts == {"cigar": 800}


def test_days_are_found_inside_a_words_value():
    assert read('{"CIGAR": [[0, "2021-06-19"]], "REBUT": []}', "past")[0].days == {
        "cigar": date(2021, 6, 19),
        "rebut": None,
    }


@pytest.mark.parametrize("text", LONE)
def test_one_word_is_found_too_and_the_rest_is_named(text):
    found, notes = read(text)
    assert found.words == ("cigar",)
    assert "took the words from" in notes and "not from" in notes


def test_a_list_of_guesses_takes_the_other_heading():
    assert read('{"solutions": ["cigar", "rebut"], "guesses": ["aahed"]}', "guesses")[0].words == ("aahed",)


@pytest.mark.parametrize("text", MARKED)
def test_past_answers_are_the_rows_marked_as_used(text):
    found, notes = read(text, "past")
    assert found.words == WORDS
    assert "marked as used" in notes
    assert "sissy" in read(text)[0].words


def test_a_data_frames_counts_are_read():
    text = json.dumps({"word": {"0": "cigar", "1": "rebut"}, "count": {"0": 50, "1": 6}})
    assert read(text)[0].counts == {"cigar": 50, "rebut": 6}


def test_a_column_that_says_something_else_marks_nothing():
    found, notes = read("word,solved,guesses_used\ncigar,true,3\nrebut,false,0\nmarch,true,4", "past")
    assert found.words == WORDS
    assert "not from column 2 (solved)" in notes


def test_unix_times_get_a_note_when_they_are_used_as_weights():
    found, _ = read("cigar 1624060800\nrebut 1624147200")
    game = Game(found.words, counts=found.counts)
    assert "Unix times" in note_on_weights(game, "file")
    assert (
        note_on_weights(game, None)
        == note_on_weights(Game(["ab", "cd"], counts={"ab": 1624060800, "cd": 9}), "file")
        == ""
    )


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("nerdle-mini", "12/4=3\n1+9=10"),
        ("nerdle-mini", "date,answer\n2022-01-20,12/4=3\n2022-01-21,1+9=10"),
        ("nerdle-mini", '{"0": "12/4=3", "1": "1+9=10"}'),
        ("primel", "[10007, 10009]"),
        ("primel", "day,answer\n1,10007\n2,10009"),
    ],
)
def test_words_may_hold_digits_and_signs(name, text):
    game = Game.named(name)
    words = read(text, "past", game.length, game.tiling)[0].words
    assert len(words) == 2 and set(words) <= set(game.answers)
