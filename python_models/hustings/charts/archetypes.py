"""Kinds of voter, and how they vote."""

import altair as alt
import pandas as pd

from hustings.charts import style
from hustings.charts.style import in_party_order, party_colour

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
        alt.Y("variable:N", title=None, sort=alt.EncodingSortField("place", op="min")).axis(
            labelLimit=alt.expr("is_compact ? 165 : 250"),
            labelFontSize=alt.expr("is_compact ? 10 : 12"),
        ),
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
            cells.mark_text(fontSize=11, aria=False).encode(text="figure:N", color=ink),
            height=alt.Step(19),
        )
        .transform_joinaggregate(top="argmax(z_score)", groupby=["variable"])
        .transform_calculate(
            place="datum.top.archetype - datum.top.z_score / 1000",  # the score only breaks ties
            figure=style.signed("z_score"),
        )
    )


def archetype_votes(votes: pd.DataFrame, parties: pd.DataFrame | None = None) -> alt.FacetChart:
    """Each archetype's vote, with intervals."""
    names = alt.Y("party_name:N", title=None, sort=in_party_order("party")).axis(
        labelPadding=style.FIGURE_ROOM
    )
    chart = style.panels(
        votes,
        *style.labelled_bars(names, "share", party_colour(), 14),
        by="heading",
        order=alt.EncodingSortField("archetype", op="min"),
        height=alt.Step(18),
        header=alt.Header(labelExpr=style.wrapped(20)),
        narrowest=450,
        gutter=50,
        labels=200,
    )
    return style.with_parties(chart, parties, "party").transform_calculate(
        heading="datum.name || 'Archetype ' + datum.archetype"
    )


def mixture_bars(mixture: pd.DataFrame) -> alt.LayerChart:
    """One seat's `weight` of each `kind` of voter, with intervals where they are known."""
    names = alt.Y("kind:N", title=None, sort=None).axis(
        labelExpr=f"is_compact ? {style.wrapped(30)} : datum.label",
        labelFontSize=alt.expr("is_compact ? 10 : 12"),
        labelOffset=alt.expr("is_compact ? -5 : 0"),
        labelPadding=style.FIGURE_ROOM,
        labelLimit=0,
    )
    colour = alt.condition(
        "isValid(datum.weight_lower)", alt.value(style.RAMP[1]), alt.value(style.GREY)
    )
    return style.single(
        mixture, *style.labelled_bars(names, "weight", colour, 14), height=alt.Step(32)
    )
