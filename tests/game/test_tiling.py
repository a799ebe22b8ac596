import pickle
import re
import unicodedata
from fractions import Fraction

import pytest
import wordfreq
from hypothesis import given, settings
from hypothesis import strategies as st

import treegen
from treegen import Game, InputError, Row, load_game
from treegen.game.frequencies import by_frequency, list_for
from treegen.game.rules import breach
from treegen.game.weights import answer_weights, note_on_weights
from treegen.reading.history import parse_history


def loaded(tmp_path, text, **rules):
    notes = []
    (tmp_path / "list.txt").write_text(text, encoding="utf-8")
    return load_game(tmp_path / "list.txt", report=notes.append, **rules), " ".join(notes)


@pytest.mark.parametrize(
    ("guess", "answer", "rules", "feedback"),
    [
        ("aviso", "avión", {"same": "accents", "distinct": "ñ"}, "gggby"),
        ("aviso", "avión", {}, "gggbb"),
        ("senor", "señor", {"same": "accents", "distinct": "Ñ"}, "ggbgg"),
        ("לבנים", "מוגדר", {"same": "ם=מ"}, "bbbby"),
        ("ΛΟΓΟΣ", "σοφός", {"same": ["accents", "ς=σ"]}, "bgbgg"),
        ("ấn", "ân", {"same": "accents", "distinct": "ăâ"}, "gg"),
        ("ấn", "án", {"same": "accents", "distinct": "ăâ"}, "bg"),
        ("ẹ́kọ́", "eko", {"same": "accents"}, "ggg"),
        ("ёж", "еж", {"same": "ё=е,й=и"}, "gg"),
        ("ab", "cc", {"same": "a=b,b=c"}, "gg"),
        ("SINIR", "sinir", {"language": "tr"}, "gbgbg"),
        ("किताब", "कताबि", {"tiles": "graphemes"}, "bgb"),
        ("किताब", "कताबि", {"tiles": "graphemes", "same": "accents"}, "bgb"),
        ("사람", "마을", {"tiles": "jamo"}, "bgyby"),
        ("l’eau", "l'air", {"symbols": "'"}, "ggbyb"),
    ],
)
def test_the_rules_say_what_scores_as_one(guess, answer, rules, feedback):
    assert treegen.score(guess, answer, game=Game([answer], **rules)) == feedback


@pytest.mark.parametrize(
    ("word", "rules", "tiles"),
    [
        ("किताब", {"tiles": "graphemes"}, "कि ता ब"),
        ("क्षमा", {"tiles": "graphemes"}, "क्ष मा"),
        ("사람", {"tiles": "jamo"}, "ㅅ ㅏ ㄹ ㅏ ㅁ"),
        ("col·le", {"symbols": "·"}, "c o l · l e"),
        ("avión", {"same": "accents"}, "a v i ó n"),
    ],
)
def test_a_word_keeps_its_spelling_and_is_cut_into_tiles(tmp_path, word, rules, tiles):
    game, _ = loaded(tmp_path, unicodedata.normalize("NFD", word.upper()), **rules)
    assert (game.answers, game.tiles_of(word), game.length) == (
        (word,),
        tuple(tiles.split()),
        len(tiles.split()),
    )
    assert pickle.loads(pickle.dumps(game)) == game


@pytest.mark.parametrize(
    ("typed", "word", "rules"),
    [
        ("AVION", "avión", {"same": "accents"}),
        ("SINIR", "sınır", {"language": "tr"}),
        ("SİNİR", "sinir", {"language": "az-Latn"}),
        ("ㅅㅏㄹㅏㅁ", "사람", {"tiles": "jamo"}),
        ("사람", "ㅅㅏㄹㅏㅁ", {"tiles": "jamo"}),
        ("2×3=6", "2*3=6", {"symbols": "0123456789*="}),
    ],
)
@pytest.mark.parametrize("form", ["{}:ggggg", "{} ggggg", "Game 1/6\n🟩🟩🟩🟩🟩 >!{}!< (1)"])
def test_a_word_can_be_typed_in_either_form(typed, word, rules, form):
    assert parse_history(form.format(typed), Game([word], **rules)).rows == (Row(word, "ggggg"),)


@pytest.mark.parametrize("word", ["λόγος", "λόγοσ"])
def test_greek_has_one_sigma_however_the_list_spells_it(word):
    game = Game([word], language="el")
    assert {game.spelled(typed) for typed in ("ΛΌΓΟΣ", "λόγος", "λόγοσ")} == {word}
    assert treegen.score("σώμας", "σάλσα", game=game) == "gbbyy"


def test_turkish_capitals():
    game = Game(["sınır", "sinir"], language="tr")
    assert ["".join(map(game.tiling.capital, word)) for word in game.answers] == ["SİNİR", "SINIR"]


def test_words_that_score_alike_are_one_answer_with_a_note(tmp_path):
    game, notes = loaded(tmp_path, "cotes 1\ncôtés 5\ncôtes 2\nsalut 3", same="accents")
    assert (game.answers, game.counts) == (("côtés", "salut"), {"côtés": 8, "salut": 3})
    assert "merged 2 spellings (côtes as côtés, cotes as côtés)" in notes
    assert Game(["côtes", "cotes"], ["côtés", "salut"], same="accents").guesses == ("côtes", "salut")


def test_hard_mode_counts_tiles():
    game, rows = Game(["avión", "aviso"], same="accents"), [Row("avión", "bbbyb")]
    assert breach("color", rows, "hard", game.tiling) is None
    assert breach("crane", rows, "hard", game.tiling).startswith("it must contain O,")


@pytest.mark.parametrize(
    ("text", "rules", "hint"),
    [
        ("avión\naviso", {}, "--same accents, --distinct, --tiles graphemes, --language and --symbols"),
        ("किताब", {}, "--tiles graphemes"),
        (unicodedata.normalize("NFD", "사람"), {}, "--tiles jamo"),
        ("sınır\nsinir", {}, "--language"),
        ("λόγος\nσοφός", {"same": "accents"}, "--same ς=σ"),
        ("col·le\ncolles", {}, "--symbols"),
    ],
)
def test_a_note_names_the_flags_that_a_list_may_need(tmp_path, text, rules, hint):
    assert hint in loaded(tmp_path, text, **rules)[1]


def test_a_list_that_needs_none_gets_no_note(tmp_path):
    assert loaded(tmp_path, "cigar\nrebut")[1] == loaded(tmp_path, "sınır\nsinir", language="tr")[1] == ""


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"same": ["accents", "ñ=n"], "distinct": "ñ"}, "keeps ñ apart from n, but --same makes them one"),
        ({"same": "ñ=n", "distinct": "ñ"}, "keeps ñ apart from n"),
        ({"same": ["accents", "ç=s"]}, "would make c and s one letter"),
        ({"distinct": "ñ"}, "exceptions to --same accents"),
        ({"same": "accents", "distinct": "1"}, "not all letters"),
        ({"same": "ß=ss"}, "one tile on each side"),
        ({"same": "a="}, "not a rule"),
        ({"same": "accent"}, "not a rule"),
        ({"language": "turkish"}, "not a language code"),
        ({"language": ""}, "not a language code"),
        ({"tiles": "words"}, "characters, graphemes, jamo"),
        ({"symbols": "-,"}, "',' cannot be a tile"),
        ({"symbols": "🟩"}, "cannot be a tile"),
        ({"symbols": 5}, "takes symbols as str"),
    ],
)
def test_a_bad_rule_is_refused_with_its_cause(rules, cause):
    with pytest.raises(InputError, match=cause):
        Game(["señor"], **rules)


def test_games_are_equal_when_their_rules_mean_the_same():
    assert Game(["ab"], same="a=c", language="pt_br") == Game(["ab"], same=["C=A"], language="pt-BR")
    assert Game(["ab"], same="a=c") != Game(["ab"]) == Game(["ab"], tiles="characters")


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.lists(st.text("aáàeéñn", min_size=4, max_size=4), min_size=2, max_size=8))
def test_scoring_without_accents_is_scoring_the_bare_words(words):
    game, bare = Game(words, same="accents", distinct="ñ"), str.maketrans("áàé", "aae")
    guess, answer = words[:2]
    feedback = treegen.score(guess.translate(bare), answer.translate(bare))
    assert game.tiling.score(guess, answer) == feedback
    assert game.spelled(answer) in game.tiling.fitting(game.guesses, [Row(guess, feedback)])
    assert len(game.answers) == len({word.translate(bare) for word in words})


@pytest.mark.parametrize(
    ("word", "language"),
    [("добро", "sr"), ("viaţa", "ro"), ("dobro", "hr"), ("huset", "no"), ("mundo", "pt-BR"), ("x-ray", "en")],
)
def test_frequencies_are_wordfreqs_own(word, language):
    (weight,) = answer_weights(Game([word], symbols="-"), f"wordfreq:{language}").values()
    assert weight == pytest.approx((1e9 * wordfreq.word_frequency(word, language)) ** 0.5, rel=0.01)
    assert weight > 10
    assert wordfreq.get_frequency_list(language) == wordfreq.get_frequency_list(list_for(language))


def test_the_games_language_gives_the_frequencies_of_all_spellings_of_a_word():
    game = Game(["côtés"], language="fr", same="accents")
    assert (
        answer_weights(game, "wordfreq")["côtés"] > by_frequency(["côtés"], "fr", Game(["ab"]).tiling)[0] > 1
    )
    assert "for sh, the nearest to hr" in note_on_weights(game, "wordfreq:hr")
    with pytest.raises(InputError, match="wordfreq has no language 'xx'"):
        answer_weights(game, "wordfreq:xx")


@pytest.mark.parametrize(("name", "count"), [("nerdle", 17_723), ("nerdle-mini", 206)])
def test_nerdles_lists_are_true_equations(name, count):
    game = Game.named(name)
    assert len(game.answers) == len(game.guesses) == count
    for equation in game.answers[::7]:
        assert re.fullmatch(r"[1-9]\d*([-+*/][1-9]\d*)+=(0|[1-9]\d*)", equation)
        assert eval(re.sub(r"\d+", r"F(\g<0>)", equation).replace("=", "=="), {"F": Fraction})


def test_primels_list_is_the_five_digit_primes():
    primes = [n for n in range(10_001, 100_000, 2) if all(n % factor for factor in range(3, 317, 2))]
    assert Game.named("primel").answers == tuple(map(str, primes))


def test_digits_are_no_colours_where_they_are_tiles():
    primel = Game.named("primel")
    assert parse_history("10211 bbygb, 12101:⬛🟩⬛⬛🟨", primel).rows == (
        ("10211", "bbygb"),
        ("12101", "bgbby"),
    )
    with pytest.raises(InputError, match="'0' in '00120' is part of this game's words"):
        parse_history("10211:00120", primel)


@pytest.mark.parametrize(
    ("word", "language", "same", "weight"),
    [("größe", "de", "accents", 266), ("heißt", "de", "accents", 550), ("земља", "sr", "ђ=д", 331)],
)
def test_a_word_that_wordfreq_spells_at_another_length_keeps_its_weight(word, language, same, weight):
    assert by_frequency([word], language, Game([word], language=language, same=same).tiling) == [weight]
