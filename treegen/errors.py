"""Every error that treegen raises on purpose. A message gives the cause, then the remedy."""

from collections.abc import Sequence


class TreegenError(Exception):
    """The base of treegen's errors. `code` is a stable name for programs to test."""

    code = "error"

    def __init__(self, message: str, code: str | None = None) -> None:
        super().__init__(message)
        if code is not None:
            self.code = code


class InputError(TreegenError, ValueError):
    """A word, list, tree file, setting or option that cannot be used."""

    code = "bad_input"


class HistoryError(InputError):
    """A history that is malformed, breaks the mode's rule, or fits no word."""

    code = "bad_history"


class UnknownTreeError(InputError, KeyError):
    """The store has no tree of that name."""

    code = "unknown_tree"

    def __str__(self) -> str:
        # KeyError would show the message in quotes.
        return str(self.args[0])


class StoreError(TreegenError):
    """A store that is missing, damaged, of another game, or cannot be written."""

    code = "bad_store"


class NoTreeError(TreegenError):
    """No tree wins every answer within the cap."""

    code = "no_tree"


def some_of(things: Sequence[object], most: int = 5) -> str:
    """The first few, for a message."""
    return ", ".join(map(str, things[:most])) + (f" and {len(things) - most:,} more" if things[most:] else "")
