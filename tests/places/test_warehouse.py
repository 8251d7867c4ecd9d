"""The tables of places, in the sample and on the real data."""

import pandas as pd
import pytest

from benchmarks.places_wards import against_the_bbc
from hustings.sample.wards import simulate_wards

SIMPLEX_WEIGHTS = "(from archetype_weights where method = 'simplex')"


@pytest.mark.parametrize(
    ("of_wards", "of_seats", "kind", "part"),
    [
        ("ward_archetypes", SIMPLEX_WEIGHTS, "archetype", "weight"),
        ("ward_groups", "seat_groups", "voter_group", "share"),
    ],
    ids=["archetypes", "groups"],
)
def test_a_seats_wards_have_about_its_mixture(sample, of_wards, of_seats, kind, part):
    gap, wards = sample.sql(f"""
        select max(abs(summed - {part})), sum(wards) / count(distinct {kind}) from (
            select seat_id, {kind}, sum({part} * share_of_seat) as summed,
                sum(share_of_ward) as wards
            from {of_wards} join ward_seats using (ward_id)
            where is_current and boundaries = 2024 group by all
        ) join {of_seats} using (seat_id, {kind})
    """).fetchall()[0]
    assert gap < 0.15
    assert wards == pytest.approx(len(sample.table("current_wards")))


def test_wards_archetypes_are_the_planted_ones(sample):
    simulated = simulate_wards()
    found = (
        sample.table("ward_archetypes")
        .df()
        .pivot(index="ward_id", columns="archetype", values="weight")
    )
    planted = pd.DataFrame(simulated.weights, simulated.wards["ward_code"])
    assert min(found.corrwith(planted[each]).max() for each in planted) > 0.85


@pytest.mark.parametrize("warehouse", ["sample", "real"])
def test_every_current_ward_has_an_estimate_that_adds_up(warehouse, request):
    tables = request.getfixturevalue(warehouse)
    wards = tables.sql("""
        select sum(share) as share, sum(win_probability) as chance,
            bool_and(share between share_lower and share_upper) as is_within,
            any_value(basis) as basis
        from current_wards left join ward_estimates using (ward_id)
        where nation <> 'Northern Ireland' group by ward_id
    """).df()
    assert wards[["share", "chance"]].to_numpy() == pytest.approx(1)
    assert wards["is_within"].all()
    assert {"latest election", "no local result"} <= set(wards["basis"])


def test_the_national_equivalent_vote_is_near_the_bbcs(real):
    table = against_the_bbc(real.table("national_equivalent_vote").df())
    assert (table["share"] - table["bbc"]).abs().mean(skipna=False) < 2


@pytest.mark.parametrize("warehouse", ["sample", "real"])
def test_each_kind_of_place_adds_up_to_the_flow_matrix(warehouse, request):
    tables = request.getfixturevalue(warehouse)
    cells = tables.sql("""
        select kind, place_kind, summed, voters from (
            select from_date, to_date, place_kind, origin, destination, sum(voters) as summed
            from place_flows group by all
        )
        join flow_matrix using (from_date, to_date, origin, destination)
        join comparisons using (from_date, to_date)
        where model = 'hierarchical'
    """).df()
    assert cells["summed"].to_numpy() == pytest.approx(cells["voters"].to_numpy(), rel=1e-6)
    wanted = {"archetype", "voter group", "region", "Degrees", "Muslim", "Routine", "Age65plus"}
    assert cells.groupby("kind")["place_kind"].agg(set).to_dict() == {
        "local": wanted,
        "general": wanted,
    }


def test_the_samples_planted_realignment_is_found(sample):
    # Labour's voters were made to go to Reform UK in industrial wards, and Green in graduates'.
    cells = (
        sample.sql("""
        from place_flows join comparisons using (from_date, to_date)
        where is_latest and place_kind = 'Degrees' and place = 'highest third'
    """)
        .df()
        .set_index(["origin", "destination"])
    )
    assert cells.loc[("Lab", "Grn"), "difference_lower"] > 0
    assert cells.loc[("Lab", "Ref"), "difference_upper"] < 0
    assert cells.drop("Lab", level="origin")["is_distinct"].mean() < 0.1
