"""Take away what share text comes wrapped in: its header, links and tags."""

import re

from treegen.game.lists import Game
from treegen.reading.history.colours import SQUARES, plain_text

HEADER = "\0"
"""Stands in the text where a header was."""

_LINK = re.compile(r"https?://\S+")
_DECORATION = re.compile(r"(?<!\S)[#@]\w+|->")
_SQUARE = re.compile(f"[{SQUARES}]")
_LINE_NUMBER = re.compile(r"^ *\d{1,2}[.)] +(?![012.\-_\s]{2})", re.MULTILINE)


def unwrapped(text: str, game: Game) -> tuple[str, bool]:
    """The text with `HEADER` in place of its header, and whether that had the star of hard mode."""
    text = _LINK.sub(" ", plain_text("\n".join(text.replace(HEADER, "\ufffd").splitlines()), game.length))
    score = _score_pattern(game)
    of_wordle = rf"(?i)#?\bWordle(?![a-z])[^:=/{SQUARES}]{{0,30}}?{score}"
    of_any_game = rf"(?im)^[^\n/{SQUARES}]{{0,60}}?{score}(?=[^{SQUARES}]{{0,400}}[{SQUARES}])"
    header = re.search(of_wordle, text) or re.search(of_any_game, text)
    if header:
        text = text[: header.start()] + HEADER + text[header.end() :]
    text = _DECORATION.sub(" ", text)
    if game.length > 2:  # With two letters, "1." is a row's colours.
        text = _LINE_NUMBER.sub("", text)
    return text, bool(header and len(header[1]) % 2)  # Markdown's bold adds two stars.


def without_scored_lines(text: str, game: Game) -> str:
    """A line with a score, such as 3/6, is a header or a footer, unless it has rows too."""
    score = re.compile(_score_pattern(game), re.IGNORECASE)
    return "\n".join(
        HEADER
        if (HEADER in line or score.search(line)) and len(_SQUARE.findall(line)) < game.length
        else line
        for line in text.split("\n")
    )


def _score_pattern(game: Game) -> str:
    """Such as 3/6, but not within a word of the game. Its group holds any stars after it."""
    signs = re.escape(game.tiling.symbols)
    return rf"(?<![\w/{signs}])[\dX]{{1,3}}/\d{{1,3}}(\**)(?![\w*/{signs}])"
