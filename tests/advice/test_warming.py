import string

import pytest

import treegen
from treegen.game.rules import MODES
from treegen.search.position import Position


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("strategy", ["entropy", "letters"])
def test_warming_up_searches_the_same_words_for_any_store(small_game, monkeypatch, strategy, mode):
    traps = treegen.Game(f"zqaa{letter}" for letter in string.ascii_lowercase)
    trees = [treegen.build(strategy, game=game, mode=mode) for game in (small_game, traps)]
    start, searched = Position.start, []

    def recording(game, weights, *arguments, **terms):
        if len(weights) > 1:
            assert game not in (small_game, traps)
            searched[-1].append(weights)
        return start(game, weights, *arguments, **terms)

    monkeypatch.setattr(Position, "start", recording)
    for tree in trees:
        searched.append([])
        tree.warm_up()
    assert searched[0] == searched[1] != []
