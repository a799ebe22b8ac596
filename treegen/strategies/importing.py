"""Find the function that `MODULE:FUNCTION` names, and explain what goes wrong inside it."""

import importlib
import sys
import traceback
from collections.abc import Callable
from operator import attrgetter
from pathlib import Path
from typing import Any

from treegen.errors import InputError

_FRAMES_SHOWN = 6


def is_reference(name: str) -> bool:
    return ":" in name


def label_of(reference: str) -> str:
    """The reference as a recipe keeps it: with no folder, which would mean nothing on another machine."""
    _, module, function = _parts(reference)
    return f"{module}:{function}"


def function_named(reference: str) -> Callable[..., Any]:
    """Import it, from the current folder or else as Python would. MODULE may also be the path of a file."""
    folder, module, function = _parts(reference)
    sys.path.insert(0, folder)
    importlib.invalidate_caches()
    try:
        loaded = importlib.import_module(module)
    except (Exception, SystemExit) as error:
        if isinstance(error, ModuleNotFoundError) and f"{module}.".startswith(f"{error.name}."):
            raise InputError(
                f"There is no module {module} in {folder}, or installed. Check the name in {reference}."
            ) from None
        raise InputError(f"Importing {module} failed:\n{their_traceback(error)}", "bad_strategy") from error
    finally:
        # Last, so that the function can import its neighbours, but none of them hides a library from us.
        sys.path.remove(folder)
        if folder not in sys.path:
            sys.path.append(folder)
    try:
        found: Callable[..., Any] | None = attrgetter(function)(loaded)
    except AttributeError:
        found = None
    if not callable(found):
        source = getattr(loaded, "__file__", None) or module
        raise InputError(f"{source} has no function {function}. Check the name in {reference}.")
    return found


def their_traceback(error: BaseException) -> str:
    """The last lines of the traceback, from where the caller's own code starts."""
    ours = (str(Path(__file__).parent), str(Path(importlib.__file__).parent), "<frozen ")
    frames = [at for at in traceback.extract_tb(error.__traceback__) if not at.filename.startswith(ours)]
    # The first is always the caller's own, however deep in a library the error arose.
    shown = frames[:1] + frames[1:][1 - _FRAMES_SHOWN :]
    return "".join([*traceback.format_list(shown), *traceback.format_exception_only(error)]).rstrip()


def _parts(reference: str) -> tuple[str, str, str]:
    source, _, function = reference.rpartition(":")
    path = Path(source)
    folder, module = (path.parent, path.stem) if path.suffix == ".py" else (Path(), source)
    if not module or module[0] == "." or not all(map(str.isidentifier, function.split("."))):
        raise InputError(f"{reference!r} names no function. Write MODULE:FUNCTION, such as mine:pick.")
    return str(folder.absolute()), module, function
