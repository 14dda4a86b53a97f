"""Chromium and a local web server, for tests and benchmarks."""

import gzip
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from typing import Any

from axe_playwright_python.base import AXE_SCRIPT
from playwright.sync_api import Browser, BrowserType, Error, Page, sync_playwright

# Fonts are requested only once a layout needs them.
FONTS_LOADED = "async () => { document.body.offsetHeight; await document.fonts.ready; }"
OPEN_SOLUTIONS = "document.querySelectorAll('details').forEach((d) => (d.open = true))"
HOW_TO_INSTALL = (
    "no Chromium, Chrome or Edge: install it with your package manager (apt install chromium) "
    "or with `.venv/bin/python -m playwright install chromium`"
)


@contextmanager
def chromium(*, light: bool = False) -> Iterator[Browser | None]:
    """If `light`, the headless shell where there is one: it opens a page in half the time."""
    with sync_playwright() as playwright:
        yield _launch(playwright.chromium, *["chromium-headless-shell"] * light)


def _launch(kind: BrowserType, *preferred: str, **options: Any) -> Browser | None:
    on_path = filter(None, map(shutil.which, [*preferred, "chromium", "chromium-browser"]))
    # A channel is Playwright's name for a browser where its installer puts it.
    ways: list[Any] = [{"executable_path": path} for path in on_path]
    ways += [{"channel": channel} for channel in ("chrome", "msedge", "chromium")]
    for way in ways:
        with suppress(Error):
            return kind.launch(**way, **options)
    return None


def with_page_cache(usual: Browser, wanted: bool) -> Any:
    """Playwright turns the back/forward cache off."""
    off = ["--disable-back-forward-cache"]
    return _launch(usual.browser_type, ignore_default_args=off) if wanted else nullcontext(usual)


def evaluate(page: Page, code: str) -> Any:
    """Playwright's own loses track of a page that comes out of the back/forward cache."""
    session = page.context.new_cdp_session(page)
    result = session.send("Runtime.evaluate", {"expression": code, "returnByValue": True})
    return result["result"].get("value")


def after(page: Page, going: str, state: str, expected: Any) -> Any:
    """The value of the function `state` once `going` has led to `expected`, or has failed to."""
    evaluate(page, f"window.gone = '{going}'; setTimeout(() => {going}, 200)")
    found = None
    for _ in range(100):
        time.sleep(0.1)
        with suppress(Error):
            if (found := evaluate(page, f"window.gone !== '{going}' && ({state})()")) == expected:
                break
    return found


def serious_violations(page: Page) -> list[Any]:
    """By axe-core. Only these leave the page, as its whole report is slow to hand over."""
    page.evaluate(f"() => {{ {AXE_SCRIPT}\n}}")
    found = page.evaluate("axe.run({ resultTypes: ['violations'] }).then((r) => r.violations)")
    return [each for each in found if each["impact"] in ("serious", "critical")]


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *arguments: Any) -> None:
        pass


@contextmanager
def serve(site: Path, kind: Any = QuietHandler) -> Iterator[str]:
    """Yield the site's address, which is a sub-path of the server."""
    handler = partial(kind, directory=str(site.parent))
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/{site.name}/"
        finally:
            server.shutdown()


def first_visit_bytes(browser: Browser, url: str) -> int:
    """The gzipped size of all that a page loads with an empty cache and its solutions open."""
    responses: list[Any] = []
    with browser.new_context() as context:
        page = context.new_page()
        page.on("response", lambda response: responses.append(response))
        page.goto(url)
        page.evaluate(OPEN_SOLUTIONS)
        page.evaluate(FONTS_LOADED)
        return sum(len(gzip.compress(response.body(), 6)) for response in responses)
