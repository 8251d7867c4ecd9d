"""How a national fit shows itself in a notebook."""

from html import escape

import pandas as pd


def html_summary(title: str, lead: str, table: pd.DataFrame) -> str:
    """A heading, a sentence and a table whose fractions show as percentages."""
    body = table.to_html(float_format="{:.1%}".format, na_rep="", border=0)
    return f"<div><h4>{escape(title)}</h4><p>{escape(lead)}</p>{body}</div>"
