"""Flows among those who voted twice, and origins that hardly stood."""

import numpy as np
import pandas as pd
import pytest

from hustings import fit_flows
from hustings.flows.hierarchical.simulate import simulate_areas

AREAS = simulate_areas(60, "ABCD")


def test_among_voters_is_each_draw_without_the_non_voters():
    fit = fit_flows(AREAS.before, AREAS.after, non_voter="d")
    draws = fit.draws.query("origin != 'D' and destination != 'D'")
    rows = draws.groupby(["chain", "draw", "origin"])["voters"].transform("sum")
    by_cell = (draws["voters"] / rows).groupby([draws["origin"], draws["destination"]])
    found = fit.among_voters
    assert list(found) == list(fit.matrix)
    assert found["share"].tolist() == pytest.approx(by_cell.mean().tolist())
    assert found["share_upper"].tolist() == pytest.approx(by_cell.quantile(0.9).tolist())
    assert found["voters"].tolist() == pytest.approx(
        fit.matrix.merge(found[["origin", "destination"]])["voters"].tolist()
    )
    assert fit.among_voters_percentages.shape == (3, 3)


@pytest.mark.filterwarnings("ignore::UserWarning")
def test_an_option_that_the_two_tables_spell_differently_is_one_option():
    before = AREAS.before.set_axis(["Red 2024", "Blue", "Gold", "Abstention"], axis="columns")
    after = AREAS.after.set_axis(["Red votes", "Blue", "Gold", "DNV"], axis="columns")
    fit = fit_flows(before, after, positions={"Red votes": "left", "Blue": "right"})
    assert fit.among_voters_percentages.shape == (3, 3)
    assert (len(fit.net_flows), len(fit.claims)) == (4 * 3, 4 * 3 * 2)
    assert len(fit.problem.positions) == 2


def test_without_non_voters_everyone_voted_twice():
    fit = fit_flows(AREAS.before, AREAS.after)
    pd.testing.assert_frame_equal(fit.among_voters, fit.matrix)


@pytest.mark.parametrize(
    ("areas", "votes", "is_flagged"),
    [(9, 30, True), (9, 500, False), (60, 5, False)],
    ids=["few candidates", "regional", "small everywhere"],
)
def test_an_origin_that_hardly_stood_is_flagged_and_has_no_claims(areas, votes, is_flagged):
    minor = np.random.default_rng(0).poisson(votes, (2, len(AREAS.before)))
    earlier, later = np.where(AREAS.before.index < areas, minor, np.nan)
    fit = fit_flows(AREAS.before.assign(E=earlier), AREAS.after.assign(E=later))
    assert set(fit.matrix.query("hardly_stood")["origin"]) == ({"E"} if is_flagged else set())
    assert ("E" not in set(fit.claims["origin"])) == is_flagged
    assert ("E hardly stood" in repr(fit)) == is_flagged
    assert "E*" in fit.percentages.index or not is_flagged
