"""The report's size, and how soon it can be used, on the real data and on 500,000 wards.

Give a warehouse folder as the argument to measure one that is already built.
"""

import shutil
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import duckdb
from playwright.sync_api import Browser

from hustings.charts.specs import vega_script
from hustings.report import write_report
from hustings.warehouse.paths import DATABASE_NAME
from tests.commands import hustings
from tests.report.browser import chromium
from tests.shared_data import DATA

RUNS, MANY_WARDS = 3, 500_000
# Controls and sentences are filled before any chart is drawn, so by then they answer.
USABLE = "figure[data-drawn]"
FINISHED = "body[aria-busy=false]"


def seconds_until(browser: Browser, path: Path, *selectors: str) -> list[float]:
    """Median seconds from asking for the page until each selector matches."""
    runs = []
    for _ in range(RUNS):
        page = browser.new_page()
        start, times = time.perf_counter(), []
        page.goto(path.as_uri(), wait_until="commit")
        for selector in selectors:
            page.wait_for_function("s => document.querySelector(s)", arg=selector, timeout=0)
            times.append(time.perf_counter() - start)
        runs.append(times)
        page.close()
    return [median(times) for times in zip(*runs, strict=True)]


def measure(browser: Browser, name: str, warehouse: Path, folder: Path) -> None:
    library = folder / "library.html"
    script = f"{vega_script()};document.body.ariaBusy = 'false'"
    library.write_text(f'<meta charset="utf-8"><script type="module">{script}</script>', "utf-8")
    write_report(warehouse, folder / "report.html")  # the first on a machine fills its cache
    start = time.process_time()
    report = write_report(warehouse, folder / "report.html")
    writing = time.process_time() - start
    (baseline,) = seconds_until(browser, library, FINISHED)
    usable, finished = seconds_until(browser, report, USABLE, FINISHED)
    print(
        f"{name}: {report.stat().st_size / 1e6:.1f} MB (target under 10), written in "
        f"{writing:.2f} CPU s. Usable in {usable:.1f} s (target 2), {usable / baseline:.1f} times "
        f"a page of Vega alone. Every chart drawn in {finished:.1f} s."
    )


def enlarge(warehouse: Path, folder: Path) -> None:
    """A copy whose latest comparison has its wards repeated under new codes."""
    shutil.copy(warehouse / DATABASE_NAME, folder)
    with duckdb.connect(folder / DATABASE_NAME) as connection:
        [(wards,)] = connection.execute("select wards from comparisons where is_latest").fetchall()
        latest = "semi join (from comparisons where is_latest) using (from_date, to_date)"
        compared = f"semi join (from ward_pairs {latest}) using (ward_id)"
        for table, rows in {
            "wards": f"from wards {compared}",
            "ward_flows": f"from ward_flows {latest}",
            "flow_predictions": f"from flow_predictions {latest} where sample = 'held_out'",
        }.items():
            connection.execute(f"""
                insert into {table} select rows.* replace (ward_id || '-' || copy as ward_id)
                from ({rows}) as rows, range({MANY_WARDS // wards}) as copies(copy)
            """)


def given_or_built(folder: Path) -> Path:
    """The warehouse named on the command line, or else a new one of the real data."""
    if sys.argv[1:]:
        return Path(sys.argv[1])
    hustings("build", "--data", DATA, "--warehouse", folder / "real")
    return folder / "real"


def main() -> None:
    with TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        warehouse = given_or_built(folder)
        measure(browser, "Real data", warehouse, folder)
        enlarge(warehouse, folder)
        measure(browser, f"With {MANY_WARDS:,} more wards", folder, folder)


if __name__ == "__main__":
    main()
