"""One seat: its member, its race, the reasons for it, its people and its wards."""

from functools import partial
from typing import Any

from hustings.charts import seats as charts
from hustings.charts.archetypes import mixture_bars
from hustings.report.blocks import Control, Figure, Group, Table, sentences
from hustings.report.sections.geography import MOST_SEATS, SEATS, mixtures
from hustings.report.source import Source
from hustings.warehouse.briefing import WARDS, member_sentence
from hustings.warehouse.races import VERDICTS, verdict

BY_SEAT, BY_RACE = ("seat_id",), ("seat_id", "scenario")
MOST_WARDS = 20_000  # over all seats


def briefing(source: Source, credit: str) -> Group:
    source.create_temp("verdicts", f"from ({VERDICTS}) semi join {SEATS} using (seat_id)")
    names = source.read(
        "select distinct seat_id as value, seat_name as label from verdicts order by label, value"
    )
    races = source.read("from verdicts order by seat_id, scenario")
    members = source.read("from seat_members semi join verdicts using (seat_id) order by seat_id")
    projections = source.read("""
        select scenario, seat_id, party, previous_share, share, share_lower, share_upper,
            win_probability
        from seat_projections semi join verdicts using (scenario, seat_id)
        where method = 'flows' and not is_carried_over order by seat_projections.rowid
    """)
    reasons = source.read("""
        select scenario, seat_id, reasons.party, replace(reason, '_', ' ') as reason, change
        from seat_reasons as reasons join verdicts using (scenario, seat_id)
        where reasons.party in (first, second) order by reasons.party <> first, reasons.rowid
    """)
    kinds = mixtures(source)
    people = source.read(f"""
        from (
            {kinds["archetype"]} union all by name
            select * replace (kind || ' (group)' as kind) from ({kinds["voter group"]})
        ) semi join verdicts using (seat_id)
        order by seat_id, weight_lower is null, weight desc, code
    """)
    note = "By the flows method, in the scenario chosen above. A click on the map also chooses one."
    if len(names) >= MOST_SEATS:
        note += f" Only the first {MOST_SEATS:,} are here and on the map."

    def race_sentence(race: Any) -> str:
        return f"{race.seat_name}. {' '.join(verdict(race, source.party_names))}"

    figure = partial(Figure, by=BY_RACE, parties=source.parties, credit=credit)
    return Group(
        "A seat's briefing",
        [
            Control("seat_id", names, "Seat", note, is_search=True),
            sentences("seat_verdict", races, race_sentence, BY_RACE),
            sentences(
                "seat_member", members, partial(member_sentence, names=source.party_names), BY_SEAT
            ),
            figure(
                "seat_projection",
                projections,
                "The seat's projected vote",
                f"By the flows method, with {source.interval_name}s. Diamonds mark the last "
                "general election. Others pools independents and small parties.",
                draw=charts.seat_shares,
                caveats=("seat_verdict",),
            ),
            figure(
                "seat_reasons",
                reasons,
                "Why the two leading parties' votes move",
                "Points gained or lost since the last general election, split into parts that add "
                "up. They are the model's reasons, not voters' own.",
                draw=charts.seat_reasons,
                caveats=("seat_verdict",),
            ),
            Figure(
                "seat_mixture",
                people,
                "The kinds of place in the seat",
                f"The archetypes, in blue with {source.interval_name}s, add to 100%. So do the "
                "voter groups, in grey.",
                BY_SEAT,
                draw=mixture_bars,
                credit=source.credit("census/"),
                is_wide=True,
            ),
            _wards(source),
        ],
    )


def _wards(source: Source) -> Table:
    wards = source.read(f"""
        select seat_id, ward_name as "Ward",
            coalesce(ahead.name, leader) as "Ahead", format('{{:.0f}}%', 100 * share) as "Its vote",
            coalesce(behind.name, second) as "Second",
            format('{{:.0f}}%', 100 * second_share) as "Second's vote",
            coalesce(year(last_voted)::text, 'no result') as "Last voted", council as "Council"
        from ({WARDS}) semi join verdicts using (seat_id)
        left join parties as ahead on ahead.party = leader
        left join parties as behind on behind.party = second
        qualify rank() over (order by seat_id) <= {MOST_WARDS} order by all
    """)
    note = (
        "Estimates, whatever the scenario, for the wards that lie mostly in the seat. They are "
        "rough, above all where a ward has not voted lately: ward_estimates has their intervals."
    )
    return Table("seat_wards", wards, "Its wards, if they held local elections now", note, BY_SEAT)
