"""The three agents of Pates and Quinn, as trees and as live advisers."""

from itertools import product

import pytest

import treegen
from tests.strategies.paper.oracle import filtered, passes
from tests.strategies.paper.tasks import task_for
from treegen.game.feedback import Row
from treegen.game.rules import MODES
from treegen.strategies import strategy_named
from treegen.strategies.paper.naive import PAPERS_OPENERS
from treegen.strategies.paper.weak_filter import PATIENCE

every_agent = pytest.mark.parametrize("agent", ["naive", "mcts-tiles", "qlearning-tiles"])


def first_guesses(agent, position, seeds=40, **settings):
    strategy = strategy_named(agent)
    tasks = (task_for(agent, position, settings, seed, seconds=60) for seed in range(seeds))
    return {strategy.plan([position], task).branches[0].guess for task in tasks}


@every_agent
@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("opening", [0, 1, 2])
def test_every_guess_is_an_answer_that_passes_the_filter(small_game, agent, mode, opening):
    opener = small_game.guesses[300 : 300 + 100 * opening : 100]
    tree = treegen.build(agent, game=small_game, mode=mode, opener=opener)
    assert tree.audit().verified
    assert not opener or tree.audit().opener == opener[0]
    for node, history in tree.data.walk():
        guess = tree.data.words[node]
        if history and guess not in opener:
            assert guess in small_game.answers
            assert passes(guess, history, mode)


@every_agent
def test_the_seed_alone_decides_the_tree(small_game, agent):
    one, two, other = (
        treegen.build(agent, game=small_game, seed=seed, jobs=jobs, weights="wordfreq:en").export("paths")
        for seed, jobs in [(5, 1), (5, 3), (6, 1)]
    )
    assert one == two != other


@every_agent
@pytest.mark.parametrize(
    "answers",
    [
        ["кот", "кит", "ток", "рот", "рок"],
        ["background", "blacksmith", "lumberjack", "motherland", "typewriter"],
        ["".join(letters) for letters in product("ab", repeat=7)],
        ["ox"],
    ],
)
def test_other_lengths_and_alphabets(agent, answers):
    audit = treegen.build(agent, game=treegen.Game(answers), max_guesses=1).audit()
    assert (audit.verified, audit.answers, audit.histogram[1]) == (True, len(answers), 1)


@pytest.mark.parametrize("agent", ["naive", "qlearning-tiles"])
def test_a_list_that_the_filter_hardly_narrows_still_gets_a_tree(position_after, agent):
    letters = [chr(0x4E00 + number) for number in range(1200)]
    game = treegen.Game(["ab", *map("".join, zip(letters[::2], letters[1::2], strict=True))], ["ba"])
    position = position_after(game, "ba:yy")
    plan = strategy_named(agent).plan([position], task_for(agent, position, {"alpha": 0.0}))
    assert plan.branches[0].turns_to_win(["ab"], 0) == {"ab": PATIENCE}


@pytest.mark.parametrize("agent", ["naive", "mcts-tiles"])
def test_it_opens_with_one_of_the_papers_words_that_is_allowed(position_after, agent):
    game = treegen.Game(["fight", "slate", "jumpy"], PAPERS_OPENERS)
    assert first_guesses(agent, position_after(game)) == set(PAPERS_OPENERS)
    assert first_guesses(agent, position_after(game, banned=PAPERS_OPENERS[1:])) == {"slate"}


def test_naive_draws_from_all_the_filtered_words(position_after):
    game = treegen.Game(["atlas", "jumpy", "least", "steal"])
    assert first_guesses("naive", position_after(game, "least:yyyyy")) == {"atlas", "jumpy", "steal"}


@pytest.mark.parametrize(
    ("threshold", "guesses"), [(0, {"cheat", "coats", "comfy", "coupe"}), (1, {"cheat", "coats"})]
)
def test_the_threshold_picks_the_group(position_after, threshold, guesses):
    game = treegen.Game(["cheat", "coats", "comfy", "coupe", "jumpy"])
    position = position_after(game, "catzz:gyybb")
    assert first_guesses("mcts-tiles", position, threshold=threshold) == guesses


def test_an_empty_group_yields_to_the_other(position_after):
    position = position_after(treegen.Game(["atlas", "jumpy", "least", "steal"]), "least:yyyyy")
    assert first_guesses("mcts-tiles", position, threshold=0) == {"steal"}


@every_agent
@pytest.mark.parametrize("mode", MODES)
def test_live_play_finds_listed_and_unlisted_words_past_a_ban(small_game, agent, mode):
    tree = treegen.build(agent, game=small_game, mode=mode, max_guesses=20)
    for answer in (small_game.answers[7], small_game.guesses[-7]):
        history = [Row("qwrty", treegen.score("qwrty", answer))]
        ban = set(filtered(small_game.answers, history)[::2]) - {answer}
        while (advice := tree.next(history, ban=ban)).guess:
            assert advice.source == "live"
            assert advice.guess not in ban
            assert passes(advice.guess, history, mode)
            history.append(Row(advice.guess, treegen.score(advice.guess, answer)))
        assert history[-1].guess == answer
