"""A page that stays open while its server stops, starts and changes its store."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import pytest
from playwright.sync_api import expect
from treegen_server import create_app

from tests.server.page.actions import button, expect_suggestion, in_address, settle, tab, tiles
from tests.server.serving import in_thread
from tests.server.stores import tree_data, write_store
from treegen import Game

SERVE_WITHOUT_KERNELS = """
import sys, treegen, treegen.cli.app
treegen.Tree.warm_up = lambda tree: None
treegen.cli.app.run(["serve", "--port", sys.argv[1]])
"""


@contextmanager
def serving(folder, port=0):
    """Run `treegen serve` in a folder, and give its port."""
    command = [sys.executable, "-c", SERVE_WITHOUT_KERNELS, str(port)]
    environment = {name: value for name, value in os.environ.items() if name != "TREEGEN_STORE"}
    with subprocess.Popen(command, cwd=folder, env=environment, stderr=subprocess.PIPE, text=True) as server:
        try:
            yield next(int(found[1]) for line in server.stderr if (found := re.search(r":(\d+)/", line)))
        finally:
            server.kill()


def test_the_page_follows_a_first_build_a_rebuild_and_a_restart_on_another_game(visit, tmp_path):
    store = tmp_path / "trees.h5"
    with serving(tmp_path) as port:
        page = visit(port=port)
        expect_suggestion(page, "crate")
        write_store(store, tree_data("letters", "wizzo"))
        expect_suggestion(page, "wizzo")
        expect(page.locator("#notice")).to_contain_text("The store has changed")
        button(page, "Dismiss").click()
        tab(page, "Explore").click()
        page.locator("#explorer summary").first.click()
        settle(page)
        write_store(store, tree_data("entropy", "crane"))
        expect(page.locator("#notice")).to_contain_text("The tree is entropy")
        expect(page.locator("#tree")).to_have_value("entropy")
        expect(page.locator(".root .tile")).to_have_text(list("CRANE"))
        expect(page.locator(".twig .branch").first).to_be_visible()
        expect(page.locator("#explorer")).not_to_contain_text("WIZZO")
        tab(page, "Compare").click()
        expect(page.locator(".audit h3")).to_have_text(["entropy", "letters"])
        tab(page, "Play").click()
        button(page, "All grey").click()
        settle(page)
    store.unlink()
    write_store(store, tree_data("six", game=Game(["planet", "stream"])))
    with serving(tmp_path, port):
        expect_suggestion(page, "planet")
        expect(tiles(page, 0)).to_have_text(list("PLANET"))
        expect(page.locator("#notice")).to_contain_text("6 letters, so this is a new game")
        assert in_address(page, "history") == ""


def test_the_page_recovers_by_itself_when_the_server_is_back(visit, tmp_path):
    write_store(tmp_path / "trees.h5", tree_data("plain", "salet"))
    with serving(tmp_path) as port:
        page = visit(port=port)
        expect_suggestion(page, "salet")
    page.keyboard.type("bybbb\n")
    expect(page.locator("#advice-problem")).to_contain_text("cannot be reached")
    with serving(tmp_path, port):
        expect_suggestion(page, "cigar")
        expect(page.locator("#advice-problem")).to_be_empty()
        expect(page.locator("#notice")).to_be_empty()


@pytest.mark.usefixtures("watchful")
def test_a_reply_from_a_new_store_is_never_drawn_under_the_old_one(visit, tiny_store):
    with in_thread(create_app(tiny_store)) as port:
        page = visit("?view=explore", port=port)
        page.route("**/healthz", lambda call: call.abort())
        expect(page.locator(".root .tile")).to_have_text(list("CRANE"))
        write_store(tiny_store, tree_data("plain", "wizzo"))
        page.locator("#explorer summary").first.click()
        expect(page.locator(".root .tile")).to_have_text(list("WIZZO"))
        expect(page.locator(".twig .branch").first).to_be_visible()
        expect(page.locator("#notice")).to_contain_text("The store has changed")
