"""The player's saved past answers: a text file with a word a line."""

import os
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from pathlib import Path

from treegen.errors import InputError
from treegen.game.arguments import checked
from treegen.game.history.spelling import has_a_words_shape, well_formed
from treegen.game.lists import BUNDLED_GAMES, MAX_WORDS, Game
from treegen.game.textfiles import DEFAULT_ENCODING, read_text
from treegen.game.tiling import PLAIN, Tiling
from treegen.game.wordlists import read_words
from treegen.game.words import MAX_LENGTH, MIN_LENGTH, is_word, may_be_symbol, normalise, split_words

_LOCK_SECONDS = 30


@checked
class PastAnswers:
    """The saved list, oldest first. Iterate over it, or pass `of_game(game)` as `used`.

    The file is `path`, else the one that TREEGEN_PAST names, else one in the user's data folder. It is read
    afresh each time, and changes all at once, so processes may share it. Methods raise InputError.
    """

    def __init__(self, path: str | Path | None = None) -> None:
        import platformdirs

        usual = platformdirs.user_data_path("treegen") / "past.txt"
        self.path: Path = Path(path or os.environ.get("TREEGEN_PAST") or usual).expanduser()

    def __iter__(self) -> Iterator[str]:
        return iter(self._words(self._text()))

    def of_length(self, length: int) -> list[str]:
        """The saved words of so many letters: one file serves games of every length."""
        return [word for word in self if len(word) == length and is_word(word)]

    def of_game(self, game: Game) -> list[str]:
        """The saved words that could be played in a game, as it spells them."""
        entries = (entry for entry in self._entries(self._text()) if has_a_words_shape(entry, game))
        return list(dict.fromkeys(map(game.spelled, entries)))

    def add(self, words: str | Iterable[str], *, game: Game | None = None) -> list[str]:
        """Save words, all of them or none, and return those that are new. `game` says how to spell them."""
        given = [_as_answer(word, game.tiling if game else PLAIN) for word in split_words(words)]
        return self._extend(list(map(game.spelled, given)) if game else given)

    def import_file(
        self,
        path: str | Path,
        *,
        length: int | None = None,
        encoding: str = DEFAULT_ENCODING,
        report: Callable[[str], None] | None = None,
        game: Game | None = None,
    ) -> list[str]:
        """As `add`, for the words of a list in any form that `load_game` reads, or of `clear`'s backup."""
        if Path(path).resolve() == self._backup.resolve() and not length:  # It may serve many games.
            return self._extend(self._words(read_text(self._backup, encoding)))
        words = read_words(Path(path), "past", game.tiling if game else PLAIN, length, encoding, report).words
        if not words:
            raise InputError(
                f"{path} has no words{f' of {length} letters' if length else ''}. Check the file and, "
                "for a game with symbols, name its --store."
            )
        return self.add(words, game=game)

    def clear(self) -> int:
        """Forget every word, and return how many there were. The list before stays in a `.bak` file."""
        forgotten = 0

        def emptied(text: str) -> str:
            nonlocal forgotten
            if forgotten := len(self._words(text)):
                self._backup.write_text(text, encoding="utf-8")
            return ""

        self._rewrite(emptied)
        return forgotten

    @property
    def _backup(self) -> Path:
        return self.path.with_name(f"{self.path.name}.bak")

    def _extend(self, given: list[str]) -> list[str]:
        new: list[str] = []

        def extended(text: str) -> str:
            saved = set(self._words(text))
            new.extend(word for word in dict.fromkeys(given) if word not in saved)
            if len(saved) + len(new) > MAX_WORDS:
                raise InputError(f"The list would pass its limit of {MAX_WORDS:,} words.", "too_large")
            # What is there stays as it is, with any comments.
            return "".join(f"{line}\n" for line in (*text.splitlines(), *new))

        self._rewrite(extended)
        return new

    def _text(self) -> str:
        return read_text(self.path) if self.path.exists() else ""

    def _words(self, text: str) -> list[str]:
        return list(dict.fromkeys(map(normalise, self._entries(text))))

    def _entries(self, text: str) -> Iterator[str]:
        for number, line in enumerate(text.splitlines(), start=1):
            entries = split_words(line.partition("#")[0])
            for entry in entries:
                # Alone on its line, it may be the word of a game with symbols.
                if not is_word(normalise(entry)) and not (
                    len(entries) == 1 and all(map(may_be_symbol, entry))
                ):
                    raise InputError(
                        f"{self.path}, line {number}: {entry[:40]!r} is not a word. Keep only words there; "
                        "`treegen past import` reads other forms of list."
                    )
            yield from entries

    def _rewrite(self, change: Callable[[str], str]) -> None:
        from filelock import FileLock

        target = self.path.resolve()
        draft = target.with_name(f".{target.name}.treegen-draft")
        try:
            with FileLock(f"{target}.lock", timeout=_LOCK_SECONDS):  # It makes the folder too.
                draft.write_text(change(self._text()), encoding="utf-8")
                draft.replace(target)
        except OSError as error:
            cause = error.strerror or "another process holds its lock"
            raise InputError(
                f"Cannot write {self.path}: {cause}. Set TREEGEN_PAST to another file."
            ) from error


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
