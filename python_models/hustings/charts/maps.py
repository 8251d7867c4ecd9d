"""Hex maps: every seat the same size, at its `x` and `y`, with neighbours one apart."""

import altair as alt
import pandas as pd

from hustings.charts import style

HEXAGON = "M0,-1.155L1,-.577L1,.577L0,1.155L-1,.577L-1,-.577Z"
_HEX_WIDTH = "abs(scale('x', 1) - scale('x', 0))"
_SEAT_TIP = alt.Tooltip("seat_name:N", title="Seat")


def winner_map(winners: pd.DataFrame, parties: pd.DataFrame | None = None) -> alt.LayerChart:
    """Each seat's likeliest `party`, lettered, and paler the lower its `win_probability`."""
    seats, aspect = _placed(winners)
    seats = seats.encode(
        tooltip=[
            _SEAT_TIP,
            alt.Tooltip("party_name:N", title="Likeliest winner"),
            alt.Tooltip("win_probability:Q", title="Chance", format=".0%"),
        ]
    )
    certainty = alt.Opacity("win_probability:Q", title="Chance of winning")
    chart = style.single(
        winners,
        _hexagons(seats).encode(
            style.party_colour(),
            certainty.scale(domain=[0.3, 1], range=[0.2, 1], clamp=True).legend(
                format=".0%", values=[0.4, 0.6, 0.8, 1], symbolSize=150, symbolFillColor=style.INK
            ),
        ),
        seats.mark_text(fontSize=alt.expr(f"0.5 * {_HEX_WIDTH}"), aria=False).encode(
            text="letters:N",
            color=alt.condition("datum.is_dark", alt.value("white"), alt.value("black")),
        ),
        height=round(style.WIDTH * aspect),
        aspect=aspect,
    )
    return style.with_parties(chart, parties, "party").transform_calculate(
        letters="slice(datum.party, 0, 2)",
        is_dark="luminance(datum.party_colour) < 0.2 && datum.win_probability > 0.8",
    )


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
        order=None,
        height=round(style.PANEL_WIDTH * aspect),
        aspect=aspect,
        narrowest=150,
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
