"""Tables as short strings that are safe inside a script element. page/rows.js undoes it."""

import base64
import json
import zlib

import numpy as np
import pandas as pd


def pack(rows: pd.DataFrame) -> str:
    """Deflated, in base 64: a line of JSON that lists the columns, and then each one's array.

    Fractions keep seven figures, so that the page rounds them once. Any other column is its
    distinct values, in the JSON, and each row's place among them.
    """
    headings, arrays = [], []
    for name, column in rows.items():
        if column.dtype.kind == "f":
            values, array = None, column.to_numpy("<f4")
        else:
            codes, distinct = pd.factorize(column)
            is_date = column.dtype.kind == "M"
            values = [None, *(distinct.strftime("%Y-%m-%d") if is_date else distinct).tolist()]
            array = (codes + 1).astype(np.min_scalar_type(len(values)).newbyteorder("<"))
        headings.append({"name": name, "values": values, "size": array.itemsize})
        arrays.append(array.tobytes())
    line = json.dumps({"count": len(rows), "headings": headings})
    return base64.b64encode(zlib.compress(b"".join([f"{line}\n".encode(), *arrays]), 1)).decode()
