import pytest

from treegen import BoardsRow, Game, HistoryError
from treegen.reading.history import parse_boards

GAME = Game(["crane", "moist", "hotel"])
ROWS = (BoardsRow("crane", ("bbbby", "ggggg", "bbbbb")), BoardsRow("moist", ("bgbby", "", "ggggg")))


@pytest.mark.parametrize(
    "history",
    [
        "crane:bbbby/ggggg/bbbbb moist:bgbby//ggggg",
        "CRANE=00001/22222/00000,\r\nMoist = 02001//22222\n",
        "crane bbbby ggggg bbbbb\nmoist bgbby / / ggggg",
        "crane ⬛⬛⬛⬛🟨 🟩🟩🟩🟩🟩 ⬛⬛⬛⬛⬛; moist ⬛🟩⬛⬛🟨//🟩🟩🟩🟩🟩",
        [("crane", "bbbby/ggggg/bbbbb"), ("moist", ["bgbby", "", "ggggg"])],
        ROWS,
        list(map(str, ROWS)),
    ],
)
def test_every_form_gives_the_same_rows(history):
    assert parse_boards(history, GAME, 3) == ROWS


def test_at_a_prompt_solved_boards_may_be_left_out():
    assert parse_boards([ROWS[0], "moist bgbby ggggg"], GAME, 3, skips_solved=True) == ROWS


def test_a_slash_may_be_a_tile_too():
    rows = parse_boards("12/4=3:bbbbgb/gggggg 4*7=28:gggggg/", Game.named("nerdle-mini"), 2)
    assert rows == (BoardsRow("12/4=3", ("bbbbgb", "gggggg")), BoardsRow("4*7=28", ("gggggg", "")))


@pytest.mark.parametrize(
    ("history", "cause"),
    [
        ("crane:bbbby/bbbbb", "Row 1: crane has colours for 2 boards, and the game has 3"),
        ("crane:bbbby/bbbbb/bbbbb/bbbbb", "for 4 boards"),
        ("crane", "for 0 boards"),
        ("crane:bbbby//bbbbb", "Row 1: board 2 has no colours, but is not solved"),
        ("crane:bbbby/bbbb/bbbbb", "Row 1: board 2: 'bbbb' has the wrong length"),
        ("crane:bbbby/bbbbq/bbbbb", "Row 1: board 2: 'q'"),
        ("cran:bbbby/bbbbb/bbbbb", "Row 1: 'cran' has the wrong length"),
        (f"{ROWS[0]} moist:bgbby/bbbbb/ggggg", "Row 2: board 2 was solved in row 1"),
        (f"{ROWS[0]} {ROWS[1]} hotel:ggggg// crane://", "Row 4: every board was solved by row 3"),
        ("crane:bbbby/bbbbb/bbbbb " * 34, "limit of 33 rows"),
        (" " * 30_001, "limit of 30,000 characters"),
        ([5], "5 is not a row"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_fault_is_named_with_its_row_and_board(history, cause):
    with pytest.raises(HistoryError, match=cause):
        parse_boards(history, GAME, 3)
