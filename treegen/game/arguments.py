"""Name the argument when a call of the public API fails because one has the wrong type."""

import functools
import inspect
import re
import reprlib
from collections.abc import Callable
from typing import Any, TypeVar, cast, get_type_hints

import numpy as np

from treegen.errors import InputError, TreegenError

Public = TypeVar("Public", bound=Callable[..., Any])

_HOW_TO_GET = {
    "Game": 'Get a Game from Game.named("nyt"), load_game(FILE) or store.game.',
    "Tree": 'Get a Tree from store["NAME"], store.pick() or build().',
    "Audit": "Get an Audit from tree.audit().",
    "Comparison": "Get a Comparison from compare().",
}


class ArgumentError(InputError, TypeError):
    """An argument of the wrong type."""


def checked(public: Public, takes_options_of: Callable[..., Any] | None = None) -> Public:
    """Explain the failures of a function, or of a class's constructor and public methods.

    Types are looked at only after a failure, so a good call costs nothing, and whatever works is allowed.
    """
    if inspect.isclass(public):
        for name, member in list(vars(public).items()):
            if name[0] != "_" or name in ("__init__", "__getitem__"):
                if isinstance(member, classmethod):
                    setattr(public, name, classmethod(checked(member.__func__)))
                elif inspect.isfunction(member):
                    setattr(public, name, checked(member))
        return public

    @functools.wraps(public)
    def call(*positional: Any, **named: Any) -> Any:
        try:
            return public(*positional, **named)
        except TreegenError:
            raise
        except Exception as error:
            if complaint := _complaint(public, takes_options_of or public, positional, named):
                raise ArgumentError(complaint) from error
            raise

    return cast(Public, call)


def checked_as(function: Callable[..., Any]) -> Callable[[Public], Public]:
    """As `checked`, for a function whose `**options` are those of another."""
    return lambda public: checked(public, function)


def _complaint(
    function: Callable[..., Any],
    other: Callable[..., Any],
    positional: tuple[Any, ...],
    named: dict[str, Any],
) -> str:
    from beartype import BeartypeConf
    from beartype.door import is_bearable

    hints = get_type_hints(other) | get_type_hints(function)
    given = dict(zip(inspect.signature(function).parameters, positional, strict=False)) | named
    for name, value in given.items():
        if not is_bearable(_plain(value), hints.get(name, object), conf=BeartypeConf(is_pep484_tower=True)):
            wanted = _without_modules(inspect.formatannotation(hints[name]))
            called = function.__qualname__.removesuffix(".__init__")
            remedies = [remedy for kind, remedy in _HOW_TO_GET.items() if kind in wanted]
            return " ".join([f"{called}() takes {name} as {wanted}, not {reprlib.repr(value)}.", *remedies])
    return ""


def _plain(value: Any) -> Any:
    """NumPy's numbers stand for Python's own."""
    return value.item() if isinstance(value, np.generic) else value


def _without_modules(annotation: str) -> str:
    return re.sub(r"(\w+\.)+", "", annotation)
