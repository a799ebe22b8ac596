"""The terminal: results go to standard output, notes go to standard error, and players type at a prompt."""

import contextlib
import json
import re
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from treegen.reading.history import MAX_CHARACTERS

if TYPE_CHECKING:
    from rich.console import Console, RenderableType

NEGATIVE_RESULT = 1
BAD_INPUT = 2
QUIT = ("q", "quit", "exit")

_Text = TypeVar("_Text", str, bytes)
_CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def console(*, stderr: bool = False) -> "Console":
    """A console that takes no text for markup, since words, names and paths come from users."""
    from rich.console import Console

    return Console(stderr=stderr, markup=False, emoji=False, highlight=False)


def printable(text: str) -> str:
    """`text` with its control characters spelled out, so that it cannot drive the terminal."""
    return _CONTROL.sub(lambda control: ascii(control[0])[1:-1], text)


def show(*parts: "RenderableType") -> None:
    """Print each part on its own lines."""
    screen = console()
    with screen.capture() as captured:
        for part in parts:
            screen.print(printable(part) if isinstance(part, str) else part)
    print(re.sub(r" +\n", "\n", captured.get()), end="", flush=True)


def show_json(document: Mapping[str, Any]) -> None:
    print(json.dumps(document, indent=2))


def note(message: str, style: str = "") -> None:
    """Print to standard error: wrapped and styled in a terminal, and as it is in a log."""
    if not sys.stderr:  # With standard error closed, print would fall back to standard output.
        return
    text = printable(message)
    if sys.stderr.isatty():
        # Rich's own wrapping would cut a long path or address in two.
        wrapper = textwrap.TextWrapper(
            shutil.get_terminal_size().columns, break_long_words=False, break_on_hyphens=False
        )
        screen = console(stderr=True)
        with screen.capture() as captured:
            screen.print("\n".join(map(wrapper.fill, text.split("\n"))), style=style, soft_wrap=True, end="")
        text = captured.get()
    print(text, file=sys.stderr, flush=True)  # A progress bar replaces sys.stderr, to stay below such lines.


def warn(*sentences: str) -> None:
    """Notes that a player should not miss."""
    for sentence in sentences:
        note(sentence, "yellow")


def read_input(read: Callable[[], _Text]) -> _Text:
    """Call `read`, which waits on standard input. On Windows, Ctrl-C ends that wait only at a terminal."""
    from treegen.search.threads import off_main_thread

    return read() if sys.stdin.isatty() else off_main_thread(read)


def ask(prompt: str) -> str | None:
    """The next line that is not blank, or None at the end of input."""
    if sys.stdin is None:
        return None
    if sys.stdin.isatty():
        with contextlib.suppress(ImportError):
            import readline  # noqa: F401  # Importing it gives `input` its arrow keys.
    while True:
        try:
            line = read_input(lambda: input(prompt)).strip()[: MAX_CHARACTERS + 1]
        except EOFError:
            print()
            return None
        if not sys.stdin.isatty():
            print()  # No terminal echoed the end of the line.
        if line:
            return line


def table(
    columns: Sequence[str], rows: Iterable[Sequence["RenderableType"]], gap: int = 2
) -> "RenderableType":
    """A table with no rules. A heading that starts with > is for a column of numbers."""
    from rich.table import Table

    grid = Table(
        box=None,
        padding=(0, 0, 0, gap),
        pad_edge=False,
        header_style="bold",
        show_header=any(columns),
    )
    for column in columns:
        grid.add_column(
            column.removeprefix(">"), justify="right" if column.startswith(">") else "left", overflow="fold"
        )
    for row in rows:
        grid.add_row(*(printable(cell) if isinstance(cell, str) else cell for cell in row))
    return grid


def filled_columns(rows: Sequence[Mapping[str, str]]) -> tuple[list[str], list[list[str]]]:
    """The headings and cells for `table`, without any column that is empty in every row."""
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    return columns, [[row[column] for column in columns] for row in rows]


def counted(count: int, noun: str) -> str:
    """Such as `1 guess` or `2,315 guesses`."""
    return f"{count:,} {noun}" + ("" if count == 1 else "es" if noun.endswith("s") else "s")


def game_length(guesses: int, cap: int) -> str:
    """Such as `4 guesses`, and that the game is lost if it is."""
    length = counted(guesses, "guess")
    return length if guesses <= cap else f"{length}, which is a loss: the game allows {cap}"


def percent(share: float) -> str:
    """A share that reads as all, or as none, only if it is."""
    return f"{min(max(share, 0.0001), 0.9999):.2%}" if 0 < share < 1 else f"{share:.0%}"


def chance(share: float) -> str:
    """As `percent`, in as few digits as a player needs."""
    if 0 < share < 0.001 or 0.999 < share < 1:
        return "<0.1%" if share < 0.001 else ">99.9%"
    return f"{share:.0%}" if 0.1 <= share <= 0.9 or share in (0, 1) else f"{share:.1%}"


def setting_text(key: str, value: object) -> str:
    """A setting as --set takes it."""
    return f"{key}={str(value).lower() if isinstance(value, bool) else value}"


def some_of(words: Sequence[str], limit: int, total: int | None = None) -> str:
    """The first words of a list that has `total` in all."""
    more = (total or len(words)) - len(words[:limit])
    return " ".join(words[:limit]) + (f" and {more:,} more" if more > 0 else "")
