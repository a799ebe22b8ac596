import pytest

from treegen.game.feedback import Row, fitting
from treegen.search.position import Position
from treegen.search.workers import Workers


@pytest.fixture(scope="session")
def position_after():
    """Makes the position after rows such as "crane:bbybb"."""

    def position(game, *rows, mode="normal", turns=6, weights=None, banned=(), workers=None):
        history = tuple(Row(*row.split(":")) for row in rows)
        weights = weights or dict.fromkeys(fitting(game.answers, history), 1)
        return Position.start(
            game, weights, workers or Workers(1), mode=mode, turns=turns, history=history, banned=banned
        )

    return position
