"""Ward files of every kind, through the ward tables."""

import duckdb
import numpy as np
import pandas as pd
import pytest

from tests.shared_data import DATA, needs_real_data
from tests.warehouse.wards import build, own_table, query, write

pytestmark = pytest.mark.xdist_group("ward_files")
STV = pd.DataFrame(
    {
        "election_date": "2022-05-05",
        "council": "Strathmuir",
        "ward": "Lochside",
        "party": ["SNP", "SNP", "Labour", "Conservative"],
        "votes": [1500, 500, 1200, 800],
        "seats": 3,
        "turnout": 40,
        "electorate": 10_000,
    }
)
SURVEY = pd.DataFrame(
    {
        "from_date": "2018-05-03",
        "to_date": "2019-05-02",
        "origin": ["lab", "Lab", "SNP", "Labor"],
        "destination": ["Lab", "Con", "Lab", "Con"],
        "respondents": [80, 20, 7, 3],
    }
)


def archive(results):
    """As the Local Elections Archive Project gives them: no header, seats or turnout."""
    rows = results.assign(
        council_code="E07999999",
        ward_code="E05" + results["ward"].str.removeprefix("Ward ").str.zfill(6),
        candidate="A. Candidate",
        elected=(results["votes"] == results.groupby("ward")["votes"].transform("max")).astype(int),
    )
    columns = ["council", "council_code", "ward", "ward_code", "candidate", "party", "votes"]
    return rows[[*columns, "elected"]].to_csv(index=False, header=False)


@pytest.fixture(scope="module")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ward files")
    write(folder, "local/scotland.csv", STV)
    for year, (_, results) in enumerate(own_table(["C", "Lab", "PC"]).groupby("election_date")):
        (folder / f"data/local/leap {2018 + year}.csv").write_text(archive(results))
    write(folder, "seeds/flow_surveys.csv", SURVEY)
    build(
        folder,
        "+flow_matrix",
        "+flow_notes",
        "+ward_shares",
        "--vars",
        "{flow_models: [hierarchical]}",
    )
    return folder


def test_first_preferences_are_added_and_the_snp_is_an_option(built):
    shares = dict(query(built, "select option, share from ward_shares where stood"))
    assert shares == pytest.approx({"SNP": 0.2, "Lab": 0.12, "Con": 0.08, "DNV": 0.6})
    assert query(built, "from ward_shares where option = 'PC'") == []


def test_elections_without_turnouts_are_compared_among_voters(built):
    assert query(built, "select wards, is_among_voters from comparisons") == [(25, True)]
    gained = query(
        built,
        "select destination, sum(voters) from flow_matrix where voters > 0 group by destination",
    )
    later = own_table(["Con", "Lab", "PC"]).query("election_date > '2026'")
    assert dict(gained) == pytest.approx(later.groupby("party")["votes"].sum().to_dict(), rel=1e-3)


def test_a_survey_is_used_as_far_as_its_parties_stood_and_a_slip_is_named(built):
    [(said,)] = query(built, "select note from flow_notes where note ^@ 'A survey'")
    assert "as 100 people" in said
    with duckdb.connect(built / "warehouse/build/hustings.duckdb", read_only=True) as working:
        [(note,)] = working.sql("from fits.fit_flows__notes where note like '%survey%'").fetchall()
    assert "passed over Labor." in note


@needs_real_data
def test_an_export_of_every_ballot_of_2026_without_codes_finds_its_wards(tmp_path):
    """The ballots are the real ones. Their votes are simulated: running mates 10% apart."""
    ballots = pd.read_csv(DATA / "reference/ballots_2026.csv").query("not cancelled")
    slates = ballots.loc[ballots.index.repeat(ballots["seats"])]
    place = slates.groupby(level=0).cumcount() - (slates["seats"] - 1) / 2
    export = pd.concat(
        pd.DataFrame(
            {
                "ballot_paper_id": slates["ballot_paper_id"],
                "post_label": slates["ward"],
                "seats_contested": slates["seats"],
                "party_name": party,
                "votes_cast": np.round(voters * (1 + place / 10)).astype(int),
                "turnout_percentage": 40,
            }
        )
        for party, voters in {"Reform UK": 1200, "Labour Party": 800, "Green Party": 400}.items()
    )
    write(tmp_path, "local/export.csv", export.sort_index())
    for name in ("leap_2017.csv", "leap_2018.csv", "handbook_2022.xlsx"):
        (tmp_path / "data/local" / name).symlink_to(DATA / "local" / name)
    build(tmp_path, "+ward_shares")

    found = query(
        tmp_path,
        "select ward_name, list(ward_id), min(share), max(share) from ward_shares "
        "where year(election_date) = 2026 and option = 'Ref' group by ward_name",
    )
    assert sum(len(ids) for _, ids, *_ in found) == len(ballots)
    assert np.array([shares for _, _, *shares in found]) == pytest.approx(0.2)
    given = {(name, code) for name, ids, *_ in found for code in ids if "." not in code}
    true = set(ballots.dropna(subset="ward_code")[["ward", "ward_code"]].itertuples(index=False))
    assert len(given & true) > 0.75 * len(true)  # most of the rest last voted in 2024
    assert len(given - true) < 0.01 * len(given)  # small changes, in councils not wholly redrawn
    redrawn = ballots.groupby("council").filter(
        lambda c: len(c) > 1 and c["ward_code"].isna().all()
    )
    coded = query(
        tmp_path, "select council from wards where year(election_date) = 2026 and ward_id ^@ 'E'"
    )
    assert redrawn["council"].nunique() == 22
    assert not set(redrawn["council"]) & {council for (council,) in coded}
