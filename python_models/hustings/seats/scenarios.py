"""The national votes to project: the polls, the forecast, and any that a user states."""

from dataclasses import dataclass, replace

import pandas as pd

from hustings.core.errors import InputError
from hustings.seats.house import House
from hustings.seats.targets import Target, read_target

CURRENT_POLLS, LAST_RESULT = "current_polls", "last_result"
# Each target of the national draws, as a scenario's name, kind and description.
_FORECASTS = {
    "poll_average": (CURRENT_POLLS, "current", "The poll average on {:%Y-%m-%d}."),
    "current": (
        "adjusted_polls",
        "estimate",
        "The vote on {:%Y-%m-%d}, allowing for how the polls have missed before.",
    ),
    "next_election": ("next_election", "next_election", "The vote forecast for {:%Y-%m-%d}."),
}
_UNPOLLED = (LAST_RESULT, LAST_RESULT, "The last election's vote: there are no polls since.")


@dataclass(frozen=True, eq=False)
class Scenario:
    name: str
    kind: str
    description: str
    target: Target
    latest_poll: pd.Timestamp | None = None
    stated_flows: pd.DataFrame | None = None


def read_scenarios(
    house: House, draws: pd.DataFrame, votes: pd.DataFrame, flows: pd.DataFrame
) -> tuple[list[Scenario], list[str]]:
    """The scenarios that this warehouse can project, and a note on each that it cannot."""
    scenarios = {scenario.name: scenario for scenario in _forecasts(house, draws)}
    polls, notes = scenarios.get(CURRENT_POLLS, scenarios.get(LAST_RESULT)), []
    for seed, rows in {"scenario_votes": votes, "scenario_flows": flows}.items():
        if (is_blank := rows.isna().any()).any():
            raise InputError(f"The {seed} seed has a blank {is_blank.idxmax()}. Fill it in.")
    for name in sorted({*votes["scenario"], *flows["scenario"]}):
        own_votes, own_flows = (rows[rows["scenario"] == name] for rows in (votes, flows))
        scenario = scenarios.get(name, polls and replace(polls, name=name, kind="stated"))
        if reason := _unknown_name(house, own_votes, own_flows):
            notes.append(f"The scenario {name} was skipped: {reason}.")
        elif len(own_votes):
            scenarios[name] = _with_flows(_stated(house, name, own_votes), own_flows)
        elif scenario:
            scenarios[name] = _with_flows(scenario, own_flows)
        else:
            notes.append(f"The scenario {name} was skipped: it has no vote, and nor do the polls.")
    return list(scenarios.values()), notes


def _forecasts(house: House, draws: pd.DataFrame) -> list[Scenario]:
    scenarios = []
    for (source, date), rows in draws.groupby(["target", "date"]):
        latest_poll = rows["latest_poll"].max()
        is_unpolled = source == "current" and pd.isna(latest_poll)
        name, kind, description = _UNPOLLED if is_unpolled else _FORECASTS[source]
        forecast = rows.pivot(index="draw", columns="party", values="share")
        target = read_target(forecast, house.previous)
        scenarios.append(Scenario(name, kind, description.format(date), target, latest_poll))
    return scenarios


def _stated(house: House, name: str, votes: pd.DataFrame) -> Scenario:
    percents = votes.set_index("party")["percent"].sort_values(ascending=False)
    try:
        target = house.stated_target(percents)
    except InputError as error:
        raise InputError(f"The scenario_votes seed, scenario {name}: {error}") from error
    vote = ", ".join(f"{party} {percent:g}%" for party, percent in percents.items())
    return Scenario(name, "stated", f"A stated vote: {vote}.", target)


def _with_flows(scenario: Scenario, flows: pd.DataFrame) -> Scenario:
    if flows.empty:
        return scenario
    groups = ", ".join(flows["voter_group"].unique())
    description = f"{scenario.description} Some flows are stated, in these groups: {groups}."
    return replace(scenario, description=description, stated_flows=flows)


def _unknown_name(house: House, votes: pd.DataFrame, flows: pd.DataFrame) -> str | None:
    """Not an error, since the scenarios that come with the project may not suit a user's data."""
    parties = house.previous.columns
    named = pd.concat([votes["party"], flows["origin"], flows["destination"]])
    if len(unknown := named[~named.isin(parties)]):
        return f"{unknown.iloc[0]} is not one of the parties ({', '.join(parties)})"
    groups = [] if house.groups is None else list(house.groups)
    if len(unknown := flows["voter_group"][~flows["voter_group"].isin(groups)]):
        return f"{unknown.iloc[0]} is not one of the voter groups ({', '.join(groups) or 'none'})"
    return None
