"""Read what a player types."""

import contextlib
import sys

from treegen.game.history import MAX_CHARACTERS

QUIT = ("q", "quit", "exit")


def ask(prompt: str) -> str | None:
    """The next line that is not blank, or None at the end of input."""
    if sys.stdin is None:
        return None
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  # Importing it gives `input` its arrow keys.
    while True:
        try:
            line = input(prompt).strip()[: MAX_CHARACTERS + 1]
        except EOFError:
            print()
            return None
        if not sys.stdin.isatty():
            print()  # No terminal echoed the end of the line.
        if line:
            return line
