"""The list of commands, and the exit code of each kind of failure."""

import os
import pkgutil
import re
import sys
from collections.abc import Iterable
from typing import Annotated, Any

import typer

from treegen.cli.flag_groups import with_flag_groups
from treegen.cli.terminal import BAD_INPUT, NEGATIVE_RESULT, note
from treegen.errors import NoTreeError, TreegenError
from treegen.version import __version__

_INTERNAL_ERROR = 70
_HELP_FLAGS = ["-h", "--help"]
_COMPLETION_VARIABLE = "_TREEGEN_COMPLETE"
_VALIDATOR_JARGON = re.compile(r"Value error, |, unable to parse string as an? \w+")

_PANELS = {
    "Play": ("next", "assist", "review", "play", "serve", "site", "past"),
    "Build": ("build", "rank", "strategies", "store"),
    "Study": ("audit", "compare", "diff", "simulate", "export", "import"),
}
_PANEL_OF = {name: panel for panel, names in _PANELS.items() for name in names}
_OTHER_NAMES = {"next": "next:next_guess", "import": "import_:import_tree", "store": "store:store_commands"}
"""Any other command has the name of its file in `commands/`."""


def make_app(names: Iterable[str] = _PANEL_OF) -> typer.Typer:
    app = typer.Typer(callback=_treegen, context_settings={"help_option_names": _HELP_FLAGS})
    for name in names:
        command = pkgutil.resolve_name(f"treegen.cli.commands.{_OTHER_NAMES.get(name, f'{name}:{name}')}")
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name, rich_help_panel=_PANEL_OF[name])
        else:
            # Colours may start with a dash, so `next` takes unknown options as arguments and sorts them out.
            settings = {"ignore_unknown_options": name == "next"}
            register = app.command(name, rich_help_panel=_PANEL_OF[name], context_settings=settings)
            register(with_flag_groups(command))
    return app


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"treegen {__version__}")
        raise typer.Exit


def _treegen(
    version: Annotated[
        bool,
        typer.Option("--version", callback=_show_version, is_eager=True, help="Show the version and exit."),
    ] = False,
) -> None:
    """Complete Wordle decision trees: build them, audit them and look up the next guess.

    Start with: treegen assist
    """


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit code. Ctrl-C and a closed pipe are left to the caller."""
    # A lookup need not wait for the other commands to load.
    named = [name for name in arguments[:1] if name in _PANEL_OF]
    command = typer.main.get_command(make_app(named or _PANEL_OF))
    _tidy_help(command)
    if _COMPLETION_VARIABLE in os.environ:
        command.main(prog_name="treegen", complete_var=_COMPLETION_VARIABLE)  # Answers the shell, and exits.
    try:
        try:
            # A copy, because parsing uses the list up.
            with command.make_context("treegen", [*arguments] or ["--help"]) as context:
                command.invoke(context)
        finally:
            print(end="", flush=True)  # A full disk must be reported here, not at exit.
    except typer.Exit as end:
        return end.exit_code
    except typer.TyperException as error:
        return _fail(_usage_message(error, named))
    except TreegenError as error:
        return _fail(str(error), NEGATIVE_RESULT if isinstance(error, NoTreeError) else BAD_INPUT)
    except BrokenPipeError:
        raise
    except OSError as error:
        return _fail(f"{error.filename or 'Input or output failed'}: {error.strerror or error}.")
    except MemoryError:
        return _fail("Out of memory. Use shorter word lists, or fewer --jobs.")
    except Exception as error:
        if sys.flags.dev_mode:
            raise
        return _fail(
            f"A fault in treegen: {error!r}.\n"
            "Please report it, with the traceback from 'python -X dev -m treegen ...'.",
            _INTERNAL_ERROR,
        )
    return 0


def _tidy_help(command: Any) -> None:
    """Typer would show a parameter's Python type, such as <bool>, as if it were a value to pass."""
    context = typer.Context(command, help_option_names=_HELP_FLAGS)
    for parameter in command.get_params(context):
        if getattr(parameter, "is_flag", False):
            parameter.metavar = ""
        elif parameter.param_type_name == "argument":  # Its type cannot be left out, so it moves to the text.
            parameter.hidden = True
            described = f"\n\n{parameter.metavar}: {parameter.help}"
            if described not in command.help:
                command.help += described
    for inner in getattr(command, "commands", {}).values():
        _tidy_help(inner)


def _usage_message(error: typer.TyperException, named: list[str]) -> str:
    cause = _VALIDATOR_JARGON.sub("", error.format_message()).replace("Input should be", "it must be")
    stop = "" if cause.endswith((".", "?", "?)")) else "."
    context = getattr(error, "ctx", None)
    command = context.command_path if context else " ".join(["treegen", *named])
    return f"{cause}{stop}\nSee '{command} --help'."


def _fail(message: str, code: int = BAD_INPUT) -> int:
    note(f"Error: {message}", "red")
    return code
