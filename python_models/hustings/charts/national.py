"""The national vote over time."""

from typing import Any

import altair as alt
import pandas as pd

from hustings.charts import style
from hustings.charts.style import estimate_tips, party_colour

LABEL_HEIGHT = 0.05  # as a fraction of the highest share
_LARGEST_FIRST = alt.EncodingSortField("size", op="max", order="descending")


def poll_lines(average: pd.DataFrame, parties: pd.DataFrame | None = None) -> alt.LayerChart:
    """Each party's `share` by `date`, labelled with the latest."""
    lines = alt.Chart().encode(_time("date"), _share("share"), party_colour(), detail="party:N")
    highest_first: list[Any] = [alt.SortField("share", "descending")]
    labels = (
        lines.transform_joinaggregate(last="max(date)", top="max(share)")
        .transform_filter("+datum.date == +datum.last")
        # Each label is pushed down until it clears the one above.
        .transform_window(place="row_number()", sort=highest_first)
        .transform_calculate(drop=f"datum.place * datum.top * {LABEL_HEIGHT}")
        .transform_calculate(raised="datum.share + datum.drop")
        .transform_window(room="min(raised)", sort=highest_first)
        .transform_calculate(
            label=f"format(datum.share, '.0%') + ' ' + ({style.short_name('code')})",
            share="datum.room - datum.drop",
        )
    )
    chart = style.single(
        average,
        lines.mark_line(strokeWidth=2, aria=False),
        lines.mark_circle(size=60, opacity=0, aria=False).encode(
            tooltip=[
                alt.Tooltip("party_name:N", title="Party"),
                _day_tip("date"),
                *estimate_tips("share"),
            ]
        ),
        labels.mark_square(xOffset=10, size=70, opacity=1, aria=False),
        labels.mark_text(align="left", dx=19).encode(text="label:N", color=alt.value(style.INK)),
        height=340,
    )
    return style.with_parties(chart, parties, "party").transform_calculate(
        code_name="datum.party_name", code="datum.code || datum.party"
    )


def local_votes(votes: pd.DataFrame, parties: pd.DataFrame | None = None) -> alt.FacetChart:
    """Each party's `share` at each `election_date`, in its interval, with the latest labelled."""
    return _by_party(
        votes, parties, "share", *_band("election_date", "share"), *_latest("election_date")
    )


def forecast_fan(
    outlook: pd.DataFrame,
    readings: pd.DataFrame | None = None,
    parties: pd.DataFrame | None = None,
) -> alt.FacetChart:
    """The outlook as a line in its band, over `readings`: date, party, and `poll` or `actual`."""
    rows = pd.concat([outlook, readings], ignore_index=True)
    polls = _where("poll").mark_circle(size=9, opacity=0.3, color=style.MUTED, aria=False)
    return _by_party(
        rows,
        parties,
        "share",
        polls.encode(_time("date"), _share("poll")),
        *_band("date", "share"),
        *_latest("date"),
        _results("date"),
    )


def dated_shares(shares: pd.DataFrame, column: str) -> pd.DataFrame:
    """Dates x parties as `readings` for the fan."""
    long = shares.rename_axis(index="date", columns="party").stack().dropna()
    return long.rename(column).reset_index()


def backtests(forecasts: pd.DataFrame, parties: pd.DataFrame | None = None) -> alt.FacetChart:
    """Each election's forecast interval, with the result as a diamond."""
    forecast = _where("share").encode(
        _time("election_date"), tooltip=[_day_tip("election_date"), *estimate_tips("share")]
    )
    return _by_party(
        forecasts,
        parties,
        "actual",
        _where("actual")
        .mark_line(color=style.MUTED, strokeWidth=0.75, aria=False)
        .encode(_time("election_date"), _share("actual")),
        _whiskers(forecast),
        forecast.mark_circle(size=22, opacity=1).encode(_share("share"), party_colour()),
        _results("election_date"),
    )


def stubborn_shares(
    posteriors: pd.DataFrame, parties: pd.DataFrame | None = None
) -> alt.FacetChart:
    """The share of voters who always back each party, as estimated before each election."""
    return _by_party(posteriors, parties, "stubborn", *_band("election_date", "stubborn"))


def error_bars(accuracy: pd.DataFrame) -> alt.LayerChart:
    """Mean absolute `error` by `method`, with baselines (`is_baseline`) in grey."""
    bars = (
        alt.Chart()
        .transform_calculate(points="100 * datum.error")
        .encode(
            alt.X("points:Q", axis=None),
            alt.Y("method:N", title=None, sort=None).axis(labelLimit=220),
        )
    )
    colour = alt.condition("datum.is_baseline", alt.value(style.GREY), alt.value(style.ACCENT))
    return style.single(
        accuracy,
        bars.mark_bar(height=16).encode(color=colour),
        bars.mark_text(align="left", dx=5).encode(text=alt.Text("points:Q", format=".1f")),
        height=alt.Step(26),
    )


def _by_party(
    rows: pd.DataFrame, parties: pd.DataFrame | None, size: str, *layers: alt.Chart
) -> alt.FacetChart:
    chart = style.panels(rows, *layers, by="party_name", order=_LARGEST_FIRST)
    chart = chart.transform_joinaggregate(size=f"mean({size})", groupby=["party"])
    return style.with_parties(chart.resolve_axis(x="independent"), parties, "party")


def _band(date: str, column: str) -> list[alt.Chart]:
    base = _where(column).encode(_time(date), party_colour())
    return [
        base.mark_area(opacity=0.22, aria=False).encode(
            _share(f"{column}_lower"), y2=f"{column}_upper:Q"
        ),
        base.mark_line(strokeWidth=2, aria=False).encode(_share(column)),
        base.mark_circle(size=120, opacity=0).encode(
            _share(column), tooltip=[_day_tip(date), *estimate_tips(column)]
        ),
    ]


def _latest(date: str) -> list[alt.Chart]:
    last = _where("share").transform_window(
        from_end="rank()", groupby=["party"], sort=[alt.SortField(date, "descending")]
    )
    last = last.transform_filter("datum.from_end == 1").encode(_time(date), _share("share"))
    figure = last.encode(text=alt.Text("share:Q", format=".0%"))
    return [
        _whiskers(last),
        *style.with_halo(figure, align="right", dx=-5, dy=-10, fontWeight="bold"),
    ]


def _whiskers(base: alt.Chart) -> alt.Chart:
    rule = base.mark_rule(strokeWidth=4, opacity=0.45, aria=False)
    return rule.encode(_share("share_lower"), party_colour(), y2="share_upper:Q")


def _results(date: str) -> alt.Chart:
    tips = [_day_tip(date), alt.Tooltip("actual:Q", title="Result", format=".1%")]
    marks = _where("actual").mark_point(shape="diamond", filled=True, color=style.INK, opacity=1)
    return marks.encode(_time(date), _share("actual"), tooltip=tips)


def _where(column: str) -> alt.Chart:
    return alt.Chart().transform_filter(f"isValid(datum.{column})")


def _time(column: str) -> alt.X:
    return alt.X(f"{column}:T", title=None)


def _share(column: str) -> alt.Y:
    return alt.Y(f"{column}:Q", title=None, axis=style.PERCENT_AXIS)


def _day_tip(column: str) -> alt.Tooltip:
    return alt.Tooltip(f"{column}:T", title="Date", format="%-d %B %Y")
