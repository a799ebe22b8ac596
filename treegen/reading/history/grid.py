"""Share text: find the grid, then the words that go with it, and ignore the rest."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice, pairwise

from treegen.errors import HistoryError
from treegen.game.feedback import History
from treegen.game.lists import Game
from treegen.reading.history.colours import SQUARES, parse_feedback
from treegen.reading.history.spelling import has_a_words_shape, in_row, parse_row
from treegen.reading.history.tokens import grid_rows, lacks_colours, lacks_word
from treegen.reading.history.wrapping import HEADER, without_scored_lines

_SQUARE = f"[{SQUARES}]"
_RUN = re.compile(rf"{_SQUARE}(?:[\s,|]+{_SQUARE}(?!{_SQUARE}))+|{_SQUARE}+")
_REMARK = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_LABEL = re.compile(r"^(?:\[[^\]]*\])?[^:\d]*:")  # After a chat's time, if any.
_EXCLAIMED = re.compile(r"[!?！？](?<!>!)(?!<)")
_BLOCKS_TRIED = 5
_is_won = re.compile("[🟩🟧🟢🟥]+").fullmatch

Reading = tuple[str, ...]
"""A word for each row."""


class SharedGrid:
    """A text in parts: each row of squares, each header, and what the lines hold around those."""

    def __init__(self, text: str, game: Game) -> None:
        import regex  # Only share text needs it.

        self._game, self._slack = game, 0
        signs = regex.escape(game.tiling.symbols + "".join(game.tiling.retyped))
        piece = rf"[\p{{L}}\p{{M}}\p{{N}}\u200c\u200d{signs}]+"
        piece = rf"(?=[^\s\p{{L}}\p{{N}}]{{0,10}}[\p{{L}}\p{{N}}]){piece}(?:['’]{piece})*"
        self._pieces = regex.compile(piece).findall
        self._phrases = regex.compile(rf"{piece}(?:[ \t]+{piece})*").findall
        lines = _RUN.sub(self._tidied, without_scored_lines(text, game)).split("\n")
        self._parts = [part for line in lines for part in re.split(f"({_SQUARE}+|{HEADER})", line)]
        self._places = [at for at, part in enumerate(self._parts) if re.match(_SQUARE, part)]

    @classmethod
    def found_in(cls, text: str, game: Game) -> "SharedGrid | None":
        grid = cls(text, game) if _RUN.search(text) else None
        return grid if grid and grid._places else None

    def rows(self) -> History:
        """Raises HistoryError for two games, if no words go with the rows, or if two sets of words do."""
        self._keep_to_one_game()
        for number, at in enumerate(self._places, start=1):
            with in_row(number):
                parse_feedback(self._parts[at], self._game)
        for readings in self._readings():
            distinct = list(dict.fromkeys(tuple(map(self._game.spelled, words)) for words in readings))
            legal = list(filter(self._is_legal, distinct))
            if distinct and not legal:  # It may be a name or a remark, with the game elsewhere.
                distinct += self._playable(self._blocks())
            if len(left := legal or distinct) > 1:
                raise HistoryError(
                    f"The text has two readings: the words played could be {' '.join(left[0])}, or "
                    f"{' '.join(left[1])}. Remove the words that you did not play.",
                    "ambiguous_history",
                )
            if left:
                return self._with(left[0])
        fault, self._slack = self._fault(), 2
        # If a word of nearly the right length completes a reading, that is a slip, and the error names it.
        for words in chain.from_iterable(self._readings()):
            if 2 * sum(not has_a_words_shape(word, self._game) for word in words) <= len(words) + 1:
                self._with(words)
        raise fault

    def _tidied(self, run: re.Match[str]) -> str:
        """A square or two is an ornament. More are a row, if perhaps a faulty one, or several rows."""
        squares, length = re.sub(f"[^{SQUARES}]", "", run[0]), self._game.length
        return "|".join(grid_rows(squares, length)) if 2 * len(squares) > length else "|"

    def _keep_to_one_game(self) -> None:
        """After a win, rows of another length are another puzzle's, and bare repeats quote this one."""
        rows = [self._parts[at] for at in self._places]
        end = next((number for number, row in enumerate(rows, start=1) if _is_won(row)), len(rows))
        for number, (before, at) in enumerate(pairwise(self._places), start=2):
            is_quote = self._parts[at] in rows[:end] and not self._beside(self._parts[at + 1], 0)
            is_new = HEADER in self._parts[before:at] or (number > end and not is_quote)
            if is_new and len(self._parts[at]) == self._game.length:
                raise HistoryError(f"The text has two games: the second starts at row {number}. Give one.")
        del self._places[end:]

    def _with(self, words: Reading) -> History:
        pairs = enumerate(zip(words, self._places, strict=True), start=1)
        return tuple(parse_row(number, word, self._parts[at], self._game) for number, (word, at) in pairs)

    def _readings(self) -> Iterator[list[Reading]]:
        """Those of each place where the words may be, the likeliest place first."""
        (right, left), count = self._sides(), len(self._places)
        yield _one_from_each(self._unlabelled(right)) + _one_from_each(self._unlabelled(left))
        if count > 1 and all(at > before + 2 for before, at in pairwise(self._places)):  # A line each.
            either = [one + other for one, other in zip(right, left, strict=True)]
            yield _one_from_each(self._unlabelled(either))
            next_lines = (self._runs(pattern) for pattern in ("r +(1)(?!r)", "(?<!r)(1) +r"))
            yield [tuple(chain(*words)) for words in next_lines if len(words) == count]
        # Words beside only some rows are a game with a gap in it, unless they are the block.
        beside = {word for side in (right, left) for words in self._unlabelled(side) for word in words}
        blocks = [words for words in self._blocks() if len(words) == count and beside <= set(words)]
        # Unknown words with capitals are a name.
        yield [words for words in blocks if not all(map(_is_sentence, words)) or self._is_legal(words)]
        yield self._playable(words for words in self._runs("(s)") if beside <= set(words))
        if _is_won(self._parts[self._places[-1]]):  # A word after the win is a signature or a remark.
            yield self._playable(words[:count] for words in self._blocks() + self._runs("(s)"))
        yield _one_from_each(right) + _one_from_each(left)

    def _sides(self) -> tuple[list[list[str]], list[list[str]]]:
        right = [self._beside(self._parts[at + 1], 0) for at in self._places]
        return right, [self._beside(self._parts[at - 1], -1) for at in self._places]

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
        for at, words in zip(self._places, options, strict=True):
            for word in words:
                colours.setdefault(word.lower(), set()).add(self._parts[at])
        return [[word for word in words if len(colours[word.lower()]) == 1] for words in options]

    def _blocks(self) -> list[Reading]:
        """Each paragraph of bare words, each run of such paragraphs, and each list after a label."""
        return self._runs("([1w]+|l)") + self._runs("([1w][1w ]*)")

    def _runs(self, pattern: str) -> list[Reading]:
        """The words of each run of parts whose kinds match the pattern's group."""
        kinds, words = zip(*map(self._kind, range(len(self._parts))), strict=True)
        spans = (match.span(1) for match in re.finditer(pattern, "".join(kinds)))
        return [tuple(chain(*words[start:end])) for start, end in spans]

    def _kind(self, at: int) -> tuple[str, list[str]]:
        """A row, blank, 1 word, more words, a sentence of words, a labelled list or x; and its words."""
        part = self._parts[at]
        text = _LABEL.sub("", part)
        words: list[str] = self._pieces(_REMARK.sub("", text)) or self._pieces(text)
        if at in self._places or not (self._pieces(part) or part == HEADER):
            return ("r" if at in self._places else " "), []
        if not words or not all(map(self._is_word, words)) or (text != part and not words[1:]):
            return "x", []
        if _is_sentence(text) and (_EXCLAIMED.search(text) or HEADER in self._parts[at : self._places[0]]):
            return "x", []
        return ("1" if not words[1:] else "s" if _is_sentence(text) else "w" if text == part else "l"), words

    def _is_word(self, text: str) -> bool:
        tiling = self._game.tiling
        is_near = abs(len(tiling.tiles(tiling.spelling(text))) - self._game.length) <= self._slack
        return has_a_words_shape(text, self._game) or (self._slack > 0 and is_near and not text.isdigit())

    def _is_legal(self, words: Reading) -> bool:
        """A few slips do not count against them."""
        game, whole = self._game, [word for word in words if has_a_words_shape(word, self._game)]
        return 2 * len(whole) > len(words) and all(game.spelled(word) in game.index for word in whole)

    def _playable(self, readings: Iterable[Reading]) -> list[Reading]:
        """Those that are legal, and can have got the rows' colours."""
        game, sized = self._game, (words for words in readings if len(words) == len(self._places))
        legal = islice(filter(self._is_legal, dict.fromkeys(sized)), _BLOCKS_TRIED)
        fits = (words for words in legal if game.tiling.fitting(game.guesses, self._with(words)))
        return [tuple(map(game.spelled, words)) for words in fits]

    def _fault(self) -> HistoryError:
        count, words = len(self._places), max(self._blocks(), key=len, default=())
        beside = max(map(self._unlabelled, self._sides()), key=lambda side: sum(map(bool, side)))
        if len(words) > count:
            return lacks_colours(count + 1, self._game.spelled(words[count]), self._game.length)
        if not set(words) >= set(chain(*beside)):
            return lacks_word(1 + beside.index([]))
        return lacks_word(len(words) + 1) if 0 < len(words) < count else lacks_word(1, any_given=False)


def _one_from_each(options: Sequence[list[str]]) -> list[Reading]:
    """The first word for each row; then the readings that differ from that in every row that they can."""
    most = max(map(len, options)) if all(options) else 0
    return [tuple(words[min(choice, len(words) - 1)] for words in options) for choice in range(most)]


def _is_sentence(text: str) -> bool:
    text = text.strip()
    return text[:1].isupper() and text[1:].islower() and "," not in text
