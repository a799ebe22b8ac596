import pytest
from treegen_server import create_app

import treegen


@pytest.fixture
def game(store):
    """Three answers, and the rows that the advice plays against them."""
    answers = store.game.answers[10:13]
    return answers, store.pick().play_boards(answers)


def test_the_command_python_and_http_agree(cli, store, game):
    client, (_, rows) = create_app(store.path).test_client(), game
    for turn in range(len(rows) + 1):
        typed = list(map(str, rows[:turn]))
        expected = store.pick().next(typed, boards=3).as_json()
        assert cli("next", "--boards", 3, *typed, "--json").json == expected
        for reply in (
            client.get("/api/v1/next", query_string={"boards": 3, "history": ",".join(typed)}).json,
            client.post("/api/v1/next", json={"boards": 3, "history": typed}).json,
        ):
            assert [row["guess"] for row in reply.pop("rows")] == [row.guess for row in rows[:turn]]
            assert reply == expected


def test_next_shows_each_board(cli, game):
    _, rows = game
    shown = cli("next", "--boards", 3, rows[0]).text
    assert shown.startswith(f"Play {rows[1].guess}, ")
    assert all(f"Board {number} " in shown for number in (1, 2, 3))
    assert cli("next", "--boards", 3, *rows).text == f"Solved: all 3 boards in {len(rows)} guesses."


def test_assist_takes_the_colours_of_the_unsolved_boards(cli, game):
    _, rows = game
    lines = ["bbbbb", str(rows[0]), "undo", *(" ".join(filter(None, row.feedbacks)) for row in rows)]
    outcome = cli("assist", "--boards", 3, typed="\n".join(lines))
    assert "has colours for 1 board, and the game has 3" in " ".join(outcome.err.split())
    assert outcome.text.endswith(f"Solved: all 3 boards in {len(rows)} guesses.")


def test_simulate_plays_and_traces(cli, store, game):
    answers, rows = game
    expected = treegen.simulate(store.pick(), 5, seed=2, boards=3).as_json()
    assert cli("simulate", "--boards", 3, "--games", 5, "--seed", 2, "--json").json == expected
    traced = cli("simulate", "--boards", 3, "--answer", ",".join(answers), "--json").json
    assert [turn["guess"] for turn in traced["turns"]] == [row.guess for row in rows]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["next", "--boards", 1], "'--boards': it must be greater"),
        (["next", "--boards", 4, "crane:bbbbb/bbbbb"], "colours for 2 boards, and the game has 4"),
        (["next", "crane:bbbbb/bbbbb"], "--boards 2"),
        (["next", "--boards", 2, "--mode", "hard"], "normal mode"),
        (["simulate", "--boards", 2, "--answer", "crane"], "1 word for 2 boards"),
        (["simulate", "--boards", 2, "--games", 100_001], "1 to 100,000"),
    ],
)
def test_bad_input_is_refused_with_its_cause(cli, store, arguments, cause):
    outcome = cli(*arguments)
    assert (outcome.code, outcome.out) == (2, "")
    assert cause in " ".join(outcome.err.split())


@pytest.mark.parametrize("boards", [None, 3])
def test_every_door_takes_the_games_cap(cli, store, game, boards):
    (answers, rows), client = game, create_app(store.path).test_client()
    row = str(rows[0] if boards else store.pick().path(answers[0])[0])
    asked = {"max_guesses": 1} | ({"boards": boards} if boards else {})
    flags = [f"--{key.replace('_', '-')}={value}" for key, value in asked.items()]
    expected = store.pick().next(row, **asked).as_json()
    assert (
        cli("next", row, *flags, "--json").json == expected != store.pick().next(row, boards=boards).as_json()
    )
    assert expected["notes"][-1] in " ".join(cli("assist", *flags, typed=row).err.split())
    asked["history"] = row
    for reply in (client.get("/api/v1/next", query_string=asked), client.post("/api/v1/next", json=asked)):
        assert reply.json.items() >= expected.items()
