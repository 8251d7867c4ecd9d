"""What kinds of voter live where."""

from functools import partial
from typing import Any

from hustings.charts import archetypes as charts
from hustings.charts.maps import weight_maps
from hustings.core.phrases import percent
from hustings.report.blocks import Figure, Group, Section, Sentence, Table, sentence, sentences
from hustings.report.sections.geography import MOST_SEATS, SEATS, map_outline, mixtures, named
from hustings.report.source import Source

TITLE, LINK = "What kinds of voter live where", "Places"
MISSING = (
    "No archetypes were fitted. Add a census by seat to the data folder's census/ and a general "
    "election to general/, or fetch Britain's with “hustings download”, and build again."
)
LEAD = "method = 'simplex'"


def section(source: Source) -> Section | None:
    name = named(source, "archetype", "archetype")
    largest = source.read(f"""
        select *, {name} as name, count(*) over () as k, sum(seats_dominated) over ()::int as seats
        from archetypes where {LEAD} order by share desc limit 1
    """)
    if largest.empty:
        return None
    elbow = Figure(
        "archetype_curve",
        source.read(f"from archetype_curve where {LEAD} order by k"),
        "How many archetypes are needed?",
        "The share of the census's variation among seats that is rebuilt. Past the elbow, each "
        "adds little.",
        draw=charts.elbow,
        credit=source.credit("census/"),
    )
    return Section(
        sentences("archetype_finding", largest, partial(_finding, source)),
        _record(source),
        [_archetypes(source, name), _groups(source)],
        checks=[Group("Behind the archetypes", [elbow])],
    )


def _finding(source: Source, largest: Any) -> str:
    interval = source.interval(percent(largest.share_lower), percent(largest.share_upper))
    return (
        f"Mixtures of {largest.k} kinds of place, or archetypes, account for {percent(largest.r2)} "
        f"of how the census differs among {largest.seats:,} seats. The commonest, "
        f"“{largest.name}”, makes up {percent(largest.share)} of the average seat ({interval}) and "
        f"is the largest in {largest.seats_dominated:,}."
    )


def _record(source: Source) -> Sentence:
    scores = source.read("select summary, r2_held_out from archetype_scores where party = 'all'")
    explained = dict(scores.dropna().to_numpy().tolist())
    text = "There are no results here to test them on."
    if {"simplex", "ridge"} <= explained.keys():
        text = (
            f"In seats that were held out, they explain {percent(explained['simplex'])} of how the "
            f"vote differs, where the whole census explains {percent(explained['ridge'])}."
        )
    return sentence("archetype_record", text)


def _archetypes(source: Source, name: str) -> Group:
    names = source.or_empty("plain_names", "kind", "code", "description", "examples")
    table = source.read(f"""
        select {name} as "Name", archetype as "Number",
            coalesce(description, label) as "What marks it out", examples as "Seats most like it",
            format('{{:.0f}}% ({{:.0f}} to {{:.0f}})', 100 * share, 100 * share_lower,
                100 * share_upper) as "Share (interval)",
            seats_dominated as "Seats led"
        from archetypes left join {names} on kind = 'archetype' and code = archetype::text
        where {LEAD} order by archetype
    """)
    key = " ".join(f"{row.Number}: {row.Name}." for row in table.itertuples())
    return Group(
        "",
        [
            Table(
                "archetypes",
                table,
                "The archetypes",
                "They describe places, not people. Each is a pure type, more extreme than most "
                "real seats, and each seat is a mixture of them.",
            ),
            _maps(source, "archetype_maps", "archetype", "Where each archetype is found"),
            Figure(
                "archetype_profiles",
                source.read(f"""
                    select * replace ({named(source, "variable", "variable")} as variable),
                        variable as code, {name} as name
                    from archetype_profiles where {LEAD} order by all
                """),
                "The archetypes in the census",
                f"Standard deviations above (+) or below (\u2212) the average seat. {key}",
                draw=charts.profile_heatmap,
                credit=source.credit("census/"),
            ),
            Figure(
                "archetype_votes",
                source.read(f"""
                    select *, {name} as name from archetype_votes where {LEAD} order by all
                """),
                "How each archetype voted at the last general election",
                "The vote of a seat wholly of that kind, inferred from seats' results, with "
                f"{source.interval_name}s. It is not how any person voted.",
                draw=charts.archetype_votes,
                parties=source.parties,
                credit=source.credit("general/", "census/"),
            ),
        ],
    )


def _groups(source: Source) -> Group:
    table = source.read("""
        select name as "Name", code as "In scenarios",
            coalesce(description, 'nothing: they are near the average')
                as "What marks its seats out",
            examples as "Examples"
        from plain_names where kind = 'voter group' order by code
    """)
    note = (
        "Fixed formulas over the census, which the seat model uses. They are scores for places, "
        "not counts of people, and each is named after the tenth of seats that score highest."
    )
    return Group(
        "Voter groups",
        [
            Table("voter_groups", table, "The groups", note),
            _maps(source, "group_maps", "voter group", "Where each voter group is found"),
        ],
    )


def _maps(source: Source, name: str, kind: str, title: str) -> Figure:
    rows = source.read(f"""
        select seat_id, seat_name, x, y, code, kind, weight
        from ({mixtures(source)[kind]}) join {SEATS} using (seat_id)
        where x is not null order by code, seat_id
    """)
    note = "Each hexagon is a seat. These are estimates for places from the census, not headcounts."
    if len(rows) and rows["kind"].value_counts().max() >= MOST_SEATS:
        note += f" Only the first {MOST_SEATS:,} seats are drawn."
    credit, outline = source.credit("census/", "maps/"), map_outline(rows)
    return Figure(
        name, rows, title, note, draw=weight_maps, outline=outline, credit=credit, is_wide=True
    )
