"""Typed rows: cut them into guesses and feedbacks, and pair those up or say which row is at fault."""

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, count, groupby
from typing import NamedTuple

from treegen.errors import HistoryError
from treegen.game.feedback import History, Row
from treegen.game.lists import Game
from treegen.reading.history.colours import (
    SQUARES,
    colours_in,
    example_feedback,
    is_feedback,
    parse_feedback,
    piece_pattern,
)
from treegen.reading.history.spelling import has_a_words_shape, in_row, parse_row, parse_word

# Some short words are spelled with tiles alone: by, byg, bygg. No longer one is.
_LONGEST_WORD_OF_TILES = 4


class Token(NamedTuple):
    """A guess or a feedback, not yet checked."""

    text: str
    labelled: bool = False
    """Whether it is a word that a colon or an equals sign follows, which makes it a guess."""


class TypedRows:
    """A text in which everything is a guess or its colours."""

    def __init__(self, text: str, game: Game) -> None:
        self._game, self._length = game, game.length
        self._colours, self._is_feedback = colours_in(game), partial(is_feedback, game=game)
        self._tokens = list(self._cut(text))

    @property
    def has_typed_colours(self) -> bool:
        """Whether some colours are not squares, so that a reader of grids would lose their row."""
        text = " ".join(map(self._sketch, self._tokens))
        # Digits after a row and its word are a count of the words left.
        return bool(re.search("(?<!squares )word digits|(word|label) letters|label digits", text))

    def rows(self) -> tuple[History, tuple[str, ...]]:
        """The rows of the first layout that fits, and notes: words beside, above or below colours."""
        tokens, half = self._tokens, len(self._tokens) // 2
        even, odd, above, below = tokens[::2], tokens[1::2], tokens[:half], tokens[half:]
        layouts = [(even, odd), (odd, even), (above, below), (below, above)]
        for guesses, colours in layouts[:1] if any(token.labelled for token in tokens) else layouts:
            words, tiles = [token.text for token in guesses], [token.text for token in colours]
            fits = all(map(self._may_be_guess, guesses)) and all(map(self._is_feedback, tiles))
            if fits and len(words) == len(tiles):
                rows = tuple(map(partial(parse_row, game=self._game), count(1), words, tiles))
                return rows, tuple(chain(*map(_other_notation, words, tiles, rows)))
        raise self._first_fault()

    def _cut(self, text: str) -> Iterator[Token]:
        tiling = self._game.tiling
        pieces = (
            Token(match[1], bool(match[2]) and tiling.is_word(tiling.spelling(match[1])))
            for match in piece_pattern(tiling.symbols + "".join(tiling.retyped)).finditer(text)
        )
        for single_tiles, run in groupby(pieces, key=lambda piece: piece.text in self._colours):
            if not single_tiles:
                for piece in run:
                    yield from self._unglued(piece)
            elif (tiles := "".join(piece.text for piece in run)) != "-":  # A lone dash separates.
                yield from map(Token, grid_rows(tiles, self._length))

    def _unglued(self, piece: Token) -> list[Token]:
        """A guess may touch its colours, as in crane01002."""
        if piece.text[0] in SQUARES:
            return list(map(Token, grid_rows(piece.text, self._length)))
        guess, tiles = piece.text[: -self._length].removesuffix("-"), piece.text[-self._length :]
        if self._is_feedback(tiles) and not self._is_feedback(guess) and has_a_words_shape(guess, self._game):
            return [Token(guess, labelled=True), Token(tiles)]
        return [piece]

    def _sketch(self, token: Token) -> str:
        text = token.text
        if text[0] in SQUARES:
            return "squares"
        if token.labelled or not self._is_feedback(text) or abs(len(text) - self._length) > 1:
            return ("label" if token.labelled else "word") if has_a_words_shape(text, self._game) else "other"
        return "digits" if text.isdigit() else "letters"

    def _may_be_guess(self, token: Token) -> bool:
        if not self._is_feedback(token.text):
            return True
        return token.text.isalpha() and (token.labelled or self._length <= _LONGEST_WORD_OF_TILES)

    def _first_fault(self) -> HistoryError:
        """Why no layout fits: a malformed word or feedback, or else the row that lacks a half."""
        kinds, words = self._likely_kinds(), []
        for place, (token, kind) in enumerate(zip(self._tokens, kinds, strict=True)):
            with in_row(kinds[:place].count(kind) + 1):
                if kind == "w":
                    words.append(parse_word(token.text, self._game))
                else:
                    parse_feedback(token.text, self._game)
        if not words:
            return lacks_word(1, any_given=False)
        if re.fullmatch("w+c+|c+w+", kinds) and len(words) != kinds.count("c"):
            complete = min(len(words), kinds.count("c"))
            kinds = "wc" * complete + ("w" if words[complete:] else "c")
        unpaired = re.sub("^(wc)*", "", kinds)
        row = (len(kinds) - len(unpaired)) // 2 + 1
        return lacks_colours(row, words[row - 1], self._length) if unpaired[:1] == "w" else lacks_word(row)

    def _likely_kinds(self) -> str:
        """What each token was meant to be: `w` for a word, `c` for colours."""
        typed = not any(token.text[0] in SQUARES for token in self._tokens)
        kinds = ""
        for place, token in enumerate(self._tokens):
            mostly_tiles = 2 * sum(tile in self._colours for tile in token.text) > len(token.text)
            after_its_word = kinds.endswith("w") and (
                self._tokens[place - 1].labelled or (typed and mostly_tiles)
            )
            kinds += "c" if not token.labelled and (self._is_feedback(token.text) or after_its_word) else "w"
        return kinds


def grid_rows(tiles: str, length: int) -> list[str]:
    """A one-line text box runs the rows of a pasted grid together."""
    return [tiles] if len(tiles) % length else re.findall("." * length, tiles)


def lacks_word(row: int, *, any_given: bool = True) -> HistoryError:
    remedy = (
        "Give one word for each row."
        if any_given
        else "Add the words that you played: as guess:colours, or after the grid, one a line."
    )
    return HistoryError(f"Row {row} has colours but no word. {remedy}", "words_needed")


def lacks_colours(row: int, word: str, length: int) -> HistoryError:
    return HistoryError(f"Row {row}: {word} has no colours. Write it like {word}:{example_feedback(length)}.")


def _other_notation(guess: str, colours: str, row: Row) -> Iterator[str]:
    """Some solvers write a green letter as itself, between dots."""
    shown = [pair for pair in zip(colours.lower(), guess.lower(), strict=False) if pair[0] not in "._-"]
    own = [sign for sign, letter in shown if sign == letter]
    if len(own) == len(shown) < len(colours) and set(own) - {"g"}:
        yield (
            f"{guess}={colours} is read as {row}, with y for yellow and b or x for grey. In some "
            "solvers' notation a letter stands for itself, in green: if you meant that, write g for it."
        )
