"""The three modes, and why a word is illegal in one."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

from treegen.errors import HistoryError, InputError
from treegen.game.feedback import History, Row, score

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
    return max_guesses


def breach(word: str, history: Iterable[Row], mode: Mode) -> str | None:
    """Why `word` may not follow `history` in `mode`, or None if it may."""
    if mode == "normal":
        return None
    for row in history:
        reason = _unused_hint(word, row)
        if reason is None and mode == "strict":
            reason = _ignored_exclusion(word, row)
        if reason is not None:
            return f"{reason}, as {row} showed"
    return None


def require_legal(history: History, mode: Mode) -> None:
    """Raise a HistoryError that explains the first guess to break the mode's rule."""
    for turn, row in enumerate(history):
        if reason := breach(row.guess, history[:turn], mode):
            raise HistoryError(
                f"Row {turn + 1}: {row.guess} is illegal in {mode} mode: {reason}. "
                "Correct the row, or use a normal-mode tree.",
                "illegal_guess",
            )


def _unused_hint(word: str, row: Row) -> str | None:
    for position, (letter, tile) in enumerate(zip(*row, strict=True)):
        if tile == "g" and word[position] != letter:
            return f"letter {position + 1} must be {_shown(letter)}"
    for letter, copies in _revealed(row).items():
        if word.count(letter) < copies:
            return f"it must contain {_copies(letter, copies)}"
    return None


def _ignored_exclusion(word: str, row: Row) -> str | None:
    if score(row.guess, word) == row.feedback:
        return None
    revealed = _revealed(row)
    for position, (letter, tile) in enumerate(zip(*row, strict=True)):
        if tile == "b" and word.count(letter) > revealed[letter]:
            if revealed[letter] == 0:
                return f"it must not contain {_shown(letter)}"
            return f"it must contain {_shown(letter)} only {_times(revealed[letter])}"
        if tile != "g" and word[position] == letter:
            return f"letter {position + 1} must not be {_shown(letter)}"
    return "no word can score those colours"


def _revealed(row: Row) -> Counter[str]:
    return Counter(letter for letter, tile in zip(*row, strict=True) if tile != "b")


def _shown(letter: str) -> str:
    return letter.upper() if len(letter.upper()) == 1 else letter


def _times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def _copies(letter: str, count: int) -> str:
    return _shown(letter) if count == 1 else f"{_shown(letter)} {_times(count)}"
