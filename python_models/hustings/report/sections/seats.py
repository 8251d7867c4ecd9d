"""What a national vote would mean in seats."""

from functools import partial
from typing import Any

import pandas as pd

from hustings.charts import seats as charts
from hustings.charts.archetypes import mixture_bars
from hustings.charts.maps import winner_map
from hustings.core.phrases import chance, day, percent
from hustings.report.blocks import Control, Figure, Group, Section, Table, sentences
from hustings.report.sections.archetypes import ARCHETYPE_WEIGHTS, GROUP_WEIGHTS, MOST_SEATS, SEATS
from hustings.report.source import Source

TITLE, LINK = "What it means in seats", "Seats"
MISSING = (
    "No seats were projected. Add a general election's results by seat to the data folder's "
    "general/, or fetch Britain's with “hustings download”, and build again."
)
CHOICE = ("scenario", "method")
OPENINGS = {
    "current": "On the current polls",
    "estimate": "Allowing for the polls' past misses",
    "last_result": "With no polls, on the last election's vote",
    "next_election": "At the next election",
}


def section(source: Source) -> Section | None:
    leaders = source.read("""
        select *, sum(majority_probability) over (partition by scenario, method) as any_majority
        from seat_totals join seat_scenarios using (scenario) where not is_carried_over
        qualify row_number() over (partition by scenario, method order by seats desc, party) = 1
        order by kind, scenario, method <> 'flows', method
    """)
    if leaders.empty:
        return None
    return Section(
        sentences("seat_finding", leaders, partial(_finding, source), CHOICE),
        [_totals(source, leaders), _search(source)],
    )


def _finding(source: Source, lead: Any) -> str:
    opening = OPENINGS.get(lead.kind, f"In the scenario “{lead.scenario.replace('_', ' ')}”")
    # A warehouse from before the column was added has no date to give.
    if pd.notna(latest_poll := getattr(lead, "latest_poll", None)):
        opening += f" (polls to {day(latest_poll)})"
    interval = source.interval(f"{lead.seats_lower:,.0f}", f"{lead.seats_upper:,.0f}")
    return (
        f"{opening}, {source.party_name(lead.party)} would expect the most seats: about "
        f"{lead.seats:,.0f} ({interval}). A majority takes {lead.majority_seats:,}, and the "
        f"chance that no party has one is {chance(1 - lead.any_majority)}."
    )


def _choices(leaders: pd.DataFrame, column: str, title: str) -> Control:
    values = leaders[column].drop_duplicates()
    labels = values.str.replace("_", " ").str.capitalize()
    return Control(column, pd.DataFrame({"value": values, "label": labels}), title)


def _totals(source: Source, leaders: pd.DataFrame) -> Group:
    winners = source.read(f"""
        select distinct on (scenario, method, seat_id) scenario, method, seat_id, shown.seat_name,
            x, y, win_probability, is_carried_over,
            if(is_carried_over, coalesce(member_party, party), party) as party
        from seat_projections join {SEATS} as shown using (seat_id) where x is not null
        order by scenario, method, seat_id, win_probability desc, share desc
    """)
    held = set(winners.get("party", [])) - set(source.parties["party"])
    grey = pd.DataFrame({"party": sorted(held), "name": sorted(held), "colour": "#c9ccd1"})
    distribution = source.read("""
        select scenario, method, party, counts.seats, probability, majority_seats
        from seat_total_distribution as counts join seat_totals using (scenario, method, party)
        join seat_scenarios using (scenario) where not is_carried_over and seats_upper > 0
        order by all
    """)
    totals = source.read("from seat_totals order by is_carried_over, seats desc, party")
    intervals = [f"{row.seats_lower:.0f} to {row.seats_upper:.0f}" for row in totals.itertuples()]
    table = totals[list(CHOICE)].assign(
        Party=totals["party"].map(source.party_name),
        Seats=totals["seats"].round(),
        Interval=pd.Series(intervals).mask(totals["is_carried_over"]),
        Before=totals["previous_seats"],
        Vote=totals["vote_share"].map("{:.1%}".format, na_action="ignore"),
        Majority=totals["majority_probability"].map(chance).mask(totals["is_carried_over"]),
    )
    scenarios = leaders.drop_duplicates("scenario").fillna({"description": "", "notes": ""})
    return Group(
        "",
        [
            _choices(leaders, "scenario", "Scenario"),
            _choices(leaders, "method", "Method"),
            sentences(
                "scenario_notes", scenarios, lambda s: f"{s.description} {s.notes}", CHOICE[:1]
            ),
            Figure(
                "seat_map",
                winners,
                "The likeliest winner of each seat",
                "Lettered by party, and paler where the race is closer. Seats that are carried "
                "over keep their member. Click a seat to look it up below.",
                CHOICE,
                draw=partial(
                    winner_map, parties=pd.concat([source.parties, grey.assign(position=0)])
                ),
                picks="seat_id",
            ),
            Figure(
                "seat_totals",
                distribution,
                "How many seats each party could win",
                "The taller the bar, the more simulations ended there. Each party has its own "
                "vertical scale.",
                CHOICE,
                draw=partial(charts.total_distribution, parties=source.parties),
            ),
            Table("seat_table", table, "Seats by party", by=CHOICE),
        ],
    )


def _search(source: Source) -> Group:
    names = source.read(f"""
        select seat_id as value, seat_name as label from {SEATS}
        semi join seat_projections using (seat_id) order by label, value
    """)
    projections = source.read(f"""
        select scenario, method, seat_id, party, previous_share, share, share_lower, share_upper,
            win_probability
        from seat_projections semi join {SEATS} using (seat_id) where not is_carried_over
        order by all
    """)
    favourites = source.read(f"""
        select distinct on (scenario, method, seat_id) scenario, method, seat_id, seat_name, party,
            member_party, share, share_lower, share_upper, win_probability, is_carried_over
        from seat_projections semi join {SEATS} using (seat_id)
        order by scenario, method, seat_id, win_probability desc, share desc
    """)
    mixtures = source.read(f"""
        from ({ARCHETYPE_WEIGHTS} union all by name {GROUP_WEIGHTS})
        semi join {SEATS} using (seat_id)
        order by seat_id, weight_lower is null, weight desc, kind
    """)
    note = (
        f"Only the first {MOST_SEATS:,} are here and on the map."
        if len(names) >= MOST_SEATS
        else ""
    )
    by_seat = (*CHOICE, "seat_id")
    return Group(
        "Look up a seat",
        [
            Control("seat_id", names, "Seat", note, is_search=True),
            sentences("seat_verdict", favourites, partial(_verdict, source), by_seat),
            Figure(
                "seat_projection",
                projections,
                "Its projected vote",
                f"With {source.interval_name}s. Diamonds mark the last election.",
                by_seat,
                draw=partial(charts.seat_shares, parties=source.parties),
            ),
            Figure(
                "seat_mixture",
                mixtures,
                "Its mixture of voters",
                "The archetypes add to 100%, and so do the voter groups.",
                ("seat_id",),
                draw=mixture_bars,
            ),
        ],
    )


def _verdict(source: Source, seat: Any) -> str:
    holder = source.party_name(seat.member_party)
    if seat.is_carried_over:
        return f"{seat.seat_name} is not projected: it stays with {holder}."
    # A member whose party has no line of its own counts among the others.
    is_pooled = seat.party == "Oth" and seat.member_party not in {*source.parties["party"]}
    is_held = is_pooled or seat.party == seat.member_party
    party = holder if is_held else source.party_name(seat.party)
    outcome = "hold it" if is_held else f"take it from {holder}"
    interval = source.interval(percent(seat.share_lower), percent(seat.share_upper))
    return (
        f"{seat.seat_name}: {party} is likeliest to {outcome}, with a "
        f"chance of {chance(seat.win_probability)} and {percent(seat.share)} of the vote "
        f"({interval})."
    )
