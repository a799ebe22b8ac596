"""`diff`."""

from typing import Annotated

import typer

import treegen
from treegen.cli import completion, options
from treegen.cli.terminal import counted, show, show_json, some_of, table

_FORKS_SHOWN = _WORDS_SHOWN = 8

_Tree = Annotated[str, typer.Argument(metavar="TREE", help="A tree's name.", autocompletion=completion.trees)]


def diff(
    first: _Tree, second: _Tree, store: options.SourceStore = None, as_json: options.Json = False
) -> None:
    """Show where two trees of a store differ."""
    source = options.chosen_store(store)
    difference = treegen.diff(source[first], source[second])
    if as_json:
        show_json(difference.as_json())
        return
    if not difference.forks:
        show(f"{first} and {second} play every listed answer alike.")
        return
    for name, sign in ((first, 1), (second, -1)):
        won = [each for each in difference.answers if sign * (each.second - each.first) > 0]
        words = [f"{each.word}({each.first}:{each.second})" for each in won]
        quicker = f"{name} is quicker on {counted(len(won), 'answer')}"
        show(f"{quicker}: {some_of(words, _WORDS_SHOWN)}" if won else quicker)
    show(f"They take equally long on {counted(difference.same, 'answer')}.", "")
    rows = [
        (
            " ".join(map(str, fork.history)) or "the start",
            f"{fork.answers:,}",
            fork.first,
            fork.second,
            f"{first if fork.gain > 0 else second}, by {abs(fork.gain):,}" if fork.gain else "neither",
        )
        for fork in difference.forks[:_FORKS_SHOWN]
    ]
    show(table(("They part after", ">Answers", first, second, "Fewer guesses"), rows))
    if len(difference.forks) > _FORKS_SHOWN:
        show(f"--json lists all {len(difference.forks):,} such positions.")
