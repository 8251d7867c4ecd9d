"""The scenarios to project: the polls, the forecast, and any that a user states."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import pandas as pd

from hustings.core.errors import InputError
from hustings.seats.house import House
from hustings.seats.scenario_seeds import Seeds, read_scenario, scenario_names
from hustings.seats.targets import Target, read_target
from hustings.seats.what_if import UnknownName, WhatIf, joined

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
    what_if: WhatIf
    latest_poll: pd.Timestamp | None = None


def forecasts(house: House, draws: pd.DataFrame) -> dict[str, Scenario]:
    """By name, from one country's `national_draws`."""
    scenarios = {}
    for (source, date), rows in draws.groupby(["target", "date"]):
        latest_poll = rows["latest_poll"].max()
        is_unpolled = source == "current" and pd.isna(latest_poll)
        name, kind, description = _UNPOLLED if is_unpolled else _FORECASTS[source]
        forecast = rows.pivot(index="draw", columns="party", values="share")
        target, about = read_target(forecast, house.previous), description.format(date)
        scenarios[name] = Scenario(name, kind, about, target, house.what_if(), latest_poll)
    return scenarios


def supposed(
    house: House, what_if: WhatIf, known: dict[str, Scenario], name: str = ""
) -> Scenario | None:
    """With no national vote it takes the forecast of its name, or else any polls."""
    if what_if.vote:
        target = house.stated_target(what_if.vote)
        base = Scenario(name, "stated", f"A stated vote: {_vote(what_if.vote)}.", target, what_if)
    elif name in known:
        base = known[name]
    elif polls := known.get(CURRENT_POLLS, known.get(LAST_RESULT)):
        base = replace(polls, name=name, kind="stated")
    else:
        return None
    description = " ".join([base.description, *_suppositions(what_if)])
    return replace(base, description=description, what_if=what_if)


def read_scenarios(
    house: House, draws: pd.DataFrame, seeds: Seeds
) -> tuple[list[Scenario], list[str]]:
    """The scenarios that this warehouse can project, and a note on each that it cannot.

    A name that it lacks is no error here, since the project's own scenarios may not suit its data.
    """
    known, stated, notes = forecasts(house, draws), {}, []
    for name in scenario_names(seeds):
        try:
            what_if = read_scenario(name, seeds, house.what_if())
        except UnknownName as error:
            notes.append(f"The scenario {name} was skipped: {error.clause}.")
            continue
        if scenario := supposed(house, what_if, known, name):
            stated[name] = scenario
        else:
            notes.append(f"The scenario {name} was skipped: it has no vote, and nor do the polls.")
    return list((known | stated).values()), notes


@contextmanager
def naming_its_seeds(scenario: Scenario, seeds: Seeds) -> Iterator[None]:
    """Says which scenario an error is in, and where that is stated."""
    try:
        yield
    except InputError as error:
        files = [name for name, rows in seeds.items() if scenario.name in set(rows["scenario"])]
        where = f"In the seed {' or '.join(files)}, the" if files else "The"
        raise InputError(f"{where} scenario {scenario.name}: {error}") from error


def _suppositions(what_if: WhatIf) -> list[str]:
    groups = ", ".join(dict.fromkeys(str(group) for group, _, _ in what_if.flows))
    return [
        *(f"Stated for {place}: {_vote(vote)}." for place, vote in what_if.regional.items()),
        *([f"Some flows are stated, in these groups: {groups}."] if groups else []),
        *(f"A pact of {joined(members)}." for members in what_if.pacts),
        *(f"Tactical voting against {party}: {x:.0%}." for party, x in what_if.against.items()),
    ]


def _vote(percents: dict) -> str:
    ranked = sorted(percents.items(), key=lambda item: -item[1])
    return ", ".join(f"{party} {percent:g}%" for party, percent in ranked)
