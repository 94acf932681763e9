"""The main flows in Firefox. Selenium drives it, as Playwright needs a Firefox of its own."""

import pytest
from selenium.common.exceptions import NoSuchElementException, StaleElementReferenceException
from selenium.webdriver import ActionChains, Firefox, FirefoxOptions, FirefoxService, Keys
from selenium.webdriver.common.by import By
from selenium.webdriver.support.ui import Select, WebDriverWait

from .conftest import PATIENCE, installed

pytestmark = [pytest.mark.browser, pytest.mark.xdist_group("browser")]
OFFLINE = {
    "network.dns.disabled": True,  # the site's address is a number, so it needs no look-up
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
}


class Tab:
    def __init__(self, driver, site):
        self.driver, self.site = driver, site

    def open(self, path):
        self.driver.get(self.site + path)

    def until(self, condition, what):
        passing = NoSuchElementException, StaleElementReferenceException
        wait = WebDriverWait(self.driver, PATIENCE / 1000, 0.1, passing)
        return wait.until(lambda _: condition(), what)

    def find(self, selector):
        return self.until(lambda: self.driver.find_element(By.CSS_SELECTOR, selector), selector)

    def shows(self, selector, text):
        self.until(lambda: text in self.find(selector).text, f"{selector} to show {text!r}")

    def click(self, selector):
        element = self.find(selector)
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def type(self, selector, text):
        self.find(selector).send_keys(Keys.CONTROL, "a")
        self.find(selector).send_keys(text)

    def press(self, keys):
        ActionChains(self.driver).send_keys(keys).perform()


@pytest.fixture(scope="module")
def firefox(site):
    options = FirefoxOptions()
    options.binary_location = installed("FIREFOX", "firefox-esr", "firefox")
    options.add_argument("--headless")
    for name, value in OFFLINE.items():
        options.set_preference(name, value)
    with Firefox(options, FirefoxService(installed("GECKODRIVER", "geckodriver"))) as driver:
        driver.set_window_size(1400, 1000)
        yield Tab(driver, site)


def test_the_playground(firefox):
    firefox.open("playground/?data=eight-points&stage=2")
    firefox.shows("#readout", "training 1.2375")
    firefox.shows("#solution", "-11/6")
    firefox.click("#presets [value=overfit]")
    firefox.shows("#readout", "lowest at stage 5")
    labels = "return Chart.getChart('curves').data.datasets.map(series => series.label)"
    firefox.until(lambda: "pinned" in firefox.driver.execute_script(labels), "the pinned curve")
    firefox.type("[name=n_iter_no_change]", "3")
    firefox.shows("#readout", "Patience stopped the run at stage 8")
    firefox.driver.back()
    firefox.shows("#readout", "training 1.2375")

    Select(firefox.find("[name=data]")).select_by_value("csv")
    firefox.type("[name=csv]", "x,y\n1,1\n2,5\n,2\n4,9")
    firefox.shows("#reading", "1 to 4, 1 missing")
    firefox.driver.refresh()
    firefox.shows("#reading", "1 to 4, 1 missing")
    firefox.click("#debug")
    firefox.shows("#rows", "missing")


def test_the_debugger(firefox):
    firefox.open("debugger/?at=split")
    firefox.shows("#narration", "(1 − 2.5)² = 2.25")
    firefox.shows("#tree", "no value yet")
    firefox.find("#derivation p")
    firefox.click("#locals [value='/node']")
    firefox.shows("#locals ul", "rows (0, 1, 3, 4)")
    firefox.press("2n")
    firefox.shows("#source .lit", "nodes = grow(")
    firefox.press("b")
    firefox.shows("#source .lit", "root = root_node(")
    firefox.type("[name=learning_rate]", "1")
    firefox.until(
        lambda: firefox.find("#recording").get_attribute("aria-busy") == "false", "a rest"
    )
    firefox.click("#landmarks [value=update]")
    firefox.shows("#rows", "12.5")
    firefox.until(lambda: firefox.driver.current_url.endswith("rate=1&at=update"), "the address")


def test_an_edited_example(firefox):
    firefox.open("chapters/shrinkage/")
    firefox.click(".buttons.example button")
    firefox.type(".editor", "print(6 * 7)")
    firefox.click(".buttons.example button:nth-child(2)")
    firefox.until(lambda: firefox.find(".output").text == "42", "the output")
