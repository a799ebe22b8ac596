"""A plain static host on a loopback port, and the backend of a site that a browser has open."""

import json
import threading
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlencode

from tests.server.serving import HOST

_SEND = """async (requests) => {
    const { send } = await import(new URL("backend.js", document.querySelector("[type=module]").src));
    const replies = await Promise.all(requests.map(([path, init]) => send(path, init)));
    const read = async (reply) => [reply.status, await reply.json()];
    return JSON.stringify(await Promise.all(replies.map(read)));
}"""


@dataclass
class Habits:
    """How a host behaves. A test may change this while the host runs."""

    max_age: int = 0
    status: int = 200
    stalls_on: str | None = None
    """It never answers for a path that ends so."""


class _Handler(SimpleHTTPRequestHandler):
    def send_head(self):
        habits = self.server.habits
        if habits.stalls_on is not None and self.path.endswith(habits.stalls_on):
            self.server.closing.wait()
            return None
        if habits.status != 200:
            return self.send_error(habits.status)
        del self.headers["If-Modified-Since"]  # It counts whole seconds, and tests are quicker than that.
        return super().send_head()

    def end_headers(self):
        self.send_header("Cache-Control", f"max-age={self.server.habits.max_age}")
        super().end_headers()

    def log_message(self, *_arguments):
        pass


@contextmanager
def hosted(root, habits=None):
    """Serve the files under `root`, and give its address."""
    with ThreadingHTTPServer((HOST, 0), partial(_Handler, directory=root)) as host:
        host.habits, host.closing = habits or Habits(), threading.Event()
        threading.Thread(target=host.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://{HOST}:{host.server_port}/"
        finally:
            host.closing.set()
            host.shutdown()


@contextmanager
def watched_page(browser, address, path=""):
    """A page at `path` under `address`. A script error or a request to anywhere else fails the test."""
    faults = []
    with browser.new_context(reduced_motion="reduce") as context:
        context.on("request", lambda request: request.url.startswith(address) or faults.append(request.url))
        page = context.new_page()
        page.on("pageerror", faults.append)
        # The browser looks for an icon by itself on a page of plain text, such as the credits.
        page.on("console", lambda line: "/favicon.ico" in line.location["url"] or faults.append(line.text))
        page.goto(address + path)
        yield page
    assert faults == [], faults


def as_sent(route, fields):
    if route in ("next", "words"):
        return f"api/v1/{route}", {"method": "POST", "body": json.dumps(fields)}
    return f"api/v1/{route}?{urlencode(fields)}", {"method": "GET"}


def from_site(page, requests):
    """The [status, JSON] of the site's reply to each (route, fields)."""
    return json.loads(page.evaluate(_SEND, [list(as_sent(*request)) for request in requests]))


def from_server(client, requests):
    sent = (as_sent(*request) for request in requests)
    replies = (client.open(f"/{path}", method=init["method"], data=init.get("body")) for path, init in sent)
    return [[reply.status_code, reply.json] for reply in replies]
