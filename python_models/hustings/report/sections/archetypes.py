"""What kinds of voter live where."""

from functools import partial
from typing import Any

from hustings.charts import archetypes as charts
from hustings.charts.maps import weight_maps
from hustings.core.phrases import percent
from hustings.report.blocks import Figure, Group, Section, Table, sentences
from hustings.report.source import Source

TITLE, LINK = "What kinds of voter live where", "Archetypes"
MISSING = (
    "No archetypes were fitted. Add a census by seat to the data folder's census/ and a general "
    "election to general/, or fetch Britain's with “hustings download”, and build again."
)
MOST_SEATS = 2_000
LEAD = "method = 'simplex'"
SEATS = f"""(
    select seat_id, seat_name, x, y from seats left join seat_hexes using (seat_id, boundaries)
    where boundaries = (select max(boundaries) from seats) order by seat_id limit {MOST_SEATS}
)"""
ARCHETYPE_WEIGHTS = f"""
    select seat_id, 'Archetype ' || archetype as kind, weight, weight_lower, weight_upper
    from archetype_weights where {LEAD}
"""
GROUP_WEIGHTS = "select seat_id, voter_group || ' group' as kind, share as weight from seat_groups"


def section(source: Source) -> Section | None:
    largest = source.read(f"""
        select *, count(*) over () as k, sum(seats_dominated) over ()::int as seats
        from archetypes where {LEAD} order by share desc limit 1
    """)
    if largest.empty:
        return None
    return Section(
        sentences("archetype_finding", largest, partial(_finding, source), ()),
        [_profiles(source), _maps(source)],
    )


def _finding(source: Source, largest: Any) -> str:
    interval = source.interval(percent(largest.share_lower), percent(largest.share_upper))
    return (
        f"Mixtures of {largest.k} archetypes account for {percent(largest.r2)} of how the census "
        f"differs among {largest.seats:,} seats. The commonest, archetype {largest.archetype}, "
        f"makes up {percent(largest.share)} of the average seat ({interval}) and is the largest "
        f"in {largest.seats_dominated:,}."
    )


def _profiles(source: Source) -> Group:
    return Group(
        "",
        [
            Table(
                "archetypes",
                source.read(f"""
                    select 'Archetype ' || archetype as "Name", label as "What marks it out",
                        format('{{:.0f}}% ({{:.0f}} to {{:.0f}})', 100 * share, 100 * share_lower,
                            100 * share_upper) as "Share (interval)",
                        seats_dominated as "Seats led"
                    from archetypes where {LEAD} order by archetype
                """),
                "The archetypes",
                "They describe places, not people: each seat is a mixture of them.",
            ),
            Figure(
                "archetype_profiles",
                source.read(f"from archetype_profiles where {LEAD} order by all"),
                "Their profiles",
                "Standard deviations above (+) or below (\u2212) the average seat.",
                draw=charts.profile_heatmap,
                is_tall=True,
            ),
            Figure(
                "archetype_curve",
                source.read(f"from archetype_curve where {LEAD} order by k"),
                "How many are needed?",
                "The share of the census's variation rebuilt. Past the elbow, each adds little.",
                draw=charts.elbow,
            ),
            Figure(
                "archetype_votes",
                source.read(f"from archetype_votes where {LEAD} order by all"),
                "How they voted last time",
                f"Inferred from seats' results, with {source.interval_name}s.",
                draw=partial(charts.archetype_votes, parties=source.parties),
            ),
        ],
    )


def _maps(source: Source) -> Group:
    def mapped(name: str, weights: str, title: str, note: str) -> Figure:
        rows = source.read(f"""
            select seat_name, x, y, kind, weight from ({weights}) join {SEATS} using (seat_id)
            where x is not null order by length(kind), kind, seat_id
        """)
        if len(rows) and rows["kind"].value_counts().max() >= MOST_SEATS:
            note += f" Only the first {MOST_SEATS:,} seats are drawn."
        return Figure(name, rows, title, note, draw=weight_maps, is_wide=True)

    return Group(
        "Where they live",
        [
            mapped("archetype_maps", ARCHETYPE_WEIGHTS, "Archetypes", "Each hexagon is a seat."),
            mapped(
                "group_maps",
                GROUP_WEIGHTS,
                "Voter groups",
                "The groups that the seat model uses, estimated from results and the census.",
            ),
        ],
    )
