import errno
import os
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from pathlib import Path
from unittest.mock import Mock

import pytest

import treegen
from treegen import PastAnswers, load_game


def test_words_last_from_one_command_to_the_next(cli):
    assert cli("past", "list")[:2] == (0, "")
    assert "Added 2 words" in cli("past", "add", "CIGAR,rebut", "cigar").err
    Path("log.csv").write_bytes("date,word\r\n2021-06-20,REBUT\r\n2021-06-21,SISSY\r\n".encode("utf-16"))
    assert "Added 1 word." in cli("past", "import", "log.csv", "--encoding", "utf-16").err
    assert cli("past", "list").out == "sissy\ncigar\nrebut\n"
    days = {"sissy": "2021-06-21", "cigar": str(date.today()), "rebut": str(date.today())}
    assert cli("past", "list", "--json").json == {"words": list(days), "days": days}


def test_clearing_can_be_undone_even_after_a_second_clear(cli):
    cli("past", "add", "cigar")
    backup = cli("past", "clear").err.split()[-1]
    assert (cli("past", "clear").code, cli("past", "list").out) == (0, "")
    cli("past", "import", backup)
    assert cli("past", "list").out == "cigar\n"


@pytest.mark.parametrize(
    "arguments",
    [
        ("add", "rebut", "s1ssy"),
        ("add", "a"),
        ("import", "absent.txt"),
        ("add",),
        (),
        ("add", "rebut", "--date", "2026-02-30"),
        ("remove", "cigar", "rebut"),
    ],
)
def test_bad_input_changes_nothing(cli, arguments):
    cli("past", "add", "cigar")
    assert cli("past", *arguments).code == 2
    assert list(PastAnswers()) == ["cigar"]


def test_a_file_edited_by_hand_keeps_its_comments_and_a_foreign_one_is_left_alone(cli):
    path = Path(os.environ["TREEGEN_PAST"])
    path.parent.mkdir()
    path.write_text("# mine\nCIGAR  # the first")
    cli("past", "add", "rebut", "--date", "2021-06-20")
    assert path.read_text() == "# mine\nCIGAR  # the first\nrebut 2021-06-20\n"
    assert cli("past", "list", "--json").json == {
        "words": ["cigar", "rebut"],
        "days": {"rebut": "2021-06-20"},
    }
    cli("past", "remove", "Cigar")
    assert path.read_text() == "# mine\n# the first\nrebut 2021-06-20\n"
    path.write_text("2021-06-19,cigar")
    assert ["line 1" in cli("past", *line.split()).err for line in ("add rebut", "clear")] == [True, True]
    assert path.read_text() == "2021-06-19,cigar"


def test_writers_at_once_lose_no_word(classic):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(PastAnswers().add, classic.answers[:40]))
    assert sorted(PastAnswers()) == list(classic.answers[:40])


def test_saved_answers_are_used_unless_left_out(cli, store, long_game):
    first, answer = long_game[0], long_game[-1].guess
    plain = cli("next", first, "--json")
    cli("past", "add", answer, "cat", "--date", "2026-01-31")
    Path("used.txt").write_text(f"2026-01-31 {answer}")
    saved = cli("next", first, "--json")
    assert ("past answer" in plain.err, "Using 1 saved past answer." in saved.err) == (False, True)
    assert saved.json == cli("next", first, "--no-past", "--used", "used.txt", "--json").json != plain.json
    assert saved.json == store.pick().next([first], used={answer: "2026-01-31"}).as_json()
    assert (
        cli("next", first, "--no-past", "--json").json == store.pick().next([first]).as_json() == plain.json
    )


def test_a_review_does_not_count_its_own_answer_as_past(cli):
    cli("past", "add", "furry", "--date", "2022-01-01")
    review = ["review", "--tree", "daily", "--past", "murky", "crate", "furor", "murky", "--json"]
    before = cli(*review).json
    cli("past", "add", "murky")
    assert cli(*review).json == before != cli(*review, "--no-past").json


def test_a_word_that_the_game_lacks_gets_a_note(cli):
    assert "no such word, so it is left out: zzzzz." in cli("past", "add", "zzzzz", "mound").err


def test_a_full_disk_leaves_the_list_and_its_backup_whole(cli, monkeypatch):
    saved = PastAnswers()
    for command in ("add cigar", "clear", "add rebut"):
        cli("past", *command.split())
    before = {path: path.read_bytes() for path in saved.path.parent.iterdir()}
    for writes in (0, 1):
        full = OSError(errno.ENOSPC, "No space left on device")
        monkeypatch.setattr(os, "fsync", Mock(side_effect=[None] * writes + [full]))
        assert "No space" in cli("past", "clear").err
        assert {path: path.read_bytes() for path in saved.path.parent.iterdir()} == before


def test_a_private_list_stays_private(cli):
    path = PastAnswers().path
    cli("past", "add", "cigar")
    path.chmod(0o600)
    for command in ("add rebut", "remove rebut", "clear"):
        cli("past", *command.split())
    assert {each.stat().st_mode & 0o777 for each in (path, path.with_name("past.txt.bak"))} == {0o600}


@pytest.mark.parametrize(
    "log",
    [
        "date,word\n2021-06-09,cigar\n2021-06-20,rebut",
        "Wordle #0, Wednesday, June 9, 2021: CIGAR\nWordle #1, Sunday, June 20, 2021: REBUT",
        "cigar;09.06.2021\nrebut;20.06.2021",
        "6/9/21\tcigar\n6/20/21\trebut",
        "word,day\ncigar,9th Jun 2021\nrebut,20-Jun-21\nrebut,1 May 2020",
        '{"2021-06-09": "cigar", "2021-06-20": "rebut"}',
        '{"cigar": "2021-06-09", "rebut": "2021-06-20"}',
        '[{"solution": "cigar", "at": "2021-06-09T00:00"}, {"solution": "rebut", "at": "2021-06-20T00:00"}]',
    ],
)
def test_an_import_keeps_a_logs_days(cli, log):
    Path("log").write_text(log)
    cli("past", "import", "log")
    assert PastAnswers().days == {"cigar": date(2021, 6, 9), "rebut": date(2021, 6, 20)}


def test_days_that_could_be_read_two_ways_are_not_guessed(cli):
    Path("log").write_text("01/02/2024,cigar\n02/02/2024,rebut")
    assert "the day or the month could come first" in cli("past", "import", "log").err
    assert PastAnswers().days == {"cigar": None, "rebut": None}


def test_every_door_to_a_list_asks_for_a_column_and_takes_it(cli):
    Path("log.csv").write_text("day,first,final\n2024-01-04,crane,cigar\n2024-01-05,raise,lunge")
    for command in ("past import log.csv", "next --used log.csv", "rank --answers log.csv --guesses log.csv"):
        refused = cli(*command.split())
        assert (refused.code, "(first)" in refused.err, "--column" in refused.err) == (2, True, True)
        assert "from column 3 (final)" in cli(*command.split(), "--column", "final").err
    assert list(PastAnswers()) == list(load_game("log.csv", column=3).answers) == ["cigar", "lunge"]


def test_a_second_clear_keeps_the_first_backup(cli):
    for word in ("cigar", "rebut"):
        cli("past", "add", word)
        cli("past", "clear")
    cli("past", "import", f"{treegen.PastAnswers().path}.bak")
    assert sorted(treegen.PastAnswers()) == ["cigar", "rebut"]


def test_a_day_that_has_not_come_is_refused(cli):
    assert "has not come yet" in cli("past", "add", "cigar", "--date", "2962-01-01").err
    assert not list(treegen.PastAnswers())


def test_with_no_home_advice_works_and_past_names_its_variable(cli, no_home):
    assert cli("next").code == 0
    refused = cli("past", "add", "cigar")
    assert (refused.code, "TREEGEN_PAST" in refused.err) == (2, True)
