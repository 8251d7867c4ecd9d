"""The national vote: where it stands, where it may go, and how good past forecasts were."""

from functools import partial
from typing import Any

import pandas as pd

from hustings.charts import national as charts
from hustings.core.labels import listed
from hustings.core.phrases import day, percent, points
from hustings.report.blocks import Control, Figure, Group, Section, sentences
from hustings.report.source import Source
from hustings.report.wording import COUNTRIES, counted

TITLE, LINK = "The national vote", "National"
MISSING = (
    "There is no national forecast. Add national results to the data folder's history/, or "
    "general elections to general/, with any polls in polls/, and build again."
)
MOST_PARTIES, MOST_POLLS = 8, 600  # for each country
BY_COUNTRY = ("country",)
OTHER_COLOURS = {"Republican": "#d22532", "Democrat": "#244999", "Liberal Democrat": "#faa61a"}
METHODS = {
    "blend": "Results and polls",
    "fundamentals": "Results alone",
    "stubborn": "Stubborn-voter model",
    "last_result": "Same as last time",
    "poll_mean": "Mean of recent polls",
}

# The parties drawn. Another country's code may be the same as one in `parties`, so those names
# apply only to a country whose last result has no other party.
SHOWN = f"""
    with polled as (
        select country, any_value(polled_country) as polled_country from national_polls group by 1
    ), simulated as (
        select country from national_results where is_simulated
    ), mapped as (
        select country from national_results left join parties using (party)
        group by country, election_date
        qualify election_date = max(election_date) over (partition by country)
            and bool_and(name is not null)
    ), shown as (
        select country, party as code,
            coalesce(if(country in (from mapped), name, null), party) as party_name,
            country in (from simulated) or coalesce(polled_country in (from simulated), false)
                as is_simulated,
            row_number() over (partition by country order by share desc, party) as place
        from national_outlook left join parties using (party)
        left join polled using (country)
        where target = 'current' qualify place <= {MOST_PARTIES}
    )
"""
OF_SHOWN = "as facts join shown on facts.country = shown.country and party = code"
PARTY = "shown.country, is_simulated, party_name as party"


def section(source: Source) -> Section | None:
    is_home = source.flag("national_results", "is_home")
    leaders = source.read(f"""
        {SHOWN}, outlook as (
            select {PARTY}, place, target, date, share, share_lower, share_upper, latest_poll
            from national_outlook {OF_SHOWN}
        )
        select now.*, ahead.date as election, ahead.share as ahead_share,
            ahead.share_lower as ahead_lower,
            ahead.share_upper as ahead_upper, second.party as rival, second.share as rival_share
        from outlook as now
        left join outlook as second
            on (second.country, second.target, second.place) = (now.country, 'current', 2)
        left join outlook as ahead
            on (ahead.country, ahead.target, ahead.place) = (now.country, 'next_election', 1)
        where now.target = 'current' and now.place = 1
        order by now.country in (select country from national_results where {is_home}) desc,
            now.latest_poll desc nulls last, now.country
    """)
    if leaders.empty:
        return None
    labels = [_country(row) for row in leaders.itertuples()]
    countries = pd.DataFrame({"value": leaders["country"], "label": labels})
    others = pd.DataFrame({"name": OTHER_COLOURS.keys(), "colour": OTHER_COLOURS.values()})
    parties = pd.concat([source.parties, others]).assign(party=lambda p: p["name"], position=0)
    averages = source.read(f"""
        {SHOWN} select {PARTY}, date, share from poll_average {OF_SHOWN}
        qualify date = max(date) over (partition by shown.country) order by share desc
    """)
    return Section(
        sentences("national_finding", leaders, partial(_finding, source, averages), BY_COUNTRY),
        [
            Group("", [Control("country", countries, "Country"), _fan(source, parties)]),
            _record(source, parties),
        ],
    )


def _country(row: Any) -> str:
    if row.is_simulated:
        return f"{row.country} (simulated)"
    return COUNTRIES.get(row.country, row.country)


def _finding(source: Source, averages: pd.DataFrame, lead: Any) -> str:
    rival = "" if pd.isna(lead.rival) else f", with {lead.rival} on {percent(lead.rival_share)}"
    if pd.isna(lead.latest_poll):
        now = (
            f"{_country(lead)}: there are no polls here since the result of {lead.date:%B %Y}, "
            f"which left {lead.party} on about {percent(lead.share)}{rival}."
        )
    else:
        interval = source.interval(percent(lead.share_lower), percent(lead.share_upper))
        now = (
            f"{_country(lead)}: on polls to {day(lead.latest_poll)}, and allowing for their past "
            f"misses, {lead.party} is estimated at {percent(lead.share)} ({interval}){rival}."
        )
        # A warehouse from before the table was added has no average to give.
        if len(averages):
            theirs = averages[averages["country"] == lead.country].head(3).itertuples()
            shares = [f"{row.party} {percent(row.share)}" for row in theirs]
            now += f" The plain average has {listed(shares)}."
    if pd.isna(lead.election):
        return now
    interval = source.interval(percent(lead.ahead_lower), percent(lead.ahead_upper))
    return (
        f"{now} The forecast for {lead.party} at an election in {lead.election:%B %Y} is "
        f"{percent(lead.ahead_share)} ({interval})."
    )


def _fan(source: Source, parties: pd.DataFrame) -> Figure:
    outlook = source.read(f"""
        {SHOWN} select {PARTY}, date, share, share_lower, share_upper
        from national_outlook {OF_SHOWN} order by all
    """)
    readings = source.read(f"""
        {SHOWN},
        last as (select country, max(election_date) as day from national_results group by 1)
        select {PARTY}, end_date as date, pollster, share as poll, null::double as actual
        from national_polls {OF_SHOWN} join last on last.country = shown.country
        where is_forecast and end_date > day
        qualify row_number() over (partition by shown.country, code order by hash(poll_id))
            <= {MOST_POLLS}
        union all
        select shown.country, shown.is_simulated, party_name, day, null, null, share
        from national_results {OF_SHOWN} join last on last.country = shown.country
        where election_date = day order by all
    """)
    return Figure(
        "national_outlook",
        outlook,
        "Polls and the forecast",
        f"The line is the estimate from what was known at each date, and then the forecast, in "
        f"its {source.interval_name}. Grey dots are polls (at most {MOST_POLLS}, at random) and "
        f"the diamond is the last result. At most {MOST_PARTIES} parties are drawn.",
        BY_COUNTRY,
        draw=partial(charts.forecast_fan, readings=readings, parties=parties),
        is_wide=True,
    )


def _record(source: Source, parties: pd.DataFrame) -> Group:
    backtests = source.read(f"""
        {SHOWN}, forecasts as (
            select distinct on (country, party, election_date) * from national_forecasts
            where method in ('blend', 'fundamentals') order by days_before nulls last
        ), results as (select country, party, election_date, share as actual from national_results)
        select {PARTY}, election_date, method, days_before, share, share_lower, share_upper,
            facts.actual, is_retrospective
        from (from results left join (select * exclude (actual) from forecasts)
            using (country, party, election_date)) {OF_SHOWN} order by all
    """)
    stubborn = source.read(f"""
        {SHOWN} select {PARTY}, election_date, stubborn, stubborn_lower, stubborn_upper
        from stubborn_posteriors {OF_SHOWN} order by all
    """)
    accuracy = source.read(f"""
        {SHOWN} select national_accuracy.*, is_simulated,
            method in ('last_result', 'poll_mean') as is_baseline
        from national_accuracy join shown using (country) where place = 1
        order by country, days_before nulls last, is_baseline, method
    """)
    best = accuracy.drop_duplicates("country")
    if len(accuracy):
        accuracy = accuracy.assign(method=[_method(row) for row in accuracy.itertuples()])
    return Group(
        "How good were past forecasts?",
        [
            sentences("national_record", best, partial(_track_record, source), BY_COUNTRY),
            Figure(
                "national_backtests",
                backtests,
                "Results and backtests",
                f"Diamonds are results. Each bar is the {source.interval_name} of the latest "
                "forecast made for that election, from earlier results and any polls.",
                BY_COUNTRY,
                draw=partial(charts.backtests, parties=parties),
                is_wide=True,
            ),
            Figure(
                "national_accuracy",
                accuracy,
                "Error against the baselines",
                "Mean error in points for the two largest parties, by days before the election; "
                "baselines are grey. Methods that need polls may cover fewer elections.",
                BY_COUNTRY,
                draw=charts.error_bars,
                is_wide=True,
            ),
            Figure(
                "stubborn_shares",
                stubborn,
                "Stubborn voters over time",
                "The share of all voters who always back the party, as estimated before each "
                f"election, in its {source.interval_name}.",
                BY_COUNTRY,
                draw=partial(charts.stubborn_shares, parties=parties),
                is_wide=True,
            ),
        ],
    )


def _method(row: Any) -> str:
    name = METHODS.get(row.method, row.method)
    return name if pd.isna(row.days_before) else f"{name}, {_days(row)}"


def _days(row: Any) -> str:
    return counted(int(row.days_before), "day")


def _track_record(source: Source, best: Any) -> str:
    basis = "from earlier results alone"
    if not pd.isna(best.days_before):
        basis = f"from results and polls up to {_days(best)} before the vote"
    record = (
        f"Over {best.forecasts:,} forecasts from {best.first_election:%Y} to "
        f"{best.last_election:%Y}, made {basis}, the mean error was {points(best.error)}, against "
        f"{points(best.last_result_error)} for repeating the last result. The "
        f"{source.interval_name} held {percent(best.coverage)} of the results."
    )
    late = " These are retrospective: the poll averages were computed after each election."
    return record + late if best.is_retrospective else record
