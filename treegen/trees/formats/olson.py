"""Jonathan Olson's format: nested JSON objects, each a `guess` and a `map` from feedback to what follows."""

import json
import re
import reprlib
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

from treegen.errors import InputError
from treegen.game.feedback import TILES, History, Row
from treegen.game.lists import Game
from treegen.game.rules import MAX_TURNS
from treegen.trees.formats.plays import Guess, Play, refusal, too_deep, unknown_shape

_START = re.compile(r"\s*+(?:export\s++default\s*+|(?=[{\[]))")
_STRING_OR_NEWLINE = re.compile(r'"(?:[^"\\]++|\\.)*+"(?=\s*+(:)?)|\n')
_TO_DIGITS = str.maketrans(TILES, "012")
_TO_TILES = str.maketrans("012", TILES)


def write(wins: Iterable[History]) -> str:
    """The text for the games that a tree wins."""
    root: dict[str, Any] = {"guess": "", "map": {}}
    for rows in wins:
        node = root
        for guess, feedback in rows[:-1]:
            node["guess"] = guess
            node = node["map"].setdefault(feedback.translate(_TO_DIGITS), {"guess": "", "map": {}})
        node["guess"] = node["map"][rows[-1].feedback.translate(_TO_DIGITS)] = rows[-1].guess
    return json.dumps(_finished(root), ensure_ascii=False, indent=1) + "\n"


def _finished(node: dict[str, Any]) -> dict[str, Any]:
    """With leaves as bare words, and the figures that Olson's page reads."""
    wins: Counter[int] = Counter()  # By the guesses that they take after this one.
    for digits, child in node["map"].items():
        if isinstance(child, str):
            wins[0] += 1
        elif list(child["map"].values()) == [child["guess"]]:
            node["map"][digits] = child["guess"]
            wins[1] += 1
        else:
            wins.update(dict(enumerate(_finished(child)["ranking"]["counts"], start=1)))
    node["depth"] = max(1, *wins)
    node["ranking"] = {"counts": [wins[later] for later in range(node["depth"] + 1)]}
    return node


def recognises(text: str) -> bool:
    """Whether `text` starts as this format does."""
    return _START.match(text) is not None


def read(text: str, game: Game) -> Iterator[Play]:
    """The games that `text` claims."""
    document = _START.sub(lambda start: "\n" * start[0].count("\n"), text, count=1).rstrip().removesuffix(";")
    try:
        _decode(document)  # Marking the keys is safe only in valid JSON.
        root = _decode(_with_lines_in_keys(document))
    except json.JSONDecodeError as error:
        raise refusal(
            error.lineno, f"this is not JSON ({error.msg}). Mend it, or export it again."
        ) from error
    except RecursionError:
        raise InputError(
            f"The JSON is nested too deeply: a game may take {MAX_TURNS} guesses at most. Check the file.",
            "bad_tree",
        ) from None
    if not _has_a_guess(root):
        raise unknown_shape("JSON")
    return _plays(game, root, 1, (), ())


def _has_a_guess(root: object) -> bool:
    """Whether it is meant as this format, though it may be faulty."""
    keys = {key for _, key, _ in _members(root)} if isinstance(root, tuple) else set()
    return isinstance(root, str) or keys == {"guess"} or "map" in keys


def _decode(document: str) -> object:
    # Objects become tuples of pairs, so that a repeated key cannot hide a second guess.
    return json.loads(document, object_pairs_hook=tuple, parse_int=float)


def _with_lines_in_keys(document: str) -> str:
    """Rewrite each key as "LINE KEY", since the json module reports no positions."""
    line = 1

    def mark(token: re.Match[str]) -> str:
        nonlocal line
        line += token[0] == "\n"
        return f'"{line} {token[0][1:]}' if token[1] else token[0]

    return _STRING_OR_NEWLINE.sub(mark, document)


def _members(pairs: tuple[tuple[str, object], ...]) -> Iterator[tuple[int, str, object]]:
    for marked, value in pairs:
        line, _, key = marked.partition(" ")
        yield int(line), key, value


def _plays(
    game: Game, node: object, line: int, before: tuple[Guess, ...], history: History
) -> Iterator[Play]:
    if len(before) > MAX_TURNS:
        raise too_deep(line)
    guess, branches = _guess_and_branches(node, line)
    colours = tuple(row.feedback for row in history)
    if not branches:
        if history and history[-1].won and game.spelled(history[-1].guess) == game.spelled(guess.word):
            yield Play(before, colours)
        else:
            yield Play((*before, guess), (*colours, "g" * game.length))
    for key_line, digits, child in branches:
        if not digits or digits.strip("012"):
            problem = f"{reprlib.repr(digits)} is not feedback. Write 0 for grey, 1 for yellow, 2 for green."
            raise refusal(key_line, problem)
        row = Row(guess.word, digits.translate(_TO_TILES))
        yield from _plays(game, child, key_line, (*before, guess), (*history, row))


def _guess_and_branches(node: object, line: int) -> tuple[Guess, list[tuple[int, str, object]]]:
    if isinstance(node, str):
        return Guess(node.strip(), line), []
    members = list(_members(node)) if isinstance(node, tuple) else []
    guesses = [(key_line, value) for key_line, key, value in members if key == "guess"]
    maps = [value for _, key, value in members if key == "map"]
    match guesses, maps or [()]:
        case [(guess_line, str(word))], [tuple(pairs)]:
            return Guess(word.strip(), guess_line), list(_members(pairs))
    raise refusal(line, 'this is not a tree. Write a word, or one {"guess": WORD, "map": {FEEDBACK: TREE}}.')
