"""Cut typed or pasted text into guesses and feedbacks, and drop what surrounds them."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from treegen.game.history.spelling import PIECE, SQUARES, TILE_OF, is_feedback, plain_text
from treegen.game.words import normalise

_SCORE = r"\b[\dX]{1,2}/\d{1,2}\b(\*?)"
_WORDLE_HEADER = re.compile(rf"#?\bWordle(?![a-z])[^:=/{SQUARES}]{{0,30}}?{_SCORE}", re.IGNORECASE)
_OTHER_HEADER = re.compile(
    rf"^[^\n:=/{SQUARES}]{{0,60}}?{_SCORE}(?=[^{SQUARES}]{{0,400}}[{SQUARES}])",
    re.IGNORECASE | re.MULTILINE,
)
_DECORATION = re.compile(r"https?://\S+|(?<!\S)#\w+|->")
_LINE_NUMBER = re.compile(r"^ *\d{1,2}[.)] +(?=[^\W\d_]{2})", re.MULTILINE)


class Token(NamedTuple):
    """A guess or a feedback, not yet checked."""

    text: str
    labelled: bool = False
    """Whether a colon or an equals sign follows, which makes it a guess."""


def tokenise(text: str, length: int) -> tuple[list[Token], bool]:
    """The tokens of `text`, and whether its header has the star of hard mode."""
    text = plain_text("\n".join(text.splitlines()))
    header = _WORDLE_HEADER.search(text) or _OTHER_HEADER.search(text)
    if header:
        text = f"{text[: header.start()]}\n{text[header.end() :]}"
    text = _DECORATION.sub(" ", text)
    if length > 2:  # With two letters, "1." is a row's colours.
        text = _LINE_NUMBER.sub("", text)
    return list(_tokens(text, length)), bool(header and header[1])


def _tokens(text: str, length: int) -> Iterator[Token]:
    pieces = (Token(match[1], bool(match[2])) for match in PIECE.finditer(text))
    for single_tiles, run in groupby(pieces, key=lambda piece: piece.text in TILE_OF):
        if not single_tiles:
            for piece in run:
                yield from _unglued(piece, length)
        elif (tiles := "".join(piece.text for piece in run)) != "-":  # A lone dash separates.
            yield from _grid_rows(tiles, length)


def _unglued(piece: Token, length: int) -> list[Token]:
    """A guess may touch its colours, as in crane01002."""
    if piece.text[0] in SQUARES:
        return _grid_rows(piece.text, length)
    guess, tiles = piece.text[:-length].removesuffix("-"), piece.text[-length:]
    if is_feedback(tiles) and not is_feedback(guess) and len(normalise(guess)) == length:
        return [Token(guess, labelled=True), Token(tiles)]
    return [piece]


def _grid_rows(tiles: str, length: int) -> list[Token]:
    """A one-line text box runs the rows of a pasted grid together."""
    if len(tiles) % length:
        return [Token(tiles)]
    return [Token(tiles[start : start + length]) for start in range(0, len(tiles), length)]
