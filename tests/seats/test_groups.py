import numpy as np
import pandas as pd
import pytest

import hustings
from tests.seats.worlds import PARTIES, TARGET, last_result, vote_of, voter_groups

PREVIOUS, GROUPS = last_result(), voter_groups()


def project(*rows, groups=GROUPS):
    stated = pd.DataFrame(rows, columns=["voter_group", "origin", "destination", "share"])
    return hustings.project_seats(
        PREVIOUS, TARGET, groups=groups, stated_flows=stated, simulations=100
    )


@pytest.mark.parametrize("rows", [[], [("young", "Red", "Teal", 0.6)]])
def test_flows_add_up_to_the_last_result_the_groups_and_the_target(rows):
    flows = project(*rows).group_flows
    sizes = PREVIOUS.sum(axis=1)
    totals = {
        "origin": PREVIOUS.sum(),
        "voter_group": sizes @ GROUPS,
        "destination": TARGET * sizes.sum(),
    }
    for column, expected in totals.items():
        found = flows.groupby(column)["voters"].sum()
        np.testing.assert_allclose(found[expected.index], expected, rtol=1e-5)
    np.testing.assert_allclose(flows.groupby(["voter_group", "origin"])["share"].sum(), 1)


def test_a_group_holds_more_of_the_party_that_is_strong_where_it_lives():
    voters = project().group_flows.groupby(["voter_group", "origin"])["voters"].sum().unstack()
    assert voters.idxmax(axis=1)[["young", "rural"]].tolist() == ["Red", "Blue"]


def test_a_stated_flow_moves_the_seats_where_that_group_lives():
    plain, stated = project(), project(("young", "Red", "Teal", 0.6))
    gain = stated.shares["Teal"] - plain.shares["Teal"]
    assert gain.corr(GROUPS["young"]) > 0.8
    np.testing.assert_allclose(vote_of(stated.shares, PREVIOUS), TARGET, atol=1e-6)
    flows = stated.group_flows.set_index(["voter_group", "origin", "destination"])
    assert 0.25 < flows.loc[("young", "Red", "Teal"), "share"] < 0.6  # adjusted to the target
    assumed = flows.index[flows["basis"] == "assumed"]
    assert list(assumed) == [("young", "Red", party) for party in PARTIES]
    assert set(flows["basis"]) == {"assumed", "estimated"}


def test_stating_the_flows_that_were_projected_changes_them_no_further():
    cells = ["voter_group", "origin", "destination", "share"]
    flows = project().group_flows
    again = project(*flows[cells].itertuples(index=False)).group_flows
    np.testing.assert_allclose(again["share"], flows["share"], atol=1e-5)


def test_without_groups_everyone_has_common_flows():
    flows = project(groups=None).group_flows
    assert set(zip(flows["voter_group"], flows["basis"], strict=True)) == {("All voters", "common")}


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([("old", "Red", "Teal", 0.5)], "voter_group 'old'. Use one of: young"),
        ([("young", "Red", "Pink", 0.5)], "destination 'Pink'"),
        ([("young", "Red", "Teal", 60)], "from Red in the group young add up to 60"),
        ([("young", "Red", "Teal", -0.1)], "a number from zero up"),
        ([("young", "Red", "Teal", 0.1)] * 2, "twice"),
    ],
)
def test_bad_stated_flows_are_refused(rows, message):
    with pytest.raises(hustings.InputError, match=message):
        project(*rows)
