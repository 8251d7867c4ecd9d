"""The flows of one council or ward."""

from functools import partial

import pandas as pd

from hustings.charts import flows as charts
from hustings.report.blocks import Control, Figure, Group
from hustings.report.source import Source

MOST_WARDS, MOST_COUNCILS = 14_000, 1_400  # shared among the comparisons, to keep the page small
COMPARISON = "from_date || ' to ' || to_date"
CELLS = "origin, destination, share, share_lower, share_upper, round(voters) as voters"


def _largest(table: str, place: str, most: int) -> str:
    """A query for the places with most voters in each comparison."""
    return f"""
        select from_date, to_date, {place}, count(*) over pair > {most} as is_cut
        from {table} group by from_date, to_date, {place}
        window pair as (partition by from_date, to_date)
        qualify row_number() over (pair order by round(sum(voters)) desc, {place}) <= {most}
    """


def _search(name: str, places: pd.DataFrame, title: str, most: int, table: str) -> Control:
    is_cut = len(places) and places.pop("is_cut").any()
    note = f"Only the {most:,} largest of a comparison are here; {table} has all." if is_cut else ""
    return Control(name, places, title, note, ("comparison",), is_search=True)


def lookups(source: Source, comparisons: int) -> Group:
    most_councils, most_wards = (max(1, n // comparisons) for n in (MOST_COUNCILS, MOST_WARDS))
    councils = _largest("council_flows", "council", most_councils)
    wards = _largest("ward_flows", "ward_id", most_wards)
    council_names = source.read(f"""
        select {COMPARISON} as comparison, council as value, council as label, is_cut
        from ({councils}) order by label, comparison
    """)
    ward_names = source.read(f"""
        select {COMPARISON} as comparison, kept.ward_id as value, is_cut,
            concat_ws(', ', coalesce(ward_name, kept.ward_id), council) as label
        from ({wards}) as kept
        join wards on wards.ward_id = kept.ward_id and election_date = to_date
        order by council, label, comparison, value
    """)
    council_cells = source.read(f"""
        select {COMPARISON} as comparison, council, {CELLS}
        from council_flows semi join ({councils}) using (from_date, to_date, council)
        qualify sum(voters) over (partition by from_date, to_date, council, origin) >= 0.5
        order by all
    """)
    ward_cells = source.read(f"""
        select {COMPARISON} as comparison, ward_id, origin, destination,
            round(voters / sum(voters) over origins, 2) as share, round(voters) as voters
        from ward_flows semi join ({wards}) using (from_date, to_date, ward_id)
        window origins as (partition by from_date, to_date, ward_id, origin)
        qualify sum(voters) over origins >= 0.5 order by all
    """)
    heatmap = partial(charts.flow_heatmap, parties=source.parties)
    return Group(
        "Look up a council or ward",
        [
            _search("council", council_names, "Council", most_councils, "council_flows"),
            _search("ward_id", ward_names, "Ward", most_wards, "ward_flows"),
            Figure(
                "council_flows",
                council_cells,
                "Flows in the council",
                f"Its comparable wards added up, by the lead model, with {source.interval_name}s.",
                ("comparison", "council"),
                draw=heatmap,
            ),
            Figure(
                "ward_flows",
                ward_cells,
                "Flows in the ward",
                "The lead model's shares, with people under each. They match both results, but "
                "are far less certain than a council's.",
                ("comparison", "ward_id"),
                draw=heatmap,
            ),
        ],
    )
