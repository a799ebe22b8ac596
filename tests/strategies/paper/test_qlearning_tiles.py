import pytest

import treegen
from tests.strategies.paper.oracle import filtered
from tests.strategies.paper.tasks import task_for
from treegen.search.workers import Stopped, Workers
from treegen.strategies.paper.qlearning_tiles import TileLearner


def learner_for(positions, **settings):
    return TileLearner(positions, task_for("qlearning-tiles", positions[0], settings))


def learnt(positions, **settings):
    """Each state's values, in the order of the states' keys."""
    learner = learner_for(positions, **settings)
    learner.train(settings.get("episodes", 10_000))
    states, words, values, _ = learner.table
    return [
        {positions[0].word(words[entry]): values[entry] for entry in range(start, start + tried)}
        for key, start, tried in sorted(states.tolist())
        if key
    ]


def test_the_reward_is_for_tiles_and_for_narrowing(position_after, small_game):
    answer, answers = small_game.answers[40], small_game.answers
    start = position_after(small_game, weights={answer: 1})
    expected = {answer: 1000}
    for guess in set(answers) - {answer}:
        tiles = treegen.score(guess, answer)
        left = filtered(answers, [(guess, tiles)])
        expected[guess] = 7 * tiles.count("g") + 3 * tiles.count("y") + len(answers) / len(left)
    assert learnt([start], epsilon=1, gamma=0, green=7, yellow=3)[0] == pytest.approx(expected)


@pytest.mark.parametrize(("turns", "future"), [(6, 800), (1, 0)])
def test_a_later_win_is_discounted_and_a_lost_game_has_no_future(position_after, turns, future):
    start = position_after(treegen.Game(["cat", "cot"]), weights={"cat": 1}, turns=turns)
    assert learnt([start])[0] == pytest.approx({"cat": 1000, "cot": 2 * 2 + 2 / 1 + future})


def test_alpha_is_the_step_size(position_after):
    assert learnt([position_after(treegen.Game(["cat"]))], alpha=0.5, episodes=3) == [{"cat": 875}]


def test_without_exploring_it_keeps_to_its_first_opener(position_after, small_game):
    assert len(learnt([position_after(small_game)], epsilon=0)[0]) == 1


def test_answers_are_drawn_by_weight(position_after):
    start = position_after(treegen.Game(["cat", "dog"]), weights={"cat": 1, "dog": 3}, turns=1)
    values = learnt([start], epsilon=1, alpha=0.002)[0]
    assert values == pytest.approx({"cat": 250, "dog": 750}, abs=50)


def test_the_state_is_the_last_row_alone(position_after):
    start = position_after(treegen.Game(["cat", "dog"], ["cup", "zzz"]))
    positions = [last for first in start.after_word("cup") for last in first.after_word("zzz")]
    assert learnt(positions) == [{"cat": 1000, "dog": 1000}]


@pytest.mark.parametrize("options", [{}, {"opener": "aback", "weights": "wordfreq:en", "mode": "hard"}])
def test_the_curve_ends_at_the_trees_own_mean(small_game, options):
    tree = treegen.build("qlearning-tiles", game=small_game, settings={"episodes": 777}, **options)
    audit = tree.audit()
    assert tree.curve[-1].tolist() == pytest.approx([777, audit.weighted_mean or audit.mean])


def test_a_point_of_the_curve_is_what_a_shorter_run_builds(small_game):
    short, long = (
        treegen.build("qlearning-tiles", game=small_game, settings={"episodes": episodes})
        for episodes in (500, 7000)
    )
    assert dict(long.curve.tolist())[500] == pytest.approx(short.audit().mean)


def test_training_improves_play(small_game):
    settings = {"episodes": 200_000, "alpha": 0.05, "epsilon": 0.5}
    means = treegen.build("qlearning-tiles", game=small_game, settings=settings).curve[:, 1]
    assert means[-1] < means[0] - 0.3


def test_the_stop_flag_ends_a_long_run(position_after, small_game):
    workers = Workers(1)
    learner = learner_for([position_after(small_game, workers=workers)], episodes=10**9)
    learner.train(10_000)
    with workers.time_limit(0.05), pytest.raises(Stopped):
        learner.train(10**9)


def test_a_table_stops_growing_at_its_share_of_the_memory(position_after, small_game):
    start = position_after(small_game)
    learner = TileLearner(
        [start], task_for("qlearning-tiles", start, {"episodes": 20_000}, table_bytes=900_000)
    )
    assert 0 < learner.train(20_000) < 20_000
    assert sum(array.nbytes for array in learner.table) <= 900_000
