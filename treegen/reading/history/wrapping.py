"""Take away what share text comes wrapped in: its header, links and tags."""

import re
from functools import cache
from typing import NamedTuple

from treegen.game.lists import Game
from treegen.reading.history.colours import SQUARES, plain_text

HEADER = "\0"
"""Stands in the text where a header was."""

_LINK = re.compile(r"https?://\S+")
_DECORATION = re.compile(r"(?<!\S)[#@]\w+|->")
_SQUARE = re.compile(f"[{SQUARES}]")


class _Patterns(NamedTuple):
    score: re.Pattern[str]
    wordle_header: re.Pattern[str]
    other_header: re.Pattern[str]
    line_number: re.Pattern[str]


def unwrapped(text: str, game: Game) -> tuple[str, bool]:
    """The text with `HEADER` in place of its header, and whether that had the star of hard mode."""
    patterns = _patterns(game.tiling.symbols)
    text = _LINK.sub(" ", plain_text("\n".join(text.replace(HEADER, "\ufffd").splitlines()), game.length))
    header = patterns.wordle_header.search(text) or patterns.other_header.search(text)
    if header:
        text = text[: header.start()] + HEADER + text[header.end() :]
    text = _DECORATION.sub(" ", text)
    if game.length > 2:  # With two letters, "1." is a row's colours.
        text = patterns.line_number.sub("", text)
    return text, bool(header and len(header[1]) % 2)  # Markdown's bold adds two stars.


def without_scored_lines(text: str, game: Game) -> str:
    """A line with a score, such as 3/6, is a header or a footer, unless it has rows too."""
    score = _patterns(game.tiling.symbols).score
    return "\n".join(
        HEADER
        if (HEADER in line or score.search(line)) and len(_SQUARE.findall(line)) < game.length
        else line
        for line in text.split("\n")
    )


@cache
def _patterns(symbols: str) -> _Patterns:
    signs = re.escape(symbols)
    score = rf"(?<![\w/{signs}])[\dX]{{1,3}}/\d{{1,3}}(\**)(?![\w*/{signs}])"
    return _Patterns(
        re.compile(score, re.IGNORECASE),
        re.compile(rf"#?\bWordle(?![a-z])[^:=/{SQUARES}]{{0,30}}?{score}", re.IGNORECASE),
        re.compile(
            rf"^[^\n/{SQUARES}]{{0,60}}?{score}(?=[^{SQUARES}]{{0,400}}[{SQUARES}])",
            re.IGNORECASE | re.MULTILINE,
        ),
        re.compile(r"^ *\d{1,2}[.)] +(?![012.\-_\s]{2})", re.MULTILINE),
    )
