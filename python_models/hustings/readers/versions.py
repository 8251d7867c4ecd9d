"""What two files both give is kept once if they agree, and refused if they do not."""

import pandas as pd

from hustings.core.errors import InputError
from hustings.readers.layout import Layout
from hustings.readers.years import elections


def without_repeats(rows: pd.DataFrame, layout: Layout) -> tuple[pd.DataFrame, pd.DataFrame]:
    """A layout's rows from all files, and those skipped (file, sheet, file_row, reason)."""
    if not layout.key or rows[layout.figures].isna().all(axis=None):
        return rows, pd.DataFrame()
    places = (rows["file"] + (", sheet " + rows["sheet"]).fillna("")).rename("place")
    if places.nunique() < 2:
        return rows, pd.DataFrame()
    keys = rows[layout.key].assign(election=elections(rows) if layout.needs_year else None)
    figures = rows[layout.figures].round(9)  # a spreadsheet saves fewer digits than it read
    accounts = pd.DataFrame(
        {
            "key": _hashed(keys),
            "place": places,
            "figures": _hashed(figures),
            "blanks": rows.isna().sum(axis="columns"),
            "row": rows["file_row"],
        }
    )[figures.notna().any(axis="columns")]
    versions = (
        accounts.reset_index()
        .groupby(["key", "place"], as_index=False)
        .agg({"figures": "sum", "blanks": "sum", "row": "min", "index": "first"})
        .sort_values("blanks", kind="stable")
    )
    fullest = versions.groupby("key").transform("first")
    if len(differing := versions[versions["figures"] != fullest["figures"]]):
        one = differing.sort_values("index").iloc[0]
        other = fullest.loc[one.name]
        what = ", ".join(keys.loc[one["index"]].replace("", None).dropna().astype("str"))
        raise InputError(
            f"{other['place']} (row {other['row']}) and {one['place']} (row {one['row']}) are two "
            f"versions of {layout.description}, and differ on {what}"
            f"{f' and {len(differing) - 1:,} more' if len(differing) > 1 else ''}. "
            "Move the one that you do not mean out of the data folder."
        )
    kept_in = accounts["key"].map(fullest["place"].groupby(versions["key"]).first())
    repeats = kept_in[kept_in != accounts["place"]]
    skipped = rows.loc[repeats.index, ["file", "sheet", "file_row"]]
    return rows.drop(index=repeats.index), skipped.assign(reason="also in " + repeats)


def _hashed(table: pd.DataFrame) -> pd.Series:
    return pd.util.hash_pandas_object(table, index=False)
