"""The static site as a player meets it: under a sub-path, offline, and after the publisher replaces it."""

import pytest
from playwright.sync_api import expect
from treegen_server import write_site

import treegen
from tests.server.hosting import hosted, watched_page
from tests.server.page.actions import settle
from tests.server.stores import GAME, tree_data, write_store
from treegen.game.feedback import score


def wait_until_kept(page, opener):
    """Until the browser has one copy of the site, which starts with `opener`, and its worker is active."""
    page.evaluate(
        """async (opener) => {
            for (const deadline = Date.now() + 60_000; Date.now() < deadline; ) {
                const { active } = await navigator.serviceWorker.ready;
                const own = (await caches.keys()).filter((name) => name.includes(location.pathname));
                const kept = own.length === 1 && (await caches.match("trees.json", { cacheName: own[0] }));
                const first = kept && (await kept.json()).trees[0].audit.opener;
                if (active.state === "activated" && first === opener) return;
                await new Promise((resolve) => setTimeout(resolve, 20));
            }
            throw new Error("The site was never kept.");
        }""",
        opener,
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
        wait_until_kept(page, tree.next().guess)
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


def test_a_newer_site_shows_at_once_and_is_then_kept(browser, publish):
    with hosted(publish("a", "crane")) as host, watched_page(browser, host, "a/") as page:
        publish("b", "trace")
        for folder, opener in (("b", "trace"), ("a", "crane")):
            page.goto(f"{host}{folder}/")
            wait_until_kept(page, opener)
        publish("a", "slate")
        page.reload()
        expect_suggestion(page, "slate")
        page.evaluate(
            "navigator.serviceWorker.ready.then((registration) => registration.update()).then(() => 0)"
        )
        wait_until_kept(page, "slate")
        page.context.set_offline(True)
        for address, opener in (("a/index.html", "slate"), ("b/", "trace")):
            page.goto(host + address)
            expect_suggestion(page, opener)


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
    data = publish("a", "crane") / "a/trees.json"
    whole = data.read_bytes()
    data.write_bytes(whole[:100])
    with hosted(data.parent) as host, watched_page(browser, host) as page:
        expect(page.get_by_role("alert").filter(has_text="could not be loaded")).to_be_visible()
        data.write_bytes(whole)
        page.get_by_role("button", name="again").click()
        expect_suggestion(page, "crane")
