"""The static site's worker and its offline copy, in Firefox."""

from urllib.parse import urlsplit

from treegen_server import write_site

from tests.server.hosting import hosted
from tests.server.page.test_firefox import Page, firefox  # noqa: F401
from tests.server.stores import tree_data, write_store


def test_it_plans_after_its_host_has_stopped(firefox, tmp_path):  # noqa: F811
    write_site(tmp_path / "wordle", write_store(tmp_path / "own.h5", tree_data("plain", "crane")))
    with hosted(tmp_path) as host:
        page = Page(firefox, urlsplit(host).port)
        page.visit("wordle/")
        assert page.suggests("crane")
        page.until(lambda: firefox.execute_script("return navigator.serviceWorker.controller !== null"))
    page.visit("wordle/?history=humpy:bgggg")
    assert page.suggests("jibed")
    assert page.shows("#provenance", "estimate")
