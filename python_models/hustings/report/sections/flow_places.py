"""Whether voters went different ways in different kinds of place."""

from functools import partial
from typing import Any

import pandas as pd

from hustings.charts.flows import place_heatmap
from hustings.core.phrases import percent, points
from hustings.report.blocks import Control, Figure, Group, sentences
from hustings.report.sections.flow_lookups import CELLS, COMPARISON
from hustings.report.sections.geography import named
from hustings.report.source import Source

CHOICE = ("comparison", "place_kind", "origin")
RECORD = (
    "These describe places, not people, and have been tested only on simulated elections: no "
    "survey by kind of place was to hand."
)


def by_kind_of_place(source: Source) -> Group:
    source.create_temp(
        "shown_places",
        f"""
        with flows as (
            select from_date, to_date, place_kind, place, origin, destination, share, share_lower,
                share_upper, voters, difference, is_distinct, areas
            from place_flows where place <> 'Unknown'
            union all by name
            select * exclude (model, nation, seats), 'nation' as place_kind, nation as place,
                false as is_distinct, seats as areas
            from nation_flows where nation <> 'Unstated'
        ), sound as (
            select from_date, to_date, origin
            from {source.with_defaults("flow_matrix", hardly_stood="false")} where is_lead_model
            group by all having not bool_or(is_prior_dominated or hardly_stood)
        )
        select {COMPARISON} as comparison, flows.* exclude (place), place as code, case place_kind
                when 'archetype' then {named(source, "archetype", "split_part(place, ':', 1)")}
                when 'voter group' then {named(source, "voter group", "place")}
                else upper(place[1]) || place[2:]
            end as place,
            list_position(['archetype', 'voter group', 'nation', 'region'], place_kind)
                as kind_order,
            list_position(['lowest third', 'middle third', 'highest third'], code) as third
        from flows semi join sound using (from_date, to_date, origin)
        qualify sum(voters) over (partition by comparison, place_kind, code, origin) >= 0.5
        """,
    )
    kinds = source.read(f"""
        select distinct comparison, place_kind as value, kind_order, if(
            kind_order is null, {named(source, "variable", "place_kind")} || ', by thirds',
            upper(place_kind[1]) || place_kind[2:] || 's'
        ) as label from shown_places order by comparison, kind_order, label
    """)
    origins = source.read("""
        select distinct comparison, origin as value, name as label, position,
            'Earlier choice: ' || name as caption
        from shown_places join parties on party = origin order by comparison, position
    """)
    cells = source.read(f"""
        select comparison, place_kind, place, areas, {CELLS}, difference, is_distinct
        from shown_places order by comparison, place_kind, third, code, origin, destination
    """)
    widest = source.read("""
        select distinct on (comparison, place_kind, origin) comparison, place_kind, origin,
            destination, place, third, share, share_lower, share_upper, difference, is_distinct
        from shown_places where origin <> destination and place_kind <> 'nation'
        order by comparison, place_kind, origin, is_distinct desc, abs(difference) desc, code
    """)
    return Group(
        "Did they go different ways in different places?",
        [
            Control("place_kind", kinds, "Kind of place", by=CHOICE[:1]),
            Control("origin", origins, "Whose voters", by=CHOICE[:1]),
            sentences("place_finding", widest, partial(_finding, source), CHOICE),
            Figure(
                "place_flows",
                cells,
                "Where one party's voters went, by kind of place",
                f"By the hierarchical model. Each row adds to 100%, with the "
                f"{source.interval_name} under each share. * marks one that clearly differs from "
                "the other places'; nations are not tested for that.",
                CHOICE,
                draw=place_heatmap,
                parties=source.parties,
                caveats=("place_finding", "flow_scope"),
                is_wide=True,
            ),
        ],
    )


def _finding(source: Source, cell: Any) -> str:
    if not cell.is_distinct:
        return f"The results show no clear difference in where these voters moved. {RECORD}"
    place = f"the {cell.place.lower()}" if pd.notna(cell.third) else f"“{cell.place}”"
    interval = source.interval(percent(cell.share_lower), percent(cell.share_upper))
    return (
        f"The widest clear difference is in {place}, where {percent(cell.share)} went from "
        f"“{source.party_name(cell.origin)}” to “{source.party_name(cell.destination)}” "
        f"({interval}): {points(abs(cell.difference))} "
        f"{'more' if cell.difference > 0 else 'less'} than elsewhere. {RECORD}"
    )
