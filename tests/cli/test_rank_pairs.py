import treegen


def test_the_json_is_that_of_python(cli, small, small_game):
    expected = [pair.as_json() for pair in treegen.rank(small_game, pairs=True, top=3)]
    assert cli("rank", *small, "--pairs", "--top", 3, "--json").json == {"openers": expected}


def test_the_table_says_that_the_list_is_proved(cli, traps):
    text = cli("rank", *traps, "--pairs").text
    assert "Rank Pair Total Mean Proven 1 fight,light 10 2.5000 yes" in text
    assert "Proved best of all 6 pairs" in text


def test_a_cap_that_no_pair_meets_exits_1(cli, traps):
    hopeless = cli("rank", *traps, "--pairs", "--max-guesses", 3, "--json")
    assert (hopeless.code, hopeless.json) == (1, {"openers": []})
    assert "from any pair" in hopeless.err


def test_all_pairs_are_refused(cli, traps):
    refused = cli("rank", *traps, "--pairs", "--all")
    assert refused.code == 2
    assert "--top" in refused.err
