"""The real server on a loopback port, and a plain client for it."""

import ctypes
import json
import socket
import threading
from contextlib import closing, contextmanager, suppress
from http.client import HTTPConnection, HTTPMessage
from typing import NamedTuple

from treegen_server import runner

HOST = "127.0.0.1"


class Reply(NamedTuple):
    status: int
    headers: HTTPMessage
    body: dict | None
    """None if it is not JSON."""


@contextmanager
def in_thread(app):
    """Serve `app` and give its port."""
    ready = threading.Event()

    def serve():
        with suppress(SystemExit):
            runner.run(app, listener, lambda url: ready.set())

    with runner.listen(HOST, 0) as listener:
        port = listener.getsockname()[1]
        thread = threading.Thread(target=serve, daemon=True)
        thread.start()
        assert ready.wait(60)
        try:
            yield port
        finally:
            # waitress stops only on an exception in its own thread. A connection wakes it to see that.
            ctypes.pythonapi.PyThreadState_SetAsyncExc(
                ctypes.c_ulong(thread.ident), ctypes.py_object(SystemExit)
            )
            with suppress(ConnectionError):
                socket.create_connection((HOST, port)).close()
            thread.join(60)
            assert not thread.is_alive()


def fetch(port, path, body=None, headers=()):
    with closing(HTTPConnection(HOST, port, timeout=60)) as connection:
        connection.request("GET" if body is None else "POST", path, body, dict(headers))
        response = connection.getresponse()
        is_json = response.headers["Content-Type"] == "application/json"
        return Reply(response.status, response.headers, json.load(response) if is_json else None)
