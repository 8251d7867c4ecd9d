"""Small data folders, and builds of the ward tables alone, which take seconds."""

import duckdb
import numpy as np
import pandas as pd

from tests.commands import hustings


def own_table(parties=("Labour", "Conservative", "Green"), wards=25):
    """Simulated results in the user's own layout."""
    index = pd.MultiIndex.from_product(
        [["2022-05-05", "2026-05-07"], ["Testshire"], [f"Ward {n}" for n in range(wards)], parties],
        names=["election_date", "council", "ward", "party"],
    )
    votes = np.random.default_rng(0).integers(100, 900, len(index))
    return pd.DataFrame({"votes": votes, "electorate": 5000}, index).reset_index()


def write(folder, name, table):
    path = folder / "data" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    table.to_csv(path, index=False)


def arguments(folder, *select):
    places = ["--data", folder / "data", "--warehouse", folder / "warehouse"]
    return ["build", *places, *(["--select", *select] if select else [])]


def build(folder, *select, check=True):
    return hustings(*arguments(folder, *select), check=check)


def query(folder, sql):
    with duckdb.connect(folder / "warehouse" / "hustings.duckdb", read_only=True) as connection:
        return connection.execute(sql).fetchall()
