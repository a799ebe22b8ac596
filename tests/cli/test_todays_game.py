"""What a daily player reads, on the prebuilt store."""

from treegen import score

WATCH = ["slate", "catch", "match", "patch", "batch", "hatch"]
SHARED = "Wordle 1,234 X/6\n" + "\n".join(f"{word} {score(word, 'watch')}" for word in WATCH)


def test_next_shows_every_word_with_its_chance_and_claims_no_sure_win(cli):
    shown = cli("next", "tarse:bbbyb", "pinol:bybbb", "music:byygb").text
    assert "3: squib(65%) squid*(35%) squiz*(<0.1%)" in shown
    assert "if the answer is on the list" in shown
    assert "sure" not in shown


def test_all_lists_every_word(cli):
    reply = cli("next", "tarse:bbbbb", "--all", "--json").json
    assert len(reply["words"]) == reply["fitting"] > 50
    assert reply["words"][-1]["word"] in cli("next", "tarse:bbbbb", "--all").out


def test_assist_and_next_start_on_daily(cli):
    assert "tree daily, in normal" in cli("assist").text
    assert "tree daily-hard, in hard" in cli("assist", "--mode", "hard").text
    assert [cli("next", *mode, "--json").json["tree"] for mode in ([], ["--mode", "hard"])] == [
        "daily",
        "daily-hard",
    ]


def test_review_of_a_lost_game_from_standard_input(cli):
    lost = cli("review", "--history", "-", typed=SHARED)
    assert "Lost after 6 guesses" in lost.text
    assert "batch gave up a win" in lost.err
    wrong = cli("review", "--history", SHARED, "--answer", "witch")
    assert (wrong.code, wrong.out, "Row 1: if the answer is witch" in wrong.err) == (2, "", True)


def test_simulate_plays_an_unlisted_word_to_the_end(cli):
    game = cli("simulate", "--tree", "optimal", "--answer", "guano", "--json").json
    assert (game["won"], game["turns"][-1]["guess"]) == (True, "guano")
    assert (game["turns"][0]["source"], game["turns"][-1]["source"]) == ("tree", "live")
    assert cli("simulate", "--answer", "qqqqq").code == 2


def test_a_skipped_word_that_fits_leaves_nothing_sure(cli):
    rows = "tarse bbbyb\npinol bybbb\nmusic byygb\nsquiz ggggb\n"
    session = cli("assist", typed=f"{rows}skip\n")
    last = session.out[session.out.rindex("Play ") :]
    assert last.startswith("Play squid, which could be the answer.")
    assert "sure" not in last
    assert "You skipped squib, which could still be the answer" in " ".join(session.err.split())


def test_a_saved_word_that_the_game_lacks_is_named(cli):
    assert "zzzzz" in cli("past", "add", "cigar", "zzzzz").err
    assert "Using 1 saved past answer." in cli("next").err
