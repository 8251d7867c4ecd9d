"""Every table that the warehouse publishes about seats."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from hustings.core.cache import cached
from hustings.core.errors import InputError
from hustings.seats import history
from hustings.seats.backtest import backtest
from hustings.seats.house import House
from hustings.seats.learning import learn_swing
from hustings.seats.model import FLOWS, METHODS, SwingModel
from hustings.seats.priors import DEFAULT_MODEL, UNINFORMED_MODEL
from hustings.seats.scenarios import Scenario, read_scenarios

# With this many pairs of its own, a warehouse needs no help from the built-in model, which may
# rest on the very same elections.
_ENOUGH_ELECTIONS = 3
_LEAST_KNOWN_VOTE = 0.5  # with less, these are another country's results
_FOR_BASELINES: dict[str, Any] = {"simulations": 2000}  # they are there only for comparison


def seat_tables(
    *,
    baseline: pd.DataFrame,
    pairs: pd.DataFrame,
    groups: pd.DataFrame,
    local_swings: pd.DataFrame,
    parties: pd.DataFrame,
    blocs: pd.DataFrame,
    national_draws: pd.DataFrame,
    scenario_votes: pd.DataFrame,
    scenario_flows: pd.DataFrame,
    country: str,
    interval: float,
    seed: int,
) -> dict[str, pd.DataFrame]:
    house = House(baseline, groups, blocs)
    if house.projected.empty:
        return _nothing("put a general election's candidates in general/.")
    named = parties.loc[parties["kind"] != "other", "party"]
    votes = house.previous.sum()
    if (known := votes[votes.index.isin(named)].sum() / votes.sum()) < _LEAST_KNOWN_VOTE:
        return _nothing(
            f"the party mapping knows the parties of only {known:.0%} of the vote. "
            "List your own in the data folder's seeds/party_mapping.csv."
        )
    draws = national_draws[national_draws["country"] == country]
    scenarios, notes = read_scenarios(house, draws, scenario_votes, scenario_flows)
    elections = history.past_elections(pairs, groups, local_swings)
    local = history.local_evidence(local_swings, after=baseline["election_date"].max())
    allies = history.bloc_lists(blocs)
    prior = UNINFORMED_MODEL if len(elections) >= _ENOUGH_ELECTIONS else DEFAULT_MODEL
    evidence = [*(election.results for election in elections), *local]
    model = cached(learn_swing, evidence, allies, prior=prior)

    parts: dict[str, list[pd.DataFrame]] = {}
    for scenario in scenarios:
        try:
            for name, table in cached(_projected, house, scenario, model, interval, seed):
                parts.setdefault(name, []).append(table.assign(scenario=scenario.name))
        except InputError as error:
            raise InputError(f"The scenario {scenario.name}: {error}") from error
    tables = {name: pd.concat(frames, ignore_index=True) for name, frames in parts.items()}
    if elections:
        main_parties = sorted(parties.loc[parties["kind"] == "main", "party"])
        tables |= cached(backtest, elections, allies, main_parties, interval=interval, seed=seed)
    else:
        notes.append("Seats were not backtested: that needs two elections on the same boundaries.")
    if house.groups is None:
        notes.append("Seats were projected without voter groups: census/ does not cover them all.")
    if not local:
        notes.append("Seats were projected without local evidence from this parliament.")
    return tables | {"model": model.to_frame(), "notes": pd.DataFrame({"note": notes}, dtype="str")}


def _nothing(why: str) -> dict[str, pd.DataFrame]:
    return {"notes": pd.DataFrame({"note": [f"No seats were projected: {why}"]})}


def _projected(
    house: House, scenario: Scenario, model: SwingModel, interval: float, seed: int
) -> list[tuple[str, pd.DataFrame]]:
    """In a form to keep, so that a new poll leaves a stated vote in the cache."""
    return list(_scenario_tables(house, scenario, model, interval, seed))


def _scenario_tables(
    house: House, scenario: Scenario, model: SwingModel, interval: float, seed: int
) -> Iterator[tuple[str, pd.DataFrame]]:
    """A scenario whose own projection is withheld has no baselines either."""
    for method in METHODS:
        settings = {"stated_flows": scenario.stated_flows} if method == FLOWS else _FOR_BASELINES
        projection = house.project(
            scenario.target, model, seed, method=method, interval=interval, **settings
        )
        if method == FLOWS or projection.withheld:
            name = f"seats: {scenario.name}" + ("" if method == FLOWS else f", {method}")
            yield "diagnostics", projection.diagnostics.assign(fit=name)
        if projection.withheld and method == FLOWS:
            return
        if projection.withheld:
            continue
        won = projection.seat_draws.melt(var_name="party", value_name="seats")
        chances = won.groupby("party")["seats"].value_counts(normalize=True, sort=False)
        yield "distribution", chances.rename("probability").reset_index().assign(method=method)
        yield "projections", house.by_seat(projection).assign(method=method)
        yield "totals", house.totals(projection).assign(method=method)
        if method == FLOWS:
            about = {
                "kind": scenario.kind,
                "description": scenario.description,
                "notes": " ".join(projection.notes),
                "base_election_date": house.baseline["election_date"].max(),
                "majority_seats": projection.majority,
                "latest_poll": scenario.latest_poll,
            }
            yield "scenarios", pd.DataFrame([about]).astype({"latest_poll": "datetime64[us]"})
            yield "group_flows", projection.group_flows
