"""The player's saved past answers: a text file with a word a line."""

import os
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from treegen.errors import InputError
from treegen.game.arguments import checked
from treegen.game.history import parse_word
from treegen.game.lists import MAX_WORDS
from treegen.game.textfiles import DEFAULT_ENCODING, read_text
from treegen.game.wordlists import read_words
from treegen.game.words import MAX_LENGTH, MIN_LENGTH, is_word, normalise, split_words

_LOCK_SECONDS = 30


@checked
class PastAnswers:
    """The saved list, oldest first. Iterate over it, or pass `of_length(5)` as `used`.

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
        """The saved words that suit a game: one file serves games of every length."""
        return [word for word in self if len(word) == length]

    def add(self, words: str | Iterable[str]) -> list[str]:
        """Save words, all of them or none, and return those that are new."""
        given = [parse_word(word, len(normalise(word))) for word in split_words(words)]
        if odd := [word for word in given if not MIN_LENGTH <= len(word) <= MAX_LENGTH]:
            raise InputError(
                f"{odd[0][:40]!r} cannot be an answer: words have {MIN_LENGTH} to {MAX_LENGTH} letters."
            )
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

    def import_file(
        self,
        path: str | Path,
        *,
        length: int | None = None,
        encoding: str = DEFAULT_ENCODING,
        report: Callable[[str], None] | None = None,
    ) -> list[str]:
        """As `add`, for the words of a list in any form that `load_game` reads."""
        words = read_words(
            Path(path), length=length, encoding=encoding, with_counts=False, report=report
        ).words
        if not words:
            raise InputError(
                f"{path} has no words{f' of {length} letters' if length else ''}. Check the file."
            )
        return self.add(words)

    def clear(self) -> int:
        """Forget every word, and return how many there were. The list before stays in a `.bak` file."""
        forgotten = 0

        def emptied(text: str) -> str:
            nonlocal forgotten
            if forgotten := len(self._words(text)):
                self.path.with_name(f"{self.path.name}.bak").write_text(text, encoding="utf-8")
            return ""

        self._rewrite(emptied)
        return forgotten

    def _text(self) -> str:
        return read_text(self.path) if self.path.exists() else ""

    def _words(self, text: str) -> list[str]:
        words: dict[str, None] = {}
        for number, line in enumerate(text.splitlines(), start=1):
            for word in map(normalise, split_words(line.partition("#")[0])):
                if not is_word(word):
                    raise InputError(
                        f"{self.path}, line {number}: {word[:40]!r} is not a word. Keep only words there; "
                        "`treegen past import` reads other forms of list."
                    )
                words[word] = None
        return list(words)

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
