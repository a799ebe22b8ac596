import itertools
import json
import string

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from treegen.errors import InputError
from treegen.game.lists import MAX_WORDS, Game
from treegen.game.tiling import PLAIN
from treegen.game.words import is_word
from treegen.reading.loading import load_game, read_words
from treegen.reading.textfiles import MAX_FILE_BYTES
from treegen.reading.wordlists.columns import Wanted

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)

WORDS = ("cigar", "rebut", "señor")
COUNTS = {"cigar": 1200, "rebut": 35, "señor": 7}


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    folder = tmp_path_factory.mktemp("lists")

    def write(text, name="list.txt", encoding="utf-8"):
        (folder / name).write_bytes(text.encode(encoding))
        return folder / name

    return write


@pytest.fixture(scope="module")
def read(save):
    def read_with_notes(text, role="answers", length=None):
        notes = []
        words, counts, _ = read_words(save(text), "utf-8", Wanted(role, PLAIN, length, notes.append))
        return words, counts, " ".join(notes)

    return read_with_notes


@pytest.mark.parametrize(
    "text",
    [
        "cigar\nrebut\nseñor\n",
        "\ufeffCIGAR\r\n\r\n  Rebut \r\nSEN\u0303OR",
        "cigar\rrebut\rseñor",
        "# five letter words\ncigar  # first\n\nrebut\nseñor",
        "cigar,rebut,señor",
        "cigar; rebut;\nseñor;",
        "cigar rebut señor",
        "\"cigar\", 'rebut', “señor”",
        '["cigar", "rebut", "se\\u00f1or"]',
        '```json\n[\n  "cigar",\n  "rebut",\n  "señor",\n]\n```',
        "const WORDS = ['cigar', 'rebut', 'señor'];",
    ],
)
def test_plain_lists_give_their_words_and_nothing_to_report(read, text):
    assert read(text) == (WORDS, {}, "")


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(COUNTS),
        json.dumps(list(COUNTS.items())),
        json.dumps([{"Word": word, "id": 1, "count": str(count)} for word, count in COUNTS.items()]),
        json.dumps({"title": "words", "counts": COUNTS}),
        "cigar 1200\nrebut 35\nseñor 7",
        "1200\tcigar\n35\trebut\n7\tseñor",
        "   1200 cigar\n     35 rebut\n      7 señor",
        "cigar: 1.2e3\nrebut: 35.0\nseñor: ７",
        "cigar 1,200.0\nrebut 35\nseñor 7",
        "words,count\ncigar,1200\nrebut,35\nseñor,7",
        "word count\ncigar 1200\nrebut 35\nseñor 7",
        "Top 100 words\ncigar 1200\nrebut 35\nseñor 7",
        'Great words\nItems,3\n\n"Word","Count"\n"cigar","1200"\n,\n"rebut","35"\n"señor","7"\nTotal,1242',
        "sep=;\nVocab;Menge\ncigar;1.200,0\nrebut;35\nseñor;7",
        "word;count;\ncigar;1\u00a0200;\nrebut;35;\nseñor;7;",
        "rank,kind,word,freq\n1,nouns,cigar,1200\n2,verbs,rebut,35\n3,title,señor,7",
        ",word,count\n0,cigar,1200\n1,rebut,35\n2,señor,7",
        "1 cigar 1200\n2 rebut 35\n3 señor 7",
        'word,count,note\ncigar,1200,"rolled\nleafy, #1"\nrebut,35,\nseñor,7,mister',
        "cigar 1200\nrebut 35\nseñor 7\nrebut 35\nwhite wines 9",
        "Cigar 200\ncigar 1000\nrebut 35\nseñor 7",
    ],
)
def test_counted_lists_give_their_words_and_counts(read, text):
    assert read(text)[:2] == (WORDS, COUNTS)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("words\ncigar\nrebut\nseñor", "skipped 'words' as a header"),
        ("Word,\ncigar,\nrebut,\nseñor,", "skipped 'Word'"),
        ("Five letter words\n\ncigar\nrebut\nseñor", "'Five letter words'"),
        ("Five letter words\ncigar, rebut, señor", "'Five letter words'"),
        ("word list\ncigar\nrebut\nseñor", "'word list'"),
        ("Wordle 2024\ncigar\nrebut\nseñor", "'Wordle 2024'"),
        ("My words:\ncigar rebut señor", "'My words:'"),
        ("word,meaning\ncigar,smoke\nrebut,argue\nseñor,a man", "left out argue, smoke"),
        ("date,answer\n2021-06-19,cigar\n2021-06-20,rebut\n2021-06-21,señor", "not from column 1 (date)"),
        ('{"2021-06-19": "cigar", "2021-06-20": "rebut", "2021-06-21": "señor"}', "not from column keys"),
        ('{"cigar": true, "rebut": true, "señor": true}', "took the words from column keys"),
        ("cigar,a roll of leaves\nrebut,argue\nseñor,a man", "took the words from column 1"),
        ("1. cigar\n2. rebut\n3. señor", "took the words from column 2, not from column 1"),
        ("cigar\nrebut\nCIGAR\nseñor\ncigar", "skipped 2 entries already listed"),
        (
            "cigar\nit's\nrebut\nice cream\nseñor\nx-ray\ndogs'",
            "skipped 4 entries with something other than letters",
        ),
        ('["cigar", "rebut", null, "señor", [5, 7]]', "not from column"),
    ],
)
def test_whatever_is_not_a_word_is_skipped_and_reported(read, text, note):
    words, counts, notes = read(text)
    assert (words, counts) == (WORDS, {})
    assert note in notes


@pytest.mark.parametrize(
    ("text", "word"),
    [
        ("guess\nrebut\nsissy", "guess"),
        ("liste\n\ncigar\nrebut\nsissy", "liste"),
        ("Liste\ncigar\nrebut", "liste"),
        ("Great Words\ncigar\nrebut\nsissy", "great"),
        ("cigar,5\nrebut,3\ntotal,8", "total"),
        ("title\n" + "\n".join(f"aaaa{letter}" for letter in "abcdefghijk"), "title"),
    ],
)
def test_a_word_that_could_be_a_title_is_kept_but_never_silently(read, text, word):
    words, _, notes = read(text, length=5)
    assert word in words
    assert word in notes.lower()


def test_a_heading_among_equally_long_words_is_a_word(read):
    assert read("words,guess\ncigar,rebut")[0] == ("words", "guess", "cigar", "rebut")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cigar 1,200\nrebut 35\nseñor 7", "'1,200', beside cigar, could be 1200 or 1.2"),
        ("cigar;1.200\nrebut;35\nseñor;7", "could be 1.2 or 1200"),
        ("word,count\ncigar,1,200\nrebut,35\nseñor,7", "could be 1200 or 1.2"),
        ("cigar;1,5\nrebut;3.5\nseñor;7", "other marks"),
        ("cigar,12\nrebut,n/a\nseñor,7", "'n/a', beside rebut, is not a number"),
        ("cigar,12\nrebut,-3\nseñor,7", "'-3', beside rebut"),
        ("cigar,12\nrebut\nseñor,7", "rebut has none"),
        ('{"cigar": NaN, "rebut": 10, "señor": 2}', "beside cigar"),
        ("cigar,12,4\nrebut,3,9\nseñor,7,1", "several columns"),
    ],
)
def test_doubtful_counts_are_left_out_with_the_cause_and_the_words_are_kept(read, text, cause):
    words, counts, notes = read(text)
    assert (words, counts) == (WORDS, {})
    assert cause in notes


@pytest.mark.parametrize(
    ("columns", "counts", "note"),
    [
        ({"id": [4, 9, 2], "Answer": WORDS, "freq": [1200, 35, 7]}, COUNTS, ""),
        ({"word": WORDS, "country": ["Cuba", "Peru", "Spain"], "count": [1200, 35, 7]}, COUNTS, ""),
        ({"guess": ["salet"] * 3, "answer": WORDS}, {}, "took the words from"),
        ({"word": WORDS, "count": [5, 3, 1], "freq": [6, 4, 2]}, {}, "several columns could hold them"),
        ({"word": WORDS, "count": [5, "n/a", "n/a"]}, {}, "'n/a', beside rebut"),
    ],
)
def test_a_table_and_json_records_have_their_columns_chosen_alike(read, columns, counts, note):
    records = list(zip(*columns.values(), strict=True))
    table = "\n".join(",".join(map(str, cells)) for cells in [columns, *records])
    for text in (table, json.dumps([dict(zip(columns, cells, strict=True)) for cells in records])):
        words, found, notes = read(text)
        assert (words, found) == (WORDS, counts)
        assert note in notes


@pytest.mark.parametrize(
    ("text", "counts"),
    [
        ('{"cigar": 1.234, "rebut": 5}', {"cigar": 1.234, "rebut": 5}),
        ('[[9, "cigar"], [2, "rebut"]]', {"cigar": 9, "rebut": 2}),
        ('[{"word": "cigar", "tier": 3}, {"word": "rebut", "tier": 1}]', {}),
        ('[{"word": "cigar"}, {"word": NaN}, {"word": "rebut"}]', {}),
        ('{"2021-06-19": "cigar", "2021-06-20": "n/a", "2021-06-21": "rebut"}', {}),
    ],
)
def test_json_leaves_no_doubt_about_its_counts(read, text, counts):
    words, found, notes = read(text)
    assert (words, found) == (("cigar", "rebut"), counts)
    assert "counts" not in notes


def test_length_picks_from_a_dictionary(read):
    dictionary = "a\ncat\ncigar\ncigar's\ndog\nrebut\nseñor\nsuperlative\nzebras"
    words, _, notes = read(dictionary, length=5)
    assert words == WORDS
    assert "skipped 5 entries not 5 letters long ('a', 'cat', 'dog' and 2 more)" in notes
    with pytest.raises(
        InputError, match=r"2 of 3 letters .*, 3 of 5 letters .*, 1 of 6 letters \('zebras'\).*--length"
    ):
        read(dictionary)


def test_other_alphabets_keep_their_length(read):
    assert read("GRÜßE\nΛΟΓΟΣ\nСЛОВО\nİZMİR\nか\u3099くせいの")[0] == (
        "grüße",
        "λογος",
        "слово",
        "izmir",
        "がくせいの",
    )


def test_the_answers_are_legal_guesses_and_alone_are_both_lists(save):
    answers = save("cigar 2\nrebut 1", "answers.txt")
    game = load_game(answers, save("salet\nrebut"))
    assert game == Game(["cigar", "rebut"], ["salet"])
    assert game.counts == {"cigar": 2, "rebut": 1}
    assert load_game(answers).guesses == ("cigar", "rebut")
    with pytest.raises(InputError, match=r"have 5 letters, but those of .* have 3"):
        load_game(answers, save("cat"))


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16", "utf-16-le"])
def test_another_encoding_needs_the_flag(save, encoding):
    path = save("\n".join(WORDS), encoding=encoding)
    assert load_game(path, encoding=encoding).answers == WORDS
    with pytest.raises(InputError, match="--encoding"):
        load_game(path)


@pytest.mark.parametrize(
    ("text", "options", "message"),
    [
        ("", {}, "has no words"),
        ("cigar", {"length": 4}, "no words of 4 letters"),
        ("cigar", {"length": 11}, "--length must be from 2 to 10"),
        ("cigar", {"encoding": "klingon"}, "no text encoding 'klingon'"),
        ('# list\n["cigar",\n"reb', {}, "line 3 is not valid JSON"),
        ("[" * 100_000, {}, "nested too deeply"),
        (
            '{"La": ["cigar", "rebut"], "Ta": ["salet", "soare"]}',
            {},
            r"cigar in column La\[\], salet in column Ta\[\]",
        ),
        ('cigar,1\nrebut,"2\nsissy,3\nhumph,4', {}, "'rebut,\"2' is not a valid row"),
        ("12/4=3\n1+9=10", {}, "--symbols"),
    ],
    ids=range(9),
)
def test_an_unusable_file_is_refused_with_the_cause(save, text, options, message):
    with pytest.raises(InputError, match=message):
        load_game(save(text), **options)


def test_a_missing_file_or_a_folder_is_refused(tmp_path):
    for path in (tmp_path / "absent.txt", tmp_path):
        with pytest.raises(InputError, match="Cannot read"):
            load_game(path)


def test_limits_give_the_size_and_the_limit(save):
    words = map("".join, itertools.product(string.ascii_lowercase, repeat=4))
    path = save("\n".join(itertools.islice(words, MAX_WORDS + 1)))
    with pytest.raises(InputError, match="200,001 words; the limit is 200,000"):
        load_game(path)
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 2**20)
    with pytest.raises(InputError, match=r"65\.0 MB; the limit is 64 MB"):
        load_game(path)


@st.composite
def saved_lists(draw):
    length = draw(st.integers(2, 10))
    spelled = st.text(
        draw(st.sampled_from(["abe", "añé", "жук", "がぎさ"])), min_size=length, max_size=length
    )
    counts = draw(st.dictionaries(spelled, st.integers(0, 10**9), min_size=1, max_size=15))
    form = draw(st.sampled_from(["{0}", '"{0}"', "{0} {1}", "{0},{1}", '"{0}";{1}', "{0}\t{1}"]))
    counted = "{1}" in form
    ends = ["\n", "\r\n", "\n\n", "  # note\n", *([] if counted else [",", "; ", " "])]
    case = draw(st.sampled_from([str.lower, str.upper]))
    text = draw(st.sampled_from(ends)).join(form.format(case(word), count) for word, count in counts.items())
    title = draw(st.sampled_from(["", "\ufeff", "# my list\n", *(["A list of words\n"] * (len(counts) > 1))]))
    return title + text, tuple(counts), counts if counted else {}


@seeded
@given(saved_lists())
def test_any_list_however_saved_is_read_back(read, case):
    text, words, counts = case
    assert read(text)[:2] == (words, counts)


PIECES = ["cigar", "rebut", "word", "count", "Total", "12", "1,200", *'\n\n,;\t "[]{}:#']


@seeded
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=25).map("".join))
def test_any_text_gives_sound_words_or_our_own_error(read, text):
    try:
        words, counts, notes = read(text, length=5)
    except InputError:
        return
    assert all(is_word(word) and len(word) == 5 for word in words)
    assert not counts or tuple(counts) == words
    if "rebut" in text.split("\n") and '"' not in text:
        assert "rebut" in words or notes


def test_a_header_names_the_column_whatever_the_dates_hold(tmp_path):
    (tmp_path / "log.csv").write_text("date,word\n1 Mar 2024,forty\n2 Mar 2024,urban\n3 Mar 2024,state\n")
    assert load_game(tmp_path / "log.csv").answers == ("forty", "state", "urban")


@pytest.mark.parametrize(
    "text", ["3\nlibro/S\nperro/GS\nnunca", "3\n\tA comment\nlibro/12,7\tpo:noun\nperro po:noun\nnunca\n"]
)
def test_a_hunspell_dictionary_gives_its_stems(read, text):
    *found, notes = read(text)
    assert found == [("libro", "perro", "nunca"), {}]
    assert "Affixes are not expanded" in notes
