"""A real browser, which opens only the reports that a test has written."""

import json
import os
import shutil

import pytest
from selenium import webdriver

from tests.window.conftest import skip_or_fail

_QUIET = "disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync"


def start_browser(profile):
    chromium, driver = shutil.which("chromium") or shutil.which("chromium-browser"), shutil.which("chromedriver")
    if not (chromium and driver):
        skip_or_fail("report tests need chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0
    for flag in "headless", f"user-data-dir={profile}", *_QUIET.split(), *["no-sandbox"] * as_root:
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    return webdriver.Chrome(options, webdriver.ChromeService(driver))


@pytest.fixture(scope="session")
def browser(tmp_path_factory):
    with start_browser(tmp_path_factory.mktemp("profile")) as started:
        yield started


class Page:
    def __init__(self, browser, path):
        self.browser, self.address = browser, path.as_uri()
        self.resize(1200)
        browser.get("about:blank")
        for log in "browser", "performance":
            browser.get_log(log)
        browser.get(self.address)

    def resize(self, width):
        size = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        self.browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def each(self, selector, expression="e.textContent"):
        script = f"return [...document.querySelectorAll(arguments[0])].map(e => {expression})"
        return self.browser.execute_script(script, selector)

    def text(self, selector):
        return self.each(selector)[0]

    def click(self, *names):
        for name in names:
            self.find(f"#{name}").click()

    def tap(self, selector, index=0):
        """Touch the middle of an element with a finger."""
        place = "(e.scrollIntoView({block: 'center'}), e.getBoundingClientRect().toJSON())"
        script = f"const e = document.querySelectorAll(arguments[0])[arguments[1]]; return {place}"
        box = self.browser.execute_script(script, selector, index)
        finger = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        for kind, points in ("touchStart", [finger]), ("touchEnd", []):
            self.browser.execute_cdp_cmd("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})

    def press(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def requests(self):
        events = (json.loads(entry["message"])["message"] for entry in self.browser.get_log("performance"))
        asked = (
            event["params"]["request"]["url"] for event in events if event["method"] == "Network.requestWillBeSent"
        )
        return [address for address in asked if not address.startswith("data:")]


@pytest.fixture
def report(browser, tmp_path):
    """Asks the lab a question and opens its page, which must complain of nothing, ask for nothing, and fit a phone."""
    pages = []

    def ask(question, *arguments, **options):
        study = question(*arguments, **options, seed=31, workers=1, out=tmp_path / "out")
        pages.append(Page(browser, tmp_path / "out" / "report.html"))
        return study, pages[-1]

    yield ask
    for page in pages:
        page.resize(360)
        assert page.each("html", "e.scrollWidth - e.clientWidth") == [0]
        assert browser.get_log("browser") == []
        assert page.requests() == [page.address]
