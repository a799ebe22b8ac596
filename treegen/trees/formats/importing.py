"""Read a tree in whichever format its text is in."""

import io
import re
from collections.abc import Iterator
from pathlib import Path

from treegen.errors import InputError
from treegen.game.lists import Game
from treegen.game.rules import Mode
from treegen.game.textfiles import DEFAULT_ENCODING, read_text
from treegen.trees.formats import olson, paths, selby
from treegen.trees.formats.plays import Play
from treegen.trees.formats.referee import ImportedTree, assemble

_REMARK = re.compile(r"^[ \t]*+(?:#|//|```).*", re.MULTILINE)
"""A line of comment, or the fence that a tree copied from Markdown brings along."""
_DOT = re.compile(r"\s*+digraph\b.*\{")


def read_tree(path: Path, game: Game, mode: Mode, *, encoding: str = DEFAULT_ENCODING) -> ImportedTree:
    """As `parse_tree`, for a file."""
    text = read_text(path, encoding)
    try:
        return parse_tree(text, game, mode)
    except InputError as error:
        raise InputError(f"{path}: {error}", error.code) from error


def parse_tree(text: str, game: Game, mode: Mode) -> ImportedTree:
    """The tree that `text` gives as paths, selby or olson, if it wins every answer of `game` in `mode`.

    Raises InputError, with the line, at the first thing that is malformed or breaks a rule.
    """
    text = io.StringIO(text.removeprefix("\ufeff"), newline=None).read()
    return assemble(_plays(_REMARK.sub("", text), game), game, mode)


def _plays(text: str, game: Game) -> Iterator[Play]:
    if olson.recognises(text):
        return olson.read(text)
    if _DOT.match(text):
        raise InputError("A dot file is only a drawing. Import a paths, selby or olson file.", "bad_tree")
    return selby.read(text) if selby.recognises(text) else paths.read(text, game)
