"""What the hierarchical model makes of the kind of problem, and of parties' positions."""

import numpy as np
import pandas as pd
import pytest

from hustings import fit_flows
from hustings.flows.hierarchical.simulate import simulate_areas

AREAS = simulate_areas(60, "ABCD", area_effect=0.2)
# One area, so the answer is the prior's.
UNCHANGED = pd.DataFrame([[3000, 3000, 2000, 2000]], columns=list("ABCD"))


def cell(fit, origin, destination, column="share"):
    return fit.matrix.set_index(["origin", "destination"])[column][origin, destination]


def second_round(first, seed=0):
    """C's voters go mostly to A, and D's to B."""
    random = np.random.default_rng(seed)
    to_a = random.binomial(first[["C", "D"]].astype(int), [0.8, 0.3]).sum(axis=1)
    return pd.DataFrame({"A": first["A"] + to_a, "B": first[["B", "C", "D"]].sum(axis=1) - to_a})


def turnout(votes):
    return pd.DataFrame({"Voted": votes["A"] + votes["B"], "DNV": votes["C"] + votes["D"]})


@pytest.mark.parametrize(
    ("before", "after", "kind"),
    [
        (AREAS.before, AREAS.after, "over_time"),
        (turnout(AREAS.before), turnout(AREAS.after), "over_time"),
        (AREAS.before, AREAS.after.set_axis(list("WXYZ"), axis=1), "same_day"),
        (AREAS.before, second_round(AREAS.before), "runoff"),
        (AREAS.before, turnout(AREAS.after), "groups"),
        (turnout(AREAS.before).set_axis(["Young", "Old"], axis=1), AREAS.after, "groups"),
        # A party that withdrew is no run-off where the others' votes go both ways.
        (
            AREAS.before,
            AREAS.after[["A", "B"]].assign(E=AREAS.after["C"] + AREAS.after["D"]),
            "over_time",
        ),
    ],
)
def test_the_kind_is_inferred_and_said(before, after, kind):
    fit = fit_flows(before, after)
    assert fit.kind == kind
    assert f"kind {kind}" in fit.assumptions[0]
    told = fit_flows(before, after, kind="same_day")
    assert told.kind == "same_day"
    assert not any("Read as" in note for note in told.assumptions)


@pytest.mark.parametrize("as_per_cents", [False, True])
def test_finalists_keep_their_voters(as_per_cents):
    tables = AREAS.before, second_round(AREAS.before)
    if as_per_cents:
        tables = [(100 * table.div(table.sum(axis=1), axis=0)).round(1) for table in tables]
    fit = fit_flows(*tables)
    assert cell(fit, "A", "A", "share_lower") == cell(fit, "B", "B", "share_lower") == 1
    assert [cell(fit, "C", "A"), cell(fit, "D", "A")] == pytest.approx([0.8, 0.3], abs=0.04)


def test_a_finalist_who_lost_votes_somewhere_keeps_most_and_no_area_is_refused():
    after = second_round(AREAS.before)
    after.iloc[0] += np.array([-1, 1]) * (after.iloc[0, 0] - AREAS.before.iloc[0, 0] + 10)
    fit = fit_flows(AREAS.before, after, kind="runoff")
    assert 0.9 < cell(fit, "A", "A") < 1
    assert "most of their voters" in fit.assumptions[0]


def test_geography_is_no_guide_to_turnout():
    # Everyone in an area is as likely to vote, and that chance is higher where A is strong.
    groups = AREAS.before
    chance = (
        0.4 + 0.3 * groups["A"] / groups.sum(axis=1) + np.random.default_rng(0).normal(0, 0.03, 60)
    )
    voted = (chance * groups.sum(axis=1)).round()
    after = pd.DataFrame({"Voted": voted, "DNV": groups.sum(axis=1) - voted})
    truth, naive = np.average(chance, weights=groups["A"]), 0.7
    assert abs(cell(fit_flows(groups, after), "A", "Voted") - truth) < (naive - truth) / 2


@pytest.mark.parametrize(
    "positions",
    [
        {"A": "soc", "B": "mrp", "C": "eco", "D": "nat"},
        {"A": "Centre-left", "B": "Conservative", "C": "Green", "D": "radical_right"},
        {"A": "government", "B": "opposition", "C": "government", "D": "opposition"},
        {"A": 4, "B": 7, "C": 2, "D": 9},
        {"A": -40, "B": -70, "C": -20, "D": -90},
    ],
)
def test_voters_move_between_parties_that_stand_near_each_other(positions):
    plain, placed = (
        fit_flows(UNCHANGED, UNCHANGED),
        fit_flows(UNCHANGED, UNCHANGED, positions=positions),
    )
    assert cell(plain, "C", "A") == pytest.approx(cell(plain, "C", "B"), rel=0.01)
    assert cell(placed, "C", "A") > 1.5 * cell(placed, "C", "B")
    assert cell(placed, "D", "B") > 1.5 * cell(placed, "D", "A")


def test_a_party_that_only_stood_more_widely_keeps_its_voters():
    areas = simulate_areas(200, area_effect=0.4, group_effect=0.4, context=3)
    before = areas.before.copy()
    before.loc[20:, "A"] += before.loc[20:, "D"]
    before.loc[20:, "D"] = np.nan
    everywhere = cell(fit_flows(areas.before, areas.after), "D", "D")
    assert cell(fit_flows(before, areas.after), "D", "D") > everywhere - 0.2


@pytest.mark.parametrize("seed", range(4))
def test_few_areas_that_obey_one_matrix_are_believed_as_counts_or_per_cents(seed):
    areas = simulate_areas(40, seed=seed, voters=1600)
    counts = [side.rename(columns={"D": "DNV"}) for side in (areas.before, areas.after)]
    per_cents = [(100 * side.div(side.sum(axis=1), axis=0)).round(1) for side in counts]
    fits = fit_flows(*counts), fit_flows(*per_cents)
    shares = [fit.matrix["share"].to_numpy() for fit in fits]
    assert shares[0] == pytest.approx(areas.shares.ravel(), abs=0.04)
    assert shares[1] == pytest.approx(shares[0], abs=0.015)
    assert all("one matrix" in fit.assumptions[-1] for fit in fits)
    assert "one matrix" not in fit_flows(*(side.head(2) for side in counts)).assumptions[-1]
