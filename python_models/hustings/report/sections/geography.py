"""The seats that are mapped, and the names of kinds of place."""

import pandas as pd

from hustings.report.source import Source

MOST_SEATS = 2_000  # to keep the page small
SEATS = f"""(
    select seat_id, seat_name, x, y from seats left join seat_hexes using (seat_id, boundaries)
    where boundaries = (select max(boundaries) from seats) order by seat_id limit {MOST_SEATS}
)"""


def map_outline(seats: pd.DataFrame) -> pd.DataFrame:
    """Two seats, at the map's opposite corners."""
    if seats.empty:
        return seats
    ends = {axis: [seats[axis].min(), seats[axis].max()] for axis in "xy"}
    return pd.DataFrame(ends).assign(party="Oth")


def named(source: Source, kind: str, code: str) -> str:
    """An expression for the plain name of an archetype, a voter group or a variable."""
    fallback = f"'Archetype ' || {code}" if kind == "archetype" else code
    if not source.columns("plain_names"):
        return fallback
    names = f"(select map(list(code), list(name)) from plain_names where kind = '{kind}')"
    return f"coalesce({names}[{code}::text], {fallback})"


def mixtures(source: Source) -> dict[str, str]:
    """Queries of each seat's `weight` of each `kind` of place."""
    return {
        "archetype": f"""
            select seat_id, archetype as code, {named(source, "archetype", "archetype")} as kind,
                weight, weight_lower, weight_upper
            from archetype_weights where method = 'simplex'
        """,
        "voter group": f"""
            select seat_id, voter_group as code,
                {named(source, "voter group", "voter_group")} as kind, share as weight
            from seat_groups
        """,
    }
