"""A game's rules of spelling hold in every command."""

from pathlib import Path
from typing import NamedTuple

import pytest
from treegen_server import create_app

import treegen


class Case(NamedTuple):
    flags: list[str]
    words: str
    answer: str
    typed: str


CASES = {
    "Spanish": Case(["--same", "accents", "--distinct", "ñ"], "aviso avión señor árbol", "avión", "AVION"),
    "Hebrew": Case(["--same", "ם=מ"], "לבנים מוגדר ילדים", "לבנים", "לבנימ"),
    "Turkish": Case(["--language", "tr"], "sınır sinir ışıma kitap", "sınır", "SINIR"),
    "Hindi": Case(["--tiles", "graphemes"], "किताब गुलाब कमरा लड़का", "किताब", "किताब"),
    "Korean": Case(["--tiles", "jamo"], "사람 사랑 바람 하늘", "사람", "ㅅㅏㄹㅏㅁ"),
    "Catalan": Case(["--symbols", "·'"], "col·le l'illa 'ndran tissu' cadira", "l'illa", "L’ILLA"),
    "Nerdle": Case(["--symbols", "0123456789+-*/="], "1+1=2 2*3=6 8/4=2 1-1=0", "2*3=6", "2×3=6"),
}


@pytest.fixture(params=CASES)
def case(request, cli):
    case = CASES[request.param]
    Path("words.txt").write_text(case.words.replace(" ", "\n"), encoding="utf-8")
    assert cli("build", "--answers", "words.txt", *case.flags, "-s", "optimal").code == 0
    return case


@pytest.fixture
def tree(case):
    return treegen.open_store("trees.h5").pick()


def test_a_word_is_typed_in_either_form_and_keeps_its_spelling(cli, case, tree):
    assert len(tree.game.answers) == len(case.words.split())
    won = f"{case.typed}:{'g' * tree.game.length}"
    assert cli("next", won, "--json").json["candidates"] == [case.answer]
    assert cli("review", case.typed, case.typed, "--json").json["answer"] == case.answer
    assert cli("simulate", "--answer", case.typed, "--json").json["turns"][-1]["guess"] == case.answer
    assert case.answer not in cli("next", "--ban", case.typed, "--json").json["candidates"]
    assert "Solved" in cli("assist", typed=won).out
    served = create_app("trees.h5").test_client().get("/api/v1/next", query_string={"history": won}).json
    assert served["rows"][0]["guess"] == case.answer


def test_past_answers_follow_the_rules(cli, case):
    Path("log.csv").write_text(f"date,word\n2024-01-01,{case.typed}\n", encoding="utf-8")
    assert cli("next", "--used", "log.csv", "--json").json["used"] == [case.answer]
    assert cli("past", "import", "log.csv").code == 0
    assert cli("next", "--past", "--json").json["used"] == [case.answer]


@pytest.mark.parametrize("format", ["paths", "selby", "olson", "csv"])
def test_an_export_is_imported_as_the_same_tree(cli, case, tree, format):
    Path("tree.txt").write_text(cli("export", "--format", format).out, encoding="utf-8")
    assert cli("import", "tree.txt", "--answers", "words.txt", *case.flags, "--name", "again").code == 0
    again = treegen.open_store("trees.h5")["again"]
    assert list(map(again.path, tree.game.answers)) == list(map(tree.path, tree.game.answers))


def test_the_store_keeps_the_rules(cli, case, tree):
    assert cli("build", "--like", "optimal", "--from", "trees.h5", "--mode", "hard").code == 0
    assert treegen.open_store("trees.h5")["optimal-hard"].game.tiling.rules == tree.game.tiling.rules
    other = cli("build", "--answers", "words.txt", *case.flags, "--same", "q=k", "-s", "entropy")
    assert other.code == 2 and "holds another game" in " ".join(other.err.split())


def test_turkish_is_shown_in_its_own_capitals(cli):
    game = treegen.Game(["sınır", "sinir"], language="tr")
    treegen.save_trees("trees.h5", treegen.build("entropy", game=game))
    for word, shown in (("sınır", "[S][I][N][I][R]"), ("sinir", "[S][İ][N][İ][R]")):
        assert shown in cli("simulate", "--answer", word).out


@pytest.mark.slow
def test_mini_nerdle_is_proved_and_every_strategy_plays_it(cli):
    names = [each["name"] for each in cli("strategies", "--json").json["strategies"]]
    chosen = [flag for name in names for flag in ("-s", name)]
    trees = cli("build", "--game", "nerdle-mini", *chosen, "--prove", "--json").json["trees"]
    assert len(trees) == len(names)
    [optimal] = [each for each in trees if each["name"] == "optimal"]
    assert (optimal["total"], optimal["proof"]) == (544, "global")
    assert min(each["total"] for each in trees) == 544
    assert cli("rank", "--game", "nerdle-mini", "--top", 1, "--json").json["openers"][0]["total"] == 544
    assert cli("simulate", "--boards", 2, "--games", 5, "--json").json["win_rate"] == 1


def test_a_past_answer_is_saved_once_and_comes_back_from_the_backup(cli, case):
    treegen.PastAnswers().add("cigars")
    assert cli("past", "add", case.typed, case.answer).code == 0
    cli("past", "clear")
    assert cli("past", "import", f"{treegen.PastAnswers().path}.bak").code == 0
    assert list(treegen.PastAnswers()) == ["cigars", case.answer]


def test_a_log_of_equations_gives_none_of_its_dates(cli):
    treegen.save_trees("mini.h5", treegen.build("entropy", game="nerdle-mini"))
    Path("log.txt").write_text("2024-01-05 3+9=12\n2024-01-06 56/7=8\n")
    assert cli("past", "import", "log.txt", "--store", "mini.h5").code == 0
    assert list(treegen.PastAnswers()) == ["3+9=12", "56/7=8"]
    assert "this game has none" in cli("next", "4x7=28:bbbgyb", "--store", "mini.h5").err
