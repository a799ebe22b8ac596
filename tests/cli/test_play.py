from pathlib import Path

import pexpect

import treegen
from tests.trees.storage.samples import sample_tree


def test_repeated_games_keep_a_running_score(cli):
    Path("answers.txt").write_text("cigar")
    Path("guesses.txt").write_text("crane rebut")
    lines = ["crane", "zzzzz", "CIGAR", "rebut", "crane", "cigar", "q", "cigar"]
    game = ["--answers", "answers.txt", "--guesses", "guesses.txt", "--max-guesses", 2]
    played = cli("play", *game, typed="\n".join(lines))
    assert played.code == 0
    assert "zzzzz" in played.err
    assert " 1 [C](R)(A) N  E   gyybb" in played.out
    assert "Q  W  . (R) T" in played.out
    assert "The answer was cigar. Won 1 of 2 (50%), mean 2.00" in played.text
    assert "Won 2 of 3 (67%), mean 1.50" in played.text
    assert "of 4" not in played.text


def test_hard_mode_explains_an_illegal_guess_and_spends_no_turn(cli):
    Path("answers.txt").write_text("cigar")
    Path("guesses.txt").write_text("crane rebut")
    game = ["--answers", "answers.txt", "--guesses", "guesses.txt", "--mode", "hard"]
    played = cli("play", *game, "--games", 1, typed="crane\nrebut\ncigar\ncigar")
    assert "letter 1 must be C" in played.err
    assert played.text.endswith("Solved in 2 guesses. Won 1 of 1 (100%), mean 2.00 guesses a win.")


def test_a_seed_repeats_the_answers(cli, store):
    def games(seed):
        return cli("play", "--seed", seed, "--max-guesses", 1, typed=f"{store.game.answers[0]}\n" * 3).out

    assert games(1) == games(1) != games(2)


def test_the_adversary_holds_out_to_the_last_word(cli, traps):
    played = cli("play", *traps, "--adversary", typed="night\nfight\nmight\nlight")
    assert "Solved in 4 guesses" in played.out


def test_another_alphabet_gets_its_own_keyboard(cli):
    Path("list.txt").write_text("кот кит", encoding="utf-8")
    played = cli("play", "--answers", "list.txt", "--adversary", typed="КОТ")
    assert " И [К] . [Т]" in played.out


def test_reverse_by_colours_or_by_word(cli, store, long_game):
    colours = [row.feedback for row in long_game]
    lines = ["ggggy", colours[0], "undo", *colours, long_game[-1].guess]
    played = cli("play", "--reverse", typed="\n".join(lines))
    turns = len(long_game)
    verdict = f"Your word lasted {turns} guesses. The longest that any listed answer lasts is {turns}"
    assert played.text.count(verdict) == 2
    assert "The tree won 2 of 2" in played.text
    assert "Row 1" in played.err


def test_play_at_a_real_prompt(terminal, traps):
    child = terminal("play", *traps, "--adversary")
    for turn, word in enumerate(["fight", "light", "might", "night"], start=1):
        child.expect_exact(f"Guess {turn}/6> ")
        child.sendline(word)
        child.expect(r"\x1b\[[\d;]+m T ")
    child.expect_exact("Won 1 of 1")
    child.expect_exact("Guess 1/6> ")
    child.sendeof()
    child.expect(pexpect.EOF)
    assert child.wait() == 0
    assert child.before.strip() == ""


def test_simulate(cli, store, long_game):
    expected = treegen.simulate(store.pick(), 50, seed=3).as_json()
    assert cli("simulate", "--games", 50, "--seed", 3, "--json").json == expected
    assert f"{expected['mean']:.4f}" in cli("simulate", "--games", 50, "--seed", 3).out
    traced = cli("simulate", "--answer", long_game[-1].guess.upper(), "--json").json
    assert [(turn["guess"], turn["feedback"]) for turn in traced["turns"]] == list(long_game)
    assert f"in {len(long_game)} guesses" in cli("simulate", "--answer", long_game[-1].guess).out


def test_a_traced_game_may_be_longer_than_a_typed_history(cli, tmp_path):
    game = treegen.Game([f"a{chr(ord('一') + place)}" for place in range(40)])
    treegen.save_trees(tmp_path / "deep.h5", treegen.Tree(sample_tree(game=game)))
    traced = cli("simulate", "--store", tmp_path / "deep.h5", "--answer", game.answers[-1], "--json")
    assert [turn["source"] for turn in traced.json["turns"]] == ["tree"] * 40
