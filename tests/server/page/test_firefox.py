"""The core of the page in Firefox. Playwright drives only its own build of that, so these use Selenium."""

import shutil

import pytest
from selenium import webdriver
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait
from treegen_server import create_app

from tests.server.page.actions import written
from tests.server.serving import HOST, in_thread
from tests.server.stores import tree_data, write_store

# The page is at a loopback address, so no name need be looked up.
STAY_LOCAL = {
    "network.dns.disabled": True,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}


@pytest.fixture(scope="module")
def firefox():
    browser, driver = shutil.which("firefox"), shutil.which("geckodriver")
    if browser is None or driver is None:
        pytest.skip("these tests need firefox and geckodriver on PATH")
    options = webdriver.FirefoxOptions()
    options.add_argument("-headless")
    options.binary_location = browser
    for name, value in STAY_LOCAL.items():
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as session:
        yield session


class Page:
    def __init__(self, driver, port):
        self.driver, self.origin = driver, f"http://{HOST}:{port}/"

    def visit(self, query=""):
        self.driver.get(self.origin + query)

    def until(self, condition):
        return WebDriverWait(self.driver, 30, 0.05, [StaleElementReferenceException]).until(
            lambda _: condition()
        )

    def all(self, selector):
        return self.driver.find_elements(By.CSS_SELECTOR, selector)

    def one(self, selector):
        return self.until(
            lambda: next((n for n in self.all(selector) if n.is_displayed() and n.is_enabled()), None)
        )

    def shows(self, selector, text):
        return self.until(lambda: any(text in node.text for node in self.all(selector)))

    def suggests(self, word):
        return self.shows("#advice[data-pending=false] #suggestion", word.upper())

    def type(self, *keys):
        ActionChains(self.driver).send_keys(*keys).perform()


@pytest.fixture
def page(firefox, small_port):
    page = Page(firefox, small_port)
    page.visit()
    firefox.execute_script("localStorage.clear()")
    return page


def test_a_game_is_played_by_clicking_and_reviewed(page, long_game):
    page.visit()
    for turn, row in enumerate(long_game):
        assert page.suggests(row.guess)
        for place, tile in enumerate(row.feedback):
            for _ in range("byg".index(tile)):
                page.all("#board .tile")[5 * turn + place].click()
        page.one("#enter").send_keys(Keys.ENTER)
    assert page.shows("#verdict-title", f"Solved in {len(long_game)}")
    page.one("#review-game").click()
    assert page.shows("#review-status", f"Solved in {len(long_game)}")


def test_a_game_is_played_by_keyboard_and_the_back_button_takes_back_a_row(page, long_game):
    page.visit()
    for row in long_game:
        assert page.suggests(row.guess)
        page.type(row.feedback, Keys.ENTER)
    assert page.shows("#verdict-title", "Solved")
    assert page.driver.switch_to.active_element.get_attribute("id") == "board"
    page.driver.back()
    assert page.shows("#verdict-title", "Play next")
    assert page.driver.current_url.endswith(written(long_game[:-1]))


def test_a_starred_game_is_pasted(page, long_game):
    page.visit()
    page.one("#play .open-paste").click()
    page.type(f"Wordle 1,234 X/6*\n{long_game[0]}")
    page.one("#paste [type=submit]").click()
    assert page.shows("#badges", "hard mode")


def test_a_worst_word_leads_to_its_path_and_on_to_the_board(page, long_game):
    page.visit("?view=compare")
    page.one(".chosen .words a").click()
    assert page.shows("#found", ", ".join(row.guess for row in long_game))
    page.one(".twig > a").click()
    assert page.suggests(long_game[1].guess)
    assert page.until(lambda: page.driver.switch_to.active_element.get_attribute("id") == "word")


def test_two_tabs_share_their_settings(page):
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    page.visit()
    page.one("#open-settings").click()
    page.one("#used").send_keys("cigar rebut")
    page.driver.close()
    page.driver.switch_to.window(first)
    page.one("#open-settings").click()
    assert page.shows("#used-count", "2 words")
    Select(page.one("#theme")).select_by_value("dark")
    page.visit()
    assert page.one("body").value_of_css_property("background-color") == "rgb(20, 22, 21)"
    page.one("#open-settings").click()
    assert page.shows("#used-count", "2 words")


def test_a_rebuilt_store_is_followed(firefox, tiny_store):
    with in_thread(create_app(tiny_store)) as port:
        page = Page(firefox, port)
        page.visit()
        assert page.suggests("crane")
        write_store(tiny_store, tree_data("plain", "slate"))
        assert page.suggests("slate")
        assert page.shows("#notice", "The store has changed")
