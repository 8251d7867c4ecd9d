"""Opens a report in headless Chromium, and records anything that goes wrong."""

import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NO_BACKGROUND_NETWORKING = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=NO_BACKGROUND_NETWORKING)


@contextmanager
def opened(browser, path, width=1280):
    """The page once it has drawn. Leaving fails on any console error or network request."""
    problems = []
    page = browser.new_page(viewport={"width": width, "height": 900})
    page.on("console", lambda m: m.type == "error" and problems.append(m.text))
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("request", lambda r: _is_own(r.url, path) or problems.append(r.url))
    page.goto(path.as_uri())
    settle(page)
    yield page
    page.close()
    assert not problems, problems


def settle(page):
    page.wait_for_selector("body[aria-busy=false]", timeout=90_000)


def _is_own(url, path):
    return url == path.as_uri() or url.startswith(("blob:", "data:"))


def search(page, control, text):
    page.fill(f"#{control}", text)
    page.press(f"#{control}", "Enter")
    settle(page)


def select(page, control, **option):
    page.select_option(f"#{control}", **option)
    settle(page)


def saved(page, block, file_format):
    """Saves a block by keyboard, and gives the file's name and content."""
    with page.expect_download() as download:
        page.press(f"#{block} [data-save={file_format}]", "Enter")
    return download.value.suggested_filename, download.value.path().read_bytes()
