"""Who switched to whom."""

import altair as alt
import pandas as pd

from hustings.charts import style
from hustings.charts.style import estimate_tips, in_party_order, party_colour, short_name

SANKEY_GAP = 0.035  # between options, as a fraction of all voters
_CELL_TIPS = [
    alt.Tooltip("origin_name:N", title="From"),
    alt.Tooltip("destination_name:N", title="To"),
]
_IS_ASSUMED = "datum.is_prior_dominated || datum.hardly_stood"  # such a row is marked with †
_PEOPLE_TIP = alt.Tooltip("voters:Q", title="People", format=",.0f")


def flow_heatmap(matrix: pd.DataFrame, parties: pd.DataFrame | None = None) -> alt.LayerChart:
    """Each origin's voters by destination, with the interval, or else the people, under each."""
    rows = alt.Y("row:N", title="Earlier choice", sort=in_party_order("origin"))
    return _heatmap(matrix, parties, rows).transform_calculate(
        row=f"({short_name('origin')}) + ({_IS_ASSUMED} ? ' †' : '')"
    )


def place_heatmap(flows: pd.DataFrame, parties: pd.DataFrame | None = None) -> alt.LayerChart:
    """One origin's voters by destination in each `place`, starred where it `is_distinct`."""
    rows = alt.Y("place:N", title=None, sort=None).axis(
        labelExpr=f"is_compact ? {style.wrapped(14)} : {style.wrapped(24)}",
        labelOffset=alt.expr("is_compact ? -8 : -4"),
        labelFontSize=alt.expr("is_compact ? 9 : 12"),
    )
    return _heatmap(flows, parties, rows)


def _heatmap(flows: pd.DataFrame, parties: pd.DataFrame | None, rows: alt.Y) -> alt.LayerChart:
    has_intervals = "share_lower" in flows
    cells = alt.Chart().encode(
        x=alt.X("destination:N", title="Later choice", sort=in_party_order("destination")).axis(
            orient="top", labelAngle=0, labelFontWeight="bold"
        ),
        y=rows,
        tooltip=[*_CELL_TIPS, *estimate_tips("share")[: 3 if has_intervals else 1], _PEOPLE_TIP],
    )
    ink = alt.condition("datum.share > 0.55", alt.value("white"), alt.value(style.INK))
    large, small = alt.expr("is_compact ? 10 : 13"), alt.expr("is_compact ? 8.5 : 10")
    chart = style.single(
        flows,
        cells.mark_rect(stroke="white", strokeWidth=2).encode(
            color=alt.Color("share:Q", legend=None).scale(domain=[0, 1], range=style.RAMP)
        ),
        cells.mark_text(dy=-6, fontSize=large, fontWeight="bold", aria=False).encode(
            text="figure:N", color=ink
        ),
        cells.mark_text(dy=9, fontSize=small, aria=False).encode(text="detail:N", color=ink),
        height=alt.Step(46),
    )
    interval = "round(100 * datum.share_lower) + '\u2013' + round(100 * datum.share_upper)"
    return style.with_parties(chart, parties, "origin", "destination").transform_calculate(
        figure="format(datum.share, '.0%') + (datum.is_distinct ? '*' : '')",
        detail=interval if has_intervals else "format(datum.voters, ',.0f')",
    )


def flow_sankey(matrix: pd.DataFrame, parties: pd.DataFrame | None = None) -> alt.LayerChart:
    """Ribbons as wide as the number of people who moved."""
    across = alt.X("across:Q", axis=None, scale=alt.Scale(domain=[0, 3]))
    down = alt.Y("top:Q", axis=None, scale=alt.Scale(reverse=True, nice=False, zero=False))
    ribbons = (
        alt.Chart()
        .transform_calculate(across="[0, 1, 2, 3]")
        .transform_flatten(["across"])
        .transform_calculate(top="datum.across < 2 ? datum.origin_top : datum.destination_top")
        .transform_calculate(bottom="datum.top + datum.thickness")
        .mark_area(interpolate="basis", opacity=0.5, orient="vertical")
        .encode(across, down, party_colour("origin"), y2="bottom:Q")
        .encode(detail=["origin:N", "destination:N"], tooltip=[*_CELL_TIPS, _PEOPLE_TIP])
    )
    ends = []
    for side, place, offset in [("origin", 0, -10), ("destination", 3, 10)]:
        nodes = (
            alt.Chart()
            .transform_aggregate(
                top=f"min({side}_top)",
                thickness="sum(thickness)",
                voters="sum(voters)",
                groupby=[side, f"{side}_name", f"{side}_colour"],
            )
            .transform_calculate(
                across=str(place),
                bottom="datum.top + datum.thickness",
                middle="datum.top + datum.thickness / 2",
                label=f"({short_name(side)}) + ' ' + format(datum.voters, ',.2r')",
            )
        )
        ends += [
            nodes.mark_rule(strokeWidth=10, aria=False).encode(
                across, down, party_colour(side), y2="bottom:Q"
            ),
            nodes.mark_text(align="left" if place else "right", dx=offset).encode(
                across, alt.Y("middle:Q", axis=None), text="label:N"
            ),
        ]
    chart = (
        style.with_parties(
            style.single(matrix, ribbons, *ends, height=350), parties, "origin", "destination"
        )
        .transform_joinaggregate(everyone="sum(voters)")
        .transform_calculate(thickness="datum.voters / datum.everyone")
    )
    for side, other in [("origin", "destination"), ("destination", "origin")]:
        order = [alt.SortField(f"{side}_position"), alt.SortField(f"{other}_position")]
        chart = (
            chart.transform_window(reached="sum(thickness)", sort=order)
            .transform_window(gaps="dense_rank()", sort=order[:1])
            .transform_calculate(
                f"{side}_top", f"datum.reached - datum.thickness + {SANKEY_GAP} * datum.gaps"
            )
        )
    return chart


def predicted_against_observed(
    predictions: pd.DataFrame, parties: pd.DataFrame | None = None
) -> alt.FacetChart:
    """A panel for each option and a dot for each ward; a perfect model lies on the diagonal."""
    observed = alt.X("actual:Q", title="Observed", axis=style.PERCENT_AXIS).scale(zero=False)
    predicted = alt.Y("share:Q", title=None, axis=style.PERCENT_AXIS).scale(zero=False)
    dots = alt.Chart().mark_circle(size=16, opacity=0.55, aria=False)
    tips = [
        alt.Tooltip("ward_name:N", title="Ward"),
        alt.Tooltip("actual:Q", title="Observed", format=".1%"),
        alt.Tooltip("share:Q", title="Predicted", format=".1%"),
    ]
    diagonal = (
        alt.Chart()
        .transform_aggregate(least="min(actual)", most="max(actual)")
        .transform_fold(["least", "most"], as_=["end", "actual"])
        .transform_calculate(share="datum.actual")
        .mark_line(color=style.INK, strokeWidth=1, aria=False)
    )
    chart = style.panels(
        predictions,
        dots.encode(observed, predicted, party_colour("option"), tooltip=tips),
        diagonal.encode(observed, predicted),
        by="option_name",
        order=in_party_order("option"),
        gutter=56,
        aspect=0.8,
    )
    chart = chart.resolve_scale(x="independent", y="independent")
    return style.with_parties(chart, parties, "option")


def models_side_by_side(
    matrix: pd.DataFrame, parties: pd.DataFrame | None = None
) -> alt.FacetChart:
    """Every model's estimate of every cell, with a panel for each origin."""
    colours = ["#c4622d", style.INK, "#4a8fb8"]
    cells = alt.Chart().encode(
        y=alt.Y("destination:N", title=None, sort=in_party_order("destination")).axis(
            grid=True, tickBand="extent"
        ),
        yOffset=alt.YOffset("model:N", sort=None),
        tooltip=[alt.Tooltip("model:N", title="Model"), *_CELL_TIPS, *estimate_tips("share")],
    )
    chart = style.panels(
        matrix,
        cells.mark_rule(strokeWidth=1.5, aria=False).encode(
            alt.X("share_lower:Q", title=None).axis(format="%", tickCount=2),
            alt.Stroke("model:N", legend=None).scale(range=colours),
            x2="share_upper:Q",
        ),
        cells.mark_point(filled=True, size=36, opacity=1).encode(
            x="share:Q",
            color=alt.Color("model:N", title=None).scale(range=colours),
            shape=alt.Shape("model:N", title=None),
        ),
        by="heading",
        order=in_party_order("origin"),
        height=190,
    ).resolve_axis(x="independent")
    return (
        style.with_parties(chart, parties, "origin", "destination")
        .transform_calculate(assumed=f"{_IS_ASSUMED} ? 1 : 0")
        .transform_joinaggregate(dagger="max(assumed)", groupby=["origin"])
        .transform_calculate(heading="'From ' + datum.origin_name + (datum.dagger ? ' †' : '')")
    )
