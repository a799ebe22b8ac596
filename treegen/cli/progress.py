"""Progress on standard error: a bar in a terminal, and an occasional line in a log."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from treegen.cli.terminal import console, note
from treegen.search.workers import Progress

_LOG_EVERY_SECONDS = 15


@contextmanager
def progress(title: str) -> Iterator[Progress]:
    """A callback for (stage, done, total), safe to call from any thread. The bar goes when the block ends."""
    from treegen.search.loading import when_compiling

    display = _bar if sys.stderr and sys.stderr.isatty() else _log
    with when_compiling(_announce_compiling), display(title) as report:
        yield report


@cache
def _announce_compiling() -> None:
    note("Compiling kernels, which can take a minute. Later runs reuse them.")


@contextmanager
def _bar(title: str) -> Iterator[Progress]:
    from rich import progress as bars

    columns = (
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(bar_width=24),
        bars.TextColumn("{task.fields[steps]}"),
        bars.TextColumn("{task.elapsed:,.0f} s"),  # Rich's own clock stops at the end of the first stage.
    )
    with bars.Progress(*columns, console=console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=None, steps="")
        yield lambda stage, done, total: bar.update(
            task, description=f"{title}: {stage}", completed=done, total=total, steps=f"{done:,}/{total:,}"
        )


@contextmanager
def _log(title: str) -> Iterator[Progress]:
    last_line = time.monotonic()

    def log(stage: str, done: int, total: int) -> None:
        nonlocal last_line
        if time.monotonic() - last_line >= _LOG_EVERY_SECONDS:
            last_line = time.monotonic()
            note(f"{title}: {stage}, {done:,} of {total:,}")

    yield log
