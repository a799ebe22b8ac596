"""The rate of lookups over HTTP, against an empty Flask route under the same server.

Run `python -m benchmarks.http_rate` from the project's root.
"""

import asyncio
import statistics
import time
from collections.abc import Iterator
from functools import partial
from itertools import cycle

from flask import Flask
from treegen_server import create_app

from benchmarks import loopback
from treegen import open_store

_ROUNDS = 5


def empty_app() -> Flask:
    app = Flask(__name__)
    app.add_url_rule("/api/v1/next", "empty", lambda: "")
    return app


def rate(server: loopback.Server, targets: Iterator[str], connections: int) -> float:
    start = time.perf_counter()
    exchanges = asyncio.run(loopback.drive(server, targets, connections))
    seconds = time.perf_counter() - start
    return len(loopback.all_answered(exchanges)) / seconds


def main() -> None:
    options = loopback.load_options(__doc__, seconds=10)
    tree = open_store(options.store).pick()
    targets = loopback.lookup_targets(tree)

    def timed_rate(server: loopback.Server) -> float:
        return rate(
            server, loopback.for_seconds(options.seconds / _ROUNDS, cycle(targets)), options.connections
        )

    with loopback.serving(empty_app) as empty, loopback.serving(partial(create_app, options.store)) as real:
        loopback.wait_until_warm(real)
        first = rate(real, iter(targets), options.connections)
        # The servers take turns, so that a slow spell of the machine falls on both.
        rounds = [(timed_rate(empty), timed_rate(real)) for _ in range(_ROUNDS)]
    baseline, steady = map(statistics.median, zip(*rounds, strict=True))
    print(f"{len(targets):,} positions of the tree {tree.name}, {options.connections} connections")
    print(f"empty Flask route      {baseline:8,.0f} requests/s")
    print(f"lookups                {steady:8,.0f} requests/s  {steady / baseline:.0%} (target 60%)")
    print(f"lookups, first asking  {first:8,.0f} requests/s  {first / baseline:.0%}")


if __name__ == "__main__":
    main()
