"""Time and memory of each stage that polls pass through, at ten times the polls and pollsters."""

import tempfile
import tracemalloc
from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import Any

import numpy as np
import pandas as pd

from hustings.national.outlook import outlook_tables
from hustings.national.simulate import simulate_polls, simulate_results
from hustings.national.tables import past_tables
from hustings.readers.poll_screening import screen_polls
from tests.national.series import read

OPINION = simulate_results({"Red": 22, "Blue": 22, "Gold": 10, "Teal": 8, "Plum": 6}, 5)
RESULTS = OPINION[:-1].rename_axis(index="election_date", columns="party").stack()
RESULTS = RESULTS.rename("share").reset_index().assign(country="X")
HOME = pd.DataFrame({"country": ["X"], "wider_country": None, "next_election": None})
MAPPING = pd.DataFrame({"party": list(OPINION), "name": list(OPINION), "kind": "main"})
POLLSTERS = 30  # who publish two polls every three days between them


def write_polls(folder: Path, times: int, seed: int) -> list[Path]:
    """In two files, so that each poll must be compared with the other's."""
    rng, tables = np.random.default_rng(seed), []
    for group in range(2 * times):
        names = [f"Pollster {group:03}-{n:02}" for n in range(POLLSTERS // 2)]
        leans = pd.DataFrame(rng.normal(0, 0.005, (len(names), 5)), names, OPINION.columns)
        polls = simulate_polls(OPINION, leans, every_days=3, mood=0, shared_error=0, seed=group)
        tables.append(polls.assign(sample_size=rng.integers(800, 2500, len(polls))))
    paths = [folder / "a.csv", folder / "b.csv"]
    for first, path in enumerate(paths):
        pd.concat(tables[first::2]).sort_index().round(3).to_csv(path, index_label="date")
    return paths


def readings(paths: list[Path]) -> pd.DataFrame:
    rows = pd.concat(read(path, "polls").rows for path in paths)
    ids = rows["file"] + ":" + rows["file_row"].astype(str)
    rows = rows.assign(source="own", place=rows["file"], poll_id=ids)
    return rows.rename(columns={"party": "party_label"})


def measured(times: int, folder: Path, is_traced: bool) -> pd.Series:
    """CPU seconds or, traced, peak megabytes. Each has its own polls: none is remembered."""
    figures = {}

    def stage(name: str, work: Callable[[], Any]) -> Any:
        if is_traced:
            tracemalloc.start()
        start, made = process_time(), work()
        peak = tracemalloc.get_traced_memory()[1] / 1e6
        figures[name] = peak if is_traced else process_time() - start
        tracemalloc.stop()
        return made

    paths = write_polls(folder, times, seed=int(is_traced))
    given = stage("reading", lambda: readings(paths))
    series = RESULTS.assign(party_key=RESULTS["party"], start_date=RESULTS["election_date"])
    mapping, homes = MAPPING.assign(labels="", predecessors=""), HOME.iloc[:, :2]
    parts = stage("screening", lambda: screen_polls(given, series, mapping, homes))
    polls = parts["polls"].query("reason.isna()").merge(parts["answers"], on="poll_id")
    polls = polls.rename(columns={"party_label": "party"})
    is_current, options = polls["end_date"] > OPINION.index[-2], {"interval": 0.8, "seed": 0}
    old, new = polls[~is_current], polls[is_current]
    past = stage("backtests", lambda: past_tables(RESULTS, old, HOME, horizons=[1, 180], **options))
    stage("outlook", lambda: outlook_tables(RESULTS, new, past["replays"], HOME, **options))
    return pd.Series({"polls": polls["poll_id"].nunique()} | figures)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        for unit, is_traced in {"MB": True, "CPU s": False}.items():
            small, large = (measured(times, Path(folder), is_traced) for times in (1, 10))
            table = pd.DataFrame({"1x": small, "10x": large, "ratio (linear: 10)": large / small})
            print(table.rename_axis(columns=unit).round(2).to_string())


if __name__ == "__main__":
    main()
