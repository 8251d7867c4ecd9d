"""Wards' seats and census: in the real data, and in the sample, whose truth is known."""

import numpy as np
import pytest

from hustings.sample.seats import PROFILES
from hustings.sample.wards import OPTIONS, simulate_wards
from tests.geography import reference


@pytest.mark.parametrize("boundaries", [2010, 2024])
def test_wards_have_the_main_seat_that_output_areas_give(real, boundaries):
    wards, agreement = reference.same_main_seat(real, boundaries)
    assert wards > 13_000 and agreement >= 0.98


def test_wards_have_the_census_that_output_areas_give(real):
    found = reference.census_agreement(real).loc[["Degrees", "Muslim"]]
    assert (found["wards"] > 13_000).all() and (found["correlation"] >= 0.98).all()


def test_nearly_every_coded_ward_has_a_census(real):
    found = reference.coverage(real).loc[[2018, 2021, 2022, 2023, 2024, 2026], "with_census"]
    assert (found >= 0.98).all()


def test_the_current_wards_hold_everyone_once(real):
    found = real.sql("select nation, count(*), sum(population) / 1e6 from current_wards group by 1")
    assert sorted(found.fetchall()) == [
        ("England", 6817, pytest.approx(56.5, abs=0.1)),
        ("Northern Ireland", 462, pytest.approx(1.9, abs=0.1)),
        ("Scotland", 355, pytest.approx(5.45, abs=0.1)),
        ("Wales", 762, pytest.approx(3.1, abs=0.1)),
    ]


@pytest.mark.parametrize(("warehouse", "variables"), [("sample", 17), ("real", 23)])
def test_the_wards_of_a_seat_add_up_to_its_own_census(request, warehouse, variables):
    gaps = (
        request.getfixturevalue(warehouse)
        .sql("""
        select avg(abs(summed - value))
        from (
            select seat_id, variable, sum(share_of_seat * value) as summed
            from ward_seats join ward_census using (ward_id)
            where is_current and boundaries = 2024 group by all
        )
        join seat_census using (seat_id, variable)
        group by variable
    """)
        .fetchall()
    )
    assert len(gaps) == variables and max(gaps)[0] < 0.02


def test_the_sample_s_redrawn_councils_are_placed_and_one_is_recounted(sample):
    bases = sample.sql("""
        select basis, count(distinct ward_id) from ward_seats semi join wards using (ward_id)
        group by basis
    """)
    assert dict(bases.fetchall()) == {"lookup": 312, "namesake": 12}
    recounted = sample.sql("""
        select ward_id, any_value(electorate) from notional_ward_votes group by all order by all
    """).df()
    electorates = simulate_wards().tables.sum(axis=(1, 2))
    first = recounted["ward_id"].str.extract(r"(\d+)")[0].astype(int) - 1
    second = first // 12 * 12 + (first + 1) % 12
    halves = (electorates[first] + electorates[second]) / 2
    assert len(recounted) >= 10
    np.testing.assert_allclose(recounted.iloc[:, 1], halves, rtol=0.01)


def test_the_sample_s_planted_difference_is_in_its_wards_and_its_seats(sample):
    wards = simulate_wards()
    routine = wards.weights @ PROFILES["Routine"].to_numpy()
    labour = wards.tables[:, OPTIONS.index("Lab")]
    to_reform = labour[:, OPTIONS.index("Ref")] / labour.sum(axis=1)
    assert np.corrcoef(routine, to_reform)[0, 1] > 0.7
    [(in_seats,)] = sample.sql("""
        select corr(value, ln(later.share / earlier.share))
        from seat_results as later
        join seat_results as earlier using (seat_id, party)
        join seat_census using (seat_id)
        where earlier.is_notional and not later.is_notional
            and party = 'Ref' and variable = 'Routine'
    """).fetchall()
    assert in_seats > 0.5
