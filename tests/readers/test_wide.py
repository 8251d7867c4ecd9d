"""Ward and seat results with a row per area give what a row per candidate does."""

import numpy as np
import pandas as pd
import pytest

from hustings import InputError
from hustings.readers.folder import read_folder
from hustings.readers.listing import list_folder

PARTIES = ["Labour", "Conservative", "Green"]
RNG = np.random.default_rng(1)
VOTES = pd.DataFrame(RNG.integers(100, 900, (8, 3)), columns=PARTIES)
AREAS = pd.DataFrame({"council": list("AAAABBBB"), "ward": [f"Ward {n}" for n in "stuvwxyz"]})
AREAS["electorate"] = RNG.integers(4000, 6000, 8)
WIDE = AREAS.join(VOTES)
TOTAL = VOTES.sum(axis="columns")


def text(table, **options):
    return table.to_csv(index=False, **options)


def blocks(titles):
    pairs = [VOTES.assign(party=party)[["party", party]] for party in PARTIES]
    return (
        ",".join([*AREAS, *titles]) + "\n" + text(pd.concat([AREAS, *pairs], axis=1), header=False)
    )


def stacked():
    pairs = [pd.concat([VOTES[p], (100 * VOTES[p] / TOTAL).round(1)], axis=1) for p in PARTIES]
    header = f"{','.join(AREAS)},{',,'.join(PARTIES)},\n,,,{','.join(['Votes,%'] * 3)}\n"
    return header + text(pd.concat([AREAS, *pairs], axis=1), header=False)


SHAPES = {
    "a column per party": text(WIDE),
    "with totals": text(WIDE.assign(Total=TOTAL, turnout=40.5, Rejected=TOTAL % 7))
    + f"Total,,{AREAS.electorate.sum()},{','.join(map(str, VOTES.sum()))},{TOTAL.sum()},,\n",
    "dressed titles": text(AREAS.join(VOTES.add_suffix(" votes"))),
    "in German": text(WIDE.set_axis(["Kreis", "Wahlbezirk", "Wahlberechtigte", *PARTIES], axis=1)),
    "non-voters": text(WIDE.assign(DNV=AREAS.electorate - TOTAL).drop(columns="electorate")),
    "shares": text(AREAS.assign(ballots=TOTAL).join(VOTES.div(TOTAL, axis=0).round(5) * 100)),
    "a stacked header": stacked(),
    "blocks": blocks(["party", "votes"] * 3),
    "numbered blocks": blocks(["party", "votes", "party 2", "votes 2", "party 3", "votes 3"]),
    "untitled blocks": blocks(["party", "votes"]),
}


@pytest.fixture
def read(tmp_path):
    def read_text(name, content):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(content)
        days = pd.DataFrame({"election_date": pd.to_datetime(["2024-05-02"])})
        return read_folder(list_folder(tmp_path), days, pd.DataFrame({"label": PARTIES}), False)

    return read_text


@pytest.mark.parametrize("shape", SHAPES)
def test_each_shape_gives_the_same_candidates(read, shape):
    parts = read("local/2024.csv", SHAPES[shape])
    rows = parts["own_wards"].assign(party=lambda rows: rows["party"].str.title())
    found = rows.pivot(index=list(AREAS), columns="party", values="votes")[PARTIES].reset_index()
    assert found.to_numpy().tolist() == WIDE.to_numpy().tolist()
    assert set(rows["file_year"]) == {2024}
    assert "2024.csv: 8 areas" in parts["notes"]["note"].item()
    assert len(parts["skipped_rows"]) == (shape == "with totals")


def test_one_table_may_hold_two_elections(read):
    later = WIDE.assign(date="2024-05-02", Green=None)
    rows = read("local/a.csv", text(pd.concat([WIDE.assign(date="2022-05-05"), later])))[
        "own_wards"
    ]
    assert rows.groupby("election_date")["party"].nunique().tolist() == [3, 2]


def test_a_ward_of_several_seats_needs_its_candidates(read):
    parts = read("local/2024.csv", text(WIDE.assign(seats=[2] + [1] * 7)))
    assert parts["own_wards"]["ward"].nunique() == 7
    assert parts["skipped_rows"]["reason"].item().startswith("several seats")


def test_under_stv_a_party_s_figure_is_its_voters(read):
    table = WIDE.assign(seats=3, voting_system=["stv"] * 7 + ["Block Vote"])
    rows = read("local/2022.csv", text(table))["own_wards"]
    assert rows["votes"].tolist() == VOTES.head(7).to_numpy().ravel().tolist()
    with pytest.raises(InputError, match=r"row 2.*Give one of: STV"):
        read("local/2022.csv", text(table.assign(voting_system="Borda")))


def test_a_sheet_of_best_candidates_has_a_row_for_each_party_that_stood(read):
    sheet = (
        "COUNTYNAME;DISTRICTNAME;WARDNAME;VACS;TYPE;ELECT;TURNOUT;CON;LAB;RES;Grand Total\n"
        "Wessex;Melchester;Close;2;SDA;5.100;38,5;1.204;870;;2.074\n"
    )
    rows = read("local/wards 2023.csv", sheet)["handbook_best_candidates"]
    assert rows[["variable", "value", "elect", "turnout", "file_year"]].to_numpy().tolist() == [
        ["CON", 1204, 5100, 38.5, 2023],
        ["LAB", 870, 5100, 38.5, 2023],
    ]


def test_shares_of_nothing_known_are_refused(read):
    with pytest.raises(InputError, match="a share of the vote"):
        read("local/2024.csv", text(AREAS.join(VOTES.div(TOTAL, axis=0))))


def test_numbers_that_are_no_party_s_are_not_read(read):
    parts = read(
        "local/2024.csv",
        text(WIDE.set_axis([*AREAS, "Cats", "Dogs", "Fish"], axis=1)).replace(
            "council,ward", "a,b"
        ),
    )
    assert parts["own_wards"].empty
    assert "2024.csv was not read" in parts["notes"]["note"].item()


@pytest.mark.parametrize("extra", [{}, {"valid votes": TOTAL}])
def test_seats_may_have_a_column_per_party(read, extra):
    table = WIDE.rename(columns={"ward": "seat", "council": "region"}).assign(**extra)
    rows = read("general/2024.csv", text(table))["seat_candidates"]
    assert rows["votes"].tolist() == VOTES.to_numpy().ravel().tolist()
    assert rows["seat_name"].unique().tolist() == AREAS["ward"].tolist()


@pytest.mark.parametrize(
    ("title", "lacking"),
    [("date", "seat_name"), ("seat", "election_date"), ("on", "election_date")],
)
def test_a_by_election_s_day_and_seat_do_not_stand_in_for_each_other(read, title, lacking):
    days = pd.DataFrame({title: pd.date_range("2025-01-02", periods=8, freq="28D")})
    parts = read("by_elections/a.csv", text(days.join(VOTES)))
    assert f"no column for {lacking}" in parts["sources"]["reason"].item()


def test_a_table_of_seats_gives_way_to_one_of_candidates(read):
    read("general/candidates_2024.csv", "seat,party,votes\nWard s,Labour,9\nWard s,Green,3\n")
    table = WIDE.rename(columns={"ward": "seat"}).assign(valid_votes=TOTAL)
    assert read("general/2024.csv", text(table))["seat_candidates"]["votes"].tolist() == [9, 3]


def test_a_doubt_is_refused_with_a_remedy_that_a_build_allows(read):
    two_votes = stacked().replace("Votes,%", "Erststimmen,Zweitstimmen")
    with pytest.raises(InputError, match=r"Zweitstimmen\. Keep one column of votes for each"):
        read("local/2024.csv", two_votes)
