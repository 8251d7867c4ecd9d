"""How soon the what-if page has redrawn after a slider moves, on the real data.

Give a warehouse folder as the argument to measure one that is already built.
"""

from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import Page

from benchmarks.report_page import given_or_built
from tests.commands import hustings
from tests.report.browser import chromium
from tests.serve.running import Server, reading

MOVES = 10
# Each case's address, the field that moves, and its first value. No value is asked for twice.
CASES = {
    "The national vote": ("", "vote:Ref", 22),
    "Scotland, on the polls": ("", "vote:Scotland:SNP", 30),
    "Tactical voting, on the polls": ("", "against:Ref", 20),
    "Everything at once": (
        "vote:Lab=25&vote:Scotland:SNP=34&vote:Wales:PC=25&against:Ref=40&pact=Con&pact=Ref",
        "vote:Ref",
        22,
    ),
}
# Seconds from the change until the frame after the totals and the map were both drawn.
MOVE = """async ([name, value]) => {
    const [field, figures] = [name, "figures"].map((id) => document.getElementById(id));
    const start = performance.now();
    field.value = value;
    field.dispatchEvent(new Event("input"));
    await new Promise((done) => new MutationObserver(done).observe(figures, {
        attributeFilter: ["aria-busy"],
    }));
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    if (document.getElementById("problem").textContent) throw new Error("refused");
    return (performance.now() - start) / 1000;
}"""


def cpu_seconds() -> float:
    """Of the server, the browser and any finished command. A busy machine does not inflate it."""
    own = psutil.Process()
    running = sum(sum(child.cpu_times()[:4]) for child in own.children(recursive=True))
    return running + sum(own.cpu_times()[2:4])


def measure(case: str, page: Page, field: str, first: int, warehouse: Path) -> None:
    start = cpu_seconds()
    times = [page.evaluate(MOVE, [field, first + step]) for step in range(MOVES)]
    work = (cpu_seconds() - start) / MOVES
    command, start = page.inner_text("code"), cpu_seconds()
    hustings(*command.split()[1:], "--warehouse", warehouse)
    print(
        f"{case}: redrawn in {median(times):.2f} s (slowest {max(times):.2f}, target 0.5), with "
        f"{work:.2f} CPU s: {work / (cpu_seconds() - start):.2f} times the same `hustings project`."
    )


def main() -> None:
    with TemporaryDirectory() as scratch, chromium() as browser:
        folder = Path(scratch)
        warehouse = given_or_built(folder)
        with Server(warehouse, folder) as server:
            for case, (query, field, first) in CASES.items():
                with reading(browser, server, f"/what-if?{query}") as page:
                    measure(case, page, field, first, warehouse)


if __name__ == "__main__":
    main()
