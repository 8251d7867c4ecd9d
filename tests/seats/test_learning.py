from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

import hustings
from hustings.seats import Evidence, SwingModel, learn_swing
from hustings.seats.backtest import Backtest
from hustings.seats.history import PastElection
from hustings.seats.poll_backtest import poll_backtests
from hustings.seats.priors import DEFAULT_MODEL, UNINFORMED_MODEL
from hustings.seats.terms import Term
from tests.seats.worlds import (
    BLOCS,
    PARTIES,
    TARGET,
    last_result,
    rural_surge,
    shares_of,
    tactical_election,
    vote_of,
    voter_groups,
    with_noise,
)

PREVIOUS = last_result()
WARDS = last_result(400, seed=5, prefix="ward")


def project(previous, target, **settings):
    return hustings.project_seats(previous, target, **{"simulations": 100} | settings)


def error(truth, **settings):
    shares = project(PREVIOUS, vote_of(truth, PREVIOUS), **settings).shares
    return (shares - truth).abs().mean(axis=None)


def test_known_coefficients_are_recovered():
    known = {Term("loyalty"): 2.5, Term("same_bloc"): 1.0, Term("strength"): 0.5}
    truth = replace(UNINFORMED_MODEL, coefficients=known)
    evidence = []
    for seed, target in enumerate([TARGET, TARGET.set_axis(PARTIES[::-1])]):
        before = last_result(seed=seed)
        after = project(before, target, blocs=BLOCS, model=truth).shares
        evidence.append(Evidence(before, with_noise(after, 0.001, seed)))
    learned = learn_swing(evidence, BLOCS, prior=UNINFORMED_MODEL).coefficients
    assert [learned[term] for term in known] == pytest.approx(list(known.values()), abs=0.15)


def test_tactical_voting_in_a_small_local_swing_carries_over_to_a_large_one():
    truth, local = tactical_election(PREVIOUS), tactical_election(WARDS, fall=0.25)
    evidence = [(WARDS, with_noise(local, 0.02, 0))]
    assert error(truth, blocs=BLOCS, evidence=evidence) < 0.7 * error(truth, blocs=BLOCS)


def test_local_evidence_of_an_opposite_swing_is_ignored():
    backwards = [(tactical_election(WARDS), WARDS)]
    truth = tactical_election(PREVIOUS)
    assert error(truth, evidence=backwards) == pytest.approx(error(truth), rel=0.01)


def test_an_earlier_general_election_shows_which_group_a_party_rises_in():
    groups = voter_groups()
    earlier = with_noise(shares_of(PREVIOUS), 0.05, 1)
    evidence = (earlier, with_noise(rural_surge(earlier, groups), 0.01, 2))
    truth = rural_surge(PREVIOUS, groups)
    assert error(truth, groups=groups, evidence=evidence) < 0.6 * error(truth, groups=groups)


@pytest.mark.parametrize("noise", [0.015, 0.06])
def test_intervals_learn_the_size_of_past_errors(noise):
    def election(seed):
        before = last_result(seed=seed)
        return before, with_noise(project(before, TARGET).shares, noise, seed)

    model = learn_swing([Evidence(*election(seed)) for seed in range(4)], prior=UNINFORMED_MODEL)
    before, after = election(9)
    projection = project(before, TARGET, model=model, simulations=2000)
    is_inside = (projection.share_lower <= after) & (after <= projection.share_upper)
    assert 0.72 < is_inside.mean(axis=None) < 0.88


def test_an_elections_errors_are_measured_without_learning_from_it():
    groups = voter_groups()
    surge = rural_surge(PREVIOUS, groups)
    # The groups would explain this surge, but only to a model that had already seen it.
    seen, unseen = (
        learn_swing([Evidence(PREVIOUS, surge, groups=given)], prior=UNINFORMED_MODEL)
        for given in (groups, None)
    )
    assert seen.errors["flows"]["log_size"] == pytest.approx(unseen.errors["flows"]["log_size"])


def test_errors_that_regions_share_are_found():
    regions = pd.Series(np.arange(len(PREVIOUS)) % 10, PREVIOUS.index)
    expected = project(PREVIOUS, TARGET).shares

    def shared_part(regional_noise):
        evidence = []
        for seed in range(3):
            shifts = np.random.default_rng(seed).normal(0, regional_noise, (10, 4))[regions]
            after = with_noise((np.sqrt(expected) + shifts) ** 2, 0.02, seed + 10)
            evidence.append(Evidence(PREVIOUS, after, subregions=regions))
        return learn_swing(evidence, prior=UNINFORMED_MODEL).errors["flows"]["locality"]

    assert shared_part(0) < 0.06 and shared_part(0.03) > 0.35


def test_learning_alone_needs_to_be_told_which_pairs_are_local():
    with pytest.raises(hustings.InputError, match="Give each pair as Evidence"):
        learn_swing([(PREVIOUS, PREVIOUS)])


def test_a_model_survives_being_stored_as_a_table():
    evidence = [
        Evidence(PREVIOUS, tactical_election(PREVIOUS), groups=voter_groups()),
        Evidence(WARDS, tactical_election(WARDS), local=True, name="May"),
    ]
    model = learn_swing(evidence, BLOCS)
    assert model != DEFAULT_MODEL
    assert SwingModel.from_frame(model.to_frame()) == model


def scores(*outcomes):
    elections = []
    for year, after in enumerate(outcomes, start=2001):
        votes = after.mul(PREVIOUS.sum(axis=1), axis=0)
        results = Evidence(PREVIOUS, votes)
        elections.append(PastElection(pd.Timestamp(year, 5, 1), results, votes.idxmax(axis=1)))
    table = Backtest(elections, BLOCS, PARTIES).tables(interval=0.8, seed=0)["backtests"]
    return table.set_index([table["election_date"].dt.year, "method"])


def test_a_backtest_learns_neither_from_its_own_election_nor_walking_forward_from_later_ones():
    tactical = tactical_election(PREVIOUS)
    even = project(PREVIOUS, TARGET, method="uniform_swing").shares
    alone, followed = scores(tactical), scores(tactical, even)
    uninformed = error(tactical, blocs=BLOCS, model=UNINFORMED_MODEL)
    assert alone.loc[(2001, "flows"), "mae"] == pytest.approx(uninformed)
    assert followed.loc[(2001, "flows_walk_forward"), "mae"] == pytest.approx(uninformed)
    assert followed.loc[(2001, "flows"), "mae"] != pytest.approx(uninformed, rel=0.01)
    assert followed.loc[(2002, "uniform_swing"), "mae"] < 0.002


def from_polls(polled, spread, teal_seats=None):
    """The backtest of an election that went just as uniform swing to TARGET says."""
    date = pd.Timestamp(2001, 5, 1)
    after = project(PREVIOUS, TARGET, method="uniform_swing").shares * 1000
    after["Teal"] = after["Teal"].iloc[:teal_seats]
    sides = {
        "previous_votes": PREVIOUS,
        "previous_best_votes": PREVIOUS,
        "votes": after,
        "best_votes": after,
    }
    pairs = pd.DataFrame({name: votes.stack() for name, votes in sides.items()})
    pairs = pairs.rename_axis(["seat_id", "party"]).reset_index()
    swing = np.outer(np.random.default_rng(0).normal(0, spread, 200), [1, -1, 0, 0])
    draws = pd.DataFrame(polled.to_numpy() + swing - swing.mean(axis=0), columns=PARTIES)
    draws = draws.rename_axis(index="draw", columns="party").stack().reset_index(name="share")
    return poll_backtests(
        draws=draws.assign(election_date=date),
        models=DEFAULT_MODEL.to_frame().assign(election_date=date),
        signals=pd.DataFrame(columns=["election_date", "seat_id", "party", "signal", "value"]),
        pairs=pairs.assign(
            election_date=date,
            previous_date=pd.Timestamp(1997, 5, 1),
            nation=None,
            region=None,
            terms_served=None,
        ),
        groups=pd.DataFrame(columns=["seat_id"]),
        parties=pd.DataFrame({"party": PARTIES, "kind": "main"}),
        blocs=pd.DataFrame(columns=["bloc", "party"]),
        interval=0.8,
        seed=0,
    )


def test_a_backtest_from_polls_inherits_their_miss_and_their_doubt():
    missed = TARGET + np.array([-0.06, 0.06, 0, 0])
    right, sure, unsure = (
        from_polls(*polls)["backtests"].set_index("method").loc["uniform_swing_from_polls"]
        for polls in [(TARGET, 0.001), (missed, 0.001), (missed, 0.07)]
    )
    assert right["wrong_seats"] == 0 and right["mae"] < 0.001
    assert sure["mae"] == pytest.approx(0.03, abs=0.001) and sure["wrong_seats"] > 10
    # Doubt brings in Red's and Blue's totals. Gold's then lies on the very edge of its interval.
    assert sure["totals_coverage"] == 0.25 and unsure["totals_coverage"] >= 0.75


def test_polls_that_the_candidates_could_not_have_met_give_a_note_and_no_score():
    found = from_polls(TARGET, 0.001, teal_seats=3)
    assert list(found) == ["notes"] and "Teal cannot have 16.0%" in found["notes"]["note"].item()
