"""The site and an exercise in a stock Firefox, which Playwright cannot drive."""

import os
import shutil

import pytest
from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver import Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

# Selenium never closes the answer with which geckodriver refuses its request to shut down.
pytestmark = pytest.mark.filterwarnings("ignore:Implicitly cleaning up <HTTPError 405")


class Reader:
    def __init__(self, driver):
        self.driver = driver

    def until(self, condition):
        wait = WebDriverWait(self.driver, 20, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: condition())

    def sees(self, selector, text=""):
        """The first such element on show, once there is one."""

        def shown():
            found = self.driver.find_elements(By.CSS_SELECTOR, selector)
            return next((each for each in found if each.is_displayed() and text in each.text), None)

        return self.until(shown)

    def asks(self, expression):
        return self.driver.execute_script(f"return {expression}")


@pytest.fixture(scope="module")
def firefox():
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    geckodriver = shutil.which("geckodriver")
    if not (program and geckodriver):
        stop = pytest.fail if os.environ.get("FEATURELIFT_NEEDS_FIREFOX") else pytest.skip
        stop("Firefox and geckodriver are not both on PATH")
    options = FirefoxOptions()
    options.add_argument("-headless")
    if program.endswith("-esr"):  # geckodriver finds any other itself, even inside a snap
        options.binary_location = program
    options.set_preference("layout.css.prefers-color-scheme.content-override", 1)  # light
    with Firefox(options, FirefoxService(geckodriver)) as driver:
        driver.set_window_size(1280, 900)
        yield driver


@pytest.fixture
def visit(firefox, site, serve):
    """Opens a page at an address of its own, so that no test inherits what another stored."""

    def open_(path):
        firefox.get(serve(site, "/any-repo/") + path)
        return Reader(firefox)

    return open_


def test_a_page_opens_at_its_section_and_keeps_it_in_the_other_language(visit):
    reader = visit("ru/index.html#sec-boosting")
    top = reader.asks("document.querySelector('#sec-boosting h2').getBoundingClientRect().top")
    bar = reader.asks("document.querySelector('#quarto-header').offsetHeight")
    assert bar <= top < 2 * bar
    assert reader.asks("document.documentElement.scrollWidth <= innerWidth")
    reader.asks("document.querySelector('.navbar a[hreflang]').click()")
    reader.until(lambda: reader.driver.current_url.endswith("/en/#sec-boosting"))


def test_back_follows_the_last_choice_of_theme(visit):
    reader = visit("en/index.html")
    reader.sees("#fig-xor .light-theme")
    reader.sees(".navbar a", "Replication").click()
    reader.sees("h1", "Replication")
    reader.sees(".quarto-color-scheme-toggle").click()
    reader.driver.back()
    reader.sees("#fig-xor .dark-theme")
    reader.until(lambda: reader.asks("getComputedStyle(document.body).color.match(/\\d+/) > 128"))


def test_search_finds_another_form_of_a_word_and_opens_its_section(visit):
    reader = visit("ru/replication.html")
    reader.sees("[aria-controls='site-search']").click()
    reader.sees("#site-search input").send_keys("дисбалансом")
    reader.sees("#site-search a", "дело в дисбалансе").click()
    reader.sees("section:target h2", "дело в дисбалансе")


def test_an_exercise_is_solved(visit):
    reader, exercise = visit("ru/index.html#sec-task-1"), "#sec-task-1 .play"
    box = reader.sees(f"{exercise} textarea")
    box.send_keys(Keys.END)
    reader.sees(f"{exercise} [data-part='percent']", "%")
    assert "Решено" not in reader.sees(exercise).text
    box.clear()
    box.send_keys("x1 * x2")
    reader.sees(f"{exercise} [data-part='verdict']", "Решено")
    canvas = f"document.querySelector('{exercise} [data-part=regions]')"
    pixels = f"{canvas}.getContext('2d').getImageData(0, 0, {canvas}.width, {canvas}.height)"
    assert reader.asks(f"new Set(new Uint32Array({pixels}.data.buffer)).size") > 1
