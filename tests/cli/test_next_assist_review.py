import re
from pathlib import Path

import pexpect
import pytest

import treegen

SQUARES = str.maketrans("byg", "⬛🟨🟩")


@pytest.fixture
def palsy_or_balsa():
    """A store whose tree opens with salet, after which yggbb fits one listed answer and one other word."""
    game = treegen.Game(["palsy", "cigar", "rebut"], ["balsa", "salet"])
    treegen.save_trees("trees.h5", [treegen.build("entropy", game=game, opener="salet")])


def test_next_gives_the_reply_of_the_api(cli, store, long_game):
    advice = store.pick().next(long_game[:1])
    assert cli("next", long_game[0], "--json").json == advice.as_json()
    shown = cli("next", long_game[0]).text
    assert f"Play {advice.guess}" in shown
    assert f"Words left {advice.fitting}: {advice.words[0].word}" in shown
    for other in advice.alternatives:
        kind = "candidate" if other.candidate else "probe"
        assert f"{other.guess} {other.expected_guesses:.4f} {other.worst_case} {other.groups} {kind}" in shown
    assert f"Solved: {long_game[-1].guess} in {len(long_game)} guesses" in cli("next", *long_game).out


@pytest.mark.parametrize(
    ("typed", "feedback"),
    [
        ("-y--g", "bybbg"),
        ("--y--", "bbybb"),
        ("-----", "bbbbb"),
        ("0 1 0 0 2", "bybbg"),
        ("- y - - g", "bybbg"),
    ],
)
def test_colours_may_be_arguments_of_their_own_and_start_with_a_dash(cli, store, typed, feedback):
    expected = cli("next", f"crane:{feedback}", "--tree", "entropy", "--json").json
    assert cli("next", "crane", *typed.split(), "--tree", "entropy", "--json").json == expected


def test_share_text_on_standard_input_and_its_star(cli, store):
    row = store["optimal-hard"].path(store.game.answers[0])[0]
    grid = row.feedback.translate(SQUARES)
    starred = cli("next", "-", "--json", typed=f"Wordle 1,234 4/6*\n\n{grid}\n{row.guess}\n")
    assert starred.json["tree"] == "optimal-hard"
    plain = cli("next", "-", row.guess, "--json", typed=f"Wordle 1,234 4/6\n\n{grid}\n")
    assert plain.json["tree"] == store.pick().name
    assert "normal-mode tree" in cli("next", f"Wordle 1 4/6* {grid} {row.guess}", "--tree", "entropy").err
    assert "Add the words" in cli("next", "-", typed=grid).err


def test_ban_and_used(cli, store, long_game):
    first, second = long_game[:2]
    assert (
        cli("next", first, "--ban", f"zzzzz,{second.guess.upper()}", "--json").json["guess"] != second.guess
    )
    Path("used.txt").write_text(f"# so far\n{long_game[-1].guess}\n")
    assert f"Used before {long_game[-1].guess}" in cli("next", first, "--used", "used.txt").text


@pytest.mark.parametrize("line", ["2024-03-0{} {}", "Wordle 98{}: {}", "March {}, 2024 - #986 - {}", "- {1}"])
def test_a_log_of_past_answers_is_read_with_no_word_about_counts(cli, store, line):
    past = store.game.answers[:3]
    Path("used.txt").write_text("\n".join(line.format(day, word.upper()) for day, word in enumerate(past, 1)))
    reply = cli("next", f"{past[0]}:ggggg", "--used", "used.txt")
    assert "count" not in reply.err
    assert set(cli("next", "--used", "used.txt", "--all", "--json").json["used"]) == set(past)


def test_a_file_of_past_answers_that_gives_none_is_pointed_out(cli, store):
    Path("used.txt").write_text("# cigar\n# rebut")
    assert "used.txt has no words of 5 letters" in cli("next", "--used", "used.txt").err


def test_review(cli, store, long_game):
    words = [row.guess for row in long_game]
    assert cli("review", words[-1], *words, "--json").json == store.pick().review(words[-1], words).as_json()
    shown = cli("review", words[-1], ",".join(words)).text
    assert "".join(f"[{letter}]" for letter in words[-1].upper()) in shown
    assert f"Solved in {len(words)} guesses" in shown


def test_assist_is_sure_only_when_one_legal_word_fits(cli, palsy_or_balsa):
    unsure = cli("assist", typed="yggbb\n").text
    assert re.search(r"Play palsy, which could be the answer .* 2: palsy\(\d+%\) balsa\*", unsure)
    assert "sure" not in unsure
    assert "Play cigar, sure to be the answer" in cli("assist", typed="bybbb\n").text


def test_assist_takes_own_words_and_survives_mistakes(cli, palsy_or_balsa):
    lines = ["undo", "bybb", "cat bbbbb", "ggggy", "help", "balsa 0 2 2 2 0", "ggggg", "never read"]
    session = cli("assist", typed="\n".join(lines))
    assert session.code == 0
    for cause in ("nothing to undo", "5 tiles, not 4", "5 letters, not 3", "Row 1: no word can score"):
        assert cause in session.err
    assert session.text.endswith("Solved: palsy in 2 guesses.")


def test_assist_takes_a_word_first_and_its_colours_after(cli, palsy_or_balsa):
    session = cli("assist", typed="rebut\nundo\nBalsa\nbgggb\nundo\nbgggb\nggggg")
    assert re.findall(r"(\w+)> ", session.out) == [
        "salet",
        "rebut",
        "salet",
        "balsa",
        "palsy",
        "balsa",
        "palsy",
    ]
    assert session.out.count("Type the colours that balsa got.") == 2
    assert session.text.endswith("Solved: palsy in 2 guesses.")


def test_assist_at_a_real_prompt(terminal, store, long_game):
    tree, (first, second) = store.pick(), long_game[:2]
    runner_up = tree.next([first], ban=[second.guess]).guess
    child = terminal("assist")
    steps = [(first.guess, first.feedback), (second.guess, "-1"), (runner_up, "undo"), (second.guess, "skip")]
    steps += [(runner_up, str(second)), (long_game[2].guess, "undo")]
    for prompt, line in steps:
        child.expect_exact(f"{prompt}> ")
        child.sendline(line)
    child.expect_exact(f"{runner_up}> ")
    child.sendeof()
    child.expect(pexpect.EOF)
    assert child.wait() == 0


def test_a_probe_names_the_last_word_and_a_solved_game_keeps_its_warning(cli):
    game = treegen.Game(["palsy", "cigar", "rebut"], ["salet", "mound"])
    treegen.save_trees("trees.h5", [treegen.build("entropy", game=game, opener="salet,mound")])
    assert "Words left 1: palsy" in cli("next", "salet:yggbb", "--store", "trees.h5").text
    assert "not in the word lists" in cli("next", "qqqqq:ggggg", "--store", "trees.h5").err


@pytest.mark.parametrize("boards", [None, 2])
def test_assist_gives_one_more_hint_at_a_time(cli, store, long_game, boards):
    tree, first = store.pick(), long_game[0]
    row = f"{first.guess}:{'/'.join([first.feedback] * (boards or 1))}"
    guess, left = tree.next(row, boards=boards).guess, tree.next([first]).fitting
    flags = ["--boards", boards] if boards else []
    session = cli("assist", "--hints", *flags, typed="\n".join([first.feedback, row, "hint", "hint", "hint"]))
    assert "Type the word that you played" in session.err
    *_, count, letters, told, words, _ = session.out.split("> ")
    assert f"Words left: {left}" in count and "Letters" not in count
    assert f"testing: {' '.join(sorted(set(guess) - set(first.guess))[:3]).upper()}\n" in letters
    assert guess not in count + letters
    assert f"Play {guess}." in told and "%" not in told
    assert "%)" in words


@pytest.mark.parametrize("reply", ["y", "n"])
def test_assist_offers_to_save_the_answer(terminal, store, reply):
    child = terminal("assist")
    child.sendline("ggggg")
    child.expect_exact(f"Save {store.pick().next().guess} to your past answers?")
    child.sendline(reply)
    child.expect(pexpect.EOF)
    assert list(treegen.PastAnswers()) == [store.pick().next().guess] * (reply == "y")
