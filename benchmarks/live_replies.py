"""The delay of live replies after a random legal first guess, on a warm server, for each tree of a store.

Run `python -m benchmarks.live_replies` from the project's root. It exits with 1 if any request fails.
"""

import asyncio
import random
from functools import partial
from itertools import islice

import numpy as np
from treegen_server import create_app

from benchmarks import loopback
from treegen import open_store


def main() -> None:
    parser = loopback.parser(__doc__)
    parser.add_argument("--tree", action="append", help="default: every tree")
    parser.add_argument("--requests", type=int, default=300, help="for each tree; default: %(default)s")
    parser.add_argument("--used", type=int, default=0, metavar="N", help="send N random past answers too")
    options = parser.parse_args()
    store = open_store(options.store)
    trees = [store[name] for name in options.tree or store]
    used = ",".join(random.Random(0).sample(store.game.answers, options.used))
    with loopback.serving(partial(create_app, options.store)) as server:
        loopback.wait_until_warm(server)
        print(f"{options.requests:,} requests a tree, one at a time; milliseconds")
        print(f"{'tree':16}{'median':>8}{'p95':>8}{'max':>8}  slowest request")
        for tree in trees:
            targets = (
                f"{each}&used={used}" for each in islice(loopback.live_targets(tree), options.requests)
            )
            exchanges = loopback.all_answered(asyncio.run(loopback.drive(server, targets, connections=1)))
            median, high, highest = np.percentile([each.seconds * 1000 for each in exchanges], [50, 95, 100])
            slowest = max(exchanges, key=lambda each: each.seconds).target.partition("&used")[0]
            print(
                f"{tree.name:16}{median:8.0f}{high:8.0f}{highest:8.0f}  {slowest}",
                flush=True,
            )


if __name__ == "__main__":
    main()
