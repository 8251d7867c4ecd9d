"""What holds of the built-in model in any country."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hustings.seats.assembly import build_contest
from hustings.seats.model import INGREDIENTS, LocalShape
from hustings.seats.priors import DEFAULT_MODEL
from tests.seats.worlds import TARGET, last_result, shares_of, vote_of

NAMES = ["A", "B", "Others", "C", "D", "E"]
countries = given(st.integers(2, 60), st.integers(2, 6), st.integers(0, 10_000))
quickly = settings(max_examples=25, deadline=None, derandomize=True)


def country(seats, parties, seed):
    """Its last result, and all that can be known of its seats but their members."""
    generator = np.random.default_rng(seed)
    previous = pd.DataFrame(generator.gamma(3, 1000, (seats, parties)), columns=NAMES[:parties])
    cells = pd.MultiIndex.from_product(
        [previous.index, previous.columns, ["kind_of_place", "own_wards"]],
        names=["seat_id", "party", "signal"],
    )
    return previous, {
        "groups": pd.DataFrame(generator.dirichlet([1, 1, 1], seats)),
        "blocs": [["A", "C"]],
        "signals": cells.to_frame(index=False).assign(value=generator.normal(0, 0.03, len(cells))),
    }


@quickly
@countries
def test_with_no_swing_only_incumbency_moves_a_seat(seats, parties, seed):
    previous, known = country(seats, parties, seed)
    contest = build_contest(previous, vote_of(shares_of(previous), previous), **known)
    shares = DEFAULT_MODEL.without("incumbency").shares(contest)
    np.testing.assert_allclose(shares, contest.previous, atol=1e-6)
    assert (contest.winners(DEFAULT_MODEL.shares(contest)) == contest.holder.argmax(axis=1)).all()


@quickly
@countries
def test_reasons_add_up_and_one_switched_off_counts_for_nothing(seats, parties, seed):
    previous, known = country(seats, parties, seed)
    target = pd.Series(np.random.default_rng(seed).dirichlet([5] * parties), previous.columns)
    contest = build_contest(previous, target, **known)
    total = contest.previous + sum(DEFAULT_MODEL.reasons(contest).values())
    np.testing.assert_allclose(total, DEFAULT_MODEL.shares(contest), atol=1e-9)
    for reason in INGREDIENTS:
        assert not DEFAULT_MODEL.without(reason).reasons(contest)[reason].any()


def test_a_strong_independent_does_not_follow_the_others_national_vote():
    previous = last_result()
    previous["Others"] = 0.03 * previous.sum(axis=1)
    previous.loc["seat 0", "Others"] = previous.loc["seat 0"].sum()
    independent = []
    for others in (0.01, 0.04, 0.1):
        target = pd.concat([(1 - others) * TARGET, pd.Series({"Others": others})])
        contest = build_contest(previous, target)
        shares = DEFAULT_MODEL.shares(contest)
        assert contest.seats[contest.winners(shares) == 4].tolist() == ["seat 0"]
        independent.append(shares[0, 4])
    assert max(independent) < 2 * min(independent)  # while the national share grows tenfold


@pytest.mark.parametrize("others", [0.01, 0.001], ids=["they hold on", "they collapse"])
@pytest.mark.parametrize("rates", [{}, {"proportional_loss": 0.5}], ids=["no wards", "wards"])
def test_a_new_party_does_not_inherit_an_independents_stronghold(others, rates):
    previous = last_result()
    previous["Others"] = 0.03 * previous.sum(axis=1)
    previous.loc["seat 0", "Others"] = previous.loc["seat 0"].sum()
    target = pd.concat([(0.96 - others) * TARGET, pd.Series({"Others": others, "New": 0.04})])
    contest = build_contest(previous, target)
    swing = dict(zip(contest.parties, contest.swing[0], strict=True))
    new = replace(DEFAULT_MODEL, local={"May": LocalShape(swing, rates)}).shares(contest)[:, -1]
    assert new[0] < 1.1 * target["New"]


def test_a_new_party_does_best_where_its_ally_did():
    previous = last_result()
    target = pd.concat([0.95 * TARGET, pd.Series({"New": 0.05})])
    contest = build_contest(previous, target, blocs=[["Blue", "New"]])
    new = DEFAULT_MODEL.shares(contest)[:, -1]
    assert np.corrcoef(new, shares_of(previous)["Blue"])[0, 1] > 0.8
