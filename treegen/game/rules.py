"""The three modes, and why a word is illegal in one."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from operator import index
from typing import Literal, get_args

from treegen.errors import InputError
from treegen.game.feedback import Row, Tiles, score
from treegen.game.tiling import PLAIN, Tiling

Mode = Literal["normal", "hard", "strict"]
MODES: tuple[Mode, ...] = get_args(Mode)
DEFAULT_MAX_GUESSES = 6
MAX_TURNS = 100
"""No history, cap or tree goes deeper than this."""


def as_mode(name: str) -> Mode:
    """`name` as a mode, or an InputError."""
    if name not in MODES:
        raise InputError(f"There is no mode {name!r}. Choose from {', '.join(MODES)}.")
    return name


def as_cap(max_guesses: int) -> int:
    """`max_guesses` as a cap, or an InputError."""
    if not 1 <= max_guesses <= MAX_TURNS:
        raise InputError(f"The cap cannot be {max_guesses} guesses. Use 1 to {MAX_TURNS}.")
    return index(max_guesses)  # A fraction must fail here, not after a kernel tries to compile for it.


def breach(word: str, history: Iterable[Row], mode: Mode, tiling: Tiling = PLAIN) -> str | None:
    """Why `word` may not follow `history` in `mode`, or None if it may."""
    if mode == "normal":
        return None
    tiles = tiling.tiles(word)
    for row in history:
        played = tiling.tiles(row.guess)
        reason = _unused_hint(tiles, played, row.feedback, tiling.capital)
        if reason is None and mode == "strict":
            reason = _ignored_exclusion(tiles, played, row.feedback, tiling.capital)
        if reason is not None:
            return f"{reason}, as {row} showed"
    return None


def _unused_hint(word: Tiles, played: Tiles, feedback: str, shown: Callable[[str], str]) -> str | None:
    for position, (letter, colour) in enumerate(zip(played, feedback, strict=True)):
        if colour == "g" and word[position] != letter:
            return f"letter {position + 1} must be {shown(letter)}"
    for letter, copies in _revealed(played, feedback).items():
        if word.count(letter) < copies:
            return f"it must contain {shown(letter)}" + (f" {_times(copies)}" if copies > 1 else "")
    return None


def _ignored_exclusion(word: Tiles, played: Tiles, feedback: str, shown: Callable[[str], str]) -> str | None:
    if score(played, word) == feedback:
        return None
    revealed = _revealed(played, feedback)
    for position, (letter, colour) in enumerate(zip(played, feedback, strict=True)):
        if colour == "b" and word.count(letter) > revealed[letter]:
            if revealed[letter] == 0:
                return f"it must not contain {shown(letter)}"
            return f"it must contain {shown(letter)} only {_times(revealed[letter])}"
        if colour != "g" and word[position] == letter:
            return f"letter {position + 1} must not be {shown(letter)}"
    return "no word can score those colours"


def _revealed(played: Tiles, feedback: str) -> Counter[str]:
    return Counter(letter for letter, colour in zip(played, feedback, strict=True) if colour != "b")


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def fixed_guess(opening: Sequence[str], history: Sequence[Row], mode: Mode, tiling: Tiling) -> str | None:
    """An opening's next word, wherever the mode allows it."""
    words = opening[len(history) :]
    return words[0] if words and not breach(words[0], history, mode, tiling) else None
