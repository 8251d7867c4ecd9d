"""General elections, the census and the maps, as published."""

import json

import numpy as np
import pandas as pd
import pytest

from hustings.sample.general_elections import simulate_elections, true_groups
from hustings.sample.seats import simulate_seats
from tests.warehouse.wards import build, write


def wide(connection, table, columns, values):
    return connection.table(table).df().pivot(index="seat_id", columns=columns, values=values)


def test_every_simulated_vote_is_published(sample):
    elections, notional = simulate_elections()
    published = sample.sql("select is_notional, sum(votes) from seat_results group by 1")
    assert dict(published.fetchall()) == {False: elections.votes.sum(), True: notional.votes.sum()}


def test_the_sql_finds_the_groups_that_drove_the_simulation(sample):
    known = pd.concat(true_groups(seats.census) for seats in simulate_seats().values())
    groups = wide(sample, "seat_groups", "voter_group", "share")
    np.testing.assert_allclose(groups.loc[known.index, known.columns], known, atol=1e-9)


@pytest.mark.parametrize(("warehouse", "seats"), [("sample", 400), ("real", 1300)])
def test_every_seat_has_a_hexagon_that_touches_but_never_overlaps(request, warehouse, seats):
    connection = request.getfixturevalue(warehouse)
    nearest = connection.sql("""
        select min(sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2)) as gap
        from seat_hexes a join seat_hexes b using (boundaries)
        where a.seat_id != b.seat_id group by a.seat_id
    """).df()
    assert len(nearest) == seats
    assert nearest.gap.min() == pytest.approx(1)
    assert nearest.gap.median() == pytest.approx(1)


def test_the_winners_are_those_declared(real):
    won = real.sql("""
        with winners as (
            select year(election_date) as year, is_notional,
                arg_max(best_candidate_party, best_candidate_votes) as winner
            from seat_results group by election_date, is_notional, seat_id
        )
        select count(*),
            count_if(winner = 'Con'), count_if(winner = 'Lab'), count_if(winner = 'Spk')
        from winners group by year, is_notional order by year, is_notional
    """)
    assert won.fetchall() == [
        (650, 306, 258, 1),
        (650, 330, 232, 1),
        (650, 317, 262, 1),
        (650, 365, 202, 1),
        (650, 372, 200, 1),
        (650, 121, 411, 1),
    ]


def test_by_elections_change_the_members(real):
    placed = "select count(seat_id), count(electorate) from by_election_results where is_winner"
    assert real.sql(placed).fetchall() == [(65, 65)]
    members = real.sql("from seat_members").df().set_index("seat_name")
    assert members["member_name"].count() == 650
    assert members["basis"].value_counts().to_dict() == {"general_election": 644, "by_election": 6}
    gorton = members.loc["Gorton and Denton", ["member_name", "party", "since"]]
    assert gorton.tolist() == ["Hannah Spencer", "Grn", pd.Timestamp("2026-02-26")]
    assert (members["party"] == "SF").sum() == 7


def test_the_samples_members_are_named_as_simulated(sample):
    members = sample.sql("from seat_members").df()
    assert (members["member_name"] == "Simulated " + members["party"] + " candidate").all()
    assert sorted(members["party"][members["basis"] == "by_election"]) == ["Con", "LD", "Ref"]


def test_every_british_seat_on_both_boundaries_has_groups_that_sum_to_one(real):
    groups = wide(real, "seat_groups", "voter_group", "share")
    assert groups.shape == (2 * 632, 7)
    np.testing.assert_allclose(groups.sum(axis=1, skipna=False), 1)


def test_only_scottish_figures_are_filled_in_and_they_are_marked(real):
    filled = real.sql("""
        select basis, nation, boundaries, count(*) from seat_census natural join seats
        where basis != 'counted' group by all order by all
    """)
    assert filled.fetchall() == [
        ("assumed", "Scotland", 2024, 57),
        ("estimated", "Scotland", 2024, 4 * 57),
    ]
    stand_ins = real.sql("select distinct variable from seat_census where is_stand_in order by 1")
    assert stand_ins.fetchall() == [("PublicSector",), ("Superwealthy",)]


def test_the_latest_census_is_whole_and_its_parts_add_up(real):
    census = wide(real, "seat_census", "variable", "value").dropna(subset="LGBT")
    assert census.shape == (632, 34)
    assert census.notna().all(axis=None)
    for parts in (
        "White Asian Black Mixed OtherEthnicity",
        "SocialRent PrivateRent OwnerOccupation",
    ):
        np.testing.assert_allclose(census[parts.split()].sum(axis=1), 1, atol=0.002)
    assert (census.Superwealthy > 0.1).sum() == 11


def test_two_maps_that_differ_are_refused(tmp_path):
    results = pd.DataFrame({"seat": "E1", "party": ["Lab", "Con"], "votes": [600, 400]})
    write(tmp_path, "general/2024.csv", results)
    (tmp_path / "data/maps").mkdir()
    for q in (1, 2):
        hexes = {"layout": "odd-r", "hexes": {"E1": {"q": q, "r": 0}}}
        (tmp_path / f"data/maps/{q}.hexjson").write_text(json.dumps(hexes))
    assert "Two files in maps/" in build(tmp_path, "+seat_hexes", check=False).stderr
