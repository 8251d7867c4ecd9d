"""The flows of one council or ward."""

from functools import partial
from typing import Any

import pandas as pd

from hustings.charts.flows import flow_heatmap
from hustings.report.blocks import Control, Figure, Group, records
from hustings.report.source import Source
from hustings.report.wording import counted

MOST_WARDS, MOST_COUNCILS = 14_000, 1_400  # shared among the comparisons, to keep the page small
COMPARISON = "from_date || ' to ' || to_date"
CELLS = "origin, destination, share, share_lower, share_upper, round(voters)::bigint as voters"
DAGGER = (
    "† marks a party that hardly stood, or a row that the results barely inform: it is mostly "
    "assumption."
)


def _keep_largest(source: Source, table: str, place: str, most: int) -> None:
    """As `kept_<place>`: the places with most voters in each comparison."""
    source.create_temp(
        f"kept_{place}",
        f"""
        select from_date, to_date, {COMPARISON} as comparison, {place},
            count(*) over pair > {most} as is_cut
        from {table} group by from_date, to_date, {place}
        window pair as (partition by from_date, to_date)
        qualify row_number() over (pair order by round(sum(voters)) desc, {place}) <= {most}
        """,
    )


def _search(name: str, places: pd.DataFrame, title: str, most: int, table: str) -> Control:
    is_cut = len(places) and places["is_cut"].any()
    note = f"Only the {most:,} largest of a comparison are here; {table} has all." if is_cut else ""
    options = places.drop(columns="is_cut", errors="ignore")
    return Control(name, options, title, note, ("comparison",), is_search=True)


def _councils(source: Source) -> pd.DataFrame:
    current = source.or_empty("current_wards", "council")
    councils = source.read(f"""
        with compared as (
            select from_date, to_date, council, count(distinct ward_id) as compared
            from ward_pairs group by all
        ), filed as (
            select election_date as to_date, council, count(*) as filed from wards group by all
        )
        select comparison, council as value, council as label, is_cut, compared, filed, today
        from kept_council left join compared using (from_date, to_date, council)
        left join filed using (to_date, council)
        left join (select council, count(*) as today from {current} group by 1) using (council)
        order by label, comparison
    """)
    captions = [_council_caption(council) for council in records(councils)]
    return councils.filter(["comparison", "value", "label", "is_cut"]).assign(caption=captions)


def _council_caption(council: Any) -> str:
    if pd.isna(council.compared) or pd.isna(council.filed):
        return council.label
    if council.today >= council.filed:
        return (
            f"{council.label}: {council.compared:,.0f} of its {counted(int(council.today), 'ward')}"
        )
    filed = counted(int(council.filed), "ward")
    return f"{council.label}: {council.compared:,.0f} of the {filed} that the files have for it"


def lookups(source: Source, comparisons: int) -> list[Group]:
    most_councils, most_wards = (max(1, n // comparisons) for n in (MOST_COUNCILS, MOST_WARDS))
    _keep_largest(source, "council_flows", "council", most_councils)
    _keep_largest(source, "ward_flows", "ward_id", most_wards)
    ward_names = source.read("""
        select comparison, kept.ward_id as value, is_cut,
            concat_ws(', ', coalesce(ward_name, kept.ward_id), council) as label
        from kept_ward_id as kept
        join wards on wards.ward_id = kept.ward_id and election_date = to_date
        order by council, label, comparison, value
    """)
    # What the results cannot say of all wards together, they cannot say of a few.
    flags = f"""(
        select from_date, to_date, origin, bool_or(is_prior_dominated) as is_prior_dominated,
            bool_or(hardly_stood) as hardly_stood
        from {source.with_defaults("flow_matrix", hardly_stood="false")}
        where is_lead_model group by all
    )"""
    council_cells = source.read(f"""
        select comparison, council, {CELLS}, is_prior_dominated, hardly_stood
        from council_flows join kept_council using (from_date, to_date, council)
        left join {flags} using (from_date, to_date, origin)
        qualify sum(council_flows.voters) over (partition by comparison, council, origin) >= 0.5
        order by council_flows.rowid
    """)
    ward_cells = source.read(f"""
        select comparison, ward_id, origin, destination, voters, is_prior_dominated, hardly_stood
        from ward_flows join kept_ward_id using (from_date, to_date, ward_id)
        left join {flags} using (from_date, to_date, origin)
        order by ward_flows.rowid
    """)
    heatmap = partial(Figure, draw=flow_heatmap, parties=source.parties, is_wide=True)
    inferred = f"Inferred from wards' totals by the lead model: nobody's ballot is seen. {DAGGER}"
    council = heatmap(
        "council_flows",
        council_cells,
        "Where voters went in one council",
        "Only the wards that can be compared are added up. Each row adds to 100%, with the "
        f"{source.interval_name} under each share. {inferred}",
        ("council", "comparison"),
    )
    ward = heatmap(
        "ward_flows",
        ward_cells,
        "Where voters went in one ward",
        "Each row adds to 100%, with people under each share. They match both results, but are far "
        f"less certain than a council's. {inferred}",
        ("ward_id", "comparison"),
        shares_of="origin",
    )
    councils = _search("council", _councils(source), "Council", most_councils, "council_flows")
    wards = _search("ward_id", ward_names, "Ward", most_wards, "ward_flows")
    return [Group("Look up a council", [councils, council]), Group("Look up a ward", [wards, ward])]
