"""Kinds of voter, and how they vote."""

import altair as alt
import pandas as pd

from hustings.charts import style
from hustings.charts.style import estimate_tips, in_party_order, party_colour

STRONGEST_SCORE = 4  # standard deviations at which the profile's colours stop deepening


def elbow(curve: pd.DataFrame) -> alt.LayerChart:
    """How much of the census each number of archetypes rebuilds, with the chosen one marked."""
    points = alt.Chart().encode(
        alt.X("k:O", title="Number of archetypes").axis(labelAngle=0),
        alt.Y("r2:Q", title=None, axis=style.PERCENT_AXIS).scale(domain=[0, 1]),
        tooltip=["k:O", alt.Tooltip("r2:Q", title="Rebuilt", format=".1%")],
    )
    chosen = points.transform_filter("datum.chosen").transform_calculate(
        label="'Chosen: ' + format(datum.r2, '.0%')"
    )
    return style.single(
        curve,
        points.mark_line(color=style.ACCENT, point={"color": style.ACCENT}),
        chosen.mark_point(size=220, color=style.INK, opacity=1),
        chosen.mark_text(align="left", dx=10, dy=16, fontWeight="bold").encode(text="label:N"),
        height=200,
    )


def profile_heatmap(profiles: pd.DataFrame) -> alt.LayerChart:
    """Each archetype's `z_score` on each variable, grouped by the archetype that has most of it."""
    cells = alt.Chart().encode(
        alt.X("archetype:O", title="Archetype").axis(
            orient="top", labelAngle=0, labelFontWeight="bold"
        ),
        alt.Y("variable:N", title=None, sort=alt.EncodingSortField("place", op="min")),
        tooltip=["variable:N", "archetype:O", alt.Tooltip("value:Q", format=".3~r")],
    )
    shade = alt.Color("z_score:Q", legend=None).scale(
        domain=[-STRONGEST_SCORE, 0, STRONGEST_SCORE],
        range=["#b5541c", "#f7f7f4", "#1f4a78"],
        interpolate="lab",
        clamp=True,
    )
    ink = alt.condition("abs(datum.z_score) > 2.6", alt.value("white"), alt.value(style.INK))
    return (
        style.single(
            profiles,
            cells.mark_rect(stroke="white").encode(shade),
            cells.mark_text(fontSize=11, aria=False).encode(
                text=alt.Text("z_score:Q", format="+.1f"), color=ink
            ),
            height=alt.Step(19),
        )
        .transform_joinaggregate(top="argmax(z_score)", groupby=["variable"])
        .transform_calculate(place="datum.top.archetype - datum.top.z_score / 1000")
    )


def archetype_votes(votes: pd.DataFrame, parties: pd.DataFrame | None = None) -> alt.FacetChart:
    """Each archetype's vote, with intervals."""
    bars = alt.Chart().encode(
        alt.Y("party:N", title=None, sort=in_party_order("party")),
        tooltip=[alt.Tooltip("party_name:N", title="Party"), *estimate_tips("share")],
    )
    chart = style.panels(
        votes,
        bars.mark_bar().encode(
            alt.X("share:Q", title=None, axis=style.PERCENT_AXIS), party_colour()
        ),
        bars.mark_rule(color=style.INK, aria=False).encode(x="share_lower:Q", x2="share_upper:Q"),
        by="heading",
        order=alt.EncodingSortField("archetype", op="min"),
        height=alt.Step(18),
        narrowest=170,
    ).resolve_axis(x="independent")
    return style.with_parties(chart, parties, "party").transform_calculate(
        heading="'Archetype ' + datum.archetype"
    )


def mixture_bars(mixture: pd.DataFrame) -> alt.LayerChart:
    """One seat's `weight` of each `kind` of voter, with intervals where they are known."""
    bars = alt.Chart().encode(alt.Y("kind:N", title=None, sort=None))
    return style.single(
        mixture,
        bars.mark_bar(color=style.RAMP[1], height=14).encode(alt.X("weight:Q", axis=None)),
        bars.mark_rule(color=style.INK, aria=False).encode(x="weight_lower:Q", x2="weight_upper:Q"),
        bars.transform_calculate(end="max(datum.weight, datum.weight_upper || 0)")
        .mark_text(align="left", dx=6)
        .encode(x="end:Q", text=alt.Text("weight:Q", format=".0%")),
        height=alt.Step(22),
    )
