"""Seats won, nationally and one at a time."""

import altair as alt
import pandas as pd

from hustings.charts import style
from hustings.charts.style import estimate_tips, party_colour

BARS = 60  # across the range of seats


def total_distribution(
    distribution: pd.DataFrame, parties: pd.DataFrame | None = None
) -> alt.FacetChart:
    """The `probability` of each number of `seats` by party, against `majority_seats`."""
    step = max(1, round(int(distribution["majority_seats"].max()) * 1.5 / BARS))
    seats = alt.X("first:Q", title=None).axis(grid=False, tickCount=6)
    bars = (
        alt.Chart()
        .transform_calculate(first=f"{step} * floor(datum.seats / {step})")
        .transform_aggregate(chance="sum(probability)", groupby=["first", "party_colour"])
        .transform_calculate(next=f"datum.first + {step}", last=f"datum.first + {step - 1}")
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
        majority.mark_text(
            text="Majority", align="left", dx=4, y=6, fontSize=11, color=style.MUTED
        ),
        by="party_name",
        order=alt.EncodingSortField("expected", op="sum", order="descending"),
        height=52,
        narrowest=1000,
    ).resolve_scale(y="independent")
    chart = chart.properties(columns=1, spacing=8)
    chart.spec.width = style.WIDTH
    return style.with_parties(chart, parties, "party").transform_calculate(
        expected="datum.seats * datum.probability"
    )


def seat_shares(projection: pd.DataFrame, parties: pd.DataFrame | None = None) -> alt.LayerChart:
    """One seat: each party's projected share and interval, with a diamond for last time."""
    order = alt.EncodingSortField("share", op="max", order="descending")
    bars = alt.Chart().encode(
        alt.Y("label:N", title=None, sort=order),
        tooltip=[
            *estimate_tips("share"),
            alt.Tooltip("previous_share:Q", title="Last time", format=".1%"),
        ],
    )
    chart = style.single(
        projection,
        bars.mark_bar(height=18).encode(
            alt.X("share:Q", title=None, axis=style.PERCENT_AXIS), party_colour()
        ),
        bars.mark_rule(color=style.INK, aria=False).encode(x="share_lower:Q", x2="share_upper:Q"),
        bars.mark_point(shape="diamond", fill="white", stroke=style.INK, size=60, opacity=1).encode(
            x="previous_share:Q"
        ),
        height=alt.Step(30),
    )
    return style.with_parties(chart, parties, "party").transform_calculate(
        label=style.short_name("party")
    )
