"""One word or one row, however it is typed."""

import reprlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager

from treegen.errors import HistoryError, InputError
from treegen.game.arguments import checked
from treegen.game.days import Days, Used, as_day, latest_days
from treegen.game.feedback import Row
from treegen.game.lists import Game, as_game
from treegen.game.tiling import PLAIN, Tiling
from treegen.game.words import split_words
from treegen.reading.history.colours import AS_TYPED, check_size, has_letters, parse_feedback


def parse_word(text: str, game: Game) -> str:
    """`text` as the game spells it, whether it is legal or not; or a HistoryError."""
    word = well_formed(text, game.length, game.tiling)
    if not has_letters(game) and any(map(str.isalpha, word)):
        raise HistoryError(f"{word} has a letter, and this game has none. Use {game.tiling.symbols}.")
    return word if game.tiling.is_literal else game.spelled(word)


def parse_answer(text: str, game: Game) -> str:
    """As `parse_word`, for a word to play against: an InputError unless it is legal."""
    word = parse_word(text, game)
    if word not in game.index:
        raise InputError(f"{word} is not in the word lists, so it cannot be the answer. Check its spelling.")
    return word


def parse_words(words: str | Iterable[str], game: Game) -> list[str]:
    """Each word of a typed list, as `parse_word` gives it. Every door reads its lists of words here."""
    return [parse_word(word, game) for word in split_words(words)]


def parse_legal_words(words: str | Iterable[str], game: Game) -> list[str]:
    """As `parse_words`, but an InputError for one that the game refuses."""
    parsed = parse_words(words, game)
    if stranger := next((word for word in parsed if word not in game.index), None):
        raise InputError(f"{stranger} is not a legal guess in the game {game.name}. Choose one that is.")
    return parsed


def parse_opening(words: str | Iterable[str], game: Game) -> tuple[str, ...]:
    opening = parse_legal_words(words, game)
    for word, count in Counter(opening).items():
        if count > 1:
            raise InputError(f"The opener {word} is given twice. Give each word once.")
    return tuple(opening)


def parse_used(used: Used, game: Game) -> Days:
    """Past answers with any days, less those that the game lacks."""
    if isinstance(used, Mapping):
        days = latest_days((parse_word(word, game), as_day(day)) for word, day in used.items())
    else:
        days = dict.fromkeys(parse_words(used or (), game))
    return {word: day for word, day in days.items() if word in game.index}


def parse_row(number: int, guess: str, feedback: str, game: Game) -> Row:
    with in_row(number):
        return Row(parse_word(guess, game), parse_feedback(feedback, game))


@contextmanager
def in_row(number: int, kind: str = "Row") -> Iterator[None]:
    """A HistoryError in the block starts with the number of its row, or board."""
    try:
        yield
    except HistoryError as error:
        raise HistoryError(f"{kind} {number}: {error}", error.code) from None


def well_formed(text: str, length: int | None, tiling: Tiling) -> str:
    """`text` as a word in lower case, of `length` tiles if that is given."""
    check_size(len(text))
    word = tiling.spelling(text.translate(AS_TYPED).strip())
    if not tiling.is_word(word):
        letters = f"{length or ''} letters".lstrip() + (f" or {tiling.symbols}" if tiling.symbols else "")
        raise HistoryError(f"{reprlib.repr(text)} is not a word. Use {letters} and nothing else.")
    if length is not None and (size := len(tiling.tiles(word))) != length:
        raise HistoryError(
            f"{reprlib.repr(word)} has the wrong length: words here have {length} {tiling.unit}, not {size}."
        )
    return word


def has_a_words_shape(text: str, game: Game) -> bool:
    word = game.tiling.spelling(text)
    return game.tiling.is_word(word) and len(game.tiling.tiles(word)) == game.length


@checked
def score(guess: str, answer: str, *, game: Game | str | None = None) -> str:
    """The feedback on `guess`: `g`, `y` or `b` for each tile. Raises InputError if the lengths differ.

    With a `game`, its rules say what a tile is, and which tiles score as one.
    """
    tiling = PLAIN if game is None else as_game(game).tiling
    length = len(tiling.tiles(tiling.spelling(answer.strip())))
    return tiling.score(well_formed(guess, length, tiling), well_formed(answer, length, tiling))
