"""Share text: find the grid, then the words that go with it, and ignore the rest."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, islice, pairwise
from typing import NamedTuple

from treegen.errors import HistoryError
from treegen.game.feedback import History
from treegen.game.lists import Game
from treegen.reading.history.colours import SQUARES, colours_in, parse_feedback
from treegen.reading.history.spelling import has_a_words_shape, parse_row
from treegen.reading.history.tokens import grid_rows, lacks_colours, lacks_word
from treegen.reading.history.wrapping import HEADER, without_scored_lines

_SQUARE = f"[{SQUARES}]"
_RUN = re.compile(rf"({_SQUARE}(?:[\s,|]+{_SQUARE}(?!{_SQUARE}))+|{_SQUARE}+)")
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LABEL = re.compile(r"^(?:\[[^\]]*\])?[^:\d]*:")  # After a chat's time, if any.
_EXCLAIMED = re.compile(r"[!?！？](?<!>!)(?!<)")
_BLOCKS_TRIED = 5

Reading = tuple[str, ...]
"""A word for each row."""


class _GridRow(NamedTuple):
    colours: str
    line: int
    left: str
    right: str


class _Block(NamedTuple):
    words: Reading
    is_sentence: bool
    """Whether it is written as one, like `Tough today`."""


class SharedGrid:
    """The rows of squares in a text."""

    def __init__(self, text: str, game: Game) -> None:
        import regex  # Only share text needs it.

        self._game = game
        signs = regex.escape(game.tiling.symbols + "".join(game.tiling.retyped))
        piece = rf"[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d{signs}]+"
        piece = rf"(?=[^\s\p{{L}}\p{{N}}]{{0,10}}[\p{{L}}\p{{N}}]){piece}(?:['’]{piece})*"
        self._pieces = regex.compile(piece).findall
        self._phrases = regex.compile(rf"{piece}(?:[ \t]+{piece})*").findall
        self._rows: list[_GridRow] = []
        self._lines: list[list[str]] = []
        """Each line's texts: one, or one on either side of each of its rows."""
        for line in _RUN.sub(self._tidied, without_scored_lines(text, game)).split("\n"):
            texts, runs = (parts := _RUN.split(line))[::2], parts[1::2]
            self._lines.append(texts)
            for left, run, right in zip(texts, runs, texts[1:], strict=False):
                rows, number = grid_rows(run, game.length), len(self._lines) - 1
                self._rows += [
                    _GridRow(row, number, left if at == 0 else "", right if at == len(rows) - 1 else "")
                    for at, row in enumerate(rows)
                ]
        # Squares well below a win, with no words, are another game's or a quote of this one.
        for at, (win, below) in enumerate(pairwise(self._rows[1:]), start=2):
            if _is_won(win) and below.line > win.line + 1 and not self._beside(below.right, 0):
                del self._rows[at:]
                break

    @classmethod
    def found_in(cls, text: str, game: Game) -> "SharedGrid | None":
        grid = cls(text, game) if _RUN.search(text) else None
        return grid if grid and grid._rows else None

    def rows(self) -> History:
        """Raises HistoryError if no words go with the rows, or if two sets of words do."""
        for number, row in enumerate(self._rows, start=1):
            try:
                parse_feedback(row.colours, self._game.length, self._game.tiling)
            except HistoryError as error:
                raise HistoryError(f"Row {number}: {error}") from None
        for readings in self._readings():
            distinct = list(dict.fromkeys(tuple(map(self._game.spelled, words)) for words in readings))
            legal = list(filter(self._is_legal, distinct))
            if distinct and not legal:  # It may be a name or a remark, with the game elsewhere.
                distinct += self._playable(block for block in self._blocks() if not block.is_sentence)
            if len(left := legal or distinct) > 1:
                raise HistoryError(
                    f"The text has two readings: the words played could be {' '.join(left[0])}, or "
                    f"{' '.join(left[1])}. Remove the words that you did not play.",
                    "ambiguous_history",
                )
            if left:
                return self._with(left[0])
        raise self._fault()

    def _tidied(self, run: re.Match[str]) -> str:
        """A square or two is an ornament. More are a row, if perhaps a faulty one."""
        squares = re.sub(f"[^{SQUARES}]", "", run[0])
        return squares if 2 * len(squares) > self._game.length else "|"

    def _with(self, words: Reading) -> History:
        pairs = enumerate(zip(words, self._rows, strict=True), start=1)
        return tuple(parse_row(number, word, row.colours, self._game) for number, (word, row) in pairs)

    def _readings(self) -> Iterator[list[Reading]]:
        """Those of each place where the words may be, the likeliest place first."""
        (right, left), count = self._sides(), len(self._rows)
        yield _one_from_each(self._unlabelled(right)) + _one_from_each(self._unlabelled(left))
        if len({row.line for row in self._rows}) == count > 1:
            either = [one + other for one, other in zip(right, left, strict=True)]
            yield _one_from_each(self._unlabelled(either))
            yield [reading for step in (1, -1) for reading in _one_from_each(self._next_lines(step))]
        blocks = [block for block in self._blocks() if len(block.words) == count]
        # Words beside only some rows are a game with a gap in it, unless they are the block.
        beside = {word for side in (right, left) for words in self._unlabelled(side) for word in words}
        blocks = [block for block in blocks if beside <= set(block.words)]
        # Unknown words with capitals are a name.
        lists = [block.words for block in blocks if not block.is_sentence]
        yield [words for words in lists if not all(map(_is_sentence, words)) or self._is_legal(words)]
        yield self._playable(blocks)
        if _is_won(self._rows[-1]):  # A word after the win is a signature or a remark.
            yield self._playable(block._replace(words=block.words[:count]) for block in self._blocks())
        yield _one_from_each(right) + _one_from_each(left)

    def _sides(self) -> tuple[list[list[str]], list[list[str]]]:
        right = [self._beside(row.right, 0) for row in self._rows]
        return right, [self._beside(row.left, -1) for row in self._rows]

    def _beside(self, text: str, nearest: int) -> list[str]:
        """The word next to the squares and, outside brackets, any in capitals or in no longer remark."""
        plain = _REMARK.sub("|", text)
        plain = plain if any(map(self._is_word, self._pieces(plain))) else text
        phrases = [self._pieces(phrase) for phrase in self._phrases(plain)]
        found = [phrases[nearest][nearest]] if phrases else []
        for pieces in phrases:
            found += pieces if all(map(self._is_word, pieces)) else filter(str.isupper, pieces)
        return [word for word in dict.fromkeys(found) if self._is_word(word)]

    def _unlabelled(self, options: Sequence[list[str]]) -> list[list[str]]:
        """A guess always gets the same colours, so a word beside rows that differ is a label."""
        colours: dict[str, set[str]] = {}
        for row, words in zip(self._rows, options, strict=True):
            for word in words:
                colours.setdefault(word.lower(), set()).add(row.colours)
        return [[word for word in words if len(colours[word.lower()]) == 1] for words in options]

    def _next_lines(self, step: int) -> list[list[str]]:
        """For each row, the word that has the line below or above it to itself."""
        found = []
        for row in self._rows:
            texts = next(filter(_has_text, self._lines[row.line :: step][1:]), [""])
            words = self._listed(texts[0]) if len(texts) == 1 else []
            found.append(words if len(words) == 1 else [])
        return found

    def _blocks(self) -> Iterator[_Block]:
        """Runs of lines that hold only words: each paragraph, and each run of paragraphs."""
        above = self._lines[: self._rows[0].line + 1]
        title = max((at for at, texts in enumerate(above) if HEADER in texts[0]), default=-1)
        run: list[str] = []
        for at, texts in enumerate([*self._lines, [HEADER]]):
            words = self._listed(texts[0])
            stands_alone = len(texts) > 1 or (len(words) > 1 and _is_sentence(texts[0]))
            if not stands_alone and (words or not texts[0].strip()):
                run.append(texts[0])
                continue
            paragraphs = [list(lines) for _, lines in groupby(run, key=lambda line: not line.strip())]
            for lines in (*paragraphs, run, *([text] for text in self._apart(texts))):
                written = list(filter(str.strip, lines))
                is_sentence = len(written) == 1 and _is_sentence(written[0])
                words = [word for text in written for word in self._listed(text)]
                if words and not (is_sentence and at <= title and len(texts) == 1):
                    yield _Block(tuple(words), is_sentence)
            run = []

    def _apart(self, texts: list[str]) -> list[str]:
        """The parts of a line that is in no run. One word after a label is often the answer: not that."""
        if len(texts) > 1:
            return [part for text in texts for part in text.split(HEADER)]
        rest = _LABEL.sub("", texts[0])
        return [rest] if len(self._listed(rest)) > 1 else []

    def _listed(self, text: str) -> list[str]:
        """The words of a line that has nothing else, but for punctuation and remarks in brackets."""
        pieces: list[str] = self._pieces(_REMARK.sub("", text)) or self._pieces(text)
        is_remark = _is_sentence(text) and _EXCLAIMED.search(text)
        return pieces if all(map(self._is_word, pieces)) and not is_remark and not _LABEL.match(text) else []

    def _is_word(self, text: str) -> bool:
        return has_a_words_shape(text, self._game)

    def _is_legal(self, words: Reading) -> bool:
        return all(self._game.spelled(word) in self._game.index for word in words)

    def _playable(self, blocks: Iterable[_Block]) -> list[Reading]:
        """The words of those that are legal, and can have got the rows' colours."""
        game, sized = self._game, (block.words for block in blocks if len(block.words) == len(self._rows))
        legal = islice(filter(self._is_legal, dict.fromkeys(sized)), _BLOCKS_TRIED)
        fits = (words for words in legal if game.tiling.fitting(game.guesses, self._with(words)))
        return [tuple(map(game.spelled, words)) for words in fits]

    def _fault(self) -> HistoryError:
        count = len(self._rows)
        words = max((block.words for block in self._blocks() if not block.is_sentence), key=len, default=())
        beside = max(
            (self._unlabelled(side) for side in self._sides()), key=lambda side: sum(map(bool, side))
        )
        if len(words) > count:
            return lacks_colours(count + 1, self._game.spelled(words[count]), self._game.length)
        if any(beside) and not set(words) >= {word for found in beside for word in found}:
            return lacks_word(1 + beside.index([]))
        if 0 < len(words) < count:
            return lacks_word(len(words) + 1)
        return lacks_word(1, any_given=False)


def _one_from_each(options: Sequence[list[str]]) -> list[Reading]:
    """The first word for each row; then the readings that differ from that in every row that they can."""
    most = max(map(len, options)) if all(options) else 0
    return [tuple(words[min(choice, len(words) - 1)] for words in options) for choice in range(most)]


def _is_won(row: _GridRow) -> bool:
    return all(colours_in("")[square] == "g" for square in row.colours)


def _has_text(texts: list[str]) -> bool:
    return len(texts) > 1 or bool(texts[0].strip())


def _is_sentence(text: str) -> bool:
    text = text.strip()
    return text[:1].isupper() and text[1:].islower() and "," not in text
