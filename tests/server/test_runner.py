import os
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from treegen_server import create_app, limits, serve

from tests.server.serving import HOST, fetch, in_thread
from treegen.errors import InputError

SERVE = """
import sys, treegen_server
treegen_server.serve(sys.argv[1], "127.0.0.1", 0, lambda url: print(url, flush=True))
"""
# A plan says that it has begun, then waits for a line from the test.
HOLD_PLANS = """
import sys, treegen
treegen.Tree.warm_up = lambda tree: None
treegen.Tree.next = lambda tree, *a, **k: (print("planning", flush=True), input(), tree.lookup())[-1]
"""
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX signals")


@contextmanager
def server_process(script, store, **environment):
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    command = [sys.executable, "-c", script, str(store)]
    with subprocess.Popen(command, text=True, env=os.environ | environment, **pipes) as process:
        try:
            yield process, urlsplit(process.stdout.readline()).port
        finally:
            process.kill()


@pytest.fixture(scope="module")
def port(warm_app):
    with in_thread(warm_app) as port:
        yield port


@pytest.mark.parametrize("size", [limits.MAX_BODY_BYTES + 1, 20_000_000])
def test_a_client_that_sends_too_much_still_reads_the_refusal(port, size):
    for body in (b" " * size, iter([b" " * size])):  # An iterator is sent in chunks.
        status, _, reply = fetch(port, "/api/v1/next", body)
        assert (status, reply["error"]["code"]) == (413, "too_large")


def test_a_body_at_the_limit_is_read(port):
    assert fetch(port, "/api/v1/next", b"{}".ljust(limits.MAX_BODY_BYTES)).status == 200


def test_a_chunked_body_is_read(port):
    assert fetch(port, "/api/v1/next", iter([b'{"tree": ', b'"entropy"}'])).body["tree"] == "entropy"


@pytest.mark.parametrize(
    ("path", "headers", "status"),
    [
        ("/api/v1/next", {"Content-Length": str(10**12)}, 413),
        ("/api/v1/next", {"Content-Length": "many"}, 400),
        ("/api/v1/next", {"Transfer-Encoding": "gzip"}, 501),
        ("/api/v1/next?used=" + "a" * limits.MAX_HEADER_BYTES, {}, 431),
    ],
    ids=["announced size", "malformed", "encoding", "long address"],
)
def test_waitress_s_own_refusals_have_their_statuses(port, path, headers, status):
    assert fetch(port, path, b"", headers).status == status


def test_a_connection_is_kept_alive_through_lookups_and_errors(port):
    with closing(HTTPConnection(HOST, port, timeout=60)) as connection:
        for path in ["/api/v1/next", "/api/v1/next", "/nowhere", "/"]:
            connection.request("GET", path)
            response = connection.getresponse()
            assert response.read()
            assert not response.will_close


def test_a_port_in_use_is_named(tiny_store):
    with socket.create_server((HOST, 0)) as taken:
        port = taken.getsockname()[1]
        with pytest.raises(InputError, match=f"Port {port} is already in use.*--port"):
            serve(tiny_store, HOST, port, print)


@pytest.mark.parametrize(("host", "port"), [("", 0), (HOST, 65536), (HOST, -1), ("127.0.0.1\0", 0)])
def test_an_unusable_address_is_bad_input(tiny_store, host, port):
    with pytest.raises(InputError, match=r"--host|--port"):
        serve(tiny_store, host, port, print)


def test_the_store_is_followed_at_the_usual_pace(tiny_store, small_store, eventually):
    with in_thread(create_app(tiny_store)) as port:
        assert fetch(port, "/api/v1/next").body["tree"] == "plain"
        tiny_store.write_bytes(small_store.read_bytes())
        eventually(lambda: fetch(port, "/api/v1/next").body["tree"] != "plain", seconds=30)


def test_serve_works_off_the_main_thread(tiny_store):
    in_a_thread = f"import threading; t = threading.Thread(target=exec, args=({SERVE!r}, {{}}))\n"
    in_a_thread += "t.start(); t.join()"
    with server_process(HOLD_PLANS + in_a_thread, tiny_store) as (_, port):
        assert fetch(port, "/api/v1/next").body["guess"] == "crane"


@posix_only
def test_sigterm_while_the_store_is_read_exits_cleanly(tiny_store):
    terminating = "import signal; treegen.Store.audit = lambda *_: signal.raise_signal(signal.SIGTERM)\n"
    with server_process(HOLD_PLANS + terminating + SERVE, tiny_store) as (process, port):
        assert (port, process.wait(30), process.stderr.read()) == (None, 0, "")


@posix_only
def test_sigterm_lets_a_request_finish_and_exits_cleanly(tiny_store):
    with server_process(HOLD_PLANS + SERVE, tiny_store) as (process, port), ThreadPoolExecutor() as pool:
        under_way = pool.submit(fetch, port, "/api/v1/next?history=jibed:bbbbb")
        assert process.stdout.readline() == "planning\n"
        process.terminate()
        with pytest.raises(subprocess.TimeoutExpired):
            process.wait(0.5)
        process.terminate()  # As `timeout` does, which signals the process and then its group.
        assert process.communicate("\n", timeout=30) == ("", "")
        assert (under_way.result().status, process.returncode) == (200, 0)


@posix_only
def test_sigterm_in_a_cold_compile_exits_cleanly(tiny_store, tmp_path):
    with server_process(
        SERVE, tiny_store, NUMBA_CACHE_DIR=str(tmp_path / "empty"), NUMBA_CPU_NAME="generic"
    ) as (process, port):
        assert fetch(port, "/api/v1/next?history=jibed:bbbbb").body["error"]["code"] == "warming_up"
        assert fetch(port, "/api/v1/next").body["guess"] == "crane"
        process.terminate()
        assert process.communicate(timeout=30) == ("", "")
        assert process.returncode == 0


@posix_only
def test_ctrl_c_reaches_the_caller(tiny_store):
    interruptible = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)\n"
    with server_process(interruptible + HOLD_PLANS + SERVE, tiny_store) as (process, _):
        process.send_signal(signal.SIGINT)
        assert process.communicate(timeout=30)[1].endswith("KeyboardInterrupt\n")
