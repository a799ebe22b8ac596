from statistics import fmean

import pytest

import treegen
from benchmarks import compare
from tests.strategies.paper.oracle import passes
from treegen.game.feedback import fitting


@pytest.fixture
def lab(classic):
    game = treegen.Game(classic.answers[::150], ["trace"])
    return compare.Lab(game, seeds=2, episodes=10**5)


def rows_of(table):
    header, _, *rows = ([cell.strip("` ") for cell in line.split("|")[1:-1]] for line in table.splitlines())
    return [dict(zip(header, row, strict=True)) for row in rows]


def test_the_published_agents_are_averaged_over_the_seeds(lab):
    mean = fmean(treegen.build("naive", game=lab.game, seed=seed).audit().mean for seed in (0, 1))
    assert rows_of(compare.published(lab))[0]["Mean"].startswith(f"{mean:.2f} ± ")


@pytest.mark.parametrize("part", ["threshold", "rewards", "epsilon", "episodes", "state"])
def test_an_experiment_measures_different_things_in_its_rows(lab, part):
    rows = rows_of(compare.PARTS[part](lab))
    assert len({tuple(cell for cell in row.values() if "±" in cell) for row in rows}) > 1


def test_the_handwritten_rule_keeps_to_the_papers_actions_and_state(small_game):
    tree = treegen.build(lambda turn: compare.fit_the_last_row(small_game, turn), game=small_game).data
    played = [(tree.words[node], history) for node, history in tree.walk()]
    assert all(passes(word, history) and fitting([word], history[-1:]) for word, history in played)
    assert not all(fitting([word], history) for word, history in played)
