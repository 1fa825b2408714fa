"""Chromium, and the built site to open in it."""

import os
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import sync_playwright

from tools.pdf import SITE, find_chromium


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def unavailable(reason):
    (pytest.fail if os.environ.get("TABNET_EDU_REQUIRE_BROWSER") else pytest.skip)(reason)


@pytest.fixture(scope="module")
def browser():
    chromium = find_chromium()
    if chromium is None:
        unavailable("Chromium is not on PATH.")
    if not SITE.is_dir():
        unavailable("The site is not built: run `make book`.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture(scope="module")
def origins():
    handler = partial(QuietHandler, directory=SITE)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield {"file": SITE.as_uri(), "http": f"http://127.0.0.1:{server.server_port}"}
        server.shutdown()


@pytest.fixture
def visit(browser, origins):
    """Open a page until it is drawn. Any error or outside request fails the test."""
    page, errors = browser.new_page(), []

    def refuse(route):
        errors.append(f"outside request: {route.request.url}")
        route.abort()

    def visit(name, scheme="file", theme="light", width=1280):
        page.route(lambda url: not url.startswith(origins[scheme]), refuse)
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda log: log.type == "error" and errors.append(log.text))
        page.emulate_media(color_scheme=theme)
        page.set_viewport_size({"width": width, "height": 800})
        page.goto(f"{origins[scheme]}/{name}.html")
        page.evaluate(
            "Promise.all([window.diagramsDrawn, window.MathJax?.startup?.promise])"
        )
        return page

    yield visit
    page.close()
    assert errors == []
