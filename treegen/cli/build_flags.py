"""The flags that `build` and `compare` share, and the arguments of `treegen.build` that they stand for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

import treegen
from treegen.api.location import PREBUILT
from treegen.building.recipes import options_like
from treegen.cli import completion, options
from treegen.cli.advice_flags import read_used
from treegen.cli.game_flags import GameFlags
from treegen.cli.terminal import warn
from treegen.errors import InputError
from treegen.game.days import latest_days
from treegen.game.rules import DEFAULT_MAX_GUESSES
from treegen.game.weights import note_on_weights
from treegen.game.words import split_words
from treegen.strategies import STRATEGIES
from treegen.strategies.importing import is_reference
from treegen.trees.data import Cover, Probes, TreeData

_exact = partial(typer.Option, rich_help_panel="For the optimal strategy")


@dataclass(frozen=True)
class WorkFlags:
    """Where the work runs. Each is the argument of that name of `treegen.build` and `treegen.rank`."""

    checkpoint: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep finished work here, and resume from it.")
    ] = None
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Try the openers on this Dask cluster.")
    ] = None
    jobs: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Threads to use; by default one a core.")
    ] = None
    memory: Annotated[
        int | None,
        typer.Option(
            metavar="MB", min=1, help="The most memory to use; by default the container's or machine's."
        ),
    ] = None


@dataclass(frozen=True)
class RecipeFlags:
    """What to build. Those from `mode` on are the arguments of `treegen.build` that have their names."""

    strategy_names: Annotated[
        list[str] | None,
        typer.Option(
            "--strategy",
            "-s",
            metavar="NAME",
            help="One of 'treegen strategies', or MODULE:FUNCTION; repeat for more.",
            autocompletion=lambda: list(STRATEGIES),
        ),
    ] = None
    assignments: Annotated[
        list[str] | None,
        typer.Option("--set", metavar="KEY=VALUE", help="A setting, or STRATEGY.KEY=VALUE; repeat for more."),
    ] = None
    like: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Start from this tree's game and recipe; other flags override them.",
            autocompletion=completion.recipes,
        ),
    ] = None
    source: Annotated[
        Path | None, typer.Option("--from", metavar="FILE", help="The store of --like, if not the usual one.")
    ] = None
    used: options.UsedFile = None
    past: Annotated[bool, typer.Option("--past", help="Weigh by the answers that 'treegen past' keeps.")] = (
        False
    )
    mode: options.ModeName = "normal"
    opener: Annotated[
        str | None, typer.Option(metavar="W,W", help="Fix the first guess, or the first few.")
    ] = None
    max_guesses: options.MaxGuesses = DEFAULT_MAX_GUESSES
    objective: options.Objective = "mean"
    prove: Annotated[bool, _exact("--prove", help="Refute every other opener.")] = False
    cover: Annotated[Cover, _exact(metavar="WORDS", help="answers, or all: win every legal word too.")] = (
        "answers"
    )
    weights: Annotated[
        str | None,
        typer.Option(metavar="SOURCE", help="How likely the answers are: likely, file or wordfreq:LANG."),
    ] = None
    probes: Annotated[
        Probes | None,
        typer.Option(metavar="WORDS", help="What may be played when it cannot win: all, common or answers."),
    ] = None
    seed: options.Seed = 0

    def read(
        self, context: typer.Context, game: GameFlags, name: str | None = None, swept: Sequence[str] = ()
    ) -> tuple[list[str], dict[str, Any]]:
        """The strategies, and the other arguments of their builds. Only the flags typed override --like."""
        flags: dict[str, Any] = dict(vars(self), name=name)
        strategies = [
            one
            for each in flags.pop("strategy_names") or ()
            for one in ([each] if is_reference(each) else split_words(each) or [each])
        ]
        arguments: dict[str, Any] = {"settings": dict(assigned("--set", flags.pop("assignments"), "VALUE"))}
        like, source = flags.pop("like"), flags.pop("source")
        del flags["used"], flags["past"]
        column = game.column
        if self.used and not game.answers:  # Then --column is for that file alone.
            game = replace(game, column=None)
        if like is not None:
            if len(strategies) > 1:
                raise InputError(
                    "--like gives the recipe of one tree. Choose a single strategy with -s, or none."
                )
            arguments |= {flag: value for flag, value in flags.items() if _was_typed(context, flag)}
            if strategies:
                arguments["strategy"] = strategies[0]
            arguments = options_like(_stored_tree(like, source), arguments)
            arguments["game"] = game.load(lambda: arguments["game"])
            strategies = [arguments.pop("strategy")]
            for key in swept:  # A sweep overrides the recipe too.
                arguments["settings"].pop(key.rpartition(".")[2], None)
        elif source is not None:
            raise InputError("--from names the store of --like. Give --like NAME as well.")
        else:
            arguments["game"] = game.load()
        arguments = flags | {"used": {}} | arguments
        if self.used or self.past:
            saved = treegen.PastAnswers().of_game(arguments["game"]) if self.past else {}
            if self.past and not saved:
                warn("No past answer of this game is saved. 'treegen past add' saves them.")
            given = read_used(self.used, arguments["game"], game.encoding, column)
            arguments["used"] = latest_days([*given.items(), *saved.items()])
        if remark := note_on_weights(arguments["game"], arguments["weights"]):
            warn(remark)
        return strategies, arguments


def assigned(flag: str, assignments: Sequence[str] | None, form: str) -> list[tuple[str, str]]:
    """The keys and values of an option that is repeated as KEY=VALUE."""
    parts = [[part.strip() for part in assignment.partition("=")] for assignment in assignments or ()]
    for key, equals, _ in parts:
        if not equals:
            raise InputError(f"{flag} {key} has no value. Write {flag} KEY={form}.")
    return [(key, value) for key, _, value in parts]


def _stored_tree(name: str, path: Path | None) -> TreeData:
    store = treegen.open_store(path)
    if path is None and name not in store:  # A recipe brings its own game, so any prebuilt one will do.
        store = treegen.open_store(PREBUILT)
        if name not in store:
            raise InputError(
                f"Neither the usual store nor the prebuilt one has a tree {name!r}. Name your "
                f"store with --from, or choose from {', '.join(store)}."
            )
    return store[name].data


def _was_typed(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"
