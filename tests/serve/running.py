"""A real `hustings serve` on a loopback port of its own, and its live pages in a browser."""

import json
import shutil
import subprocess
from contextlib import contextmanager

import duckdb
import requests
from click.testing import CliRunner

from hustings.cli import main
from hustings.warehouse.paths import DATABASE_NAME
from tests.commands import BIN, environment

STALE = "These are the last good figures."
HEXAGONS = "#map .layer_0_marks path"
DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 390, "height": 844}, "is_mobile": True, "has_touch": True}


class Server:
    """Serves a copy of a warehouse, so that a test may put another build in its place."""

    def __init__(self, built, folder):
        self.built, self.folder, self.port = built, folder, 0
        self.declared = folder / "declared.csv"
        self._http = requests.Session()
        self._http.trust_env = False
        self.publish()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()

    def start(self):
        options = ["--warehouse", self.folder, "--declared", self.declared, "--port", self.port]
        command = [BIN / "hustings", "serve", *map(str, options)]
        self.process = subprocess.Popen(command, env=environment(), stdout=subprocess.PIPE)
        self.address = self.process.stdout.readline().decode().strip().rstrip("/")
        self.port = int(self.address.rpartition(":")[2])

    def stop(self):
        self.process.terminate()
        self.process.communicate()

    def publish(self, *statements, built=None):
        """As a build does: a whole new file, renamed over the old."""
        staged = self.folder / "staged.duckdb"
        shutil.copy((built or self.built) / DATABASE_NAME, staged)
        with duckdb.connect(staged) as connection:
            for statement in statements:
                connection.execute(statement)
        staged.replace(self.folder / DATABASE_NAME)

    def request(self, path, method="GET", **headers):
        headers = {name.replace("_", "-"): value for name, value in headers.items()}
        return self._http.request(method, self.address + path, headers=headers)

    def figures(self, view, query=""):
        return json.loads(self.request(f"/{view}/figures?{query}").text)


@contextmanager
def reading(browser, server, path, device=DESKTOP):
    """A new reader's page. Leaving fails on any script error, or a request to anywhere else."""
    problems = []
    page = browser.new_page(**device)
    page.on("pageerror", lambda error: problems.append(error.stack))
    page.on("console", lambda m: "Content Security" in m.text and problems.append(m.text))
    own = (server.address, "blob:", "data:")
    page.on("request", lambda r: r.url.startswith(own) or problems.append(r.url))
    page.goto(server.address + path)
    settle(page)
    yield page
    page.close()
    assert not problems, problems


def settle(page):
    page.wait_for_selector("#figures[aria-busy=false]", state="attached")


def printed(server, *arguments):
    """What a command gives for the server's warehouse: its JSON, or else its message."""
    options = ["--warehouse", str(server.folder), "--format", "json"]
    result = CliRunner().invoke(main, [*map(str, arguments), *options])
    if result.exit_code:
        return result.stderr.rpartition("Error: ")[2].strip()
    return json.loads(result.stdout)


def column(page, heading):
    """By party: one column of the totals, as it reads on the page."""
    headings = page.locator("#totals tr:first-child th").all_text_contents()
    rows = page.locator("#totals tr:has(th[scope=row]:not([colspan]))")
    cells = rows.evaluate_all("rows => rows.map(r => [...r.cells].map(c => c.textContent.trim()))")
    return {row[0]: row[headings.index(heading)] for row in cells}


def expected_seats(totals):
    return {row["party"]: f"{row['seats']:.0f}" for row in totals if row["vote_share"] is not None}


def map_colours(page):
    hexagons = page.locator(HEXAGONS)
    return hexagons.evaluate_all("marks => marks.map(mark => mark.getAttribute('fill'))")


def fits_the_screen(page):
    width = page.viewport_size["width"]
    totals = "totals.scrollWidth <= totals.clientWidth"
    return page.evaluate(f"document.documentElement.scrollWidth <= {width} && {totals}")
