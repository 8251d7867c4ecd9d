"""Regional votes, tactical voting, pacts and coalitions, through `project_seats`."""

from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import hustings
from tests.seats.worlds import BLOCS, PARTIES, TARGET, last_result, vote_of, voter_groups

PREVIOUS = last_result(60)
NATIONS = pd.Series(["North"] * 12 + ["South"] * 48, PREVIOUS.index)
REGIONS = NATIONS.where(np.arange(60) < 45, "Capital")
WITH_ISLES = PREVIOUS.assign(Isles=PREVIOUS["Red"].where(NATIONS == "North"))
any_election = given(
    st.integers(0, 10_000), st.permutations(PARTIES), st.floats(0, 1), st.booleans()
)
quickly = settings(max_examples=20, deadline=None, derandomize=True)


def project(previous=PREVIOUS, targets=TARGET, **supposed):
    return hustings.project_seats(previous, targets, **{"simulations": 200} | supposed)


def by_region(votes, previous=WITH_ISLES, targets=None):
    targets = {"Red": 38, "Blue": 30} if targets is None else targets
    return project(previous, targets, regions=NATIONS, subregions=REGIONS, regional_votes=votes)


def unchanged(votes, **supposed):
    """Seats that all vote alike, with no swing."""
    previous = pd.DataFrame([votes] * 3)
    return project(previous, previous.sum(), method="uniform_swing", **supposed)


def random_election(seed, has_blocs):
    vote = pd.Series(np.random.default_rng(seed).dirichlet([6] * 4), PARTIES)
    blocs = BLOCS if has_blocs else None
    return {"previous": last_result(30, seed), "targets": vote, "blocs": blocs, "seed": seed}


@quickly
@any_election
def test_tactical_voting_against_a_party_never_gains_it_a_seat(seed, order, share, has_blocs):
    election, party = random_election(seed, has_blocs), order[0]
    plain, tactical = project(**election), project(**election, against={party: share})
    assert (tactical.seat_draws[party] <= plain.seat_draws[party]).all()
    assert (tactical.win_probability[party] <= plain.win_probability[party]).all()
    assert (plain.winners[tactical.winners == party] == party).all()
    np.testing.assert_allclose(tactical.shares[party], plain.shares[party])
    np.testing.assert_allclose(tactical.shares.sum(axis=1), 1)


@quickly
@any_election
def test_a_pact_never_adds_to_its_partners_votes(seed, order, share, has_blocs):
    election, partners = random_election(seed, has_blocs), order[: 2 + seed % 2]
    plain, pact = project(**election), project(**election, pacts={tuple(partners): share})
    before, after = plain.shares[partners], pact.shares[partners]
    assert (after.sum(axis=1) <= before.sum(axis=1) + 1e-12).all()
    assert (after.max(axis=1) >= before.max(axis=1) - 1e-12).all()
    assert after.idxmax(axis=1).equals(before.idxmax(axis=1))
    assert ((after > 0).sum(axis=1) == 1).all()
    assert not pact.win_probability[partners].to_numpy()[after == 0].any()
    np.testing.assert_allclose(pact.shares.sum(axis=1), 1)


@quickly
@any_election
def test_reasons_add_up(seed, order, share, has_blocs):
    election = random_election(seed, has_blocs)
    flows = pd.DataFrame({"origin": [order[0]], "destination": order[1], "share": share / 2})
    supposed = {"pacts": [order[:2]]} if seed % 2 else {"against": {order[0]: share}}
    projection = project(**election, groups=voter_groups(30), stated_flows=flows, **supposed)
    change = projection.reasons.groupby(["seat", "party"])["change"].sum()
    seats = projection.by_seat.set_index(["seat", "party"])
    np.testing.assert_allclose(
        change[seats.index], seats.eval("share - previous_share"), atol=1e-12
    )


@pytest.mark.parametrize(
    ("votes", "against", "expected"),
    [
        ([30, 10, 20, 40], {"Teal": 0.5}, [40, 10, 10, 40]),  # its ally's voters stay
        ([20, 10, 30, 40], {"Teal": 50}, [10, 10, 40, 40]),
        ([35, 40, 15, 10], {"Teal": 0.5}, [35, 40, 15, 10]),  # it is no threat
        ([20, 35, 10, 35], {"Teal": 0.5, "Blue": 0.5}, [25, 35, 5, 35]),  # nobody moves twice
    ],
)
def test_opponents_back_the_best_placed_of_them(votes, against, expected):
    projection = unchanged(dict(zip(PARTIES, votes, strict=True)), blocs=BLOCS, against=against)
    assert (100 * projection.shares.iloc[0]).tolist() == pytest.approx(expected)


def test_tactical_voting_costs_a_party_seats():
    plain, tactical = project(), project(against={"Red": 0.4})
    assert tactical.totals.loc["Red", "seats"] < 0.8 * plain.totals.loc["Red", "seats"]


def test_those_who_do_not_follow_a_pact_go_to_its_rivals():
    projection = unchanged(
        {"Red": 40, "Blue": 30, "Gold": 10, "Teal": 20}, pacts={"Blue+Teal": 0.5}
    )
    assert (100 * projection.shares.iloc[0]).tolist() == pytest.approx([48, 40, 12, 0])
    assert "Blue in 0, Teal in 3" in projection.notes[-1]


def test_regional_votes_are_met_and_the_national_vote_is_kept():
    votes = {"north": {"Isles": 40, "Red": 20}, "South": {"Gold": 22}, "Capital": {"Gold": 35}}
    projection = by_region(votes)
    shares, parts = projection.shares, [note.split(":")[0] for note in projection.notes[-3:]]
    assert sorted(parts) == ["In Capital", "In North", "In the rest of South"]

    def vote(seats):
        return 100 * vote_of(shares[seats], WITH_ISLES[seats])

    assert vote(NATIONS == "North")[["Isles", "Red"]].tolist() == pytest.approx([40, 20], abs=1e-4)
    assert vote(NATIONS == "South")["Gold"] == pytest.approx(22, abs=1e-4)
    assert vote(REGIONS == "Capital")["Gold"] == pytest.approx(35, abs=1e-4)
    assert vote(NATIONS.notna())[["Red", "Blue"]].tolist() == pytest.approx([38, 30], abs=1e-4)


def test_a_regional_vote_may_be_written_as_the_command_has_it():
    typed = by_region(None, targets={"Red": 38, "Blue": 30, "North:Isles": 40})
    pd.testing.assert_frame_equal(typed.shares, by_region({"North": {"Isles": 40}}).shares)


def test_a_regional_party_gives_way_to_votes_stated_in_its_region():
    shares = by_region({"North": {"Red": 60, "Blue": 35}}).shares
    assert 0 < shares.loc[NATIONS == "North", "Isles"].mean() < 0.05


def test_a_forecast_keeps_its_doubt_beside_a_regional_vote():
    draws = np.random.default_rng(0).dirichlet([35, 30, 18, 12, 5], 500)
    forecast = SimpleNamespace(draws=pd.DataFrame(draws, columns=WITH_ISLES.columns))
    plain, stated = (by_region(x, targets=forecast) for x in (None, {"North": {"Isles": 25}}))
    spreads = stated.seat_draws.std() / plain.seat_draws.std()
    assert spreads["Red"] == pytest.approx(1, abs=0.2) and spreads["Isles"] < 0.7


def test_flows_for_all_voters_are_those_of_each_group():
    cell = {"origin": "Red", "destination": "Teal", "share": 0.3}
    groups = voter_groups(60)
    tables = [[cell], [cell | {"voter_group": group} for group in groups]]
    everyone, each = (project(groups=groups, stated_flows=pd.DataFrame(x)) for x in tables)
    pd.testing.assert_frame_equal(everyone.shares, each.shares)
    assert (everyone.shares - project(groups=groups).shares).abs().max(axis=None) > 0.01
    assert "Red to Teal (All voters) from 30% to" in everyone.notes[-1]


def test_a_working_majority_leaves_out_members_who_do_not_vote():
    previous = pd.DataFrame({"Red": [99] * 5 + [1] * 3, "Blue": [1] * 5 + [99] * 3})
    projection = project(
        previous, previous.sum(), other_seats={"blue": 2, "Away": 2, "Isles": 1}, non_voting="away"
    )
    totals = projection.with_coalitions(["Red+Isles", ("Red", "Away")])
    assert (projection.majority, projection.working_majority) == (7, 6)
    chances = totals.filter(like="probability").rename(columns=lambda name: name.split("_")[0])
    assert totals.loc[["Red", "Blue"], "seats"].tolist() == [5, 5]
    assert chances.loc["Red"].to_dict() == {"majority": 0, "working": 0, "largest": 0.5}
    assert chances.loc["Red+Isles"].to_dict() == {"majority": 0, "working": 1, "largest": 1}
    assert chances.loc["Red+Away"].to_dict() == {"majority": 1, "working": 0, "largest": 1}


@pytest.mark.parametrize(
    ("votes", "message"),
    [
        ({"East": {"Red": 30}}, "Use one of: Capital, North, South"),
        ({"South": {"Isles": 5}}, "Isles does not stand in South"),
        ({"South": {"Red": 60}}, "Red cannot have .* as well as"),
        ({"North": {"Red": 70, "Blue": 40}}, "add up to 110%"),
        ({"North": {"Isles": 0.34}}, "24, not 0.24"),
    ],
)
def test_impossible_regional_votes_are_refused(votes, message):
    with pytest.raises(hustings.InputError, match=message):
        by_region(votes)


def test_a_regional_vote_that_contradicts_the_national_one_is_refused():
    with pytest.raises(hustings.InputError, match=r"Isles cannot have 2\.0% in all"):
        by_region({"North": {"Isles": 40}}, targets={"Red": 38, "Isles": 2})


@pytest.mark.parametrize(
    ("supposed", "message"),
    [
        ({"against": {"Red": 140}}, "from 0 to 1"),
        ({"against": "Red"}, "each party's share"),
        ({"against": {"Red": 0.4}, "blocs": [PARTIES[:3]]}, "two parties outside its bloc"),
        ({"pacts": ["Red+Gold", "Gold+Teal"]}, "Gold is in two pacts"),
        ({"pacts": "Red+red"}, "two or more different"),
        ({"regional_votes": {"North": {"Red": 30}}}, "each seat's region"),
    ],
)
def test_what_cannot_be_supposed_is_refused(supposed, message):
    with pytest.raises(hustings.InputError, match=message):
        project(**supposed)
