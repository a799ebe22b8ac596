"""Many connections at once, a tenth of their requests live: next guesses, reviews and several boards.

Run `python -m benchmarks.load` from the project's root. It exits with 1 if any request fails, a deliberate
503 to a live request aside.
"""

import asyncio
import json
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

import numpy as np
import psutil
from treegen_server import create_app

from benchmarks import loopback
from treegen import Tree, open_store, score

_LIVE_SHARE = 0.1
_SHARE_OF_REVIEWS, _SHARE_OF_BOARDS = 0.1, 0.3
"""Of the live requests."""
_MEMORY_SAMPLES = 10
_TARGET_MILLISECONDS = 75


def mixed_targets(tree: Tree, lookups: Sequence[str]) -> Iterator[str]:
    """Positions on the tree, mixed with requests after random legal guesses."""
    rng = random.Random(0)
    live = loopback.live_targets(tree)
    while True:
        kind = rng.random() / _LIVE_SHARE
        if kind >= 1:
            yield rng.choice(lookups)
        elif kind < _SHARE_OF_REVIEWS:
            game = {"answer": rng.choice(tree.game.answers), "guesses": rng.sample(tree.game.guesses, 6)}
            yield f"/api/v1/review {json.dumps(game)}"
        elif kind < _SHARE_OF_REVIEWS + _SHARE_OF_BOARDS:
            guess, answers = (
                rng.choice(tree.game.answers),
                rng.sample(tree.game.answers, rng.choice([2, 4, 8])),
            )
            colours = "/".join(score(guess, answer) for answer in answers)
            yield f"/api/v1/next?boards={len(answers)}&history={guess}:{colours}"
        else:
            yield next(live)


async def memory_over_time(server: loopback.Server, seconds: float) -> list[int]:
    process = psutil.Process(server.pid)
    samples = [process.memory_info().rss]
    for _ in range(_MEMORY_SAMPLES):
        await asyncio.sleep(seconds / _MEMORY_SAMPLES)
        samples.append(process.memory_info().rss)
    return samples


async def hold(
    server: loopback.Server, targets: Iterator[str], seconds: float, connections: int
) -> tuple[list[loopback.Exchange], list[int]]:
    driving = loopback.drive(server, loopback.for_seconds(seconds, targets), connections)
    return await asyncio.gather(driving, memory_over_time(server, seconds))


def delays(exchanges: Sequence[loopback.Exchange]) -> str:
    answered = [exchange.seconds * 1000 for exchange in exchanges if exchange.status == 200]
    if not answered:
        return "none answered"
    median, high, highest = np.percentile(answered, [50, 99, 100])
    return f"{len(answered):,} answered; median {median:.1f} ms, p99 {high:.1f} ms, max {highest:.0f} ms"


def main() -> None:
    options = loopback.load_options(__doc__, seconds=60)
    tree = open_store(options.store).pick()
    targets = loopback.lookup_targets(tree)
    with loopback.serving(partial(create_app, options.store)) as server:
        loopback.wait_until_warm(server)
        exchanges, memory = asyncio.run(
            hold(server, mixed_targets(tree, targets), options.seconds, options.connections)
        )
    on_tree = set(targets)
    lookups = [exchange for exchange in exchanges if exchange.target in on_tree]
    live = [exchange for exchange in exchanges if exchange.target not in on_tree]
    failures = Counter(exchange.status for exchange in lookups if exchange.status != 200)
    failures.update(exchange.status for exchange in live if exchange.status not in (200, 503))
    print(f"The tree {tree.name}, {options.connections} connections for {options.seconds:g} s")
    print(f"lookups   {delays(lookups)} (target: p99 {_TARGET_MILLISECONDS} ms)")
    for name, mark in (("next", "?tree="), ("boards", "?boards="), ("reviews", "/review ")):
        print(f"{name:10}{delays([exchange for exchange in live if mark in exchange.target])}")
    print(f"retry     {sum(exchange.status == 503 for exchange in live):,} live requests (503)")
    print(f"memory    {' '.join(f'{size / 2**20:.0f}' for size in memory)} MiB, from start to end")
    print(f"failures  {dict(failures) or 'none'}")
    raise SystemExit(1 if failures else 0)


if __name__ == "__main__":
    main()
