"""Tables as short strings that are safe inside a script element."""

import base64
import gzip
import json

import pandas as pd

DECIMALS = 4


def pack(rows: pd.DataFrame) -> str:
    """Gzipped JSON in base 64: each column's distinct values, and each row's index in them."""
    columns = ",".join(f"{json.dumps(name)}:{_column(rows[name])}" for name in rows)
    return base64.b64encode(gzip.compress(f"{{{columns}}}".encode(), 2, mtime=0)).decode()


def _column(column: pd.Series) -> str:
    codes, distinct = pd.factorize(column.round(DECIMALS) if column.dtype.kind == "f" else column)
    values = pd.Series(distinct)
    if column.dtype.kind == "M":
        values = values.dt.strftime("%Y-%m-%d")
    return f"[{values.to_json(orient='values')},{pd.Series(codes).to_json(orient='values')}]"
