"""The national series: which parties of each are drawn, and what a reader must know of it."""

import re
from functools import partial
from typing import Any

import pandas as pd

from hustings.core.phrases import percent
from hustings.report.blocks import Control, Sentence, records, sentences
from hustings.report.source import Source
from hustings.report.wording import COUNTRIES, UNLISTED_BRITISH_PARTIES, counted, joined

MOST_PARTIES = 8  # two rows of small charts
LEAST_LEFT_OUT = 0.05  # of the vote; less is the usual scatter of small parties
BY_COUNTRY = ("country",)
# After a table's name, this keeps its rows of the parties drawn; PARTY is their columns to select.
OF_SHOWN = "as facts join shown_parties as shown on facts.country = shown.country and party = code"
PARTY = "shown.country, shown.is_simulated, title as party, code"
POLL_FILE = "split_part(poll_id, ':', 1)"
OTHER_COLOURS = {"Republican": "#d22532", "Democrat": "#244999", "Liberal Democrat": "#faa61a"}
BRITISH = {
    "GB": "It leaves out Northern Ireland, as polls do, and is the series behind the seats.",
    "UK": "It includes Northern Ireland, and is kept for its long history.",
    "GBR": "It is ParlGov's own record of the same elections, and is not joined to the polls.",
}


def read_countries(source: Source) -> pd.DataFrame:
    """A row for each, the home country first. Its parties are kept as `shown_parties`."""
    results = source.with_defaults("national_results", is_home="false", party_name="null::text")
    # Another country's code may be the same as one in `parties`, so those names apply only at
    # home, or to a country whose last result has no other party. ParlGov gives a party's
    # successive names as "Old | New".
    source.create_temp(
        "shown_parties",
        f"""
        with latest as (
            from {results} left join parties using (party)
            qualify election_date = max(election_date) over (partition by country)
        ), series as (
            select country, bool_and(name is not null) as is_mapped, bool_or(is_home) as is_home,
                bool_or(is_simulated) as is_invented, max(election_date) as last_election
            from latest group by country
        ), invented as (
            select country from series where is_invented
        ), polled as (
            select distinct country, polled_country from national_polls
        )
        select country, party as code, polled_country, is_home, share as share_now, last_election,
            stood is null and parties.name is null as is_new,
            coalesce(
                if(is_home or is_mapped, parties.name, split_part(party_name, ' | ', -1)),
                if(country = 'GB', map {UNLISTED_BRITISH_PARTIES}[party], null), party
            ) as plain,
            plain || if(count(*) over (partition by country, plain) > 1, ' (' || party || ')', '')
                as title,
            is_invented or coalesce(polled_country in (from invented), false) as is_simulated,
            row_number() over (partition by country order by share desc, party) as place
        from national_outlook join series using (country) left join polled using (country)
        left join parties using (party)
        left join (select country, party, party_name, true as stood from latest)
            using (country, party)
        where target = 'current' qualify place <= {MOST_PARTIES}
        """,
    )
    return source.read(f"""
        with history as (
            select country, count(distinct election_date) as elections,
                min(election_date) as first_election, list_sort(list(distinct file)) as files
            from national_results group by country
        ), polls as (
            select country, list_sort(list(file)) as poll_files
            from (select distinct country, {POLL_FILE} as file from national_polls)
            group by country
        ), outlook as (
            select country, max(latest_poll) as latest_poll, max(date) as next_election,
                sum(share) filter (target = 'current') as listed_share,
                list(party) filter (target = 'current') as listed
            from national_outlook group by country
        )
        select * replace (list_concat(files, poll_files) as files),
            next_election < (select built_at::date from build_info) as is_past
        from shown_parties join history using (country) join outlook using (country)
        left join polls using (country) where place = 1
        order by is_home desc, is_past, latest_poll desc nulls last, country
    """)


def country_name(row: Any) -> str:
    name = COUNTRIES.get(row.country, row.country)
    return f"{name} (simulated)" if row.is_simulated else name


def country_control(source: Source, countries: pd.DataFrame) -> Control:
    options = [
        {
            "value": row.country,
            "label": country_name(row),
            "heading": "Past results only" if row.is_past else "With a forecast",
            "credit": source.credit(*row.files),
        }
        for row in records(countries)
    ]
    return Control("country", pd.DataFrame(options), "Country")


def coloured_parties(source: Source) -> pd.DataFrame:
    """By name, as the rows have them."""
    others = pd.DataFrame({"name": OTHER_COLOURS.keys(), "colour": OTHER_COLOURS.values()})
    parties = pd.concat([source.parties[["name", "colour"]], others])
    return parties.assign(party=parties["name"], position=0)


def scope(source: Source, countries: pd.DataFrame) -> Sentence:
    shown = records(source.read("from shown_parties order by place"))
    return sentences("national_scope", countries, partial(_scope, source, shown), BY_COUNTRY)


def _scope(source: Source, shown: list[Any], series: Any) -> str:
    text = [
        f"This series has {counted(series.elections, 'election')}, from "
        f"{series.first_election:%Y} to {series.last_election:%Y}.",
        BRITISH.get(series.country),
    ]
    left_out = 1 - series.listed_share
    if pd.notna(series.latest_poll) and series.polled_country != series.country:
        polled = COUNTRIES.get(series.polled_country, series.polled_country)
        own = {word for party in series.listed for word in _stems(party)}
        absent = [
            party.title
            for party in shown
            if party.country == series.polled_country
            and party.code != "Oth"
            and party.share_now <= left_out
            and not (_stems(party.code) <= own or _stems(party.title) <= own)
        ]
        text.append(f"Its polls are those of {polled}.")
        if absent:
            text.append(f"It has no line for {joined(absent, 'or')}: choose {polled} for them.")
    if left_out >= LEAST_LEFT_OUT:
        text.append(f"Parties that it does not list have {percent(left_out)} of the vote.")
    new = [_with_code(it) for it in shown if it.country == series.country and it.is_new]
    if new and pd.notna(series.latest_poll):
        text.append(f"New in the polls since the last election: {joined(new)}.")
    return " ".join(filter(None, text))


def _with_code(party: Any) -> str:
    """On a phone, charts have room only for the code."""
    return party.code if party.plain == party.code else f"{party.plain} ({party.code})"


def _stems(name: str) -> set[str]:
    """So that one series' Liberal Democrats are another's Liberal Democrat."""
    return {word.removesuffix("s") for word in re.findall(r"\w+", name.lower())}
