"""Cut typed or pasted text into guesses and feedbacks, and pair them up or say which row is at fault."""

import re
from collections.abc import Iterator
from itertools import groupby
from typing import NamedTuple

from treegen.errors import HistoryError
from treegen.game.feedback import History
from treegen.game.history.spelling import (
    PIECE,
    SQUARES,
    TILE_OF,
    example_feedback,
    is_feedback,
    parse_feedback,
    parse_row,
    parse_word,
    plain_text,
)
from treegen.game.words import normalise

_SCORE = r"\b[\dX]{1,2}/\d{1,2}\b(\*?)"
_WORDLE_HEADER = re.compile(rf"#?\bWordle(?![a-z])[^:=/{SQUARES}]{{0,30}}?{_SCORE}", re.IGNORECASE)
_OTHER_HEADER = re.compile(
    rf"^[^\n:=/{SQUARES}]{{0,60}}?{_SCORE}(?=[^{SQUARES}]{{0,400}}[{SQUARES}])",
    re.IGNORECASE | re.MULTILINE,
)
_DECORATION = re.compile(r"https?://\S+|(?<!\S)#\w+|->")
_LINE_NUMBER = re.compile(r"^ *\d{1,2}[.)] +(?=[^\W\d_]{2})", re.MULTILINE)
# Some short words are spelled with tiles alone: by, byg, bygg. No longer one is.
_LONGEST_WORD_OF_TILES = 4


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


def pair_up(tokens: list[Token], length: int) -> History:
    """The rows of the first layout that fits: words beside their colours, or above or below the grid."""
    half = len(tokens) // 2
    layouts = [(tokens[::2], tokens[1::2])]
    if not any(token.labelled and token.text.isalpha() for token in tokens):
        layouts += [
            (tokens[1::2], tokens[::2]),
            (tokens[:half], tokens[half:]),
            (tokens[half:], tokens[:half]),
        ]
    for guesses, colours in layouts:
        if (
            len(guesses) == len(colours)
            and all(_may_be_guess(token, length) for token in guesses)
            and all(is_feedback(token.text) for token in colours)
        ):
            pairs = enumerate(zip(guesses, colours, strict=True), start=1)
            return tuple(
                parse_row(number, guess.text, tiles.text, length) for number, (guess, tiles) in pairs
            )
    raise _first_fault(tokens, length)


def _may_be_guess(token: Token, length: int) -> bool:
    if not is_feedback(token.text):
        return True
    return token.text.isalpha() and (token.labelled or length <= _LONGEST_WORD_OF_TILES)


def _first_fault(tokens: list[Token], length: int) -> HistoryError:
    """Why no layout fits: a malformed word or feedback if there is one, or else the row that lacks a half."""
    kinds = _likely_kinds(tokens)
    for place, (token, kind) in enumerate(zip(tokens, kinds, strict=True)):
        try:
            (parse_word if kind == "w" else parse_feedback)(token.text, length)
        except HistoryError as error:
            return HistoryError(f"Row {kinds[:place].count(kind) + 1}: {error}")
    words = [normalise(token.text) for token, kind in zip(tokens, kinds, strict=True) if kind == "w"]
    if not words:
        return HistoryError(
            "Row 1 has colours but no word. Add the words that you played: "
            "as guess:colours, or after the grid, one a line.",
            "words_needed",
        )
    if re.fullmatch("w+c+|c+w+", kinds) and len(words) != kinds.count("c"):
        complete = min(len(words), kinds.count("c"))
        lacks_word = complete == len(words)
    else:
        unpaired = re.sub("^(wc)*", "", kinds)
        complete = (len(kinds) - len(unpaired)) // 2
        lacks_word = not unpaired.startswith("w")
    if lacks_word:
        return HistoryError(
            f"Row {complete + 1} has colours but no word. Give one word for each row.", "words_needed"
        )
    example = f"{words[complete]}:{example_feedback(length)}"
    return HistoryError(f"Row {complete + 1}: {words[complete]} has no colours. Write it like {example}.")


def _likely_kinds(tokens: list[Token]) -> str:
    """What each token was meant to be: `w` for a word, `c` for colours."""
    typed = not any(token.text[0] in SQUARES for token in tokens)
    kinds = ""
    for place, token in enumerate(tokens):
        mostly_tiles = 2 * sum(tile in TILE_OF for tile in token.text) > len(token.text)
        if token.labelled and token.text.isalpha():
            kinds += "w"
        elif is_feedback(token.text) or (
            kinds.endswith("w") and (tokens[place - 1].labelled or (typed and mostly_tiles))
        ):
            kinds += "c"
        else:
            kinds += "w"
    return kinds
