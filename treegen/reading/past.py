"""The player's saved past answers: a text file with a word a line, and its day if that is known."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from functools import cache
from pathlib import Path

from treegen.errors import InputError, some_of
from treegen.files import lock_of, replace_file, replacing
from treegen.game.arguments import checked
from treegen.game.days import Days, as_day, latest_days
from treegen.game.lists import BUNDLED_GAMES, MAX_WORDS, Game
from treegen.game.tiling import PLAIN, Tiling
from treegen.game.words import MAX_LENGTH, MIN_LENGTH, is_word, may_be_symbol, normalise, split_words
from treegen.reading.history.spelling import well_formed
from treegen.reading.loading import read_words
from treegen.reading.textfiles import DEFAULT_ENCODING, read_text
from treegen.reading.wordlists.columns import Wanted

_LOCK_SECONDS = 30
_DAY_AT_THE_END = re.compile(r"(?<=\S)[\s,;]+(\d{4}-\d\d-\d\d)\s*$")


@checked
class PastAnswers:
    """The saved list, oldest first. Iterate over it, or pass `of_game(game)` as `used`.

    The file is `path`, else the one that TREEGEN_PAST names, else one in the user's data folder. It is read
    anew each time, and changes all at once, so processes may share it. Methods raise InputError.
    """

    def __init__(self, path: str | Path | None = None) -> None:
        import platformdirs

        try:
            named = path or os.environ.get("TREEGEN_PAST")
            self.path: Path = Path(named or platformdirs.user_data_path("treegen") / "past.txt").expanduser()
        except RuntimeError:
            raise InputError("There is no home folder. Set TREEGEN_PAST to a file.", "no_home") from None

    def __iter__(self) -> Iterator[str]:
        return iter(self.days)

    @property
    def days(self) -> Days:
        """Each word with its latest day. Those without one come first."""
        return self._days(self._text(), normalise)

    def of_length(self, length: int) -> list[str]:
        """The saved words of so many letters: one file serves games of every length."""
        return [word for word in self if len(word) == length and is_word(word)]

    def of_game(self, game: Game) -> Days:
        """The saved words that are legal in a game, as it spells them, with their days."""
        return {
            word: day for word, day in self._days(self._text(), game.spelled).items() if word in game.index
        }

    def add(
        self, words: str | Iterable[str], *, game: Game | None = None, day: date | str | None = None
    ) -> list[str]:
        """Save words as the answers of `day`, by default today: all or none. Returns those that are new.

        `game` says how to spell them.
        """
        when = as_day(day) or date.today()
        # Ages count from the newest day, so a slip here would age every answer. Somewhere it is tomorrow.
        if (when - date.today()).days > 1:
            raise InputError(f"{when} has not come yet. Check the day.")
        return self._extend(dict.fromkeys(split_words(words), when), game)

    def import_file(
        self,
        path: str | Path,
        *,
        length: int | None = None,
        encoding: str = DEFAULT_ENCODING,
        column: str | int | None = None,
        report: Callable[[str], None] | None = None,
        game: Game | None = None,
    ) -> list[str]:
        """As `add`, for a list in any form that `load_game` reads, or `clear`'s backup, with any days."""
        if Path(path).resolve() == self._backup.resolve() and not length:  # It may serve many games.
            return self._append(self._days(read_text(self._backup, encoding), normalise))
        wanted = Wanted(
            "past", game.tiling if game else PLAIN, length, report or (lambda _note: None), column
        )
        days = read_words(Path(path), encoding, wanted).days
        if not days:
            raise InputError(
                f"{path} has no words{f' of {length} letters' if length else ''}. Check the file and, "
                "for a game with symbols, name its --store."
            )
        return self._extend(days, game)

    def remove(self, words: str | Iterable[str], *, game: Game | None = None) -> list[str]:
        """Forget words, all or none, and return them. Raises InputError for one that is not saved."""
        spelled = game.spelled if game else normalise
        unwanted = dict.fromkeys(map(spelled, split_words(words)))
        with self._locked() as text:
            saved = self._days(text, spelled)
            if missing := [word for word in unwanted if word not in saved]:
                raise InputError(f"{missing[0][:40]!r} is not a saved past answer. See `treegen past list`.")
            lines: list[str] = []
            for number, line in enumerate(text.splitlines(), start=1):
                entries, day = self._read_line(number, line)
                kept = [entry for entry in entries if spelled(entry) not in unwanted]
                if kept == entries:
                    lines.append(line)
                else:
                    lines += [_line(word, day) for word in kept] + re.findall("#.*", line)
            replace_file(self.path.resolve(), _encoded(lines))
        return list(unwanted)

    def clear(self) -> int:
        """Forget every word, and return how many there were. The list is added to a `.bak` file."""
        with self._locked() as text:
            if forgotten := len(self._days(text, normalise)):
                earlier = self._backup.read_bytes() + b"\n" if self._backup.exists() else b""
                # Both are on disk before either takes its place, so a full disk changes neither.
                with (
                    replacing(self.path.resolve(), b""),
                    replacing(self._backup, earlier + text.encode(), self.path),
                ):
                    pass
        return forgotten

    @property
    def _backup(self) -> Path:
        return self.path.with_name(f"{self.path.name}.bak")

    def _extend(self, days: Days, game: Game | None) -> list[str]:
        words = (_as_answer(word, game.tiling if game else PLAIN) for word in days)
        return self._append(
            latest_days(zip(map(game.spelled, words) if game else words, days.values(), strict=True))
        )

    def _append(self, days: Days) -> list[str]:
        """What is there stays as it is, with any comments. A word gets another line for a later day."""
        with self._locked() as text:
            saved = self._days(text, normalise)
            merged = latest_days([*saved.items(), *days.items()])
            if len(merged) > MAX_WORDS:
                raise InputError(f"The list would pass its limit of {MAX_WORDS:,} words.", "too_large")
            lines = [_line(word, day) for word, day in merged.items() if (word, day) not in saved.items()]
            replace_file(self.path.resolve(), _encoded([*text.splitlines(), *lines]))
        return [word for word in days if word not in saved]

    def _text(self) -> str:
        return read_text(self.path) if self.path.exists() else ""

    def _days(self, text: str, spelled: Callable[[str], str]) -> Days:
        lines = (self._read_line(*numbered) for numbered in enumerate(text.splitlines(), start=1))
        days = latest_days((spelled(entry), day) for entries, day in lines for entry in entries)
        return dict(sorted(days.items(), key=lambda use: use[1] or date.min))

    def _read_line(self, number: int, line: str) -> tuple[list[str], date | None]:
        words, *day = _DAY_AT_THE_END.split(line.partition("#")[0])
        entries = split_words(words)
        try:
            for entry in entries:
                # Alone on its line, it may be the word of a game with symbols.
                if not is_word(normalise(entry)) and not (
                    len(entries) == 1 and all(map(may_be_symbol, entry))
                ):
                    raise InputError(
                        f"{entry[:40]!r} is not a word. Keep only a word and its day there; "
                        "`treegen past import` reads other forms of list."
                    )
            return entries, as_day(day[0] if day else None)
        except InputError as error:
            raise InputError(f"{self.path}, line {number}: {error}") from None

    @contextmanager
    def _locked(self) -> Iterator[str]:
        """The file's text, which no other writer changes until the block ends."""
        try:
            with lock_of(self.path.resolve(), _LOCK_SECONDS):  # It makes the folder too.
                yield self._text()
        except OSError as error:
            cause = error.strerror or "another process holds its lock"
            raise InputError(
                f"Cannot write {self.path}: {cause}. Set TREEGEN_PAST to another file."
            ) from error


def strangers_to(game: Game, words: Iterable[str]) -> list[str]:
    """A note, if there is need of one, on the past answers that the game lacks: they may be slips."""
    strangers = [word for word in words if game.spelled(word) not in game.index]
    return [f"the game has no such word, so it is left out: {some_of(strangers)}."] if strangers else []


def _line(word: str, day: date | None) -> str:
    return f"{word} {day}" if day else word


def _encoded(lines: Iterable[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _as_answer(text: str, tiling: Tiling) -> str:
    if not tiling.is_word(tiling.spelling(text)) and text in _words_with_symbols():
        return text
    word = well_formed(text, None, tiling)
    if not MIN_LENGTH <= len(tiling.tiles(word)) <= MAX_LENGTH:
        raise InputError(
            f"{word[:40]!r} cannot be an answer: words have {MIN_LENGTH} to {MAX_LENGTH} letters."
        )
    return word


@cache
def _words_with_symbols() -> frozenset[str]:
    """Those of the sister games, which need no store to vouch for them."""
    return frozenset(word for game in BUNDLED_GAMES.values() if game.symbols for word in game.answers())
