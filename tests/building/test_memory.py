"""The ceiling on memory. Peaks are those of whole processes."""

import gc
import json
import random
import re
import string
import subprocess
import sys
import threading
import tracemalloc
from contextlib import suppress
from types import SimpleNamespace

import pytest

import treegen
from treegen import machine
from treegen.building import memory
from treegen.machine import MEGABYTE, Container
from treegen.search.workers import usable_cores
from treegen.strategies import STRATEGIES, strategy_named

SYLLABLES = [chr(0xAC00 + place) for place in range(3000)]
RUSSIAN = ["время", "жизнь", "слово", "место", "город", "земля", "народ", "книга"]
AT_THE_FIGURE = """
import json, re, sys, treegen
def peak():
    return int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024
function, answers, guesses, terms = json.load(sys.stdin)
work, game = getattr(treegen, function), treegen.Game(answers, guesses)
try:
    work(game=game, memory=1, **terms)
except treegen.InputError as error:
    ceiling, refused = int(re.search(r"needs (\\d+) MB", str(error))[1]), peak()
result = work(game=game, memory=ceiling, **terms)
result = result.audit().as_json() if function == "build" else [each.as_json() for each in result]
print(json.dumps({"ceiling": ceiling, "peak": peak(), "peak_when_refused": refused, "result": result}))
"""


def drawn(alphabet, length, count):
    draw = random.Random(0)
    return sorted({"".join(draw.choices(alphabet, k=length)) for _ in range(count)})


def needed(strategy, game, **terms):
    with pytest.raises(treegen.InputError, match="--memory is 1 MB") as raised:
        treegen.build(strategy, game=game, memory=1, progress=pytest.fail, **terms)
    assert raised.value.code == "too_large"
    return int(re.search(r"needs (\d+) MB", str(raised.value))[1])


def at_the_figure(function, game, **terms):
    """Build or rank in a new process, under the ceiling that a refusal names."""
    if sys.platform != "linux":
        pytest.skip("reads the peak from /proc")
    given = json.dumps([function, game.answers, game.guesses, terms])
    done = subprocess.run([sys.executable, "-c", AT_THE_FIGURE], input=given, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    run = SimpleNamespace(**json.loads(done.stdout))
    assert run.peak <= run.ceiling
    return run


def note_at_the_figure(strategy, game, settings=None, **terms):
    # A run that compiles needs more, so fill the cache first.
    quick = {
        name: 5000 for name in ("episodes", "simulations") if name in strategy_named(strategy).resolve({})
    }
    treegen.build(
        strategy, game=treegen.Game(game.answers[:200], game.guesses[-2000:]), settings=quick, **terms
    )
    audit = at_the_figure("build", game, strategy=strategy, settings=settings, **terms).result
    assert audit["verified"]
    return audit["note"]


@pytest.fixture
def steady(monkeypatch):
    """Budgets as a small process that has compiled would have them, whatever other tests did to this one."""
    monkeypatch.setattr("psutil.Process", lambda: SimpleNamespace(memory_info=lambda: SimpleNamespace(rss=0)))
    monkeypatch.setattr(memory, "_has_compiled", threading.Event())
    memory._has_compiled.set()


@pytest.mark.parametrize("strategy", STRATEGIES)
def test_every_strategy_is_refused_below_its_figure_and_builds_at_it(steady, small_game, strategy):
    settings = {
        name: 5000 for name in ("episodes", "simulations") if name in strategy_named(strategy).resolve({})
    }
    figure = needed(strategy, small_game, settings=settings)
    with pytest.raises(treegen.InputError, match=f"needs {figure} MB"):
        treegen.build(strategy, game=small_game, settings=settings, memory=figure - 1)
    assert treegen.build(strategy, game=small_game, settings=settings, memory=figure).audit().verified


@pytest.mark.slow
@pytest.mark.parametrize(
    ("strategy", "words", "settings"),
    [
        ("qlearning", drawn(SYLLABLES[:150], 2, 200), None),
        ("mcts", drawn(SYLLABLES[:150], 2, 200), None),
        ("qlearning", drawn(string.ascii_lowercase, 3, 3300), {"episodes": 4 * 10**6}),
        ("qlearning-tiles", drawn(string.ascii_lowercase, 3, 3300), {"episodes": 10**7, "epsilon": 1}),
    ],
    ids=["two syllables", "two syllables by mcts", "three letters", "three letters by tiles"],
)
def test_a_learner_that_would_fill_any_memory_stays_under_the_ceiling(strategy, words, settings):
    assert "A higher --memory" in note_at_the_figure(strategy, treegen.Game(words), settings)


@pytest.mark.parametrize("terms", [{"weights": "wordfreq:ru"}, {"weights": "likely:ru"}])
@pytest.mark.slow
def test_word_frequencies_are_counted_before_they_load(terms):
    game = treegen.Game(RUSSIAN[:6], RUSSIAN)
    treegen.build("entropy", game=game)  # Fills the cache of kernels.
    run = at_the_figure("build", game, strategy="entropy", **terms)
    assert run.peak_when_refused < 150 < run.peak  # The Russian table alone takes more.


def test_covering_all_words_counts_their_frequencies(steady):
    plain, russian = (treegen.Game(RUSSIAN[:6], RUSSIAN, language=code) for code in (None, "ru"))
    assert needed("optimal", russian) == needed("optimal", plain) < needed("optimal", plain, cover="all")
    assert needed("optimal", plain, cover="all") < needed("optimal", russian, cover="all")


@pytest.mark.parametrize("pairs", [False, True])
@pytest.mark.slow
def test_a_ranking_is_the_same_under_its_least_ceiling(small_game, pairs):
    expected = [each.as_json() for each in treegen.rank(small_game, top=3, pairs=pairs)]
    assert at_the_figure("rank", small_game, top=3, pairs=pairs, jobs=64).result == expected


@pytest.mark.parametrize("pairs", [False, True])
def test_a_ranking_that_its_container_cannot_hold_is_refused_first(small_game, monkeypatch, pairs):
    monkeypatch.setattr(machine, "container", lambda: Container(100 * MEGABYTE, None))
    with pytest.raises(treegen.InputError, match="container has 100 MB") as raised:
        treegen.rank(small_game, pairs=pairs, progress=pytest.fail)
    assert raised.value.code == "too_large"


def test_with_no_ceiling_a_learner_still_has_a_bound():
    tree = treegen.build("qlearning", game=treegen.Game(drawn(SYLLABLES[:150], 2, 200)))
    assert int(re.search(r"filled their (\d+) MB", tree.audit().recipe.note)[1]) < 100


@pytest.mark.slow
def test_hard_mode_over_a_large_alphabet_is_counted(steady):
    answers = [
        start + end for start, end in zip(drawn("abcdefgh", 3, 300), drawn(SYLLABLES, 2, 300), strict=False)
    ]
    game = treegen.Game(answers, drawn(SYLLABLES, 5, 40_000))
    bits = 6 * len(SYLLABLES) * len(game.guesses)
    assert needed("entropy", game, mode="hard") - needed("entropy", game) >= bits // 8 // MEGABYTE
    note_at_the_figure("entropy", game, mode="hard")


@pytest.mark.parametrize("strategy", ["qlearning", "mcts"])
def test_full_tables_give_the_same_tree_for_any_number_of_jobs(steady, strategy):
    game = treegen.Game(drawn(SYLLABLES[:60], 2, 200))
    ceiling = needed(strategy, game) + 16
    one, three = (treegen.build(strategy, game=game, memory=ceiling, jobs=jobs) for jobs in (1, 3))
    assert "filled" in one.audit().recipe.note
    assert (one.export("paths"), one.audit().recipe) == (three.export("paths"), three.audit().recipe)


@pytest.mark.parametrize(("setting", "spare", "most"), [(512, 0, 17), (1, 1000, 1)])
def test_the_exact_table_is_within_the_ceiling_and_its_own_setting(
    steady, small_game, monkeypatch, setting, spare, most
):
    from treegen.search import solver

    sizes, new_table = [], solver.new_table
    monkeypatch.setattr(solver, "new_table", lambda size: sizes.append(size) or new_table(size))
    ceiling = needed("optimal", small_game) + spare
    treegen.build(game=small_game, prove=True, settings={"memory": setting}, memory=ceiling)
    assert 0 < max(sizes) <= most * MEGABYTE


def test_compiling_is_refused_unless_the_compiler_fits(steady, small_game):
    import numba

    def compiles(turn):
        numba.njit(lambda: 0)()
        return turn.candidates[0]

    memory._has_compiled.clear()
    with pytest.raises(
        treegen.InputError, match=r"needs \d+ MB of memory for this game on a run that compiles"
    ):
        treegen.build(compiles, game=small_game, memory=needed(compiles, small_game))


def test_what_the_process_already_holds_counts(small_game, monkeypatch):
    held = SimpleNamespace(rss=2000 * MEGABYTE)
    monkeypatch.setattr("psutil.Process", lambda: SimpleNamespace(memory_info=lambda: held))
    assert needed("entropy", small_game) > 2000


@pytest.mark.parametrize("ceiling", [None, 10**6])
def test_a_container_sets_the_ceiling(small_game, monkeypatch, ceiling):
    monkeypatch.setattr(machine, "container", lambda: Container(100 * MEGABYTE, None))
    with pytest.raises(treegen.InputError, match="container has 100 MB"):
        treegen.build("entropy", game=small_game, memory=ceiling)


@pytest.mark.parametrize(("quota", "cores"), [(None, 8), (0.2, 1), (2.5, 3), (64.0, 8)])
def test_a_container_sets_the_threads(monkeypatch, request, quota, cores):
    monkeypatch.setattr("os.sched_getaffinity", lambda _: range(8), raising=False)
    monkeypatch.setattr("proclimits.get_cpu_limit", lambda: quota)
    monkeypatch.setattr("proclimits.get_memory_budget", lambda: SimpleNamespace(limit=MEGABYTE))
    machine.container.cache_clear()
    request.addfinalizer(machine.container.cache_clear)
    assert (usable_cores(), machine.usable_memory()) == (cores, MEGABYTE)


def test_a_long_hunt_for_an_opener_stays_under_the_ceiling(classic, monkeypatch):
    """Each round stops in the middle of a large part. With short rounds there are many."""
    monkeypatch.setattr("treegen.search.hunt._SECONDS_A_ROUND", 0.02)
    monkeypatch.setattr("treegen.building.builder._GRACE_SECONDS", 0)
    monkeypatch.setattr("treegen.search.plan._may_finish", lambda *_: False)
    game, terms = treegen.Game(classic.guesses[::2]), {"mode": "hard", "max_guesses": 6}
    treegen.build(game=treegen.Game(game.answers[:50]), **terms)  # Loads the kernels.
    gc.disable()
    tracemalloc.start()
    try:
        with suppress(treegen.NoTreeError):
            treegen.build(game=game, **terms, jobs=2, settings={"seconds": 4, "memory": 16})
        assert tracemalloc.get_traced_memory()[1] < 500 * MEGABYTE
    finally:
        tracemalloc.stop()
        gc.enable()
