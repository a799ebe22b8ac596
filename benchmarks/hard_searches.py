"""The longest searches, as whole processes. Run `python -m benchmarks.hard_searches [PART]...`."""

import argparse
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from benchmarks.processes import TREEGEN, Run, print_header, print_row, run
from treegen import Game

_OPTIMAL = (*TREEGEN, "build", "-s", "optimal", "--json")
_CLASSIC_GUESSES = Game.named("classic").guesses


def _answers(folder: Path, words: Iterable[str]) -> list[str]:
    (folder / "answers.txt").write_text("\n".join(words), encoding="utf-8")
    return ["--answers", str(folder / "answers.txt")]


def _report(work: str, done: Run, result: str) -> None:
    print_row(work, f"{done.seconds:.1f} s", f"{done.core_seconds:.0f} s", result)


def _build(lists: list[str], flags: str, work: str) -> None:
    done = run([*_OPTIMAL, *lists, *flags.split()])
    (tree,) = done.trees
    result = f"{tree['opener']}, {tree['total']:,}, worst {tree['worst']}, proof {tree['proof']}"
    _report(f"{work}: `{flags}`", done, f"{result}. {tree['note']}")


def _refute(lists: list[str], cap: int, work: str) -> None:
    flags = f"--max-guesses {cap} --prove"  # With no deadline, status 1 means that every opener was refuted.
    _report(f"{work}: `{flags}`", run([*_OPTIMAL, *lists, *flags.split()], status=1), "no tree")


def proofs(folder: Path) -> None:
    dictionary = _answers(folder, _CLASSIC_GUESSES)
    for opener in ("tarns", "lants"):
        _build(dictionary, f"--opener {opener}", "12,972 answers")
    _refute(dictionary, 5, "12,972 answers")
    _refute(["--game", "classic"], 4, "classic")


def deadlines(folder: Path) -> None:
    trap = _answers(folder, (word for word in _CLASSIC_GUESSES if word.endswith("ills")))
    _build(trap, "--max-guesses 20 --set seconds=1", "the `_ills` words")
    for seconds in (10, 60):
        _build(["--game", "all"], f"--set seconds={seconds}", "all")


def hard(folder: Path) -> None:
    _build(
        _answers(folder, _CLASSIC_GUESSES), "--mode hard --max-guesses 7 --set seconds=590", "12,972 answers"
    )


def resume(folder: Path) -> None:
    """Kill a proof at four fifths of its time, and run the same command again."""

    def command(name: str) -> list[str]:
        files = ["--checkpoint", f"{folder}/{name}.db", "--store", f"{folder}/{name}.h5"]
        return [*_OPTIMAL, *_answers(folder, _CLASSIC_GUESSES), "--opener", "lants", *files]

    def paths(name: str) -> str:
        return run([*TREEGEN, "export", "--format", "paths", "--store", f"{folder}/{name}.h5"]).output

    whole = run(command("whole"))
    with suppress(subprocess.TimeoutExpired):
        subprocess.run(command("killed"), capture_output=True, timeout=0.8 * whole.seconds, check=True)
        sys.exit("The proof ended before it could be killed.")
    rest = run(command("killed"))
    if paths("killed") != paths("whole"):
        sys.exit("The resumed proof gave another tree.")
    _report("lants, with `--checkpoint`", whole, f"{whole.trees[0]['total']:,}")
    _report("resumed after a kill at four fifths", rest, "the same tree")


def main() -> None:
    parts = {part.__name__: part for part in (proofs, deadlines, resume, hard)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help=f"any of {', '.join(parts)}; by default all")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    run([*_OPTIMAL, "--game", "classic", "--max-guesses", "4", "--opener", "salet"], status=1)
    run([*_OPTIMAL, "--game", "classic"])  # These fill the kernel cache.
    print_header("Work", "Time", "Processor time", "Result")
    for name in chosen:
        with tempfile.TemporaryDirectory() as folder:
            parts[name](Path(folder))


if __name__ == "__main__":
    main()
