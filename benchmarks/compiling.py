"""First use: the README's first command in a fresh clone, then a live guess with an empty cache.

Run `python -m benchmarks.compiling`. It installs the committed code, with and without its kernels.
"""

import sys
import tempfile
from pathlib import Path

from benchmarks.processes import print_header, print_row, run


def main() -> None:
    print_header("Kernels", "Install", "Then `build`", "First `next adieu:ybbbb`")
    for label, skips in (("compiled at install", "0"), ("compiled at first use", "1")):
        with tempfile.TemporaryDirectory() as folder:
            clone, tools = Path(folder, "clone"), Path(folder, "venv", "bin")
            run(["git", "clone", Path.cwd(), clone])
            made = run([sys.executable, "-m", "venv", tools.parent])
            installed = run([tools / "pip", "install", "-e", clone], HATCH_BUILD_NO_HOOKS=skips)
            uses = [
                run([tools / "treegen", *command], NUMBA_CACHE_DIR=f"{folder}/{command[0]}", PYTHONPATH="")
                for command in (["build"], ["next", "adieu:ybbbb"])
            ]
        print_row(
            label, f"{made.seconds + installed.seconds:.0f} s", *(f"{use.seconds:.1f} s" for use in uses)
        )


if __name__ == "__main__":
    main()
