"""First use, with an empty kernel cache. Run `python -m benchmarks.compiling`."""

import json
import resource
import sys
import tempfile

from benchmarks.processes import TREEGEN, Run, print_header, print_row, run

_COMMANDS = ("next adieu:ybbbb", "build --game classic")


def _timed(command: str, cache: str) -> tuple[Run, float]:
    """With its processor time, which other work on the machine disturbs less."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = run([*TREEGEN, *command.split(), "--json"], NUMBA_CACHE_DIR=cache)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return done, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _result(done: Run) -> object:
    """What was printed, less the times."""
    return json.loads(done.output, object_hook=lambda keys: {**keys, "seconds": None})


def main() -> None:
    print_header("Command", "Empty cache", "Full cache", "Compiling adds", "In processor time")
    for command in _COMMANDS:
        with tempfile.TemporaryDirectory() as cache:
            (cold, cold_work), (warm, warm_work) = (_timed(command, cache) for _ in range(2))
        if _result(cold) != _result(warm):
            sys.exit(f"`{command}` gave another result once its kernels were cached.")
        figures = cold.seconds, warm.seconds, cold.seconds - warm.seconds, cold_work - warm_work
        print_row(f"`{command}`", *(f"{seconds:.1f} s" for seconds in figures))


if __name__ == "__main__":
    main()
