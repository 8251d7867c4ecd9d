"""A published table's key is the `Key: a, b.` of its description, and no two rows may share it.

A primary key would refuse the nulls that some keys hold, and its index must fit in memory.
"""

import re

from duckdb import DuckDBPyConnection

from hustings.core.errors import InputError


def stated_key(description: str) -> list[str]:
    found = re.search(r"Key:\s([^.]+)\.", description)
    return re.findall(r"\w+", found[1]) if found else []


def check_key(connection: DuckDBPyConnection, table: str, description: str) -> None:
    """Null counts as a value, so two rows that differ in nothing else repeat each other."""
    if not (key := stated_key(description)):
        return
    columns, rows = ", ".join(f'"{name}"' for name in key), f'main."{table}"'
    # Sorting hashes takes 8 bytes a row. Grouping takes far more, so it only confirms a repeat.
    hashes = connection.execute(f"select hash({columns}) as key from {rows}").fetchnumpy()["key"]
    hashes.sort()
    if (hashes[1:] != hashes[:-1]).all():
        return
    repeated = connection.execute(
        f"select {columns} from {rows} group by all having count(*) > 1 order by all limit 1"
    ).fetchall()
    if repeated:
        example = ", ".join(f"{n} = {v}" for n, v in zip(key, repeated[0], strict=True))
        raise InputError(
            f"{table} would have more than one row with {example}. If the data folder gives "
            "that twice, remove one; if not, this is a fault in Hustings."
        )
