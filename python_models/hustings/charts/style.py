"""What the charts share: type, colours, party names and small multiples."""

from typing import Any

import altair as alt
import pandas as pd

INK, MUTED, RULE, ACCENT = "#1d2129", "#5f6672", "#e4e4e0", "#33567d"
GREY = "#c9ccd1"
RAMP = ["#f1f4f8", "#a9c3dc", "#4675a3", "#16304f"]
FONT = "system-ui, 'Helvetica Neue', Arial, sans-serif"
WIDTH, PANEL_WIDTH = 520, 200
FIGURE_ROOM = 42  # between a name and its bar
PERCENT_AXIS: dict[str, Any] = {"format": "%", "tickCount": 4}

_CONFIG: dict[str, Any] = {
    "font": FONT,
    "view": {"stroke": None},
    "axis": {
        "domain": False,
        "ticks": False,
        "gridColor": RULE,
        "labelColor": MUTED,
        "labelFontSize": 12,
        "labelPadding": 6,
        "titleColor": MUTED,
        "titleFontSize": 12,
        "titleFontWeight": "normal",
    },
    "axisYQuantitative": {"labelFlush": True},
    "axisBand": {"labelColor": INK, "titlePadding": 10},
    "axisTemporal": {"grid": False, "tickCount": 4, "ticks": True, "tickColor": RULE},
    "header": {"labelAnchor": "start", "labelFontSize": 13, "labelFontWeight": "bold"},
    "legend": {"orient": "top", "labelFontSize": 12, "labelColor": INK, "titleColor": MUTED},
    "text": {"color": INK, "fontSize": 12},
    "title": {"anchor": "start", "fontSize": 15, "color": INK},
}


def single(rows: pd.DataFrame, *layers: Any, height: Any, **page: Any) -> alt.LayerChart:
    """One panel. The report sets `is_compact` on a phone, and reads `page` to size the chart."""
    chart = alt.LayerChart(data=rows, layer=layers, width=WIDTH, height=height, usermeta=page)
    return chart.add_params(alt.param("is_compact", value=False)).configure(**_CONFIG)


def panels(
    rows: pd.DataFrame,
    *layers: Any,
    by: str,
    order: Any = "ascending",
    height: Any = 150,
    header: Any = alt.Undefined,
    **page: Any,
) -> alt.FacetChart:
    """Small multiples: a titled panel for each value of `by`, so that colour is never needed."""
    return alt.FacetChart(
        data=rows,
        facet=alt.Facet(f"{by}:N", title=None, sort=order, header=header),
        spec=alt.LayerChart(layer=layers, width=PANEL_WIDTH, height=height),
        columns=4,
        usermeta=page,
    ).configure(**_CONFIG)


def with_parties(chart: Any, parties: pd.DataFrame | None, *columns: str) -> Any:
    """Gives each row `<column>_name`, `_colour` and `_position`, from a table like `parties`.

    A party that is not listed keeps its own name, comes last and is drawn in a neutral colour.
    """
    traits = ["name", "colour", "position"]
    listed = [] if parties is None else parties[["party", *traits]].to_dict("records")
    known = {row["party"]: row for row in listed}
    for column in columns:
        for party in chart.data[column].unique().tolist():
            default = {"name": str(party), "colour": ACCENT, "position": len(known) + 1}
            known.setdefault(party, {"party": party, **default})
    source = alt.LookupData({"values": list(known.values())}, "party", traits)
    for column in columns:
        name, colour, position = added = [f"{column}_{trait}" for trait in traits]
        chart = chart.transform_lookup(column, source, as_=added).transform_calculate(
            **{  # for rows that are supplied later
                name: f"datum.{name} || datum.{column}",
                colour: f"datum.{colour} || '{ACCENT}'",
                position: f"isValid(datum.{position}) ? datum.{position} : {len(known) + 1}",
            }
        )
    return chart


def in_party_order(column: str) -> alt.EncodingSortField:
    return alt.EncodingSortField(f"{column}_position", op="min")


def party_colour(column: str = "party") -> alt.Color:
    return alt.Color(f"{column}_colour:N", scale=None)


def short_name(column: str) -> str:
    """An expression for a party's name, or its code where there is little room."""
    return f"is_compact ? datum.{column} : datum.{column}_name"


def wrapped(letters: int) -> str:
    """An expression for an axis's or header's label, in lines of about so many letters."""
    ended = rf"replace(datum.label, regexp('(.{{1,{letters}}}|[^ ]+)( |$)', 'g'), '$1\n')"
    return rf"slice(split({ended}, '\n'), 0, -1)"


def labelled_bars(names: alt.Y, column: str, colour: Any, height: int) -> list[alt.Chart]:
    """Layers for a share: its figure beside its name, a bar, and its interval if it has one."""
    bars = alt.Chart().encode(names, tooltip=estimate_tips(column))
    return [
        bars.mark_bar(height=height).encode(alt.X(f"{column}:Q", axis=None), color=colour),
        bars.mark_rule(color=INK, aria=False).encode(x=f"{column}_lower:Q", x2=f"{column}_upper:Q"),
        bars.mark_text(x=-6, align="right", fontWeight="bold", aria=False).encode(
            text=alt.Text(f"{column}:Q", format=".0%")
        ),
    ]


def with_halo(labels: alt.Chart, **mark: Any) -> list[alt.Chart]:
    """Layers for a label that stays legible where it crosses a line or a bar."""
    halo = labels.mark_text(stroke="white", strokeWidth=3, strokeJoin="round", aria=False, **mark)
    return [halo, labels.mark_text(**mark)]


def signed(column: str) -> str:
    """An expression for a figure to one decimal place, with a sign unless it rounds to nothing."""
    return f"abs(datum.{column}) < 0.05 ? '0.0' : format(datum.{column}, '+.1f')"


def estimate_tips(column: str) -> list[alt.Tooltip]:
    titles = {"": column.capitalize(), "_lower": "Interval from", "_upper": "Interval to"}
    return [alt.Tooltip(f"{column}{end}:Q", title=t, format=".1%") for end, t in titles.items()]
