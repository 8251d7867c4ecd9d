"""Tables as people hand them to `fit_flows` give the clean table's answer, or name the cause."""

import numpy as np
import pandas as pd
import pytest

import hustings
from hustings.flows.simulate import simulate_linear

TRUTH = simulate_linear(60, ["A.B", "A", "B", "DNV"], seed=0)
SIZES = np.random.default_rng(0).integers(500, 3000, 60)
BEFORE, AFTER = (
    side.mul(SIZES, axis="index").rename(index=str) for side in (TRUTH.before, TRUTH.after)
)
pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def shares(before, after, model="baseline"):
    fit = hustings.fit_flows(before, after, model, approximate=True)
    return fit.matrix.set_index(["origin", "destination"])["share"]


def with_row(table, name, values):
    return pd.concat([table, pd.Series(values, table.columns).to_frame(name).T])


SAME = {
    "areas in another order": lambda b, a: (b, a[::-1]),
    "an area on one side": lambda b, a: (with_row(b, "gone", 5), with_row(a, "new", 5)),
    "an area with no votes": lambda b, a: (with_row(b, "empty", 0), with_row(a, "empty", 5)),
    "totals that differ": lambda b, a: (b * 0.8, a),
    "percentages on one side": lambda b, a: (100 * b.div(SIZES, axis="index"), a),
    "a total row": lambda b, a: (with_row(b, "TOTAL", b.sum()), with_row(a, "TOTAL", a.sum())),
    "an unnamed total row": lambda b, a: (with_row(b, "UK", b.sum()), with_row(a, "UK", a.sum())),
    "a total column": lambda b, a: (b.assign(Total=SIZES), a.assign(Valid=a.sum(axis="columns"))),
    "a turnout column": lambda b, a: (b.assign(**{"Turnout (%)": 40.5}), a),
    "an origin that nobody chose": lambda b, a: (b.assign(Z=0), a),
}


@pytest.mark.parametrize("model", ["baseline", "hierarchical"])
@pytest.mark.parametrize("change", SAME)
def test_an_untidy_table_gives_the_same_flows(change, model):
    untidy = shares(*SAME[change](BEFORE, AFTER), model)
    pd.testing.assert_series_equal(untidy, shares(BEFORE, AFTER, model), atol=5e-3)


def test_percentages_are_shares_and_voters_keep_their_units():
    fit = hustings.fit_flows(100 * TRUTH.before, 100 * TRUTH.after)
    fractions = hustings.fit_flows(TRUTH.before, TRUTH.after)
    np.testing.assert_allclose(fit.matrix["share"], fractions.matrix["share"], atol=1e-4)
    np.testing.assert_allclose(fit.by_area.groupby("area")["voters"].sum(), 100)


def test_nobody_flows_to_an_option_that_nobody_chose():
    found = shares(BEFORE, AFTER.assign(Z=np.nan))
    assert (found.xs("Z", level="destination") == 0).all()
    np.testing.assert_allclose(found.groupby("origin").sum(), 1)


def test_non_voters_at_a_turnout_of_one_half_are_not_a_total():
    half = BEFORE.assign(DNV=BEFORE.drop(columns="DNV").sum(axis="columns"))
    assert "DNV" in shares(half, AFTER).index.get_level_values("origin")


def test_a_name_in_another_case_is_the_same_party():
    np.testing.assert_allclose(
        shares(BEFORE, AFTER.rename(columns=str.lower)), shares(BEFORE, AFTER)
    )


def test_areas_left_out_are_recorded_and_warned_of():
    with pytest.warns(UserWarning, match="only in before: 0"):
        fit = hustings.fit_flows(BEFORE, AFTER[1:])
    assert fit.excluded.to_dict() == {"0": "only in before"}


def test_a_prediction_gives_nothing_to_a_party_that_will_not_stand():
    fit = hustings.fit_flows(BEFORE, AFTER, "baseline", approximate=True)
    predicted = fit.predict(BEFORE, standing=pd.DataFrame({"B": False}, BEFORE.index))
    assert (predicted["B"] == 0).all()
    np.testing.assert_allclose(predicted.sum(axis="columns"), 1)
    assert (fit.predict(BEFORE) - TRUTH.after.rename(index=str)).abs().mean(axis=None) < 0.01


def test_a_fit_shows_itself_as_text_a_table_and_a_chart():
    fit = hustings.fit_flows(BEFORE.rename(columns={"A": "<b>"}), AFTER)
    assert "60 areas" in repr(fit)
    assert "&lt;b&gt;" in fit._repr_html_()
    assert len(fit.plot().data) == len(fit.matrix)


def test_net_flows_sources_and_claims_agree_with_the_matrix():
    fit = hustings.fit_flows(BEFORE, AFTER, "baseline", approximate=True)
    voters = fit.matrix.set_index(["origin", "destination"])["voters"]
    net = fit.net_flows.set_index(["origin", "destination"])["voters"]
    assert net["A", "DNV"] == pytest.approx(voters["A", "DNV"] - voters["DNV", "A"])
    sources = fit.vote_sources.set_index(["destination", "origin"])["share"]
    assert sources["B", "A"] == pytest.approx(voters["A", "B"] / voters[:, "B"].sum(), abs=1e-3)
    losses = voters["A"].drop("A")
    claims = fit.claims.set_index(["origin", "destination", "other_destination"])["probability"]
    assert claims["A", losses.idxmax(), losses.idxmin()] > 0.99
    assert claims["A", losses.idxmin(), losses.idxmax()] < 0.01


@pytest.mark.parametrize(
    ("before", "options", "cause"),
    [
        (pd.concat([BEFORE, BEFORE[:1]]), {}, "repeated area: 0"),
        (BEFORE.assign(A=-1), {}, "row 0: A is -1 .*cannot be negative"),
        (BEFORE.assign(A="many"), {}, "A has words or codes, such as many.*Give a number"),
        (BEFORE.assign(A=np.inf), {}, "A is inf .*Give a number"),
        (BEFORE.assign(a=AFTER["B"]), {}, "two columns for a"),
        (BEFORE[["A"]], {}, "at least two options"),
        (BEFORE.rename(index="x{}".format), {}, "No area has votes in both"),
        (pd.DataFrame(np.ones((3, 40))), {}, "the limit is 30"),
        (pd.DataFrame(np.ones((1_000_002, 2))), {}, "the limit is 1,000,000"),
        (BEFORE[:4], {"model": "baseline"}, "more areas than options"),
        (BEFORE, {"model": "best"}, "no model best"),
        (BEFORE, {"new_party": "Z"}, "new_party is Z"),
        (BEFORE, {"groups": ["x"]}, "a label for each row"),
        (BEFORE, {"zeros": [("A", "Z")]}, "zeros names Z"),
        (BEFORE, {"zeros": ("A.B", "B")}, "zeros must be .* pairs"),
        (BEFORE, {"seed": -1}, "seed is -1"),
        (BEFORE, {"draws": "many"}, "draws is 'many'"),
        (BEFORE, {"prior": np.ones((4, 4))}, "prior must be a pandas DataFrame"),
        (BEFORE, {"model": "baseline", "prior": {"retention": "high"}}, "retention is high"),
        (BEFORE, {"interval": 80}, "as a fraction"),
        (BEFORE, {"model": "baseline", "prior": {"retention": 70}}, "fractions"),
        (BEFORE, {"model": "baseline", "covariates": BEFORE}, "Only model"),
    ],
)
def test_what_cannot_be_used_names_its_cause(before, options, cause):
    with pytest.raises(hustings.InputError, match=cause):
        hustings.fit_flows(before, AFTER, **options)
