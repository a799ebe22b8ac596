import shutil
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright
from treegen_server import create_app

import treegen
from tests.server.serving import HOST, in_thread
from treegen.game.resources import PREBUILT_STORE

BROWSERS = ("chromium", "chromium-browser", "google-chrome")
FAILED_REQUEST = "Failed to load resource"


@pytest.hookimpl(tryfirst=True)  # Before `-m` selects.
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent):
            item.add_marker(pytest.mark.slow)


@pytest.fixture(scope="package")
def launch_options():
    executable = next(filter(None, map(shutil.which, BROWSERS)), None)
    if executable is None:
        pytest.skip("the page's tests need chromium on PATH")
    return {"executable_path": executable, "args": ["--disable-gpu", "--disable-quic"]}


@pytest.fixture(scope="package")
def browser(launch_options):
    expect.set_options(timeout=20_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options)


@pytest.fixture(scope="package")
def small_port(warm_app):
    with in_thread(warm_app) as port:
        yield port


@pytest.fixture(scope="package")
def prebuilt_app(eventually):
    app = create_app(PREBUILT_STORE)
    eventually(lambda: app.test_client().get("/healthz").json["warm"])
    return app


@pytest.fixture(scope="package")
def prebuilt_port(prebuilt_app):
    with in_thread(prebuilt_app) as port:
        yield port


@pytest.fixture
def visit_prebuilt(visit, prebuilt_port):
    return partial(visit, port=prebuilt_port)


@pytest.fixture(scope="package")
def tree(small_store):
    return treegen.open_store(small_store).pick()


@pytest.fixture(scope="package")
def long_game(tree):
    """The rows of one of the default tree's longest games."""
    return tree.path(tree.audit().worst_words[0])


@pytest.fixture
def visit(browser, small_port):
    """Opens the page, on the small store or another. A script error, a breach of the content security policy
    or a request to anywhere else fails the test."""
    faults = []
    with ExitStack() as stack:

        def open_page(query="", store=None, port=small_port, **options):
            if store is not None:
                port = stack.enter_context(in_thread(create_app(store)))
            origin = f"http://{HOST}:{port}/"
            context = stack.enter_context(browser.new_context(reduced_motion="reduce", **options))
            context.on("weberror", lambda fault: faults.append(fault.error))
            context.on("console", lambda line: FAILED_REQUEST in line.text or faults.append(line.text))
            context.on(
                "request", lambda request: request.url.startswith(origin) or faults.append(request.url)
            )
            page = context.new_page()
            page.goto(origin + query)
            return page

        yield open_page
    assert faults == []
