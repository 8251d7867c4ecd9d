"""Real national results and polls, shaped for the Python API. Benchmarks use them too."""

from functools import cache

import pandas as pd

from hustings.readers.layout import load_layouts
from hustings.readers.tables import read_file
from tests.shared_data import DATA, ROOT

MAJOR_PARTIES = {"UK": ["Conservative", "Labour"], "US": ["Republican", "Democrat"]}
PAPER_YEARS = {"UK": slice("1964", "2019"), "US": slice("1940", "2016")}


def read(path, folder):
    layouts = [layout for layout in load_layouts() if layout.folder == folder]
    (table,) = read_file(path, layouts)
    return table


@cache
def built_in_results():
    rows = pd.read_csv(ROOT / "seeds/national_series.csv", parse_dates=["election_date"])
    return {
        country: each.pivot(index="election_date", columns="party", values="vote_share") / 100
        for country, each in rows.groupby("country")
    }


@cache
def real_polls():
    rows = read(DATA / "polls/PollBase-Q4-2025.xlsx", "polls").rows.query("not is_result")
    shares = rows.pivot(index=["sheet", "file_row"], columns="party", values="share") / 100
    details = rows.groupby(["sheet", "file_row"])[["end_date", "pollster"]].first()
    british = shares[built_in_results()["UK"].columns].join(details).set_index("end_date")
    rows = read(DATA / "polls/us_national_poll_averages_1968-2024.csv", "polls").rows
    american = rows.pivot(index="poll_date", columns="party", values="poll_support") / 100
    american = american.rename(columns={"DEM": "Democrat", "REP": "Republican"})
    # Three days of 1976 give each candidate 100%.
    return {"UK": british.sort_index(kind="stable"), "US": american[american.max(axis=1) < 1]}


def parlgov_results():
    """Elections since 1945, bar the UK's, which are scored with the paper's."""
    rows = read(DATA / "history/parlgov_elections.csv", "history").rows
    rows = rows.query("election_date >= '1945' and country_name_short != 'GBR'")
    return {
        country: each.pivot_table("vote_share", "election_date", "party_id", aggfunc="sum") / 100
        for country, each in rows.groupby("country_name_short")
    }


def new_zealand():
    """Results and polls, in fractions."""
    rows = pd.read_csv(DATA / "reference/new_zealand_polls.csv", parse_dates=["date"])
    rows = rows.set_index("date").sort_index(kind="stable")
    shares, is_result = rows.drop(columns="pollster") / 100, rows["pollster"] == "result"
    return shares[is_result], shares[~is_result].assign(pollster=rows["pollster"][~is_result].array)
