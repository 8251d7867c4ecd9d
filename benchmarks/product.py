"""Wall time and peak memory of the whole product, through each interface that users call.

usage: python -m benchmarks.product [sample] [real] [week] [scale] [huge] [calls]
Inputs other than the real data are simulated, from a seed that nothing else uses.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import numpy as np
import pandas as pd
import psutil

from benchmarks._released import RELEASE, unpack_release
from hustings.sample import wards
from tests.commands import BIN, environment
from tests.shared_data import DATA, ROOT

SEED = 91
NEW_POLLS = 5  # one timing can be a fifth out on a shared machine


def measure(label: str, program: str, *arguments: object, **variables: object) -> float:
    """Returns seconds on the clock. Memory is the most that it and its workers held at once."""
    start, peak, cpu = time.perf_counter(), 0, {}
    with tempfile.TemporaryFile("w+") as log:
        command = [BIN / program, *map(str, arguments)]
        process = subprocess.Popen(
            command, cwd=ROOT, env=environment(**variables), stdout=log, stderr=log
        )
        parent = psutil.Process(process.pid)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess, subprocess.TimeoutExpired):
                family = [parent, *parent.children(recursive=True)]
                peak = max(peak, sum(member.memory_info().rss for member in family))
                cpu |= {member.pid: sum(member.cpu_times()[:2]) for member in family}
                process.wait(timeout=0.25)
        if process.returncode:
            log.seek(0)
            raise subprocess.SubprocessError(log.read()[-2000:])
    seconds = time.perf_counter() - start
    times = f"{seconds:7.1f} s {sum(cpu.values()):6.0f} CPU s"
    print(f"{label:62} {times} {peak / 1e9:5.2f} GB", flush=True)
    return seconds


def dbt_build(label: str, folder: Path, *arguments: object, **variables: object) -> None:
    places = ["--target-path", folder / "target", "--log-path", folder / "logs"]
    measure(label, "dbt", "build", *places, *arguments, HUSTINGS_WAREHOUSE=folder, **variables)


def sample(scratch: Path) -> None:
    one = scratch / "one"
    (one / "models").mkdir(parents=True)
    (one / "models" / "one.sql").write_text("select 1 as one")
    (one / "dbt_project.yml").write_text(
        "{name: one, profile: one, flags: {send_anonymous_usage_stats: false}}"
    )
    (one / "profiles.yml").write_text("one: {target: t, outputs: {t: {type: duckdb}}}")
    dbt_build(
        "dbt build of one model (the floor)", one, "--project-dir", one, "--profiles-dir", one
    )

    compiled = scratch / "compiled"
    cold = {"PYTENSOR_FLAGS": f"base_compiledir={compiled}", "XDG_CACHE_HOME": compiled}
    build = ["hustings", "build", "--warehouse"]
    measure("sample, first build, nothing compiled (120 s)", *build, scratch / "first", **cold)
    measure("sample, full refit (45 s)", *build, scratch / "again", **cold)
    measure("sample, nothing changed (15 s)", *build, scratch / "again", **cold)
    dbt_build("sample, full refit, dbt build (45 s)", scratch / "dbt", **cold)
    dbt_build("sample, nothing changed, dbt build (15 s)", scratch / "dbt", **cold)


def real(scratch: Path) -> None:
    data, folder = scratch / "data", scratch / "real"
    shutil.copytree(DATA, data, copy_function=shutil.copyfile)
    build = ["hustings", "build", "--data", data, "--warehouse", folder]
    read = (
        "import sys, pathlib; from hustings.readers import layout, tables;"
        "[tables.read_file(f, layout.load_layouts()) for f in pathlib.Path(sys.argv[1]).iterdir()]"
    )
    measure("reading all of local/, in a new process", "python", "-c", read, data / "local")
    measure("real data, every model and backtest (480 s, 4 GB)", *build)
    measure("real data, nothing changed (15 s)", *build)
    dbt_build("real data, first dbt build after that", folder, HUSTINGS_DATA=data)
    dbt_build("real data, nothing changed, dbt build (15 s)", folder, HUSTINGS_DATA=data)
    at = ["--warehouse", folder]
    measure("hustings --help", "hustings", "--help")
    measure("hustings query", "hustings", "query", "from flow_matrix", *at)
    measure("hustings project", "hustings", "project", "Lab=24", "Ref=27", *at)
    measure("hustings report", "hustings", "report", *at, "--out", scratch / "report.html")


def week(scratch: Path) -> None:
    """A full build and then a new poll, report included, beside the release on the same folder."""
    data = scratch / "data"
    shutil.copytree(DATA, data, copy_function=shutil.copyfile)
    versions = {"now": ROOT / "python_models", RELEASE: unpack_release(scratch / "released")}

    def compare(label: str) -> float:
        build = ["hustings", "build", "--data", data, "--warehouse"]
        now, released = (
            measure(f"{label}, {name}", *build, scratch / name, PYTHONPATH=code)
            for name, code in versions.items()
        )
        return released / now

    print(f"A full build: {compare('a full build'):.2f} times as fast as {RELEASE}", flush=True)
    ratios = []
    for number in range(1, NEW_POLLS + 1):
        _add_a_poll(data / "polls" / "uk_polls_2026_08_18_to_11_06.csv")
        ratios.append(compare(f"new poll {number}"))
    least, median, most = np.quantile(ratios, [0, 0.5, 1])
    print(f"A new poll: {median:.2f} times as fast as {RELEASE} ({least:.2f} to {most:.2f})")


def _add_a_poll(path: Path) -> None:
    """Made up: the newest poll again, a week on."""
    polls = pd.read_csv(path, parse_dates=["date", "survey_start"])
    new = polls.nlargest(1, "date")
    new[["date", "survey_start"]] += pd.Timedelta(days=7)
    new[["Lab", "Con"]] += [-1, 1]
    pd.concat([new, polls]).to_csv(path, index=False)


def scale(scratch: Path, sizes: tuple[int, ...] = (500, 5_000, 50_000)) -> None:
    for size in sizes:
        data = scratch / f"wards_{size}"
        (data / "local").mkdir(parents=True)
        for name, table in wards.files(size, SEED).items():
            table.to_csv(data / name, index=False)
        places = ["--data", data, "--warehouse", data / "warehouse"]
        measure(f"hustings build, {size:,} wards, three models", "hustings", "build", *places)
        shutil.rmtree(data)


def huge(scratch: Path) -> None:
    scale(scratch, (500_000,))


def calls(scratch: Path) -> None:
    files = [scratch / "before.csv", scratch / "after.csv"]
    api = (
        "import sys, pandas, hustings;"
        "hustings.fit_flows(*(pandas.read_csv(f, index_col=0) for f in sys.argv[1:])).matrix"
    )
    for size in (500, 5_000, 50_000):
        tables = wards.simulate_wards(size, SEED).tables
        for path, axis in zip(files, (2, 1), strict=True):
            pd.DataFrame(tables.sum(axis=axis), columns=wards.OPTIONS).to_csv(
                path, index_label="area"
            )
        if size == 500:
            flows = ["hustings", "flows", *files]
            measure(
                "hustings flows, 500 areas, first use", *flows, NUMBA_CACHE_DIR=scratch / "numba"
            )
            measure("hustings flows --model baseline, 500 areas", *flows, "--model", "baseline")
        measure(f"hustings flows, {size:,} areas (8 s for 500)", "hustings", "flows", *files)
        measure(f"fit_flows in a new process, {size:,} areas", "python", "-c", api, *files)


def main() -> None:
    parts = {part.__name__: part for part in (sample, real, week, calls, scale, huge)}
    for name in sys.argv[1:] or parts:
        with tempfile.TemporaryDirectory() as scratch:
            parts[name](Path(scratch))


if __name__ == "__main__":
    main()
