"""Charts as Vega-Lite specifications without their rows, and the script that draws them.

Both are slow to make, and no new poll changes them, so they are kept in the user's cache folder.
"""

import json
from collections.abc import Callable
from importlib.metadata import version
from typing import Any

import altair as alt
import pandas as pd

from hustings.core.cache import kept_for_user


def chart_spec(chart: Any) -> dict[str, Any]:
    """The page supplies the rows, as the dataset `rows`."""
    chart.data = alt.NamedData("rows")
    return chart.to_dict(validate=False)


def kept_spec(
    draw: Callable[..., Any], outline: pd.DataFrame, parties: pd.DataFrame | None
) -> dict[str, Any]:
    """Of `draw(outline, parties=parties)`. The tables go as text, which is quicker to hash."""
    listed = None if parties is None else _as_text(parties)
    return kept_for_user(_spec, draw, _as_text(outline), listed, alt.__version__)


def _as_text(table: pd.DataFrame) -> str:
    return json.dumps({"columns": table.columns.tolist(), "data": table.to_numpy().tolist()})


def _spec(
    draw: Callable[..., Any], outline: str, parties: str | None, altair_version: str
) -> dict[str, Any]:
    options = {} if parties is None else {"parties": pd.DataFrame(**json.loads(parties))}
    # Checking each of Altair's objects against its schema is slow; the tests draw every chart.
    with alt.utils.schemapi.debug_mode(False):
        return chart_spec(draw(pd.DataFrame(**json.loads(outline)), **options))


def vega_script() -> str:
    """Vega, Vega-Lite and Vega-Embed, bundled."""
    vega_lite = alt.VEGALITE_VERSION.rpartition(".")[0]
    return kept_for_user(_bundle, vega_lite, version("vl-convert-python"))


def _bundle(vega_lite: str, bundler_version: str) -> str:
    import vl_convert

    return vl_convert.javascript_bundle(vl_version=vega_lite)  # type: ignore[call-arg]
