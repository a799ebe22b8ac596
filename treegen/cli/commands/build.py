"""`build`."""

import time
import traceback
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from treegen import Tree, save_trees
from treegen.cli import options
from treegen.cli.audit_view import save_and_show
from treegen.cli.progress import progress
from treegen.cli.terminal import NEGATIVE_RESULT, note, show_json
from treegen.errors import InputError, NoTreeError, StoreError
from treegen.game.rules import DEFAULT_MAX_GUESSES
from treegen.game.textfiles import DEFAULT_ENCODING
from treegen.game.words import split_words
from treegen.search.workers import Workers
from treegen.strategies import DEFAULT_STRATEGIES, STRATEGIES, Strategy, strategy_named
from treegen.trees.data import Cover, Objective
from treegen.trees.storage import check_target

_EXACT_PANEL = "For the optimal strategy"


def build(
    game: options.GameName = None,
    answers: options.Answers = None,
    guesses: options.Guesses = None,
    length: options.Length = None,
    encoding: options.Encoding = DEFAULT_ENCODING,
    strategy_names: Annotated[
        list[str] | None,
        typer.Option(
            "--strategy", "-s", metavar="NAME", help="A strategy; repeat for more. See 'treegen strategies'."
        ),
    ] = None,
    mode: options.ModeName = "normal",
    opener: Annotated[
        str | None, typer.Option(metavar="W,W", help="Fix the first guess, or the first few.")
    ] = None,
    max_guesses: options.MaxGuesses = DEFAULT_MAX_GUESSES,
    objective: Annotated[
        Objective,
        typer.Option(
            metavar="GOAL", help="mean, or worst: the least worst case first.", rich_help_panel=_EXACT_PANEL
        ),
    ] = "mean",
    prove: Annotated[
        bool,
        typer.Option("--prove", metavar="", help="Refute every other opener.", rich_help_panel=_EXACT_PANEL),
    ] = False,
    cover: Annotated[
        Cover,
        typer.Option(
            metavar="WORDS", help="answers, or all: win every legal word too.", rich_help_panel=_EXACT_PANEL
        ),
    ] = "answers",
    weights: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="How likely the answers are: likely, file or wordfreq:LANG."),
    ] = None,
    assignments: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="A setting, or STRATEGY.KEY=VALUE; repeat for more."),
    ] = None,
    seed: options.Seed = 0,
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="The tree's name, for one strategy.")
    ] = None,
    checkpoint: options.CheckpointFile = None,
    scheduler: options.Scheduler = None,
    jobs: options.Jobs = None,
    memory: options.Memory = None,
    store: options.TargetStore = options.LOCAL_STORE,
    as_json: options.Json = False,
) -> None:
    """Build, verify and store trees, then audit them.

    With no --strategy it builds entropy, qlearning, mcts and optimal.
    """
    from treegen.building.builder import build_tree
    from treegen.building.options import BuildOptions

    chosen = _chosen_strategies(strategy_names, exact_only=objective == "worst" or cover == "all")
    if name is not None and len(chosen) > 1:
        raise InputError("--name names one tree. Choose a single strategy with -s.")
    played = options.chosen_game(game, answers, guesses, length, encoding)
    arguments = locals() | {"strategy": chosen[0].name, "game": played, "settings": None}
    given = BuildOptions.among(arguments)
    # The exact options go to the exact strategy. With none, the others refuse them, with the reason.
    inexact = given
    if any(strategy.exact for strategy in chosen):
        inexact = replace(given, prove=False, objective="mean", cover="answers", scheduler=None)
    settings = _settings(assignments or [], chosen)
    builds = [
        replace(
            given if strategy.exact else inexact, strategy=strategy.name, settings=settings[strategy.name]
        )
        for strategy in chosen
    ]
    # The largest first, so that a refusal names a ceiling which suits them all.
    for each in sorted(builds, key=lambda each: -each.budget().needed()):
        each.check()
    check_target(store, played)

    trees: list[Tree] = []
    for each in builds:
        started = time.monotonic()
        try:
            with progress(each.chosen.name) as report:
                trees.append(Tree(build_tree(each, Workers(jobs, report))))
        except NoTreeError as error:
            note(f"{each.chosen.name}: {error}", "red")
        except Exception as error:  # Not Ctrl-C, which stores nothing.
            traceback.clear_frames(error.__traceback__)  # They hold its tables, and memory may be short.
            _keep_finished(store, trees, each.chosen.name)
            raise
        else:
            note(f"Built {trees[-1].name} in {time.monotonic() - started:.1f} s.")
    if trees:
        save_and_show(store, trees, as_json=as_json)
    elif as_json:
        show_json({"trees": []})
    if len(trees) < len(builds):
        raise typer.Exit(NEGATIVE_RESULT)


def _keep_finished(store: Path, trees: Sequence[Tree], failed: str) -> None:
    """Store the trees that came before a failure. A failure to do so must not hide the first."""
    if not trees:
        return
    names = ", ".join(tree.name for tree in trees)
    try:
        save_trees(store, trees)
    except StoreError as error:
        note(f"{failed} failed, and {names} could not be saved: {error}", "red")
    else:
        note(f"{failed} failed. Saved {names} in {store}.")


def _chosen_strategies(names: Sequence[str] | None, *, exact_only: bool) -> list[Strategy]:
    if not names:
        return [STRATEGIES[name] for name in DEFAULT_STRATEGIES if STRATEGIES[name].exact or not exact_only]
    return [strategy_named(name) for name in dict.fromkeys(split_words(names) or names)]


def _settings(assignments: Sequence[str], chosen: Sequence[Strategy]) -> dict[str, dict[str, str]]:
    """Each strategy's share of the --set options. One that names its strategy overrides one that does not."""
    known = [(strategy.name, setting.name) for strategy in chosen for setting in strategy.settings]
    settings: dict[str, dict[str, str]] = {strategy.name: {} for strategy in chosen}
    for assignment in sorted(assignments, key=lambda assignment: "." in assignment.partition("=")[0]):
        key, equals, value = map(str.strip, assignment.partition("="))
        if not equals:
            raise InputError(f"--set {assignment} has no value. Write --set KEY=VALUE.")
        targets = [target for target in known if key in (target[1], ".".join(target))]
        if not targets:
            choices = (
                f"Choose from {', '.join(map('.'.join, known))}" if known else "See 'treegen strategies'"
            )
            raise InputError(f"There is no setting {key!r} in {', '.join(settings)}. {choices}.")
        for strategy_name, setting_name in targets:
            settings[strategy_name][setting_name] = value
    return settings
