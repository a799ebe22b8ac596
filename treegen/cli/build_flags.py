"""The flags that `build` and `compare` share, and the builds that they describe."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

import treegen
from treegen.api.location import PREBUILT
from treegen.cli import completion, options
from treegen.cli.terminal import warn
from treegen.errors import InputError
from treegen.game.weights import note_on_weights
from treegen.game.words import split_words
from treegen.strategies.importing import is_reference
from treegen.trees.data import Cover, Objective

if TYPE_CHECKING:
    from treegen.building.options import BuildOptions

_EXACT_PANEL = "For the optimal strategy"
_RECIPE_FLAGS = ("mode", "opener", "max_guesses", "objective", "prove", "cover", "weights", "seed", "name")

Strategies = Annotated[
    list[str] | None,
    typer.Option(
        "--strategy",
        "-s",
        metavar="NAME",
        help="One of 'treegen strategies', or MODULE:FUNCTION; repeat for more.",
        autocompletion=completion.strategies,
    ),
]
Opener = Annotated[str | None, typer.Option(metavar="W,W", help="Fix the first guess, or the first few.")]
Goal = Annotated[
    Objective,
    typer.Option(
        metavar="GOAL", help="mean, or worst: the least worst case first.", rich_help_panel=_EXACT_PANEL
    ),
]
Prove = Annotated[
    bool, typer.Option("--prove", help="Refute every other opener.", rich_help_panel=_EXACT_PANEL)
]
Words = Annotated[
    Cover,
    typer.Option(
        metavar="WORDS", help="answers, or all: win every legal word too.", rich_help_panel=_EXACT_PANEL
    ),
]
Weights = Annotated[
    str | None,
    typer.Option(metavar="SOURCE", help="How likely the answers are: likely, file or wordfreq:LANG."),
]
Assignments = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="A setting, or STRATEGY.KEY=VALUE; repeat for more."),
]
Like = Annotated[
    str | None,
    typer.Option(
        metavar="NAME",
        help="Start from this tree's game and recipe; other flags override them.",
        autocompletion=completion.recipes,
    ),
]
Source = Annotated[
    Path | None,
    typer.Option("--from", metavar="FILE", help="The store of --like, if not the usual one."),
]


def chosen_builds(
    context: typer.Context,
    flags: Mapping[str, Any],
    sweep: Mapping[str, Sequence[str]] | None = None,
    seeds: int = 1,
) -> list["BuildOptions"]:
    """The builds, all checked. `flags` are a command's arguments, by name."""
    from treegen.building.batch import batch
    from treegen.building.options import BuildOptions
    from treegen.building.recipes import options_like

    names = flags["strategy_names"] or ()
    strategies = [
        one for name in names for one in ([name] if is_reference(name) else split_words(name) or [name])
    ]
    own: dict[str, Any] = {"settings": assigned("--set", flags["assignments"], "VALUE")}
    if flags["like"] is not None:
        own |= {name: flags[name] for name in _RECIPE_FLAGS if _was_typed(context, name)}
        if len(strategies) > 1:
            raise InputError(
                "--like gives the recipe of one tree. Choose a single strategy with -s, or none."
            )
        if strategies:
            own["strategy"] = strategies[0]
        source = treegen.open_store(flags["source"])
        if flags["source"] is None and flags["like"] not in source:  # A recipe brings its own game.
            source = treegen.open_store(PREBUILT)
            if flags["like"] not in source:
                raise InputError(
                    f"Neither the usual store nor the prebuilt one has a tree {flags['like']!r}. Name your "
                    f"store with --from, or choose from {', '.join(source)}."
                )
        if options.describes_a_game(flags):
            own["game"] = options.chosen_game(
                flags, lambda: options_like(source[flags["like"]].data, own)["game"]
            )
        own = options_like(source[flags["like"]].data, own)
        strategies = [own["strategy"]]
        for key in sweep or ():  # A sweep overrides the recipe too.
            own["settings"].pop(key.rpartition(".")[2], None)
    elif flags["source"] is not None:
        raise InputError("--from names the store of --like. Give --like NAME as well.")
    else:
        own["game"] = options.chosen_game(flags)
    builds = batch(BuildOptions.among({**flags, "strategy": "", **own}), strategies, sweep, seeds)
    warn(*filter(None, [note_on_weights(builds[0].game, builds[0].weights)]))
    return builds


def assigned(flag: str, assignments: Sequence[str] | None, form: str) -> dict[str, str]:
    """The keys and values of an option that is repeated as KEY=VALUE. The last of a key holds."""
    parts = [[part.strip() for part in assignment.partition("=")] for assignment in assignments or ()]
    for key, equals, _ in parts:
        if not equals:
            raise InputError(f"{flag} {key} has no value. Write {flag} KEY={form}.")
    return {key: value for key, _, value in parts}


def _was_typed(context: typer.Context, name: str) -> bool:
    source = context.get_parameter_source(name)
    return source is not None and source.name == "COMMANDLINE"
