"""Firefox and WebKit (Safari's engine) through Selenium, since Playwright needs its own builds of them."""

import contextlib
import os
import shutil
import subprocess
import time
from pathlib import Path

from selenium import webdriver
from selenium.common.exceptions import (
    JavascriptException,
    NoSuchFrameException,
    StaleElementReferenceException,
)
from selenium.webdriver.support.wait import WebDriverWait

# The first script of every page that `watched` copies, since WebKit's driver does not report errors.
WATCHER = """<script>(function () {
  function note(text) { sessionStorage.faults = (sessionStorage.faults || "") + location.href + ": " + text + "\\n"; }
  addEventListener("error", function (event) { note(event.message || "did not load " + (event.target.src || event.target.href)); }, true);
  addEventListener("unhandledrejection", function (event) { note(event.reason); });
})()</script>"""  # noqa: E501


@contextlib.contextmanager
def firefox(program, driver):
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("-headless")
    # One process for all pages starts sooner, and Firefox is not to look up any host of its own.
    for name, value in (
        ("fission.autostart", False),
        ("dom.ipc.processPrelaunch.enabled", False),
        ("network.dns.disabled", True),
    ):
        options.set_preference(name, value)
    with webdriver.Firefox(options, webdriver.FirefoxService(driver)) as browser:
        yield browser


@contextlib.contextmanager
def webkit(driver, xvfb):
    screen = [xvfb, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x1000x24"]
    with subprocess.Popen(screen, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            environment = os.environ | {
                "DISPLAY": f":{server.stdout.readline().strip()}",
                "GDK_BACKEND": "x11",
                "NO_AT_BRIDGE": "1",
                "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
            }
            service = webdriver.WebKitGTKService(driver, env=environment)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            server.terminate()


# How to start each, and the programs that it needs, under any of their names.
ENGINES = {
    "webkit": (webkit, (("WebKitWebDriver",), ("Xvfb",))),
    "firefox": (firefox, (("firefox-esr", "firefox"), ("geckodriver",))),
}


def watched(site, copy):
    """Copy a site, with each page noting its script errors for `Player.leaves`."""
    shutil.copytree(site, copy)
    for page in Path(copy).rglob("*.html"):
        before, tag, after = page.read_text(encoding="utf-8").partition('<meta charset="utf-8">')
        assert tag, page
        page.write_text(before + tag + WATCHER + after, encoding="utf-8")
    return copy


class Player:
    """Someone using the site at `root`. Each step waits for what it needs to be on the screen."""

    def __init__(self, browser, root):
        self.browser, self.root = browser, root

    def open(self, path):
        self.browser.get(self.root + path)

    def until(self, holds, what):
        # What the drivers raise when a page is left, or forwards, while it is being asked.
        ignored = [JavascriptException, NoSuchFrameException, StaleElementReferenceException]
        return WebDriverWait(self.browser, 30, 0.05, ignored).until(lambda _: holds(), f"waited for {what}")

    def shown(self, selector, text=""):
        return self.browser.execute_script(
            """const [selector, text] = arguments;
            return [...document.querySelectorAll(selector)]
              .filter((each) => document.readyState === "complete" && each.getClientRects().length)
              .filter((each) => each.textContent.includes(text));""",
            selector,
            text,
        )

    def sees(self, selector, text=""):
        return self.until(lambda: self.shown(selector, text), f"{selector} {text}")[0]

    def sees_no(self, selector, text=""):
        self.until(lambda: not self.shown(selector, text), f"no {selector} {text}")

    def clicks(self, selector, text=""):
        element = self.sees(selector, text)
        self.browser.execute_script("arguments[0].scrollIntoView({block: 'center'})", element)
        element.click()

    def types(self, selector, text):
        self.sees(selector).send_keys(text)

    def goes_back(self):
        if self.browser.name == "firefox":
            self.browser.back()
            return
        # WebKit's driver waits for a load that never comes when `back` changes only the fragment,
        # and may never answer a script that reaches a page as it is being left.
        before = self.browser.current_url
        self.browser.execute_script("setTimeout(() => history.back(), 20)")
        time.sleep(0.3)
        self.until(lambda: self.browser.current_url != before, "Back")

    def arrives_at(self, ending):
        script = "return document.readyState === 'complete' && location.href.endsWith(arguments[0])"
        self.until(lambda: self.browser.execute_script(script, ending), f"an address that ends in {ending}")

    def has_in_view(self, selector):
        script = """const {top, bottom} = document.querySelector(arguments[0]).getBoundingClientRect();
          return bottom > 0 && top < innerHeight"""
        self.until(lambda: self.browser.execute_script(script, selector), f"{selector} to be in view")

    def leaves(self):
        """Forget the visitor, and return the errors that scripts have raised."""
        return self.browser.execute_script(
            "const {faults} = sessionStorage; sessionStorage.clear(); localStorage.clear(); return faults"
        )
