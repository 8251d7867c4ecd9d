"""A whole build's time and memory at ten times the seats, general elections and local elections.

usage: python -m benchmarks.growth [seats] [general] [local]
Every input is simulated. `product` does the same for wards, and `national_scale` for polls.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import pandas as pd

from benchmarks.product import SEED, measure
from hustings.sample import general_elections, wards
from hustings.sample import seats as sample_seats

Folder = dict[str, pd.DataFrame]


def _stirred(votes: pd.Series, parties: pd.Series, random: np.random.Generator) -> pd.Series:
    """Each party swings a little everywhere, and a little more in each place."""
    swings = parties.map({party: random.normal(0, 0.1) for party in parties.unique()})
    return (votes * np.exp(swings + random.normal(0, 0.05, len(votes)))).round().astype(int)


def _general(copies: int, elections: int) -> Folder:
    random = np.random.default_rng(SEED)
    results = general_elections.simulate_elections()[0]
    one = results[results["election_date"] == results["election_date"].max()]
    census = sample_seats.simulate_seats()[2024].census.reset_index()

    def copied(table: pd.DataFrame) -> pd.DataFrame:
        names = [name for name in ("seat_id", "seat_name") if name in table]
        return pd.concat(
            [table.assign(**{n: table[n] + f"-{copy}" for n in names}) for copy in range(copies)],
            ignore_index=True,
        )

    rows, folder = copied(one), {"census/seats.csv": copied(census)}
    for year in range(2024, 2024 - 2 * elections, -2):
        votes = _stirred(rows["votes"], rows["party"], random)
        folder[f"general/{year}.csv"] = rows.assign(election_date=f"{year}-06-01", votes=votes)
    return folder


def seats(times: int) -> tuple[str, Folder]:
    return f"{600 * times:,} seats, 4 general elections", _general(3 * times, 4)


def general(times: int) -> tuple[str, Folder]:
    return f"{4 * times} general elections, 600 seats", _general(3, 4 * times)


def local(times: int) -> tuple[str, Folder]:
    random, rows = np.random.default_rng(SEED), wards.files(3000, SEED)["local/simulated_2026.csv"]
    rows = rows.drop(columns="turnout_percentage")  # which the stirred votes would not fit
    return f"{3 * times} local elections, 3,000 wards", {
        f"local/{year}.csv": rows.assign(
            ballot_paper_id=rows["ballot_paper_id"].str.replace("2026-", f"{year}-"),
            votes_cast=_stirred(rows["votes_cast"], rows["party_name"], random),
        )
        for year in range(2026, 2026 - 3 * times, -1)
    }


def main() -> None:
    kinds = {kind.__name__: kind for kind in (seats, general, local)}
    for name in sys.argv[1:] or kinds:
        for times in (1, 10):
            label, files = kinds[name](times)
            with tempfile.TemporaryDirectory() as scratch:
                for file, table in files.items():
                    path = Path(scratch, "data", file)
                    path.parent.mkdir(parents=True, exist_ok=True)
                    table.to_csv(path, index=False)
                places = ["--data", Path(scratch, "data"), "--warehouse", Path(scratch, "out")]
                measure(label, "hustings", "build", *places)


if __name__ == "__main__":
    main()
