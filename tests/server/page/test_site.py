"""The static site as a player meets it: under a sub-path, offline, and after the publisher replaces it."""

from functools import partial

import pytest
from playwright.sync_api import expect
from treegen_server import write_site

import treegen
from tests.server.hosting import Habits, hosted, watched_page
from tests.server.page.actions import settle
from tests.server.stores import GAME, tree_data, write_store
from treegen.game.feedback import score


def wait_until_kept(page):
    """Until the page is answered from the browser's copy."""
    page.wait_for_function("() => navigator.serviceWorker.controller?.state === 'activated'")


def check_for_a_newer_site(page):
    """Until the browser has taken the host's version or given up on it. Gives the worker's last state."""
    return page.evaluate(
        """async () => {
            const registration = await navigator.serviceWorker.ready;
            await registration.update();
            const worker = registration.installing ?? registration.waiting ?? registration.active;
            while (!["activated", "redundant"].includes(worker.state))
                await new Promise((resolve) => worker.addEventListener("statechange", resolve));
            return worker.state;
        }"""
    )


def expect_suggestion(page, word):
    expect(page.locator("#suggestion")).to_have_text(word, ignore_case=True)


@pytest.fixture
def publish(tmp_path):
    def write(folder, opener, game=GAME):
        store = write_store(tmp_path / f"{opener}.h5", tree_data("plain", opener, game))
        write_site(tmp_path / "host" / folder, store)
        return tmp_path / "host"

    return write


def test_after_one_visit_under_a_sub_path_a_game_is_played_offline(browser, small_store, tmp_path):
    write_site(tmp_path / "games/wordle", small_store, trees="optimal")
    tree = treegen.open_store(small_store)["optimal"]
    answer = tree.audit().worst_words[0]
    with hosted(tmp_path) as host, watched_page(browser, f"{host}games/wordle/") as page:
        wait_until_kept(page)
        page.context.set_offline(True)
        for path in tmp_path.rglob("*.*"):  # Whatever the browser makes of being offline, no file can come.
            path.write_text("gone")
        page.goto(f"{host}games/wordle/?history=qajaq:{score('qajaq', answer)}")
        expect(page.locator("#provenance")).to_contain_text("estimate", ignore_case=True)
        for _ in range(5):
            settle(page)
            guess = page.locator("#suggestion").text_content().lower()
            if guess == answer:
                break
            page.locator("#word").fill(f"{guess} {score(guess, answer)}")
            page.keyboard.press("Enter")
            expect(page.locator("#suggestion")).not_to_have_text(guess, ignore_case=True)
        assert guess == answer


def test_a_newer_site_is_taken_whole_from_a_host_that_caches(browser, publish):
    with (
        hosted(publish("a", "crane"), Habits(max_age=600)) as host,
        watched_page(browser, host, "a/") as page,
    ):
        publish("b", "trace")
        for folder in ("b", "a"):
            page.goto(f"{host}{folder}/")
            wait_until_kept(page)
        for opener in ("slate", "cigar"):
            publish("a", opener)
            page.goto(f"{host}a/")
            expect_suggestion(page, opener)
        assert len(page.evaluate("caches.keys()")) == 3
        page.context.set_offline(True)
        for address, opener in (("a/index.html", "cigar"), ("b/", "trace")):
            page.goto(host + address)
            expect_suggestion(page, opener)


def test_so_it_is_where_the_browser_keeps_no_copy(browser, publish):
    with hosted(publish("a", "crane"), Habits(max_age=600)) as host, browser.new_context() as context:
        context.add_init_script("delete Navigator.prototype.serviceWorker")  # As over plain HTTP.
        for opener in ("crane", "slate"):
            publish("a", opener)
            page = context.new_page()
            page.goto(f"{host}a/")
            expect_suggestion(page, opener)


def test_half_an_upload_is_not_kept_and_a_whole_one_does_not_interrupt_a_player(browser, publish):
    with hosted(publish("a", "crane")) as host, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{host}a/")
        wait_until_kept(page)
        expect_suggestion(page, "crane")
        page.keyboard.type("bybbb")
        [data] = publish("a", "slate").glob("a/*/trees.json")
        data.write_bytes(data.read_bytes()[:100])
        assert check_for_a_newer_site(page) == "redundant"
        publish("a", "slate")
        assert check_for_a_newer_site(page) == "activated"
        page.keyboard.press("Enter")
        expect(page.locator("[data-kind=played] .tile")).to_have_text(list("CRANE"))
        page.goto(f"{host}a/")
        expect_suggestion(page, "slate")


def test_a_return_visit_needs_nothing_of_a_host_that_fails_or_stalls(browser, publish):
    habits = Habits()
    with hosted(publish("a", "crane"), habits) as host, browser.new_context() as context:
        page = context.new_page()
        page.goto(f"{host}a/")
        wait_until_kept(page)
        for habits.status, habits.stalls_on in [(404, None), (429, None), (503, None), (200, "")]:
            page.goto(f"{host}a/")
            expect_suggestion(page, "crane")


def test_a_first_visit_gives_up_on_trees_that_never_come_and_tries_again(browser, publish):
    habits = Habits(stalls_on="trees.json")
    with hosted(publish("a", "crane"), habits) as host, watched_page(browser, f"{host}a/") as page:
        expect(page.locator("#page-problem")).to_contain_text("could not be loaded", timeout=60_000)
        habits.stalls_on = None
        page.get_by_role("button", name="again").click()
        expect_suggestion(page, "crane")


def test_it_plays_after_a_restart_of_the_browser_with_no_network(browser, launch_options, publish, tmp_path):
    start = partial(browser.browser_type.launch_persistent_context, tmp_path / "profile", **launch_options)
    with hosted(publish("a", "crane")) as host, start() as context:
        context.pages[0].goto(f"{host}a/")
        wait_until_kept(context.pages[0])
    with start(offline=True) as context:
        context.pages[0].goto(f"{host}a/?history=humpy:bgggg")
        expect_suggestion(context.pages[0], "jibed")


def test_it_offers_only_what_it_can_do(browser, publish):
    with hosted(publish("a", "crane")) as host, watched_page(browser, f"{host}a/") as page:
        expect_suggestion(page, "crane")
        expect(page.locator("#provenance")).not_to_contain_text("estimate", ignore_case=True)
        for name in ("Review", "API"):
            expect(page.get_by_role("link", name=name)).to_have_count(0)
        page.get_by_role("link", name="Explore").click()
        expect(page.locator("#explore")).to_contain_text("bumpy", ignore_case=True)
        page.get_by_role("link", name="Credits").click()
        expect(page.locator("body")).to_contain_text("Bölte")


def test_another_alphabet_works_and_names_stay_text(browser, publish):
    name = "<img src=x></script>"
    game = treegen.Game(["ежи", "ёрш", "кот", "кит"], ["ток"], name=name)
    with hosted(publish("a", "кот", game)) as host, watched_page(browser, f"{host}a/") as page:
        expect_suggestion(page, "кот")
        expect(page.locator("footer")).to_contain_text(name)
        page.locator("#word").fill("ТОК yby")
        page.keyboard.press("Enter")
        expect_suggestion(page, "кит")


def test_trees_that_fail_to_load_can_be_asked_for_again(browser, publish):
    [data] = publish("a", "crane").glob("a/*/trees.json")
    whole = data.read_bytes()
    data.write_bytes(whole[:100])
    with hosted(data.parents[1], Habits(max_age=600)) as host, watched_page(browser, host) as page:
        expect(page.get_by_role("alert").filter(has_text="could not be loaded")).to_be_visible()
        data.write_bytes(whole)
        page.get_by_role("button", name="again").click()
        expect_suggestion(page, "crane")
