"""Looking at pages as a player's browser would."""

import contextlib
import functools
import http.server
import os
import shutil
import threading
from pathlib import Path
from urllib.parse import urlsplit


def find_chromium():
    """The shell opens a page in a third of the whole browser's time."""
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return os.environ.get("ACBLMERGE_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


class Visitor:
    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self.faults = []

    def visit(self, target, *, width=1280, height=900, **options):
        """`options` are Playwright's for a context, such as color_scheme or has_touch."""
        context = self._browser.new_context(viewport={"width": width, "height": height}, **options)
        self._contexts.append(context)
        context.route(_is_elsewhere, self._refuse)
        page = context.new_page()
        page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        page.on("pageerror", lambda error: self.faults.append(str(error)))
        page.goto(target.as_uri() if isinstance(target, Path) else target)
        return page

    def _refuse(self, route):
        self.faults.append(f"request to another host: {route.request.url}")
        route.abort()

    def close(self):
        for context in self._contexts:
            context.close()


def _is_elsewhere(url):
    return urlsplit(url).hostname not in (None, "127.0.0.1")


class _QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *arguments):
        pass


@contextlib.contextmanager
def served(site):
    """Serve a site from a sub-folder of a local server, and give its address."""
    handler = functools.partial(_QuietHandler, directory=site.parent)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        server.shutdown()


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")


def accessibility_faults(page, within="html"):
    """What axe-core finds against WCAG 2.2 AA. For a dialog, `within` spares it the page beneath."""
    from axe_playwright_python.sync_playwright import Axe

    tags = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"]
    options = {"runOnly": {"type": "tag", "values": tags}, "resultTypes": ["violations"], "preload": False}
    if not page.evaluate("'axe' in window"):
        page.evaluate(f"() => {{ {Axe().axe_script}\n}}")
    violations = page.evaluate("async given => (await axe.run(...given)).violations", [within, options])
    return [f"{violation['id']}: {violation['nodes'][0]['html'][:200]}" for violation in violations]


def write_files(folder, files):
    for path, data in files.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(data)
    return folder
