"""What the HTTP benchmarks share: a server in a process of its own, and a light keep-alive client."""

import argparse
import asyncio
import json
import multiprocessing
import os
import random
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

from flask import Flask
from treegen_server import runner

from treegen import Tree
from treegen.game.feedback import Row, score

HOST = "127.0.0.1"
_REPLY_SECONDS = 30
_WARM_UP_SECONDS = 600


class Server(NamedTuple):
    pid: int
    port: int


class Exchange(NamedTuple):
    target: str
    status: int
    """0 if the connection failed or no reply came."""
    seconds: float


def parser(description: str | None) -> argparse.ArgumentParser:
    options = argparse.ArgumentParser(description=description)
    options.add_argument("--store", type=Path, help="default: the prebuilt store")
    return options


def load_options(description: str | None, seconds: float) -> argparse.Namespace:
    options = parser(description)
    options.add_argument("--seconds", type=float, default=seconds, help="default: %(default)s")
    options.add_argument("--connections", type=int, default=32, help="default: %(default)s")
    return options.parse_args()


@contextmanager
def serving(make_app: Callable[[], Flask]) -> Iterator[Server]:
    """Serve an app on a free loopback port, with the settings of `treegen serve`."""
    processes = multiprocessing.get_context("spawn")
    receiver, sender = processes.Pipe(duplex=False)
    process = processes.Process(target=_serve, args=(make_app, sender))
    process.start()
    sender.close()
    try:
        yield receiver.recv()
    finally:
        process.terminate()
        process.join()


def _serve(make_app: Callable[[], Flask], sender: Connection) -> None:
    with runner.listen(HOST, 0) as listener:
        server = Server(os.getpid(), listener.getsockname()[1])
        runner.run(make_app(), listener, lambda _url: sender.send(server))


def wait_until_warm(server: Server) -> None:
    direct = build_opener(ProxyHandler({}))
    for _ in range(_WARM_UP_SECONDS):
        with direct.open(f"http://{HOST}:{server.port}/healthz") as reply:
            if json.load(reply)["warm"]:
                return
        time.sleep(1)
    raise SystemExit(f"The server's kernels were not ready after {_WARM_UP_SECONDS} s.")


def next_target(tree: Tree, history: Iterable[Row]) -> str:
    return f"/api/v1/next?tree={quote(tree.name)}&history={quote(','.join(map(str, history)), safe=':,')}"


def lookup_targets(tree: Tree) -> list[str]:
    """A request for every position that an answer reaches on the tree, shuffled."""
    paths = map(tree.path, tree.game.answers)
    targets = sorted({next_target(tree, path[:turn]) for path in paths for turn in range(len(path))})
    random.Random(0).shuffle(targets)
    return targets


def live_targets(tree: Tree) -> Iterator[str]:
    """Endless requests that leave the tree: a random legal first guess, scored against a random answer."""
    rng = random.Random(0)
    opener = tree.next().guess
    while True:
        guess, answer = rng.choice(tree.game.guesses), rng.choice(tree.game.answers)
        if guess not in (opener, answer):
            yield next_target(tree, [Row(guess, score(guess, answer))])


def all_answered(exchanges: list[Exchange]) -> list[Exchange]:
    """The exchanges, unless one failed: the timing of a refusal means nothing."""
    if failed := [exchange for exchange in exchanges if exchange.status != 200]:
        raise SystemExit(f"{len(failed):,} requests failed, such as {failed[0]}.")
    return exchanges


def for_seconds(seconds: float, targets: Iterable[str]) -> Iterator[str]:
    deadline = time.perf_counter() + seconds
    for target in targets:
        if time.perf_counter() > deadline:
            return
        yield target


async def drive(server: Server, targets: Iterator[str], connections: int) -> list[Exchange]:
    """Request every target. Each connection sends its next request as soon as it has a reply."""
    shares = await asyncio.gather(*(_converse(server, targets) for _ in range(connections)))
    return [exchange for share in shares for exchange in share]


def _request(target: str) -> bytes:
    """A target may have a space, and then the JSON to post."""
    path, _, body = target.partition(" ")
    if not body:
        return f"GET {path} HTTP/1.1\r\nHost: {HOST}\r\n\r\n".encode()
    headers = f"Host: {HOST}\r\nContent-Type: application/json\r\nContent-Length: {len(body)}"
    return f"POST {path} HTTP/1.1\r\n{headers}\r\n\r\n{body}".encode()


async def _converse(server: Server, targets: Iterator[str]) -> list[Exchange]:
    exchanges = []
    reader, writer = await asyncio.open_connection(HOST, server.port)
    for target in targets:
        start = time.perf_counter()
        try:
            writer.write(_request(target))
            async with asyncio.timeout(_REPLY_SECONDS):
                head = await reader.readuntil(b"\r\n\r\n")
                await reader.readexactly(int(head.partition(b"Content-Length:")[2].split()[0]))
            status = int(head.split()[1])
        except (OSError, EOFError):
            status = 0
            writer.close()
            reader, writer = await asyncio.open_connection(HOST, server.port)
        exchanges.append(Exchange(target, status, time.perf_counter() - start))
    writer.close()
    return exchanges
