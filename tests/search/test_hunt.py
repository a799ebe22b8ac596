"""The hunt for openers that have a tree."""

import pytest

import treegen
from tests.search.test_traps import start
from treegen.game.rules import MODES
from treegen.search import hunt
from treegen.search.kernels.board import NO_TREE
from treegen.search.openers import by_promise, by_safety
from treegen.search.solver import Solver
from treegen.search.workers import Workers


@pytest.mark.parametrize("mode", MODES)
def test_rounds_too_short_for_one_opener_still_find_all_that_have_a_tree(classic, mode, monkeypatch):
    monkeypatch.setattr(hunt, "_SECONDS_A_ROUND", 2e-4)
    monkeypatch.setattr(hunt, "_ROUNDS_BY_PROMISE", 0)
    game = treegen.Game([word for word in classic.answers if word.endswith("er")][::2])
    root, columns = by_promise(start(game, 5, mode, workers=Workers(1, metered=True)))
    exact = Solver(1 << 22)
    found = hunt.OpenerHunt(root, columns[::-1], Solver(1 << 22))
    found.find(len(columns))
    assert found.totals.keys() == {column for column in columns if exact.total_after(root, column) < NO_TREE}
    assert 0 < len(found.totals) < len(columns)
    assert next(found._slow_numbers) > 1


@pytest.mark.parametrize(("mode", "order"), [("normal", "bhdme bwlls zzzzz"), ("hard", "bhdme zzzzz bwlls")])
def test_a_safe_opener_splits_the_trap_and_in_hard_mode_gives_no_hint(mode, order):
    game = treegen.Game([f"{letter}ills" for letter in "bdfghjkm"], ["zzzzz", "bwlls", "bhdme"])
    root, columns = by_promise(start(game, 6, mode))
    probes = [column for column in columns if root.word(column) not in game.answers]
    assert list(map(root.word, by_safety(root, probes))) == order.split()
