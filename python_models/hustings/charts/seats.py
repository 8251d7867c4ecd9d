"""Seats won, nationally and one at a time."""

import altair as alt
import pandas as pd

from hustings.charts import style
from hustings.charts.style import party_colour

BARS = 60  # across the range of seats


def total_distribution(
    distribution: pd.DataFrame, parties: pd.DataFrame | None = None
) -> alt.FacetChart:
    """The `probability` of each number of `seats` by party, against `majority_seats`.

    A party's `summary`, if the rows have one, follows its name.
    """
    seats = alt.X("first:Q", title=None).axis(grid=False, tickCount=6)
    bars = (
        alt.Chart()
        .transform_calculate(step=f"max(1, round(datum.majority_seats * 1.5 / {BARS}))")
        .transform_calculate(first="datum.step * floor(datum.seats / datum.step)")
        .transform_aggregate(chance="sum(probability)", groupby=["first", "step", "party_colour"])
        .transform_calculate(next="datum.first + datum.step", last="datum.next - 1")
        .mark_rect(stroke="white", strokeWidth=0.5)
        .encode(seats, alt.Y("chance:Q", axis=None), party_colour(), x2="next:Q", y2=alt.datum(0))
        .encode(
            tooltip=[
                alt.Tooltip("first:Q", title="Seats from"),
                alt.Tooltip("last:Q", title="Seats to"),
                alt.Tooltip("chance:Q", title="Chance", format=".1%"),
            ]
        )
    )
    majority = alt.Chart().transform_aggregate(first="max(majority_seats)").encode(seats)
    chart = style.panels(
        distribution,
        bars,
        majority.mark_rule(strokeDash=[3, 3], color=style.INK),
        *style.with_halo(
            majority, text="Majority", align="left", dx=4, y=6, fontSize=11, color=style.MUTED
        ),
        by="heading",
        order=alt.EncodingSortField("expected", op="sum", order="descending"),
        height=52,
        narrowest=1000,
    ).resolve_scale(y="independent")
    chart = chart.properties(columns=1, spacing=8)
    chart.spec.width = style.WIDTH
    return style.with_parties(chart, parties, "party").transform_calculate(
        expected="datum.seats * datum.probability",
        heading="datum.party_name + (datum.summary ? ': ' + datum.summary : '')",
    )


def seat_shares(projection: pd.DataFrame, parties: pd.DataFrame | None = None) -> alt.LayerChart:
    """One seat: each party's projected share and interval, with a diamond for last time."""
    order = alt.EncodingSortField("share", op="max", order="descending")
    names = alt.Y("label:N", title=None, sort=order).axis(labelPadding=style.FIGURE_ROOM)
    stood = alt.Chart().transform_filter("datum.previous_share > 0")
    last_time = stood.encode(
        names,
        x="previous_share:Q",
        tooltip=alt.Tooltip("previous_share:Q", title="Last time", format=".1%"),
    )
    chart = style.single(
        projection,
        *style.labelled_bars(names, "share", party_colour(), 18),
        last_time.mark_point(shape="diamond", fill="white", stroke=style.INK, size=60, opacity=1),
        height=alt.Step(30),
    )
    return style.with_parties(chart, parties, "party").transform_calculate(
        label=style.short_name("party")
    )


def seat_reasons(reasons: pd.DataFrame, parties: pd.DataFrame | None = None) -> alt.FacetChart:
    """One seat: the `change` that each `reason` makes to a party's share, in points."""
    bars = alt.Chart().encode(
        alt.X("points:Q", axis=None), alt.Y("reason:N", title=None, sort=None)
    )
    chart = style.panels(
        reasons,
        bars.mark_bar(height=12).encode(party_colour()),
        bars.transform_calculate(end="max(datum.points, 0)", figure=style.signed("points"))
        .mark_text(align="left", dx=5, aria=False)
        .encode(x="end:Q", text="figure:N"),
        by="heading",
        order=None,
        height=alt.Step(18),
        narrowest=1000,
        labels=160,
    )
    return (
        style.with_parties(chart, parties, "party")
        .transform_calculate(points="100 * datum.change")
        .transform_joinaggregate(total="sum(points)", groupby=["party"])
        .transform_calculate(heading=f"datum.party_name + ' ' + ({style.signed('total')})")
    )
