"""First use, with an empty kernel cache. Run `python -m benchmarks.compiling`."""

import json
import sys
import tempfile

from benchmarks.processes import TREEGEN, Run, print_header, print_row, run

_COMMANDS = ("next adieu:ybbbb", "build --game classic")


def _result(done: Run) -> object:
    """What was printed, less the times."""
    return json.loads(done.output, object_hook=lambda keys: {**keys, "seconds": None})


def main() -> None:
    print_header("Command", "Empty cache", "Full cache", "Compiling adds")
    for command in _COMMANDS:
        with tempfile.TemporaryDirectory() as cache:
            cold, warm = (
                run([*TREEGEN, *command.split(), "--json"], NUMBA_CACHE_DIR=cache) for _ in range(2)
            )
        if _result(cold) != _result(warm):
            sys.exit(f"`{command}` gave another result once its kernels were cached.")
        figures = cold.seconds, warm.seconds, cold.seconds - warm.seconds
        print_row(f"`{command}`", *(f"{seconds:.1f} s" for seconds in figures))


if __name__ == "__main__":
    main()
