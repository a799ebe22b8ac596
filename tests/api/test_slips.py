"""A slip in a call is taken for its plain meaning, or answered with the right call."""

import shutil
from contextlib import suppress
from pathlib import Path

import pytest

import treegen
from treegen import Game, InputError
from treegen.plot import plot_audits

WORDS = ["bake", "cake", "lake"]


@pytest.fixture(scope="module")
def trees():
    return [treegen.build(name, game=Game(WORDS)) for name in ("entropy", "optimal")]


@pytest.fixture
def store(trees):
    treegen.save_trees("s.h5", trees)
    return treegen.open_store("s.h5")


def test_a_plain_meaning_is_taken(store):
    assert (
        treegen.build("letters", game="classic").game
        == treegen.Environment("classic").game
        == Game.named("classic")
    )
    assert [audit.name for audit in store.audit("optimal")] == ["optimal"]
    treegen.save_trees("one.h5", store["optimal"])
    treegen.save_trees("all.h5", store)
    assert (list(treegen.open_store("one.h5")), list(treegen.open_store("all.h5"))) == (
        ["optimal"],
        list(store),
    )
    plot_audits("one.svg", store["optimal"].audit())
    assert "optimal" in Path("one.svg").read_text()


@pytest.mark.parametrize(
    ("call", "remedy"),
    [
        ('Game("answers.txt")', "load_game"),
        ('Game(["cat"], Path("guesses.txt"))', "load_game"),
        ('Game("classic")', "Game.named"),
        ('build(game="answers.txt")', "load_game"),
        ("build(game=store)", "store.game"),
        ("build(store.game)", "takes strategy as"),
        ('build(game=store.game, max_guesses="6")', "takes max_guesses as int, not '6'"),
        ('build(game=store.game, settings="width=2")', "takes settings as"),
        ("Environment(store.game, max_guesses=2.5)", "takes max_guesses as int, not 2.5"),
        ('simulate("optimal", 10)', r'store\["NAME"\]'),
        ('save_trees(store["optimal"], "x.h5")', "takes path as"),
        ('save_trees("x.h5", ["optimal"])', r'store\["NAME"\]'),
        ("open_store(store)", "takes path as"),
        ('load_game(["cat", "dog"])', "takes answers as"),
        ('diff("entropy", "optimal")', "takes first as Tree"),
        ('plot_audits("x.svg", [store["optimal"]])', r"tree\.audit\(\)"),
    ],
)
def test_another_slip_is_named(store, call, remedy):
    names = {name: getattr(treegen, name) for name in treegen.__all__}
    with pytest.raises(InputError, match=remedy):
        eval(call, {**names, "store": store, "Path": Path, "plot_audits": plot_audits})


def test_no_wrong_type_leaks_a_raw_error(store):
    tree, game = store["optimal"], store.game
    Path("words.txt").write_text("\n".join(WORDS))
    Path("tree.txt").write_text(tree.export("paths"))
    rules = {"mode": "normal", "max_guesses": 6}
    asking = {"history": (), "ban": (), "used": ()}
    making = {
        "game": game,
        "opener": None,
        "weights": None,
        "settings": None,
        "seed": 0,
        "name": None,
        "jobs": 1,
    }
    calls = [
        (treegen.build, {"strategy": "entropy", "memory": None, "objective": "mean", **making, **rules}),
        (treegen.build_like, {"tree": tree, "seed": 0}),
        (treegen.compare, {"strategies": "entropy", "seeds": 1, "sweep": None, "game": game, "seed": 0}),
        (treegen.rank, {"game": game, "top": 1, **rules}),
        (treegen.import_tree, {"path": "tree.txt", "name": "a", "game": game, "encoding": "utf-8", **rules}),
        (treegen.load_game, {"answers": "words.txt", "guesses": None, "length": None}),
        (treegen.open_store, {"path": "s.h5"}),
        (treegen.save_trees, {"path": "copy.h5", "trees": [tree]}),
        (treegen.remove_tree, {"path": "copy.h5", "name": "entropy"}),
        (treegen.rename_tree, {"path": "copy.h5", "old": "entropy", "new": "other"}),
        (treegen.score, {"guess": "bake", "answer": "cake"}),
        (treegen.simulate, {"tree": tree, "games": 5, "seed": 0}),
        (treegen.diff, {"first": tree, "second": tree}),
        (treegen.Environment, {"game": game, "seed": 0, **rules}),
        (treegen.Environment(game).reset, {"answer": None}),
        (treegen.Environment(game).step, {"word": "bake"}),
        (treegen.PastAnswers().add, {"words": ["bake"]}),
        (Game, {"answers": WORDS, "guesses": (), "counts": None}),
        (Game.named, {"name": "classic"}),
        (store.pick, {"name": None, "mode": None}),
        (store.audit, {"names": (), "max_guesses": None}),
        (tree.next, {"budget": None, **asking}),
        (tree.lookup, asking),
        (tree.review, {"answer": "bake", "guesses": ["bake"], "used": ()}),
        (tree.play, {"answer": "bake"}),
        (tree.path, {"answer": "bake"}),
        (tree.export, {"format": "dot", "depth": None}),
    ]
    strangers = [
        2,
        2.5,
        "text",
        [2],
        ["text"],
        {"text": 2},
        b"text",
        Path("text"),
        object(),
        game,
        tree,
        store,
    ]
    leaks = []
    for function, sound in calls:
        shutil.copy("s.h5", "copy.h5")
        function(**sound)
        for name, stranger in ((name, stranger) for name in sound for stranger in strangers):
            try:
                with suppress(treegen.TreegenError):
                    function(**sound | {name: stranger})
            except Exception as error:
                leaks.append(f"{function.__name__}({name}={stranger!r}): {error!r}")
    assert not leaks, "\n".join(leaks)
