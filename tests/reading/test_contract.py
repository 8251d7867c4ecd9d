"""Each kind of untidy table, through each way in, gives the clean table's answer."""

import json

import numpy as np
import pandas as pd
import polars as pl
import pytest
from click.testing import CliRunner

import hustings
from hustings.cli import main
from hustings.readers.layout import load_layouts
from hustings.readers.tables import read_file
from tests.reading.dressing import simulated_pair

PARTIES = ["Red", "Blue", "Gold", "Teal"]
BEFORE, AFTER = (
    election.votes.set_axis(PARTIES, axis=1).astype(int).rename_axis("ward")
    for election in simulated_pair(np.random.default_rng(3), areas=24, parties=4)
)
for votes in (BEFORE, AFTER):
    votes["Teal"] = votes["Teal"].astype("Int64").mask(np.arange(24) % 3 == 0)
CENSUS = pd.DataFrame(np.random.default_rng(0).dirichlet([2, 2, 2], 24), BEFORE.index)
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def with_subtotals(votes):
    halves = [votes[:10], votes[10:]]
    sums = [
        rows.sum().to_frame(name).T for rows, name in zip(halves, ["Juu", "Chini"], strict=True)
    ]
    table = pd.concat([votes.sum().to_frame("Nchi").T, halves[0], sums[0], halves[1], sums[1]])
    return table.rename_axis("ward")


def long(votes):
    return votes.reset_index().melt("ward", var_name="party", value_name="votes").dropna()


def blocks(votes):
    columns = {}
    for number, party in enumerate(PARTIES, 1):
        columns |= {f"Party {number}": party, f"Votes {number}": votes[party]}
    return pd.DataFrame(columns)


def stacked(votes):
    table = pd.concat({"Votes": votes, "%": (100 * votes.div(votes.sum(axis=1), axis=0))}, axis=1)
    return table.swaplevel(axis=1)[PARTIES]


UNTIDY = {
    "a total column": lambda v: v.assign(Jumla=v.sum(axis=1)),
    "ballots, with some spoilt": lambda v: v.assign(Kura=v.sum(axis=1) + np.arange(24) % 5),
    "per cent columns": lambda v: v.join(
        (100 * v.div(v.sum(axis=1), axis=0)).round(1).add_suffix(" asilimia")
    ),
    "a code": lambda v: v.assign(Namba=np.arange(24) + 9_163_001),
    "a swing": lambda v: v.assign(Badiliko=np.sin(np.arange(24)).round(2)),
    "a majority": lambda v: v.assign(Tofauti=np.diff(np.sort(v.fillna(0).astype(int)))[:, -1]),
    "subtotals": with_subtotals,
    "a row per party": long,
    "a block per party": blocks,
    "two header rows": stacked,
    "the area last": lambda v: v.assign(county=["N", "S"] * 12, name=v.index).reset_index(
        drop=True
    ),
    "X for did not stand": lambda v: v.astype(object).where(v.notna(), "X"),
    "numbers as text": lambda v: v.map("{:,}".format, na_action="ignore"),
}


def command(before, after, folder):
    for name, table in {"before.csv": before, "after.csv": after}.items():
        table.to_csv(folder / name, index=table.index.name is not None)
    files = [str(folder / "before.csv"), str(folder / "after.csv")]
    result = CliRunner().invoke(main, ["flows", *files, "--format", "json"])
    assert "before.csv: 24 areas; votes: Red " in result.stderr
    return [cell["share"] for cell in json.loads(result.stdout)]


def in_polars(table):
    table = table.reset_index(drop=table.index.name is None)
    table.columns = [" ".join(t).strip() if isinstance(t, tuple) else t for t in table]
    return pl.DataFrame(
        {t: [None if pd.isna(c) else c for c in table[t]] for t in table}, strict=False
    )


def data_folder(votes, folder):
    """As a build reads it, with the parties in the seed."""
    path = folder / "candidates_2024.csv"
    votes.rename_axis(index={"ward": "seat"}).rename(columns={"ward": "seat"}).to_csv(
        path, index=votes.index.name is not None
    )
    layouts = [layout for layout in load_layouts(PARTIES) if layout.folder == "general"]
    (table,) = read_file(path, layouts)
    rows = table.rows.pivot(index="seat_code", columns="party_label", values="votes")
    return rows.loc[BEFORE.index, PARTIES]


FIT = hustings.fit_flows(BEFORE, AFTER)
ARCHETYPES = hustings.fit_archetypes(CENSUS, k=2, resamples=20)
TARGET = {"Red": 40, "Blue": 30}
WAYS_IN = {
    "read_results": lambda b, a, _: hustings.read_results(b).votes,
    "Polars": lambda b, a, _: hustings.fit_flows(in_polars(b), in_polars(a)).matrix["share"],
    "fit_flows": lambda b, a, _: hustings.fit_flows(b, a).matrix["share"],
    "hustings flows": command,
    "a data folder": lambda b, a, folder: data_folder(b, folder),
    "project_seats": lambda b, a, _: hustings.project_seats(b, TARGET, simulations=100).shares,
    "evidence": lambda b, a, _: (
        hustings.project_seats(BEFORE, TARGET, evidence=[(b, a)], simulations=100).shares
    ),
    "predict": lambda b, a, _: FIT.predict(b).loc[BEFORE.index],
    "archetypes' votes": lambda b, a, _: ARCHETYPES.votes(b).summary["implied_share"],
}


@pytest.mark.parametrize("way_in", WAYS_IN)
def test_every_untidy_table_gives_the_clean_answer(way_in, tmp_path):
    answer = WAYS_IN[way_in]
    clean = answer(BEFORE, AFTER, tmp_path)
    for kind, untidy in UNTIDY.items():
        found = answer(untidy(BEFORE), untidy(AFTER), tmp_path)
        np.testing.assert_allclose(found, clean, atol=1e-6, err_msg=kind)


def test_each_result_says_what_was_read():
    table = with_subtotals(BEFORE)
    census = pd.concat([CENSUS, CENSUS.sum().to_frame("Total").T])
    for result in (
        hustings.fit_flows(table, AFTER),
        hustings.project_seats(table, TARGET, simulations=100),
        hustings.fit_archetypes(census, k=2),
    ):
        assert result.reading[0].rows == 24
        assert set(result.reading[0].left_out["reason"]) == {"a total"}
        assert "(a total)" in repr(result)
        assert ": 24 areas" in repr(result)
