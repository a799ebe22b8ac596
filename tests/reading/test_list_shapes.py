import json

import pytest

from treegen import Game, InputError
from treegen.game.tiling import PLAIN
from treegen.game.weights import note_on_weights
from treegen.reading.wordlists import Wanted, words_in

WORDS = ("cigar", "rebut", "march")
DAYS = ("2021-06-19", "2021-06-20", "2021-06-21")
RECORDS = [
    {"id": number, "day": day, "w": word, "by": "staff"}
    for number, (day, word) in enumerate(zip(DAYS, WORDS, strict=True))
]

SHAPES = [
    json.dumps(document, indent=indent)
    for indent in (None, 1)
    for document in (
        {"metadata": {"language": "en"}, "words": [{"word": word, "tier": "daily"} for word in WORDS]},
        {word: {"date": day, "number": 0} for word, day in zip(WORDS, DAYS, strict=True)},
        {word: {"kind": "thing", "level": "easy"} for word in WORDS},
        {word: ["a meaning", "smoke", "to"] for word in WORDS},
        {"version": 2, "data": dict.fromkeys(WORDS, "a meaning")},
        {"status": "ok", "data": {"results": RECORDS}},
        {day: {"solution": word, "editor": "staff"} for word, day in zip(WORDS, DAYS, strict=True)},
        dict(zip(("monday", "tuesday", "wednesday"), WORDS, strict=True)),
        {"2021": WORDS[:2], "2022": WORDS[2:]},
        {"c": ["cigar"], "r": ["rebut"], "m": ["march"]},
        [{"month": "June", "words": WORDS[:2]}, {"month": "July", "words": WORDS[2:]}],
        {"solutions": WORDS, "guesses": ["aahed", "aalii", "aargh", "aarti"]},
        {"name": "mine", "tags": ["daily"], "wordList": WORDS},
        {"word": dict(enumerate(WORDS)), "date": dict(enumerate(DAYS))},
        {"columns": ["date", "word"], "data": list(zip(DAYS, WORDS, strict=True))},
        RECORDS,
    )
] + [
    "\n".join(map(json.dumps, RECORDS)),
    '{"words": [{"word": "cigar", "note": "a,]",}, {"word": "rebut"}, {"word": "march"},\n],\n}',
    "Wordle #0, Saturday, March 19, 2022: CIGAR\nWordle #1, Sunday, March 20, 2022: REBUT\n"
    "Wordle #2, Friday, April 1, 2022: MARCH",
    "March 5 2022 cigar\nApril 6 2022 rebut\nApril 7 2022 march",
    "March 5 cigar\nSunday March 6 rebut\nApril 7, 2022 march",
    "#0 CIGAR (Jun 19)\n#1 REBUT (Jun 20)\n#2 MARCH (Jun 21)",
    "[2021-06-19] cigar\n[2021-06-20] rebut\n[2021-06-21] march",
    "| Date | Answer |\n| --- | :-- |\n| March 5 | cigar |\n| March 6 | rebut |\n| March 7 | march |",
    "Tag\tLösung\tStufe\n19.6.\tcigar\tleicht\n20.6.\trebut\tleicht\n21.6.\tmarch\tschwer",
    "2021-06-19,cigar\n2021-06-20,rebut\nmarch",
    "#,Opener,Answer\n0,crane,cigar\n1,slate,rebut\n2,adieu,march",
    "| # | Opener | Answer |\n| 0 | crane | cigar |\n| 1 | slate | rebut |\n| 2 | adieu | march |",
    "Day,Starting Word,Wordle\n1,crane,cigar\n2,slate,rebut\n3,adieu,march",
    "date,guess,word\n19.6.,crane,cigar\n20.6.,slate,rebut\n21.6.,adieu,march",
    "19.6. CIGAR 4/6 (start: crane)\n20.6. REBUT 4/6 (start: slate)\n21.6. MARCH 2/6 (start: crane)",
    "19.6. tried crane, answer cigar\n20.6. tried slate, answer rebut\n21.6. tried adieu, answer march",
    "March 2022\ncigar\nrebut\n\nApril 2022\nmarch",
    "March\nCIGAR\nREBUT\n\nApril\nMARCH",
    "Every answer so far: CIGAR, REBUT, MARCH",
    "CIGAR: a thing which burns\nREBUT: deny a thing\nMARCH: to walk",
    "cigar - a small thing\nrebut - to deny a thing\nmarch - to walk",
]
MARKED = [
    "word,is_used\ncigar,true\nsissy,false\nrebut,TRUE\nmarch,True",
    "Used;Word\nx;cigar\n;sissy\nx;rebut\nx;march",
    "word,used_on\ncigar,2021-06-19\nsissy,\nrebut,2021-06-20\nmarch,2021-06-21",
    "word,unused\ncigar,0\nsissy,1\nrebut,0\nmarch,0",
    "word,status\ncigar,used\nsissy,unused\nrebut,used\nmarch,used",
    "word,used\ncigar,✅\nsissy,❌\nhumph,TBD\nrebut,✔️\nmarch,✅",
    "word,used\ncigar,ja\nsissy,nein\nrebut,ja\nmarch,ja",
    "cigar,true\nsissy,false\nrebut,true\nmarch,true",
    json.dumps({"cigar": True, "sissy": False, "rebut": True, "march": True}),
    json.dumps([{"word": word, "isUsed": word != "sissy"} for word in ("cigar", "sissy", "rebut", "march")]),
]
LONE = [
    '{"metadata": {"language": "en"}, "words": [{"word": "cigar", "tier": "daily"}]}',
    '{"cigar": {"date": "2021-06-19", "number": 0}}',
    '{"id": 1, "solution": "cigar", "print_date": "2021-06-19", "editor": "staff"}',
    "Wordle #0, Saturday, March 19, 2022: CIGAR",
    "March 19 2022 cigar",
]


def read(text, role="answers", length=None, tiling=PLAIN):
    notes = []
    return words_in(text, Wanted(role, tiling, length, notes.append)), " ".join(notes)


@pytest.mark.parametrize("text", SHAPES)
@pytest.mark.parametrize(("role", "length"), [("answers", None), ("past", 5)])
def test_the_words_are_found_as_keys_values_or_a_column(text, role, length):
    assert read(text, role, length)[0].words == WORDS


@pytest.mark.parametrize("text", LONE)
def test_one_word_is_found_too_and_the_rest_is_named(text):
    found, notes = read(text)
    assert found.words == ("cigar",)
    assert "took the words from" in notes and "and skipped" in notes


def test_a_list_of_guesses_takes_the_other_heading():
    assert read('{"solutions": ["cigar", "rebut"], "guesses": ["aahed"]}', "guesses")[0].words == ("aahed",)


def test_two_lists_with_nothing_to_choose_by_are_refused():
    with pytest.raises(InputError, match=r"several lists, easy\[\] and hard\[\]"):
        read('{"easy": ["cigar", "rebut"], "hard": ["sissy", "humph", "awake"]}')


@pytest.mark.parametrize("text", MARKED)
def test_past_answers_are_the_rows_marked_as_used(text):
    found, notes = read(text, "past")
    assert found.words == WORDS
    assert "marked as used" in notes
    assert "sissy" in read(text)[0].words


def test_a_list_of_unused_words_is_no_column_of_marks():
    assert read('{"used": ["cigar", "rebut"], "unused": ["sissy", "humph"]}', "past")[0].words == WORDS[:2]


def test_a_data_frames_counts_are_read():
    text = json.dumps({"word": {"0": "cigar", "1": "rebut"}, "count": {"0": 50, "1": 6}})
    assert read(text)[0].counts == {"cigar": 50, "rebut": 6}


def test_a_column_that_says_something_else_marks_nothing():
    found, notes = read("word,solved,guesses_used\ncigar,true,3\nrebut,false,0\nmarch,true,4", "past")
    assert found.words == WORDS
    assert "skipped column 2 (solved)" in notes


@pytest.mark.parametrize(
    "text", ["3\nlibro/S\nperro/GS\nnunca", "3\n\tA comment\nlibro/12,7\tpo:noun\nperro po:noun\nnunca\n"]
)
def test_a_hunspell_dictionary_gives_its_stems(text):
    found, notes = read(text)
    assert found[:2] == (("libro", "perro", "nunca"), {})
    assert "Affixes are not expanded" in notes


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
