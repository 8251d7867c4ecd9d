"""The real data, as the warehouse shapes it."""

import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pandas as pd

from hustings.warehouse.published import connect
from tests.commands import hustings
from tests.shared_data import DATA


@contextmanager
def real_tables(selection: str) -> Iterator[duckdb.DuckDBPyConnection]:
    """The working tables of the real data: from the warehouse named as an argument, or built."""
    with tempfile.TemporaryDirectory() as scratch:
        warehouse = Path(sys.argv[1] if sys.argv[1:] else scratch)
        if not sys.argv[1:]:
            hustings("build", "--data", DATA, "--warehouse", warehouse, "--select", selection)
        with duckdb.connect(warehouse / "build" / "hustings.duckdb", read_only=True) as connection:
            connection.execute("set search_path = 'main,intermediate'")
            yield connection


def published_tables(names: Sequence[str], folders: Sequence[str]) -> list[pd.DataFrame]:
    """Some published tables, built from only these folders of the real data."""
    with tempfile.TemporaryDirectory() as scratch:
        for folder in folders:
            (Path(scratch) / folder).symlink_to(DATA / folder)
        warehouse, selected = Path(scratch) / "warehouse", [f"+{name}" for name in names]
        hustings("build", "--data", scratch, "--warehouse", warehouse, "--select", *selected)
        with connect(warehouse) as connection:
            return [connection.table(name).df() for name in names]


def ward_results(pairs: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame, pd.Series]:
    """One comparison's rows of `ward_pairs` as voters before, voters after, and councils."""

    def voters(side: str) -> pd.DataFrame:
        rows = pairs.assign(voters=pairs[f"{side}_share"] * pairs[f"{side}_electorate"])
        return rows[rows[f"{side}_stood"]].pivot(index="ward_id", columns="option", values="voters")

    return voters("from"), voters("to"), pairs.groupby("ward_id")["council"].first()
