"""`past`: the player's saved past answers."""

from pathlib import Path
from typing import Annotated

import typer

from treegen import PastAnswers
from treegen.cli import options
from treegen.cli.terminal import counted, note, show_json, warn
from treegen.game.textfiles import DEFAULT_ENCODING

past = typer.Typer(help="Keep a list of past answers, for --past.")


@past.command("add")
def add(
    words: Annotated[list[str], typer.Argument(metavar="WORD", help="Words that have been the answer.")],
) -> None:
    """Save past answers."""
    saved = PastAnswers()
    _report(saved, saved.add(words))


@past.command("import")
def import_file(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A list or a log of past answers.")],
    length: options.Length = None,
    encoding: options.Encoding = DEFAULT_ENCODING,
) -> None:
    """Save every word of a file, beside those already saved."""
    saved = PastAnswers()
    _report(saved, saved.import_file(file, length=length, encoding=encoding, report=note))


@past.command("list")
def list_words(as_json: options.Json = False) -> None:
    """Print the saved words, oldest first."""
    saved = PastAnswers()
    words = list(saved)
    note(f"{counted(len(words), 'past answer')} in {saved.path}.")
    if as_json:
        show_json({"words": words})
    elif words:
        print("\n".join(words))


@past.command("clear")
def clear() -> None:
    """Forget them all. The old list stays beside the file, as a backup."""
    saved = PastAnswers()
    forgotten = saved.clear()
    backup = f" To get them back: treegen past import {saved.path}.bak" if forgotten else ""
    note(f"Forgot {counted(forgotten, 'past answer')}.{backup}")


def _report(saved: PastAnswers, new: list[str]) -> None:
    words = list(saved)
    note(f"Added {counted(len(new), 'word')}. {saved.path} has {counted(len(words), 'past answer')}.")
    if len(words) > len(new) and (odd := [word for word in new if len(word) != len(words[0])]):
        warn(f"{odd[0]} differs in length from {words[0]}. A game uses only the words of its own length.")
