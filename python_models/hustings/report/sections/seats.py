"""What a national vote would mean in seats."""

from functools import partial
from typing import Any

import pandas as pd

from hustings.charts import seats as charts
from hustings.charts.maps import winner_map
from hustings.core.phrases import chance, day, percent
from hustings.report.blocks import (
    Control,
    Figure,
    Group,
    Headline,
    Section,
    Sentence,
    Table,
    records,
    sentences,
)
from hustings.report.sections.coalitions import coalitions
from hustings.report.sections.countries import POLL_FILE
from hustings.report.sections.geography import SEATS, map_outline
from hustings.report.sections.seat_briefing import briefing
from hustings.report.source import Source
from hustings.report.wording import COUNTRIES, counted, spaced, written_out

TITLE, LINK = "What it means in seats", "Seats"
MISSING = (
    "No seats were projected. Add a general election's results by seat to the data folder's "
    "general/, or fetch Britain's with “hustings download”, and build again."
)
CHOICE = ("scenario", "method")
OPENINGS = {
    "estimate": "Allowing for the polls' past misses",
    "last_result": "With no polls, on the last election's vote",
    "next_election": "At the next election",
}
HOLDS_NOW = (
    "“Holds now” follows the by-elections in the files. It misses a member's change of party, "
    "unless that has been entered in the member_changes seed."
)


def section(source: Source) -> Section | None:
    source.create_temp(
        "favourites",
        """
        select scenario, method, seat_id, bool_or(is_carried_over) as is_carried_over,
            arg_max(party, (win_probability, share)) as party,
            max(win_probability) as win_probability
        from seat_projections group by scenario, method, seat_id
        """,
    )
    scenarios = source.with_defaults(
        "seat_scenarios",
        latest_poll="if(kind = 'stated', null, (select max(latest_poll) from national_outlook))",
    )
    seat_totals = source.with_defaults(
        "seat_totals", seats_now="previous_seats", largest_probability="null::double"
    )
    # Before seat_reasons was added, the two swings took no notice of stated flows.
    ignores_flows = (
        "false" if source.columns("seat_reasons") else "description like '%flows are stated%'"
    )
    totals = source.read(f"""
        select *, sum(majority_probability) over (partition by scenario, method) as any_majority
        from {seat_totals} join {scenarios} using (scenario) left join (
            select scenario, method, party, count(*) as ahead from favourites group by all
        ) using (scenario, method, party)
        where (method = 'flows' or not {ignores_flows})
            and not (kind = 'next_election' and {_is_overdue(source)})
        order by kind not in ('current', 'last_result'), kind, scenario, method <> 'flows', method,
            is_carried_over, seats desc, party
    """)
    if totals.empty:
        return None
    totals["ahead"] = totals["ahead"].fillna(0).astype(int)
    leaders = totals.drop_duplicates(list(CHOICE))
    first = records(leaders)[0]
    figure = f"{source.party_name(first.party)}, about {first.seats:,.0f}"
    files = files_used(source)
    return Section(
        sentences("seat_finding", leaders, partial(_finding, source), CHOICE),
        _record(source, leaders),
        [
            _totals(source, totals, leaders, files),
            coalitions(source),
            briefing(source, source.credit(*files)),
        ],
        Headline("Most seats", figure, _finding(source, first), source.build["is_simulated"]),
    )


def _is_overdue(source: Source) -> bool:
    return not source.read(f"""
        from national_outlook where country in ({source.home_query}) and target = 'next_election'
            and date < (select built_at::date from build_info)
    """).empty


def files_used(source: Source) -> list[str]:
    """What the projections are made from."""
    polls = source.read(f"""
        select distinct {POLL_FILE} as file from national_polls
        where country in ({source.home_query}) order by file
    """)
    return ["general/", "by_elections/", *polls.get("file", []), "local/", "census/"]


def _opening(lead: Any) -> str:
    has_polls = pd.notna(lead.latest_poll)
    if lead.kind == "current":  # version 0.1 called it that, with polls or without
        return f"On the polls to {day(lead.latest_poll)}" if has_polls else OPENINGS["last_result"]
    opening = OPENINGS.get(lead.kind, f"In the scenario “{spaced(lead.scenario)}”")
    return f"{opening} (polls to {day(lead.latest_poll)})" if has_polls else opening


def _finding(source: Source, lead: Any) -> str:
    method = "" if lead.method == "flows" else f", by {spaced(lead.method)}"
    interval = source.interval(f"{lead.seats_lower:,.0f}", f"{lead.seats_upper:,.0f}")
    return (
        f"{_opening(lead)}{method}, {source.party_name(lead.party)} would expect the most seats: "
        f"about {lead.seats:,.0f} ({interval}). A majority takes {lead.majority_seats:,}, and the "
        f"chance that no party has one is {chance(1 - lead.any_majority)}."
    )


def _record(source: Source, leaders: pd.DataFrame) -> Sentence:
    tests = source.read("""
        select method, count(*) as elections, avg(wrong_seats) as wrong, avg(seats) as seats,
            avg(coverage) as coverage
        from seat_backtests group by method
    """)
    by_method = {test.method: test for test in records(tests)}

    def write(lead: Any) -> str:
        from_polls = pd.notna(lead.latest_poll) and f"{lead.method}_from_polls" in by_method
        test = by_method.get(f"{lead.method}_from_polls" if from_polls else lead.method)
        if test is None:
            return "There are too few past elections here to test this method on."
        given = "the polls of the day before" if from_polls else "the true vote, which flatters it"
        further = " An election further off is less sure." if lead.kind == "next_election" else ""
        return (
            f"Over {counted(test.elections, 'past election')}, given {given}, this method called "
            f"{test.wrong:,.0f} of {test.seats:,.0f} seats wrongly on average, and its "
            f"{source.interval_name}s held {percent(test.coverage)} of the parties' "
            f"shares.{further}"
        )

    return sentences("seat_record", leaders, write, CHOICE)


def _counts(source: Source, lead: Any) -> str:
    return (
        f"{source.party_name(lead.party)} is the likeliest winner in {lead.ahead:,} seats, which "
        f"the map counts, and expects {lead.seats:,.0f} over all the simulations. The map gives a "
        "close seat wholly to its favourite, who will sometimes lose it, so quote the expected "
        "figure."
    )


def _controls(leaders: pd.DataFrame) -> list[Control]:
    scenarios = records(leaders.drop_duplicates("scenario"))
    options = [(it.scenario, spaced(it.scenario).capitalize(), _opening(it)) for it in scenarios]
    methods = leaders[["scenario"]].assign(
        value=leaders["method"], label=leaders["method"].map(spaced).str.capitalize()
    )
    return [
        Control(
            "scenario", pd.DataFrame(options, columns=["value", "label", "caption"]), "Scenario"
        ),
        Control(
            "method", methods.assign(caption=methods["label"] + " method"), "Method", by=CHOICE[:1]
        ),
    ]


def _totals(source: Source, totals: pd.DataFrame, leaders: pd.DataFrame, files: list[str]) -> Group:
    winners = source.read(f"""
        select scenario, method, seat_id, seat_name, x, y, party, win_probability, is_carried_over
        from favourites join {SEATS} using (seat_id) where x is not null order by all
    """)
    distribution = source.read("""
        select scenario, method, party, counts.seats, probability, majority_seats,
            format('{:.0f} ({} to {})', totals.seats, seats_lower, seats_upper) as summary
        from seat_total_distribution as counts
        join seat_totals as totals using (scenario, method, party)
        join seat_scenarios using (scenario) where not is_carried_over and seats_upper > 0
        order by all
    """)
    scenarios = leaders.drop_duplicates("scenario").fillna({"description": "", "notes": ""})
    figure = partial(Figure, by=CHOICE, parties=source.parties, place=_place(source))
    mapped = leaders if len(winners) else leaders[:0]
    in_words = partial(written_out, party_names=source.party_names)
    return Group(
        "",
        [
            *_controls(leaders),
            sentences("scenario_vote", scenarios, lambda it: in_words(it.description), CHOICE[:1]),
            figure(
                "seat_map",
                winners,
                "The likeliest winner of each seat",
                "Each hexagon is a seat, lettered by party and paler where the race is closer. "
                "Those that are not projected keep their member.",
                draw=winner_map,
                outline=map_outline(winners),
                credit=source.credit(*files, "maps/"),
                caveats=("scenario_vote", "seat_counts"),
                picks="seat_id",
            ),
            figure(
                "seat_totals",
                distribution,
                "How many seats each party could win",
                f"Expected seats, with the {source.interval_name}. The taller the bar, the more "
                "simulations ended there. Each party has its own vertical scale.",
                draw=charts.total_distribution,
                credit=source.credit(*files),
                caveats=("scenario_vote", "seat_record"),
            ),
            sentences("seat_counts", mapped, partial(_counts, source), CHOICE),
            Table("seat_table", _table(source, totals), "Seats by party", HOLDS_NOW, CHOICE),
            sentences(
                "scenario_notes", scenarios, lambda it: in_words(f"Assumed: {it.notes}"), CHOICE[:1]
            ),
        ],
    )


def _place(source: Source) -> str:
    """Britain's polls leave out Northern Ireland, but its seats are in the House."""
    is_whole = len(source.read("select 1 from seats where nation = 'Northern Ireland' limit 1"))
    return COUNTRIES["UK"] if source.is_british and is_whole else ""


def _table(source: Source, totals: pd.DataFrame) -> pd.DataFrame:
    def cells(total: Any) -> dict[str, Any]:
        is_projected = not total.is_carried_over
        return {
            "scenario": total.scenario,
            "method": total.method,
            "Party": source.party_name(total.party) + ("" if is_projected else " (not projected)"),
            "Expected seats": round(total.seats),
            "Interval": f"{total.seats_lower} to {total.seats_upper}" if is_projected else None,
            "Likeliest winner in": total.ahead,
            "Holds now": total.seats_now,
            "Vote": f"{total.vote_share:.1%}" if pd.notna(total.vote_share) else None,
        } | {
            f"Chance of {event}": chance(probability)
            for event, probability in [
                ("most seats", total.largest_probability),
                ("a majority", total.majority_probability),
            ]
            if is_projected and pd.notna(probability)
        }

    return pd.DataFrame(map(cells, records(totals)))
