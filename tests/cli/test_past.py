import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from treegen import PastAnswers


def test_words_last_from_one_command_to_the_next(cli):
    assert cli("past", "list")[:2] == (0, "")
    assert "Added 2 words" in cli("past", "add", "CIGAR,rebut", "cigar").err
    Path("log.csv").write_bytes("date,word\r\n2021-06-20,REBUT\r\n2021-06-21,SISSY\r\n".encode("utf-16"))
    assert "Added 1 word." in cli("past", "import", "log.csv", "--encoding", "utf-16").err
    assert cli("past", "list").out == "cigar\nrebut\nsissy\n"
    assert cli("past", "list", "--json").json == {"words": list(PastAnswers())}


def test_clearing_can_be_undone_even_after_a_second_clear(cli):
    cli("past", "add", "cigar")
    backup = cli("past", "clear").err.split()[-1]
    assert (cli("past", "clear").code, cli("past", "list").out) == (0, "")
    cli("past", "import", backup)
    assert cli("past", "list").out == "cigar\n"


@pytest.mark.parametrize(
    "arguments", [("add", "rebut", "s1ssy"), ("add", "a"), ("import", "absent.txt"), ("add",), ()]
)
def test_bad_input_changes_nothing(cli, arguments):
    cli("past", "add", "cigar")
    assert cli("past", *arguments).code == 2
    assert list(PastAnswers()) == ["cigar"]


def test_a_file_edited_by_hand_keeps_its_comments_and_a_foreign_one_is_left_alone(cli):
    path = Path(os.environ["TREEGEN_PAST"])
    path.parent.mkdir()
    path.write_text("# mine\nCIGAR  # the first")
    cli("past", "add", "cigar", "rebut")
    assert path.read_text() == "# mine\nCIGAR  # the first\nrebut\n"
    path.write_text("2021-06-19,cigar")
    assert ["line 1" in cli("past", *line.split()).err for line in ("add rebut", "clear")] == [True, True]
    assert path.read_text() == "2021-06-19,cigar"


def test_writers_at_once_lose_no_word(classic):
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(PastAnswers().add, classic.answers[:40]))
    assert sorted(PastAnswers()) == list(classic.answers[:40])


def test_past_is_used_with_the_saved_words_of_the_games_length(cli, store, long_game):
    first, answer = long_game[0], long_game[-1].guess
    assert "No past answer" in cli("next", first, "--past").err
    cli("past", "add", answer, "cat")
    Path("used.txt").write_text(answer)
    for command in (("next", first), ("review", answer, first.guess, answer)):
        with_past = cli(*command, "--past", "--json").json
        assert with_past == cli(*command, "--used", "used.txt", "--json").json != cli(*command, "--json").json
