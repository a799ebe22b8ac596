"""Trees as text, in the formats that other solvers use. docs/tree-formats.md describes them."""

import re
from collections.abc import Iterator
from pathlib import Path

from treegen.errors import InputError
from treegen.game.branch import Branch
from treegen.game.feedback import History, Row
from treegen.game.lists import Game
from treegen.game.rules import MAX_TURNS, Mode
from treegen.reading.textfiles import DEFAULT_ENCODING, read_text
from treegen.trees.data import Cover, TreeData
from treegen.trees.formats import dot, markdown, olson, paths, selby, spreadsheet
from treegen.trees.formats.plays import Play
from treegen.trees.formats.referee import assemble

_WRITERS = {"paths": paths.write, "selby": selby.write, "olson": olson.write, "csv": spreadsheet.write}
_VIEWS = {"dot": (dot.write, MAX_TURNS), "markdown": (markdown.write, 2)}
"""They show the top of a tree, by default to this depth, and cannot be imported."""
EXPORT_FORMATS = (*_WRITERS, *_VIEWS)
_REMARK = r"(?m)^[ \t]*+(?:#|//{}|```).*"
"""A line of comment, or the fence that a tree copied from Markdown brings along."""
_DOT = re.compile(r"\s*+digraph\b.*\{")


def export_tree(tree: TreeData, format: str, depth: int | None) -> str:
    """A sound tree as text. `depth` is the number of turns that `dot` or `markdown` shows.

    Raises InputError for an unknown format, or a depth that does not apply.
    """
    if format not in EXPORT_FORMATS:
        raise InputError(f"There is no format {format!r}. Choose from {', '.join(EXPORT_FORMATS)}.")
    if depth is not None and format not in _VIEWS:
        raise InputError(
            f"The {format} format holds a whole tree. Leave out --depth, or use dot or markdown."
        )
    if depth is not None and depth < (least := 2 if format == "markdown" else 1):
        raise InputError(f"A depth of {depth} shows nothing. Give --depth {least} or more.")
    if format in _VIEWS:
        write, usual = _VIEWS[format]
        return write(tree, depth or usual)
    return _WRITERS[format](_wins(tree))


def _wins(tree: TreeData) -> Iterator[History]:
    # Readers of these formats take the answers or every legal word, and nothing between.
    wanted = set(tree.game.guesses if tree.recipe.cover == "all" else tree.game.answers)
    for node, history in tree.walk():
        if tree.words[node] in tree.replay.reaching[node] and tree.words[node] in wanted:
            yield (*history, Row(tree.words[node], "g" * tree.game.length))


def read_tree(
    path: Path, game: Game, mode: Mode, *, encoding: str = DEFAULT_ENCODING
) -> tuple[Branch, Cover]:
    """As `parse_tree`, for a file."""
    text = read_text(path, encoding)
    try:
        return parse_tree(text, game, mode)
    except InputError as error:
        raise InputError(f"{path}: {error}", error.code) from error


def parse_tree(text: str, game: Game, mode: Mode) -> tuple[Branch, Cover]:
    """The tree that `text` gives in any format but dot, if it wins every answer of `game` in `mode`.

    Raises InputError, with the line, at the first thing that is malformed or breaks a rule.
    """
    remark = _REMARK.format(" " if "/" in game.tiling.symbols else "")  # A word may start with two slashes.
    return assemble(_plays(re.sub(remark, "", text), game), game, mode)


def _plays(text: str, game: Game) -> Iterator[Play]:
    if olson.recognises(text):
        return olson.read(text, game)
    if _DOT.match(text):
        raise InputError(
            "A dot file is only a drawing. Import a paths, selby, olson or csv file.", "bad_tree"
        )
    if spreadsheet.recognises(text):
        return spreadsheet.read(text, game)
    return selby.read(text) if selby.recognises(text) else paths.read(text, game)
