"""Time a whole process. Linux only."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

TREEGEN = (sys.executable, "-m", "treegen")


class Run(NamedTuple):
    seconds: float
    megabytes: float
    output: str
    core_seconds: float

    @property
    def trees(self) -> list[dict[str, Any]]:
        trees: list[dict[str, Any]] = json.loads(self.output)["trees"]
        return trees


def run(command: Sequence[str | Path], *, one_core: bool = False, status: int = 0, **environment: str) -> Run:
    """Run a command in an empty folder, with bytecode cached as after an install, and expect `status`."""
    variables = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", **environment}
    pinned = ["taskset", "-c", str(min(os.sched_getaffinity(0)))] if one_core else []
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        with subprocess.Popen(
            [*pinned, *command], cwd=folder, env=variables, stdout=subprocess.PIPE, stderr=errors, text=True
        ) as process:
            assert process.stdout is not None
            output = process.stdout.read()
            _, ending, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        if os.waitstatus_to_exitcode(ending) != status:
            errors.seek(0)
            sys.exit(f"{' '.join(map(str, command))} failed:\n{errors.read()}")
    return Run(seconds, usage.ru_maxrss * 1024 / 1e6, output, usage.ru_utime + usage.ru_stime)


def median_run(command: Sequence[str | Path], runs: int, *, one_core: bool = False) -> Run:
    return sorted(run(command, one_core=one_core) for _ in range(runs))[runs // 2]


def mean_and_error(values: Sequence[int]) -> str:
    return f"{statistics.fmean(values):.3f} ± {statistics.stdev(values) / len(values) ** 0.5:.3f}"


def print_row(*cells: object) -> None:
    """A row of a Markdown table."""
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_header(*titles: str) -> None:
    print()
    print_row(*titles)
    print_row(*["---"] * len(titles))
