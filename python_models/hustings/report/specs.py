"""Charts as Vega-Lite specifications, without their rows."""

from collections.abc import Callable
from typing import Any

import altair as alt
import pandas as pd

from hustings.core.cache import kept_for_user
from hustings.report.blocks import Figure


def chart_spec(chart: Any) -> dict[str, Any]:
    """The page supplies the rows, as the dataset `rows`."""
    chart.data = alt.NamedData("rows")
    return chart.to_dict(validate=False)


def figure_spec(figure: Figure) -> dict[str, Any]:
    """Altair takes longer than all the queries, and a new poll changes no chart: so it is kept."""
    outline = figure.rows.head(0) if figure.outline is None else figure.outline
    parties = {} if figure.parties is None else {"parties": figure.parties}
    return kept_for_user(_spec, figure.draw, outline, parties, alt.__version__)


def _spec(
    draw: Callable[..., Any], outline: pd.DataFrame, parties: dict[str, Any], altair: str
) -> dict[str, Any]:
    # Checking each of Altair's objects against its schema is slow; the tests draw every chart.
    with alt.utils.schemapi.debug_mode(False):
        return chart_spec(draw(outline, **parties))
