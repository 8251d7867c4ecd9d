"""Canada, from its results by riding and a party seed, through every command."""

import shutil

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

from hustings import open_warehouse
from hustings.cli import main
from tests.commands import hustings
from tests.shared_data import DATA
from tests.warehouse.wards import arguments, query, write

pytestmark = pytest.mark.xdist_group("another_country")
PARTIES = pd.DataFrame(
    [
        ["Con", "Conservative", "main", "#1a4782", "CPC"],
        ["Lib", "Liberal", "main", "#d71920", "LPC|LP"],
        ["NDP", "New Democratic Party", "main", "#f37021", None],
        ["Grn", "Green", "main", "#3d9b35", "GPC"],
        ["BQ", "Bloc Québécois", "regional", "#33b2cc", None],
        ["Oth", "Others", "other", "#888888", None],
        ["DNV", "Did not vote", "non_voter", "#cccccc", None],
    ],
    columns=["party", "name", "kind", "colour", "labels"],
)
DAYS = {"2004": "2004-06-28", "2006": "2006-01-23", "2008": "2008-10-14", "2011": "2011-05-02"}
POLL = {"Conservative": 31.0, "Liberal": 33.0, "NDP": 22.0, "Green": 4.0, "BQ": 5.0, "New": 3.0}
BRITISH = ["Great Britain", "British elections", "reform_leads", "left_leaves_labour", "2029"]


def simulated_ridings():
    """Forty invented ridings, ten of them in Quebec."""
    rng, tables = np.random.default_rng(0), []
    pulls = pd.Series({"CPC": 36, "LPC": 28, "NDP": 22, "GPC": 4, "BQ": 30, "Independent": 1})
    character = rng.normal(0, 0.4, (40, len(pulls)))
    for day in list(DAYS.values())[1:]:
        swing = rng.normal(0, 0.15, len(pulls)) + rng.normal(0, 0.08, character.shape)
        votes = pd.DataFrame(400 * pulls.to_numpy() * np.exp(character + swing), None, pulls.index)
        votes["province"] = np.where(votes.index < 10, "Quebec", "Ontario")
        votes["riding"] = "Simulated " + votes.index.astype(str)
        rows = votes.melt(["riding", "province"], var_name="party", value_name="votes").round()
        tables.append(rows.query("party != 'BQ' or province == 'Quebec'").assign(date=day))
    return pd.concat(tables)


@pytest.fixture(scope="module")
def simulated(tmp_path_factory):
    folder = tmp_path_factory.mktemp("simulated")
    write(folder, "seeds/party_mapping.csv", PARTIES)
    write(folder, "general/ridings.csv", simulated_ridings())
    polls = pd.DataFrame(POLL, pd.date_range("2013-01-15", periods=5, freq="W", name="date"))
    write(folder, "polls/polls.csv", polls.assign(pollster=list("ABCDE")).reset_index())
    won = {"date": "2012-11-26", "riding": "simulated 20", "party": ["Green", "Liberal"]}
    write(folder, "by_elections/mine.csv", pd.DataFrame(won | {"votes": [900, 800]}))
    return folder, hustings(*arguments(folder))


@pytest.fixture(scope="module")
def canada(simulated, tmp_path_factory):
    """No polls, and ParlGov's longer history. It is built over the other, which is quicker."""
    if not DATA.is_dir():
        pytest.skip("needs the real data in ../shared/data (or HUSTINGS_SHARED)")
    folder = tmp_path_factory.mktemp("canada")
    shutil.copytree(simulated[0] / "warehouse", folder / "warehouse")
    write(folder, "seeds/party_mapping.csv", PARTIES)
    rows = pd.read_parquet(DATA / "reference/other_seat_pairs.parquet")
    rows = rows[rows["pair"].str.startswith("Canada")]
    years = rows["pair"].str[-4:].where(rows["side"] == "after", rows["pair"].str[7:11])
    rows = rows.drop(columns=["pair", "side"]).assign(election_date=years.map(DAYS))
    write(folder, "general/ridings.csv", rows.drop_duplicates(["election_date", "seat", "party"]))
    history = pd.read_csv(DATA / "history/parlgov_elections.csv")
    write(
        folder,
        "history/parlgov.csv",
        history.query("country_name_short in ('CAN', 'AUS')").query("election_date < '2012'"),
    )
    return folder, hustings(*arguments(folder))


def run(folder, *words):
    result = CliRunner().invoke(main, [*words, "--warehouse", str(folder / "warehouse")])
    assert result.exit_code == 0, result.output
    return result.output


@pytest.mark.parametrize(
    ("built", "country", "first", "pairs"),
    [("simulated", "Home", 2006, 2), ("canada", "CAN", 2004, 3)],
)
def test_nothing_is_taken_for_british(request, built, country, first, pairs):
    folder, build = request.getfixturevalue(built)
    assert query(folder, "select distinct country from national_results where is_home") == [
        (country,)
    ]
    assert query(folder, "from national_results where country = 'GB'") == []
    assert query(folder, "from national_polls where country = 'UK'") == []
    assert query(folder, "select distinct boundaries from seats") == [(first,)]
    assert query(folder, "select count(distinct election_date) from seat_backtests") == [(pairs,)]
    assert query(folder, "from seat_blocs") == []
    [(due,)] = query(
        folder, f"select max(year(date)) from national_outlook where country = '{country}'"
    )
    assert due in (2013, 2014, 2015)
    bloc = "select distinct region from seat_baseline where party = 'BQ'"
    assert query(folder, bloc) == [("Quebec",)]
    said = build.stdout + build.stderr + run(folder, "project", "Con=35", "Liberal=30", "NDP=22")
    said += run(folder, "targets", "Liberal") + run(folder, "project", "Quebec:BQ=35")
    said += run(folder, "seat", query(folder, "select min(seat_name) from seats")[0][0])
    said += run(folder, "night", "--replay", "2011")
    said += run(folder, "changes") + run(folder, "query", "from seat_scenarios")
    assert [word for word in BRITISH if word in said] == []


def test_its_polls_and_by_elections_need_no_country(simulated):
    folder, build = simulated
    average = open_warehouse(folder / "warehouse").table("poll_average").tail(len(POLL) + 1)
    assert sorted(100 * average["share"]) == pytest.approx(sorted([*POLL.values(), 2]))
    assert "Seats on the current polls" in build.stdout
    assert query(folder, "select party from seat_members where basis = 'by_election'") == [("Grn",)]


def test_with_no_polls_nothing_is_said_to_be_on_them(canada):
    folder, build = canada
    scenarios = query(folder, "select scenario from seat_scenarios order by 1")
    assert scenarios == [("last_result",), ("next_election",)]
    assert "Seats on the last result" in build.stdout
    won = dict(query(folder, "select party, count(*) from seat_members group by 1"))
    assert won == {"Con": 166, "NDP": 103, "Lib": 34, "BQ": 4, "Grn": 1}
