"""`.plot()` gives a valid chart that draws the fit's own figures."""

import re

import numpy as np
import pandas as pd
import pytest
import vl_convert

import hustings
from hustings.charts.flows import flow_heatmap, flow_sankey

RESULTS = pd.DataFrame(
    {"Red": [0.44, 0.40, 0.47, 0.38, 0.43, 0.41], "Blue": [0.41, 0.46, 0.39, 0.45, 0.42, 0.44]},
    index=pd.date_range("2000-05-01", periods=6, freq="1461D"),
)
MATRIX = pd.DataFrame(
    {
        "origin": ["Red", "Red", "Blue", "Blue"],
        "destination": ["Red", "Blue", "Red", "Blue"],
        "share": [0.75, 0.25, 0.1, 0.9],
        "share_lower": [0.7, 0.2, 0.05, 0.85],
        "share_upper": [0.8, 0.3, 0.15, 0.95],
        "voters": [300, 100, 20, 180],
    }
)


def drawn(chart):
    return vl_convert.vegalite_to_svg(chart.to_dict())


def labels(chart):
    return set(re.findall(r">([^<>]+)</text>", drawn(chart)))


def test_the_heatmap_prints_each_share_and_interval():
    assert {"75%", "70\u201380", "10%", "5\u201315", "Red", "Blue"} <= labels(flow_heatmap(MATRIX))


def test_the_ends_of_the_sankey_are_as_long_as_their_voters():
    ends = re.findall(
        r'<line transform="translate[^"]*" x2="0" y2="([\d.]+)"', drawn(flow_sankey(MATRIX))
    )
    lengths = np.array(ends, dtype=float)
    assert 1200 * lengths / lengths.sum() == pytest.approx([400, 200, 320, 280])


@pytest.mark.parametrize("has_polls", [False, True])
def test_a_forecast_is_labelled_with_its_shares(has_polls):
    polls = pd.DataFrame({"Red": [0.3], "Blue": [0.55]}, pd.to_datetime(["2024-03-01"]))
    forecast = hustings.forecast_shares(RESULTS, "2024-05-01", polls if has_polls else None)
    shares = forecast.summary["share"].map("{:.0%}".format)
    assert {"Red", "Blue", *shares} <= labels(forecast.plot())


def test_a_stubborn_fit_plots_its_backtest():
    fit = hustings.fit_stubborn(RESULTS["Red"])
    chart = fit.plot()
    assert chart.data["share"].dropna().tolist() == pytest.approx(fit.backtest["share"].tolist())
    assert "Red" in labels(chart)


def test_archetypes_plot_their_profiles_and_votes():
    rng = np.random.default_rng(0)
    weights = rng.dirichlet([0.5] * 3, 60)
    census = pd.DataFrame(weights @ rng.random((3, 6)), columns=[f"age.{n}" for n in range(6)])
    fit = hustings.fit_archetypes(census, k=3)
    assert {*census.columns, f"{fit.z_scores.max(axis=None):+.1f}"} <= labels(fit.plot())
    votes = fit.votes(pd.DataFrame(weights, columns=["Red", "Blue", "Gold"]))
    assert {"Archetype 3", "Gold"} <= labels(votes.plot())


def test_a_projection_plots_each_partys_seats():
    previous = pd.DataFrame({"Red": [210, 150, 90, 120], "Blue": [120, 170, 220, 160]})
    chart = hustings.project_seats(previous, {"Red": 52, "Blue": 48}).plot()
    assert chart.data.groupby("party")["probability"].sum().tolist() == pytest.approx([1, 1])
    assert {"Red", "Blue", "Majority"} <= labels(chart)
