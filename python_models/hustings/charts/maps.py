"""Hex maps: every seat the same size, at its `x` and `y`, with neighbours one apart."""

from typing import Any

import altair as alt
import pandas as pd

from hustings.charts import style

HEXAGON = "M0,-1.155L1,-.577L1,.577L0,1.155L-1,.577L-1,-.577Z"
_SWATCH: dict[str, Any] = {"symbolSize": 150, "symbolFillColor": style.INK}
_HEX_WIDTH = "abs(scale('x', 1) - scale('x', 0))"
_SEAT_TIP = alt.Tooltip("seat_name:N", title="Seat")


def winner_map(
    winners: pd.DataFrame, parties: pd.DataFrame | None = None, outlined: str = ""
) -> alt.LayerChart:
    """Each seat's likeliest `party`, lettered, and paler the lower its `win_probability`.

    A seat that `is_carried_over` is grey. Those true in the column `outlined` have a dark edge.
    """
    seats, aspect = _placed(winners)
    seats = seats.encode(
        tooltip=[
            _SEAT_TIP,
            alt.Tooltip("party_name:N", title="Likeliest winner"),
            alt.Tooltip("chance:N", title="Chance"),
        ]
    )
    hexagons = _hexagons(seats).encode(
        style.party_colour(),
        alt.Opacity("win_probability:Q", title="Chance of winning")
        .scale(domain=[0.3, 1], range=[0.2, 1], clamp=True)
        .legend(format=".0%", values=[0.4, 0.6, 0.8, 1], orient="bottom", **_SWATCH),
    )
    if outlined:
        edge = alt.condition(f"datum.{outlined}", alt.value(style.INK), alt.value("transparent"))
        hexagons = hexagons.encode(stroke=edge, strokeWidth=alt.value(1.5))
    chart = style.single(
        winners,
        hexagons,
        seats.mark_text(fontSize=alt.expr(f"0.5 * {_HEX_WIDTH}"), aria=False).encode(
            text="letters:N",
            color=alt.condition("datum.is_dark", alt.value("white"), alt.value("black")),
        ),
        *_key(),
        height=round(style.WIDTH * aspect),
        aspect=aspect,
    )
    return style.with_parties(chart, parties, "party").transform_calculate(
        party_colour=f"datum.is_carried_over ? '{style.GREY}' : datum.party_colour",
        entry="datum.is_carried_over ? 'Not projected' : datum.party_name",
        letters="slice(datum.party, 0, 2)",
        is_dark="luminance(datum.party_colour) < 0.2 && datum.win_probability > 0.8",
        chance="datum.win_probability > 0.99 ? 'over 99%' : format(datum.win_probability, '.1%')",
    )


def _key() -> list[alt.Chart]:
    """Above the map: each party's colour, and its count of the hexagons."""
    entries = (
        alt.Chart()
        .transform_aggregate(seats="count()", groupby=["entry", "party_colour"])
        .transform_window(place="row_number()", sort=[alt.SortField("seats", "descending")])
        .transform_joinaggregate(entries="count()")
        .transform_calculate(across="is_compact ? 2 : 3", label="datum.entry + ' ' + datum.seats")
    )
    x = alt.expr("6 + (datum.place - 1) % datum.across * width / datum.across")
    y = alt.expr(
        "18 * (ceil(datum.place / datum.across) - ceil(datum.entries / datum.across)) - 12"
    )
    return [
        entries.mark_square(x=x, y=y, size=130, opacity=1, aria=False).encode(style.party_colour()),
        entries.mark_text(x=x, y=y, dx=10, align="left").encode(text="label:N"),
    ]


def weight_maps(weights: pd.DataFrame) -> alt.FacetChart:
    """A map for each `kind` of voter, darker where its `weight` is greater."""
    seats, aspect = _placed(weights)
    shade = alt.Color("weight:Q", title="Share of the seat").scale(range=style.RAMP, zero=True)
    return style.panels(
        weights,
        _hexagons(seats).encode(
            shade.legend(format="%", gradientThickness=8),
            tooltip=[_SEAT_TIP, alt.Tooltip("weight:Q", title="Share", format=".0%")],
        ),
        by="kind",
        order=alt.EncodingSortField("code", op="min"),
        header=alt.Header(labelExpr=style.wrapped(19)),
        height=round(style.PANEL_WIDTH * aspect),
        aspect=aspect,
        narrowest=180,
    )


def _placed(seats: pd.DataFrame) -> tuple[alt.Chart, float]:
    """Seats on equal scales, and the map's height over its width."""
    across, up = ([float(seats[axis].min() - 1), float(seats[axis].max() + 1)] for axis in "xy")
    chart = alt.Chart().encode(
        alt.X("x:Q", axis=None).scale(domain=across, nice=False, zero=False),
        alt.Y("y:Q", axis=None).scale(domain=up, nice=False, zero=False),
    )
    return chart, (up[1] - up[0]) / (across[1] - across[0])


def _hexagons(seats: alt.Chart) -> alt.Chart:
    size = alt.expr(f"pow(0.94 * {_HEX_WIDTH}, 2)")
    return seats.mark_point(shape=HEXAGON, filled=True, size=size, opacity=1, aria=False)
