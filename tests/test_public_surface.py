"""Programs rely on everything in fixtures/public-surface.txt. Add lines to it; never change or remove one."""

import inspect
import json
from pathlib import Path

import pytest
import treegen_server
import typer

import treegen
from treegen.cli.app import make_app, run
from treegen.gym import WordleEnv
from treegen.plot import plot_audits, plot_comparison
from treegen.strategies import STRATEGIES

PINNED = Path(__file__).parent / "fixtures" / "public-surface.txt"
REPORTS = [
    "next",
    "audit",
    "review aback adept aback",
    "simulate",
    "simulate --answer aback",
    "next --boards 2",
    "simulate --boards 2 --answer aback,adept",
    "strategies",
    "past list",
    "diff entropy optimal",
    "store list",
    "compare -s letters --answers words.txt",
    "rank --top 1 --answers words.txt",
]


def parameters(name, function):
    yield f"python {name}"
    for place, each in enumerate(
        p
        for p in inspect.signature(function).parameters.values()
        if p.name != "self" and p.kind != p.VAR_KEYWORD
    ):
        kind = "keyword" if each.kind is each.KEYWORD_ONLY else f"position {place}"
        yield f"python {name}({each.name}) {kind}{', required' if each.default is each.empty else ''}"


def python_names(store):
    tree = store.pick()
    samples = [
        store,
        tree,
        store.game,
        tree.audit(),
        tree.recipe,
        treegen.Environment(store.game),
        treegen.PastAnswers(),
    ]
    yield from parameters("plot.plot_audits", plot_audits)
    yield from parameters("plot.plot_comparison", plot_comparison)
    for member in ("__init__", "observe", "action_masks"):
        yield from parameters(f"gym.WordleEnv.{member}", getattr(WordleEnv, member))
    yield from parameters("treegen_server.create_app", treegen_server.create_app)
    yield from parameters("treegen_server.serve", treegen_server.serve)
    yield from parameters("treegen_server.write_site", treegen_server.write_site)
    for name in ("Game", "Game.named", "load_game"):
        yield from (f"python {name}({rule}) keyword" for rule in store.game.tiling.rules)
    yield from (f"python Recipe.{member}" for member in vars(tree.recipe))
    for name in treegen.__all__:
        value = getattr(treegen, name)
        built_by_callers = name in ("Game", "Environment", "Row", "PastAnswers")
        yield from (
            parameters(name, value) if inspect.isfunction(value) or built_by_callers else [f"python {name}"]
        )
        if inspect.isclass(value):
            own = [kind for kind in value.__mro__ if kind.__module__.startswith("treegen")]
            members = {member for kind in own for member in (*vars(kind), *inspect.get_annotations(kind))}
            members.update(member for sample in samples if type(sample) is value for member in vars(sample))
            for member in (member for member in members - {"data", "tiling"} if member[0] != "_"):
                found = getattr(value, member, None)
                routine = inspect.isfunction(found) or inspect.ismethod(found)
                yield from parameters(f"{name}.{member}", found) if routine else [f"python {name}.{member}"]


def commands():
    for name, command in typer.main.get_command(make_app()).commands.items():
        yield f"command {name}"
        for action, inner in getattr(command, "commands", {}).items():
            yield f"command {name} {action}"
            yield from (
                f"command {name} {action} {flag}"
                for each in inner.params
                for flag in each.opts
                if flag[0] == "-"
            )
        yield from (
            f"command {name} {flag}" for each in command.params for flag in each.opts if flag[0] == "-"
        )
    for name, strategy in STRATEGIES.items():
        yield f"strategy {name}"
        yield from (f"strategy {name} {setting.name}" for setting in strategy.settings)


def keys(value, path):
    for item in value if isinstance(value, list) else []:
        yield from keys(item, path)
    if isinstance(value, dict) and not path.endswith(".histogram"):
        for key, item in value.items():
            yield f"{path}.{key}"
            yield from keys(item, f"{path}.{key}")


def routes(path):
    description = treegen_server.create_app(path).test_client().get("/api/v1/openapi.json").json
    for route, methods in description["paths"].items():
        for method, operation in methods.items():
            if method != "parameters":
                yield f"route {method} {route}"
                yield from (
                    f"route {method} {route} {each['name']}"
                    for each in operation.get("parameters", [])
                    if "name" in each
                )
    for name, schema in description["components"]["schemas"].items():
        yield from (f"schema {name}.{key}" for key in schema.get("properties", {}))


@pytest.fixture
def reported_keys(small_store, capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TREEGEN_STORE", str(small_store))
    Path("words.txt").write_text("cat cot dog")
    found = []
    for line in REPORTS:
        assert run([*line.split(), "--json"]) == 0
        found.extend(keys(json.loads(capsys.readouterr().out), f"json {line.split()[0]}"))
    return found


def test_the_public_surface_is_the_pinned_one(small_store, reported_keys):
    surface = {
        *python_names(treegen.open_store(small_store)),
        *commands(),
        *routes(small_store),
        *reported_keys,
    }
    pinned = set(PINNED.read_text().splitlines())
    # A required argument may become optional.
    kept = surface | {f"{line}, required" for line in surface}
    assert sorted(pinned - kept) == [], "a released name has gone"
    assert sorted(surface - pinned) == [], "pin a new name once you mean to keep it"
