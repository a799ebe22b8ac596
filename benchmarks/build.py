"""The time and memory of builds, as whole processes. Run `python -m benchmarks.build [PART]...`."""

import argparse
import tempfile
from pathlib import Path

from benchmarks.processes import TREEGEN, Run, median_run, print_header, print_row, run
from treegen import Game

_DEFAULT_BUILD = (*TREEGEN, "build", "--game", "classic", "--json")
BUILDS = {
    "--game classic": 3,
    "--game classic -s entropy": 5,
    "--game classic -s optimal": 3,
    "--game classic -s optimal --prove": 1,
    "--game classic -s optimal --prove --jobs 1": 1,
    "--game classic -s optimal --mode hard --prove": 1,
    "--game classic -s optimal --weights wordfreq:en": 3,
    "--game all -s entropy": 3,
}
"""The flags of each, and how many runs to take the median of."""


def _results(built: Run) -> str:
    return "; ".join(
        f"{tree['name']} {tree['opener']} {tree['total']:,}, worst {tree['worst']}" for tree in built.trees
    )


def _time_builds(builds: dict[str, int]) -> None:
    print_header("`treegen build`", "Time", "Memory", "Result")
    for flags, runs in builds.items():
        built = median_run([*TREEGEN, "build", *flags.split(), "--json"], runs)
        print_row(f"`{flags}`", f"{built.seconds:.1f} s", f"{built.megabytes:,.0f} MB", _results(built))


def builds() -> None:
    _time_builds(BUILDS)


def cover() -> None:
    _time_builds({"--cover all": 1})


def scaling() -> None:
    """Entropy at the classic game's size, and at ten times that, with made-up words to fill the lists."""
    classic, every = Game.named("classic"), Game.named("all")
    words = list(dict.fromkeys([*classic.guesses, *every.guesses, *(word[::-1] for word in every.guesses)]))
    print_header("Answers", "Guesses", "Size", "Time", "Memory")
    with tempfile.TemporaryDirectory() as folder:
        for answers, guesses in ((len(classic.answers), len(classic.guesses)), (12_000, 25_025)):
            flags = []
            for flag, count in (("answers", answers), ("guesses", guesses)):
                Path(folder, flag).write_text("\n".join(words[:count]), encoding="utf-8")
                flags += [f"--{flag}", f"{folder}/{flag}"]
            built = median_run([*TREEGEN, "build", "-s", "entropy", *flags], 3)
            size = answers * guesses / (len(classic.answers) * len(classic.guesses))
            print_row(
                f"{answers:,}",
                f"{guesses:,}",
                f"{size:.0f}×",
                f"{built.seconds:.1f} s",
                f"{built.megabytes:,.0f} MB",
            )


def main() -> None:
    parts = {part.__name__: part for part in (builds, scaling, cover)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; by default all")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    run(_DEFAULT_BUILD)  # Fills the kernel cache.
    for name in chosen:
        parts[name]()


if __name__ == "__main__":
    main()
