"""Rows that are not candidates are skipped, in any language, and a candidate never is."""

import numpy as np
import pandas as pd
import pytest

from hustings import InputError
from hustings.readers.layout import load_layouts
from hustings.readers.tables import read_file

PARTIES = ["Labour", "Conservative", "Green"]
LAYOUTS = load_layouts(PARTIES)
VOTES = np.random.default_rng(0).integers(100, 900, (6, 3))


def wards(extra=lambda votes: [], votes=VOTES, parties=PARTIES, **columns):
    """`extra` gives the (candidate, party, votes) that follow a ward's candidates."""
    rows = [
        ("2024-05-02", "AB"[n % 2], f"W{n}", *row)
        for n, counts in enumerate(votes)
        for row in [
            *(
                (f"Ann {party[::-1]} {n}", party, count)
                for party, count in zip(parties, counts, strict=True)
            ),
            *extra(np.asarray(counts)),
        ]
    ]
    names = ["election_date", "council", "ward", "candidate", "party", "votes"]
    return pd.DataFrame(rows, columns=names).assign(**columns)


@pytest.fixture
def read(tmp_path):
    def read_table(table, folder="local", name="results.csv"):
        path = tmp_path / name
        if name.endswith("xlsx"):
            table.to_excel(path, index=False)
        else:
            path.write_text(table if isinstance(table, str) else table.to_csv(index=False))
        (found,) = read_file(path, [layout for layout in LAYOUTS if layout.folder == folder])
        return found

    return read_table


def margin(votes):
    return np.diff(np.sort(votes))[-1]


EXTRAS = {
    "a total": lambda v: [("Total", "", v.sum())],
    "a total that is wrong": lambda v: [("", "TOTAL", v.sum() - 100)],
    "ballots": lambda v: [("", "Total Ballots Cast", v.sum() + 7)],
    "rejected": lambda v: [("Rejected ballot papers", "", 9), ("", "Total rejected", 9)],
    "a Welsh total": lambda v: [("", "Cyfanswm", v.sum())],
    "Welsh ballots": lambda v: [("", "Papurau", v.sum() + v[0] % 11 + 1)],
    "Welsh valid, spoilt and ballots": lambda v: [
        ("", "Dilys", v.sum()),
        ("", "Gwrthodwyd", v[0] % 11 + 1),
        ("", "Papurau", v.sum() + v[0] % 11 + 1),
    ],
    "a total named for its ward": lambda v: [(f"Σύνολο {v[0]}", "", v.sum())],
    "a subtotal": lambda v: [("", "Blocco", v[1:].sum()), ("", "Insieme", v.sum())],
    "a declaration": lambda v: [
        ("", "Majority", margin(v)),
        ("", "Valid votes", v.sum()),
        ("", "Turnout", "41.5%"),
        ("", "Electorate", 5000),
    ],
    "a Welsh majority": lambda v: [("", "Mwyafrif", margin(v))],
}


@pytest.mark.parametrize("kind", EXTRAS)
def test_only_the_candidates_are_kept(read, kind):
    table = wards(EXTRAS[kind])
    names_as_parties = table.party.replace("", None).fillna(table.candidate)
    unnamed = table.assign(party=names_as_parties).drop(columns="candidate")
    for written in [table] if "its ward" in kind else [table, unnamed]:
        found = read(written)
        assert found.rows["votes"].tolist() == VOTES.ravel().tolist()
        assert len(found.skipped) == len(table) - VOTES.size


def test_an_electorate_among_the_candidates_is_used(read):
    assert set(read(wards(EXTRAS["a declaration"])).rows["electorate"]) == {5000}


def test_one_ward_is_enough_where_a_total_looks_like_one(read):
    assert len(read(wards(EXTRAS["a Welsh total"], VOTES[:1])).rows) == 3


@pytest.mark.parametrize(
    "table",
    [
        wards(votes=[[2 * n, n, n] for n in range(100, 106)]),
        wards(votes=[[200, 400, 600], *VOTES], parties=["Red", "Blue", "Gold"]),
        wards(votes=[[510, 500]], parties=["National", "Red"]),
        wards(parties=["Majority", "Voters", "Total Democracy"]),
        wards(votes=[[900, 300, 50]], parties=["Red", "Blue", "Razem"]),
        wards(votes=[[300, 300]] * 4, parties=["Red", "Blue"]),
    ],
    ids=["always half", "once half", "National", "odd names", "Razem", "ties"],
)
def test_a_candidate_is_never_taken_for_a_total(read, table):
    assert read(table).skipped.empty
    assert read(table.drop(columns="candidate")).skipped.empty


def test_councils_and_the_nation_listed_as_wards_are_skipped(read):
    table = wards()
    councils = table.groupby(["election_date", "council", "party"], as_index=False).votes.sum()
    nation = table.groupby(["election_date", "party"], as_index=False).votes.sum()
    extras = [councils.assign(ward=councils.council), nation.assign(council="Cymru", ward="Cymru")]
    assert read(pd.concat([table, *extras])).rows["votes"].tolist() == VOTES.ravel().tolist()


@pytest.mark.parametrize("row", ["Total,,,,,1", "Cyfanswm,,,,,{}", ",,,,Total,1", ",A,,,,{}"])
def test_a_total_needs_no_keys(read, row):
    found = read(wards().to_csv(index=False) + row.format(VOTES.sum()) + "\n")
    assert found.skipped.to_dict() == {VOTES.size + 2: "a total"}


def test_a_seat_s_totals_are_skipped_too(read):
    table = wards(EXTRAS["Welsh valid, spoilt and ballots"]).rename(columns={"ward": "seat"})
    assert read(table, "general").rows["votes"].tolist() == VOTES.ravel().tolist()


SHARES = VOTES / VOTES.sum(axis=1, keepdims=True)


@pytest.mark.parametrize(
    "shares",
    [SHARES.round(3), (100 * SHARES).round(), np.char.mod("%.1f%%", 100 * SHARES)],
    ids=["fractions", "whole per cents", "signs"],
)
def test_shares_become_counts_or_are_refused(read, shares):
    found = read(wards(votes=shares, turnout=40, electorate=5000))
    np.testing.assert_allclose(found.rows["votes"], 2000 * SHARES.ravel(), atol=10)
    assert "gives votes as shares" in found.notes[0]
    with pytest.raises(InputError, match=r"row 2: votes is .* a share of the vote"):
        read(wards(votes=shares, turnout=40))


@pytest.mark.parametrize(
    "written", ["2.366", "\uff12\uff13\uff16\uff16", "\u0662\u0663\u0666\u0666"]
)
def test_a_count_may_be_text_in_a_workbook(read, written):
    found = read(wards(votes=[[written, 640, 12]]), name="results.xlsx")
    assert found.rows["votes"].tolist() == [2366, 640, 12]


@pytest.mark.parametrize("written", ["2.37", "681\u00b2", "35%"])
def test_a_figure_that_is_no_count_is_named(read, written):
    with pytest.raises(InputError, match=f'row 2: votes is "{written}"'):
        read(wards(votes=[[written, 640, 12]]))
