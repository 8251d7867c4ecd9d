"""Opens a report in a headless browser, and records anything that goes wrong."""

import io
import re
import shutil
from contextlib import contextmanager

import pandas as pd
from axe_playwright_python.sync_playwright import Axe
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
def opened(browser, path, width=1280, address=""):
    """The page once it has drawn. Leaving fails on any console error or network request."""
    problems = []
    size = {"width": width, "height": 900}
    # West of Greenwich, where a date that is read as midnight there is a day early.
    page = browser.new_page(viewport=size, timezone_id="America/New_York", has_touch=width < 500)
    page.on("console", lambda m: m.type == "error" and problems.append(m.text))
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("request", lambda r: _is_own(r.url, path) or problems.append(r.url))
    page.goto(path.as_uri() + address)
    settle(page)
    yield page
    page.close()
    assert not problems, problems


def settle(page):
    page.wait_for_selector("body[aria-busy=false]", timeout=90_000)


def _is_own(url, path):
    return url.partition("#")[0] == path.as_uri() or url.startswith(("blob:", "data:"))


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


def rows_of(page, block):
    return pd.read_csv(io.BytesIO(saved(page, block, "csv")[1]))


def words_of(page, block):
    """All the text of a block's saved picture."""
    return " ".join(re.findall(r">([^<>]+)</t", saved(page, block, "svg")[1].decode()))


def serious_faults(page):
    """Of accessibility, by axe. A chart's thousands of marks are left out, for speed."""
    found = Axe().run(page, {"exclude": [".chart svg > *", "datalist"]}).response["violations"]
    serious = [it for it in found if it["impact"] in {"serious", "critical"}]
    return [(it["id"], it["nodes"][0]["html"][:200]) for it in serious]


def follow(page, address):
    """As by a link to the page that is open."""
    page.evaluate(
        "to => new Promise(done => { onhashchange = done; location.hash = to })",
        f"{address}&visit={page.evaluate('history.length + performance.now()')}",
    )
    settle(page)
