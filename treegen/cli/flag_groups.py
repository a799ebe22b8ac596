"""Flags that several commands take together are declared once, as the fields of a dataclass."""

import functools
import inspect
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from typing import Any


def with_flag_groups(command: Callable[..., None]) -> Callable[..., None]:
    """The command as Typer must see it: a parameter that is a dataclass gives way to that class's fields."""
    groups: dict[str, Any] = {}
    flags: list[inspect.Parameter] = []
    for name, parameter in inspect.signature(command).parameters.items():
        if is_dataclass(parameter.annotation):
            groups[name] = parameter.annotation
            flags += inspect.signature(groups[name]).parameters.values()
        else:
            flags.append(parameter)

    @functools.wraps(command)
    def call(**given: Any) -> None:
        gathered = {
            name: group(**{flag.name: given.pop(flag.name) for flag in fields(group)})
            for name, group in groups.items()
        }
        command(**given, **gathered)

    call.__signature__ = inspect.Signature(flags)  # type: ignore[attr-defined]
    call.__annotations__ = {flag.name: flag.annotation for flag in flags}
    return call
