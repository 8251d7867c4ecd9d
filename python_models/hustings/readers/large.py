"""A large file of codes and numbers, just as published, taken without looking at each cell."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.csv
import pyarrow.parquet as pq

from hustings.readers.layout import Layout
from hustings.readers.tables import Contents, Table

_CODE = r"[A-Z]|[A-Z0-9.]*\d[A-Z0-9.]*"  # not a total, a note, or one that a person has typed


def read_large(path: Path, layouts: Sequence[Layout]) -> Contents | None:
    """None if anything is amiss: reading it like any other file then mends it, or says what."""
    large = [layout for layout in layouts if layout.is_large]
    if not large or path.suffix.lower() not in (".csv", ".parquet"):
        return None
    is_csv = path.suffix.lower() == ".csv"
    with suppress(pa.ArrowException, UnicodeError):
        header = (pyarrow.csv.open_csv(path).schema if is_csv else pq.read_schema(path)).names
        for layout in large:
            found = layout.find_columns(header)
            if [len(places) for places in found.values()] != [1] * len(layout.columns):
                continue
            table = pyarrow.csv.read_csv(path) if is_csv else pq.read_table(path)
            rows = table.select([at for (at,) in found.values()]).rename_columns(list(found))
            if _is_clean(frame := rows.to_pandas(ignore_metadata=True), layout, is_csv):
                frame = layout.conform(frame.assign(file=path.name, file_row=frame.index + 2))
                return Contents([Table(layout, None, frame, pd.Series(dtype="str"))])
    return None


def _is_clean(rows: pd.DataFrame, layout: Layout, is_csv: bool) -> bool:
    """In text, only a whole number is beyond doubt: 1.234 may be over a thousand."""
    return (
        len(rows) > 0
        and bool(rows.notna().all(axis=None))
        and all(
            rows[name].dtype == "str" and rows[name].str.fullmatch(_CODE).all()
            if column.type == "code"
            else rows[name].dtype.kind in ("i" if is_csv else "if")
            for name, column in layout.columns.items()
        )
    )
