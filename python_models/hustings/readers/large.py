"""A large Parquet file that already has its layout's types, taken without turning it into text."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq

from hustings.readers.layout import Layout
from hustings.readers.tables import Contents, Table


def read_large(path: Path, layouts: Sequence[Layout]) -> Contents | None:
    """None if anything is amiss: reading it cell by cell then says what."""
    with suppress(pa.ArrowException):
        header = pq.read_schema(path).names if path.suffix.lower() == ".parquet" else []
        for layout in (layout for layout in layouts if layout.is_large):
            found = {name: header[at[0]] for name, at in layout.find_columns(header).items()}
            if len(found) < len(layout.columns):
                continue
            table = pq.read_table(path, columns=list(found.values())).rename_columns(list(found))
            rows = table.to_pandas(ignore_metadata=True)
            figures = {name for name, column in layout.columns.items() if column.type != "text"}
            if (
                len(rows)
                and set(rows.select_dtypes("number")) == figures
                and rows.notna().all(axis=None)
            ):
                rows = layout.conform(rows.assign(file=path.name, file_row=rows.index + 2))
                return Contents([Table(layout, None, rows, pd.Series(dtype="str"))])
    return None
