import pickle

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import treegen
import treegen.gym
from treegen.game.feedback import fitting
from treegen.game.rules import MODES, breach


def make(game, **options):
    return gymnasium.make("treegen/Wordle-v0", game=game, **options)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, {"mode": "hard"}, {"game": "classic", "adversary": True}])
def test_gymnasiums_own_check_passes(options):
    check_env(gymnasium.make("treegen/Wordle-v0", **options).unwrapped)


@pytest.mark.parametrize("mode", MODES)
def test_masks_observations_and_rewards_follow_the_rules(small_game, mode):
    env, words = make(small_game, mode=mode), small_game.guesses
    env.action_space.seed(0)
    for answer in small_game.answers[::12]:
        (observation, info), rows, earned, over = env.reset(options={"answer": answer}), [], 0, False
        while not over:
            action = env.action_space.sample(info["action_mask"])
            observation, reward, over, _, info = env.step(action)
            rows.append(treegen.Row(words[action], treegen.score(words[action], answer)))
            earned += reward
            assert info["action_mask"].tolist() == [not breach(word, rows, mode) for word in words]
            assert env.unwrapped.action_masks().tolist() == info["action_mask"].tolist()
            assert [words[at] for at in np.flatnonzero(observation["candidates"])] == fitting(
                small_game.answers, rows
            )
        assert earned == -len(rows) - 10 * (not rows[-1].won)
        letters, colours = (observation[key][len(rows) - 1] - 1 for key in ("letters", "feedback"))
        assert (
            "".join(env.unwrapped.alphabet[at] for at in letters),
            "".join("byg"[at] for at in colours),
        ) == rows[-1]
        assert all((env.unwrapped.observe(rows)[key] == seen).all() for key, seen in observation.items())


def test_an_illegal_word_costs_as_much_as_a_lost_game():
    game = treegen.Game(["cat", "cot", "dog"])
    env = make(game, mode="hard")
    env.reset(options={"answer": "cot"})
    first, second = (env.step(game.index[word]) for word in ("cat", "dog"))
    assert (first[1] + second[1], second[2], second[4]["illegal"]) == (-16, True, True)
    with pytest.raises(treegen.HistoryError, match="over"):
        env.step(0)
    env.reset()
    with pytest.raises(treegen.InputError, match=r"game\.index"):
        env.step("cat")


def test_the_seed_decides_the_answers(small_game):
    def first_rows(seed):
        env = make(small_game, render_mode="ansi")
        env.reset(seed=seed)
        return [(env.reset(), env.step(3), env.render())[2] for _ in range(8)]

    assert first_rows(1) == first_rows(1) != first_rows(2)


def test_a_pickled_game_goes_on_by_itself(small_game):
    env = make(small_game, mode="hard")
    env.reset(seed=1)
    env.step(0)
    copy = pickle.loads(pickle.dumps(env))
    np.testing.assert_equal(copy.step(1), env.step(1))
