"""Compile the kernels for words of five letters while the package is built, so that no first guess waits.

They are for this processor, Python and numba. Any other install finds none that fit, and compiles its own.
"""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_COMPILED = "treegen/search/kernels/compiled"
_NOT_NEEDED = ("flask", "marshmallow", "matplotlib", "rich", "typer", "waitress", "webargs", "wordfreq")
_JOBS = (("optimal",), ("qlearning", "mcts", "late"), ("entropy", "qlearning-tiles", "boards"))
"""Each runs in a process of its own, since numba compiles on one core. The longest comes first."""


class KernelsHook(BuildHookInterface[Any]):
    def dependencies(self) -> list[str]:
        return [each for each in self.metadata.core.dependencies if not each.startswith(_NOT_NEEDED)]

    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        folder = Path(self.root, _COMPILED)
        environment = {**os.environ, "NUMBA_CACHE_DIR": str(folder)}

        def run(job: tuple[str, ...]) -> int:
            return subprocess.run([sys.executable, __file__, *job], env=environment, check=False).returncode

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            if any(list(pool.map(run, _JOBS))):
                self.app.display_warning(
                    "Some kernels were not compiled. The first search will compile them."
                )
        # Using a version's folder touches it, so the others are of earlier sources.
        for stale in sorted(folder.glob("kernels-*"), key=os.path.getmtime)[:-1]:
            shutil.rmtree(stale, ignore_errors=True)
        if version != "editable":
            build_data["artifacts"].append(f"/{_COMPILED}")


def _compile(name: str) -> None:
    """Use a part of treegen on a small game, which compiles just what users will call."""
    import numpy as np

    import treegen
    from treegen.search.position import Position
    from treegen.search.within import WithinSolver
    from treegen.search.workers import Workers

    classic = treegen.Game.named("classic")
    game = treegen.Game(classic.answers[::20], classic.guesses[::20])
    if name == "late":
        start = Position.start(game, dict.fromkeys(game.answers, 1), Workers(), mode="normal", turns=6)
        WithinSolver(0).lates_after(start, np.zeros(1, np.int64))
    elif name == "boards":
        treegen.build("entropy", game=game).next(f"{game.answers[0]}:bbbbb/bbbbb", boards=2)
    else:
        tree = treegen.build(name, game=game, mode="hard")
        if name == "optimal":
            tree.warm_up()
            treegen.build(game=game, settings={"width": 2})


if __name__ == "__main__":
    for part in sys.argv[1:]:
        _compile(part)
