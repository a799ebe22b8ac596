"""Serve an application under waitress until SIGTERM or Ctrl-C."""

import errno
import logging
import signal
import socket
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from flask import Flask
from waitress.server import create_server

from treegen.errors import InputError
from treegen_server import limits
from treegen_server.app import create_app


def serve(
    store: str | Path | None,
    host: str,
    port: int,
    on_ready: Callable[[str], None],
    *,
    allow_origin: str | Iterable[str] = (),
) -> None:
    """Serve a store, and call `on_ready` with the URL. Port 0 takes any free port.

    Returns after SIGTERM, once the requests under way are answered. Raises InputError if the address
    cannot be used. The keywords and the other errors are as for `create_app`.
    """
    with listen(host, port) as listener, _ending_on_sigterm() as terminated:
        run(create_app(store, allow_origin=allow_origin), listener, on_ready)
        if not terminated.is_set():
            raise KeyboardInterrupt  # waitress caught it, but it is the caller's.


def listen(host: str, port: int) -> socket.socket:
    """A listening socket, or an InputError."""
    if not host:
        # The system would take an empty host for every address.
        raise InputError("The host is empty. Give --host an address, such as 127.0.0.1.")
    if not 0 <= port <= 65535:
        raise InputError(f"There is no port {port}. Give --port a number up to 65535.")
    try:
        return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, TypeError) as error:  # A TypeError is a host name that cannot be encoded.
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"Port {port} is already in use on {host}. Stop what is using it, or choose another --port.",
                "port_in_use",
            ) from error
        raise InputError(
            f"Cannot listen on {host!r}, port {port}: {getattr(error, 'strerror', error)}. "
            "Choose another --host or --port."
        ) from error


def run(app: Flask, listener: socket.socket, on_ready: Callable[[str], None]) -> None:
    """Serve `app` until SystemExit or KeyboardInterrupt; waitress then gives requests under way 5 s."""
    # A queue is normal when clients outnumber threads, and waitress would log every request in it.
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
    server = create_server(
        app,
        sockets=[listener],
        threads=limits.THREADS,
        connection_limit=limits.MAX_CONNECTIONS,
        max_request_body_size=limits.MAX_RECEIVED_BYTES + 1,
        max_request_header_size=limits.MAX_HEADER_BYTES + 1,
        asyncore_use_poll=True,  # select() fails on descriptors above 1,023.
        ident="treegen",
    )
    host, port = listener.getsockname()[:2]
    with closing(server):
        on_ready(f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/")
        server.run()


@contextmanager
def _ending_on_sigterm() -> Iterator[threading.Event]:
    """SIGTERM sets the event and ends the block, by the SystemExit that stops waitress."""
    terminated = threading.Event()
    if threading.current_thread() is not threading.main_thread():
        yield terminated  # Only the main thread can handle signals.
        return

    def terminate(*_signal: object) -> None:
        if not terminated.is_set():  # A second signal must not cut short the requests under way.
            terminated.set()
            raise SystemExit

    previous = signal.signal(signal.SIGTERM, terminate)
    try:
        yield terminated
    except SystemExit:
        if not terminated.is_set():
            raise
    finally:
        signal.signal(signal.SIGTERM, previous)
