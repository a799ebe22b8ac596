"""The time of a lookup on the tree, in process and as a whole command. Run `python -m benchmarks.lookup`."""

import statistics
import timeit

import treegen
from benchmarks.processes import TREEGEN, median_run, print_header, print_row


def main() -> None:
    tree = treegen.open_store("prebuilt")["optimal"]
    paths = [[tuple(row) for row in tree.path(answer)] for answer in tree.game.answers]
    histories = list(
        {tuple(path[:turn]): path[:turn] for path in paths for turn in range(len(path))}.values()
    )
    first, *later = (
        seconds / len(histories) * 1e6
        for seconds in timeit.repeat(
            lambda: [tree.next(history) for history in histories], number=1, repeat=10
        )
    )
    command = median_run([*TREEGEN, "next", ":".join(paths[0][0]), "--tree", "optimal"], 11)
    print_header("Lookup", "Time")
    print_row(
        f"`Tree.next`, mean over the tree's {len(histories):,} positions",
        f"{statistics.median(later):.1f} µs",
    )
    print_row("the same, the first time that each is asked", f"{first:.1f} µs")
    print_row("`treegen next`, whole process", f"{command.seconds:.2f} s")


if __name__ == "__main__":
    main()
