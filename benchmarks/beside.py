"""Builds beside those of another checkout, turn about. Run `python -m benchmarks.beside FOLDER`."""

import argparse
import statistics
from pathlib import Path

from benchmarks.build import BUILDS
from benchmarks.processes import TREEGEN, print_header, print_row, run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("other", type=Path, metavar="FOLDER")
    parser.add_argument("commands", nargs="*", metavar="COMMAND", help="by default those of benchmarks.build")
    given = parser.parse_args()
    commands = dict.fromkeys(given.commands, 1) or {f"build {flags}": runs for flags, runs in BUILDS.items()}
    checkouts = (given.other.resolve(), Path.cwd())
    print_header("`treegen`", "Theirs", "Ours", "Ratio", "Memory", "Totals")
    for command, count in commands.items():
        arguments = [*TREEGEN, *command.split(), "--json"]
        turns = [[run(arguments, PYTHONPATH=f"{at}:{at}/server") for at in checkouts] for _ in range(count)]
        theirs, ours = (statistics.median(each.seconds for each in runs) for runs in zip(*turns, strict=True))
        totals = (" ".join(f"{tree['total']:,}" for tree in each.trees) for each in turns[0])
        times = f"{theirs:.1f} s", f"{ours:.1f} s", f"{ours / theirs:.2f}"
        print_row(f"`{command}`", *times, f"{turns[0][1].megabytes:,.0f} MB", " against ".join(totals))


if __name__ == "__main__":
    main()
