"""The list of commands, and the exit code of each kind of failure."""

import os
import re
import sys
from collections.abc import Callable
from typing import Annotated, Any

import typer

from treegen.cli.commands.assist import assist
from treegen.cli.commands.audit import audit
from treegen.cli.commands.build import build
from treegen.cli.commands.compare import compare
from treegen.cli.commands.diff import diff
from treegen.cli.commands.export import export
from treegen.cli.commands.import_ import import_tree
from treegen.cli.commands.next import next_guess
from treegen.cli.commands.past import past
from treegen.cli.commands.play import play
from treegen.cli.commands.rank import rank
from treegen.cli.commands.review import review
from treegen.cli.commands.serve import serve
from treegen.cli.commands.simulate import simulate
from treegen.cli.commands.site import site
from treegen.cli.commands.store import store_commands
from treegen.cli.commands.strategies import strategies
from treegen.cli.terminal import BAD_INPUT, NEGATIVE_RESULT, note
from treegen.errors import NoTreeError, TreegenError
from treegen.version import __version__

_INTERNAL_ERROR = 70
_HELP_FLAGS = ["-h", "--help"]
_COMPLETION_VARIABLE = "_TREEGEN_COMPLETE"
_VALIDATOR_JARGON = re.compile(r"Value error, |, unable to parse string as an? \w+")

app = typer.Typer(context_settings={"help_option_names": _HELP_FLAGS})

_PANELS: dict[str, dict[str, Callable[..., None]]] = {
    "Play": {
        "next": next_guess,
        "assist": assist,
        "review": review,
        "play": play,
        "serve": serve,
        "site": site,
    },
    "Build": {"build": build, "rank": rank, "strategies": strategies},
    "Study": {
        "audit": audit,
        "compare": compare,
        "diff": diff,
        "simulate": simulate,
        "export": export,
        "import": import_tree,
    },
}
for _panel, _commands in _PANELS.items():
    for _name, _function in _commands.items():
        # Colours may start with a dash, so `next` takes unknown options as arguments and sorts them out.
        _settings = {"ignore_unknown_options": _name == "next"}
        app.command(_name, rich_help_panel=_panel, context_settings=_settings)(_function)
app.add_typer(past, name="past", rich_help_panel="Play")
app.add_typer(store_commands, name="store", rich_help_panel="Build")


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"treegen {__version__}")
        raise typer.Exit


@app.callback()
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
    command = typer.main.get_command(app)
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
        return _fail(_usage_message(error, arguments))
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
            command.help += described * (described not in command.help)
    for inner in getattr(command, "commands", {}).values():
        _tidy_help(inner)


def _usage_message(error: typer.TyperException, arguments: list[str]) -> str:
    cause = _VALIDATOR_JARGON.sub("", error.format_message()).replace("Input should be", "it must be")
    stop = "" if cause.endswith((".", "?", "?)")) else "."
    context = getattr(error, "ctx", None)
    named = arguments[:1] if any(arguments[0] in commands for commands in _PANELS.values()) else []
    command = context.command_path if context else " ".join(["treegen", *named])
    return f"{cause}{stop}\nSee '{command} --help'."


def _fail(message: str, code: int = BAD_INPUT) -> int:
    note(f"Error: {message}", "red")
    return code
