"""The national vote: where it stands, where it may go, and how good past forecasts were."""

from collections import defaultdict
from functools import partial
from typing import Any

import pandas as pd

from hustings.charts import national as charts
from hustings.core.phrases import day, percent, points
from hustings.report.blocks import Figure, Group, Headline, Section, records, sentences
from hustings.report.sections.countries import (
    BY_COUNTRY,
    MOST_PARTIES,
    OF_SHOWN,
    PARTY,
    coloured_parties,
    country_control,
    country_name,
    read_countries,
    scope,
)
from hustings.report.sections.local_vote import local_vote
from hustings.report.source import Source
from hustings.report.wording import counted, joined

TITLE, LINK = "The national vote", "National"
MISSING = (
    "There is no national forecast. Add national results to the data folder's history/, or "
    "general elections to general/, with any polls in polls/, and build again."
)
MOST_POLLS = 600  # for each country
METHODS = {
    "blend": "Results and polls",
    "fundamentals": "Results alone",
    "stubborn": "Stubborn-voter model",
    "last_result": "Same as last time",
    "poll_mean": "Mean of recent polls",
}
SHARES = "share, share_lower, share_upper"
Rows = dict[str, list[Any]]  # by country


def section(source: Source) -> Section | None:
    countries = read_countries(source)
    if countries.empty:
        return None
    outlook = source.read(f"""
        select {PARTY}, target, date, {SHARES} from national_outlook {OF_SHOWN}
        order by country, date, place
    """)
    average = source.read(f"""
        select {PARTY}, date, {SHARES} from poll_average {OF_SHOWN}
        where date > last_election order by country, date, share desc, code
    """)
    accuracy = source.read("""
        select national_accuracy.*, is_simulated,
            method in ('last_result', 'poll_mean') as is_baseline
        from national_accuracy join shown_parties using (country) where place = 1
        order by country, days_before nulls last, is_baseline, method
    """)
    now = _by_country(outlook[outlook["target"] == "current"])
    ahead = _by_country(outlook[outlook["target"] == "next_election"])
    polled = _by_country(_latest(average))
    finding = partial(_finding, source, now, polled, ahead)
    record = partial(_record, source, _by_country(accuracy))
    parties = coloured_parties(source)
    figure = partial(
        Figure, by=BY_COUNTRY, parties=parties, caveats=("national_scope",), is_wide=True
    )
    first = records(countries)[0]
    leader = (polled[first.country] or now[first.country])[0]
    return Section(
        sentences("national_finding", countries, finding, BY_COUNTRY),
        sentences("national_record", countries, record, BY_COUNTRY),
        [
            Group(
                "",
                [
                    country_control(source, countries),
                    scope(source, countries),
                    figure(
                        "poll_average",
                        average,
                        "The average of the polls",
                        "For each day since the last election, the plain average of the polls in "
                        f"the four weeks before. At most {MOST_PARTIES} parties are drawn.",
                        draw=charts.poll_lines,
                        caveats=("national_finding", "national_scope"),
                    ),
                    _fan(source, figure, outlook, countries),
                    _backtests(source, figure),
                ],
            ),
            local_vote(source),
        ],
        Headline(
            "Who was ahead" if first.is_past or pd.isna(first.latest_poll) else "Who is ahead",
            f"{leader.party}, on {percent(leader.share)}",
            _standing(source, now, polled, first),
            first.is_simulated,
        ),
        [_checks(source, figure, accuracy)],
    )


def _by_country(rows: pd.DataFrame) -> Rows:
    found = defaultdict(list)
    for row in records(rows):
        found[row.country].append(row)
    return found


def _latest(average: pd.DataFrame) -> pd.DataFrame:
    if average.empty:
        return average
    return average[average["date"] == average.groupby("country")["date"].transform("max")]


def _estimate(source: Source, row: Any) -> str:
    interval = source.interval(percent(row.share_lower), percent(row.share_upper))
    return f"{percent(row.share)} ({interval})"


def _standing(source: Source, now: Rows, polled: Rows, series: Any) -> str:
    first, *rest = (polled[series.country] or now[series.country])[:3]
    rivals = joined([f"{row.party} on {percent(row.share)}" for row in rest])
    rivals = f", with {rivals}" if rivals else ""
    where = country_name(series)
    if rest and 1 - series.listed_share > rest[-1].share:
        where += ", among the parties that its series lists"  # one that it omits may be ahead
    if pd.isna(series.latest_poll):
        return (
            f"{where}: there are no polls here since the result of "
            f"{series.last_election:%B %Y}, which left {first.party} on about "
            f"{percent(first.share)}{rivals}."
        )
    polls = f"the polls to {day(series.latest_poll)}"
    if polled[series.country]:
        basis = f"the average of {polls} has"
    else:  # a warehouse from before poll_average was added has only the adjusted figure
        basis = f"allowing for their past misses, {polls} have"
    return f"{where}: {basis} {first.party} on {_estimate(source, first)}{rivals}."


def _finding(source: Source, now: Rows, polled: Rows, ahead: Rows, series: Any) -> str:
    standing = _standing(source, now, polled, series)
    if series.is_past:
        due = f"{series.next_election:%B %Y}"
        return f"{standing} The next election was expected by {due}, so there is no forecast."
    if not ahead[series.country]:
        return standing
    best = max(ahead[series.country], key=lambda row: row.share)
    return (
        f"{standing} The forecast for an election in {best.date:%B %Y} has {best.party} first, on "
        f"{_estimate(source, best)}."
    )


def _record(source: Source, accuracy: Rows, series: Any) -> str:
    """Of the tests most like the finding: the last polls, and a forecast from as long before."""
    tests = {
        method: [t for t in accuracy[series.country] if t.method == method] for method in METHODS
    }
    text, is_further_off = [], False
    if pd.notna(series.latest_poll) and tests["blend"]:
        days_to_go = (series.next_election - series.latest_poll).days
        like = min(tests["blend"], key=lambda test: abs(test.days_before - days_to_go))
        basis = f"from results and polls {_days(like)} before the vote"
        is_further_off = days_to_go > max(test.days_before for test in tests["blend"])
        if tests["poll_mean"]:
            polls = tests["poll_mean"][0]
            text.append(
                f"A mean of the polls {_days(polls)} before past elections missed the two largest "
                f"parties by {points(polls.error)} on average."
            )
    elif tests["fundamentals"]:
        like, basis = tests["fundamentals"][0], "from earlier results alone"
    else:
        return "This series has too few past elections to test a forecast on."
    years = dict.fromkeys(f"{date:%Y}" for date in (like.first_election, like.last_election))
    text.append(
        f"Over {counted(like.forecasts, 'forecast')} for {' to '.join(years)}, made {basis}, the "
        f"mean error was {points(like.error)}, against {points(like.last_result_error)} for "
        f"repeating the last result. The {source.interval_name} held {percent(like.coverage)} of "
        "the results."
    )
    if is_further_off and not series.is_past:
        text.append("This election is further off than any of those were, so it is less sure.")
    if like.is_retrospective:
        text.append("These are retrospective: the poll averages were computed after each election.")
    return " ".join(text)


def _fan(source: Source, figure: Any, outlook: pd.DataFrame, countries: pd.DataFrame) -> Figure:
    readings = source.read(f"""
        select {PARTY}, end_date as date, pollster, share as poll, null::double as actual
        from national_polls {OF_SHOWN} where is_forecast and end_date > last_election
        qualify row_number() over (partition by shown.country, code order by hash(poll_id))
            <= {MOST_POLLS}
        union all
        select {PARTY}, election_date, null, null, share
        from national_results {OF_SHOWN} where election_date = last_election order by all
    """)
    rows = pd.concat([outlook, readings])
    return figure(
        "national_outlook",
        rows[~rows["country"].isin(countries["country"][countries["is_past"]])],
        "The forecast of the vote",
        "The line is the estimate from what was known at each date, allowing for how polls have "
        f"missed, and then the forecast, in its {source.interval_name}. Grey dots are polls (at "
        f"most {MOST_POLLS}, at random) and the diamond is the last result.",
        draw=charts.forecast_fan,
    )


def _backtests(source: Source, figure: Any) -> Figure:
    backtests = source.read(f"""
        with forecasts as (
            select distinct on (country, party, election_date) * from national_forecasts
            where method in ('blend', 'fundamentals') order by days_before nulls last
        ), results as (select country, party, election_date, share as actual from national_results)
        select {PARTY}, election_date, method, days_before, {SHARES}, actual, is_retrospective
        from (from results left join (select * exclude (actual) from forecasts)
            using (country, party, election_date)) {OF_SHOWN} order by all
    """)
    return figure(
        "national_backtests",
        backtests,
        "Past results, and what was forecast",
        f"Diamonds are results. Each bar is the {source.interval_name} of the latest forecast "
        "made for that election, from earlier results and any polls. A party's past "
        "includes any predecessors'.",
        draw=charts.backtests,
    )


def _checks(source: Source, figure: Any, accuracy: pd.DataFrame) -> Group:
    stubborn = source.read(f"""
        select {PARTY}, election_date, stubborn, stubborn_lower, stubborn_upper
        from stubborn_posteriors {OF_SHOWN} order by all
    """)
    return Group(
        "Behind the national forecast",
        [
            figure(
                "national_accuracy",
                accuracy.assign(method=[_method(row) for row in records(accuracy)]),
                "Forecasts' error against the baselines",
                "Mean error in points for the two largest parties, by days before the election; "
                "baselines are grey. Methods that need polls may cover fewer elections.",
                draw=charts.error_bars,
                parties=None,
            ),
            figure(
                "stubborn_shares",
                stubborn,
                "Stubborn voters over time",
                "The share of all voters who always back the party, as estimated before each "
                f"election, in its {source.interval_name}.",
                draw=charts.stubborn_shares,
            ),
        ],
    )


def _method(row: Any) -> str:
    name = METHODS.get(row.method, row.method)
    return name if pd.isna(row.days_before) else f"{name}, {_days(row)}"


def _days(row: Any) -> str:
    return counted(int(row.days_before), "day")
