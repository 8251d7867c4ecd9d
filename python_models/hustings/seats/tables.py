"""The warehouse's scenarios, projected with the model that it has learned."""

from collections.abc import Iterator
from typing import Any

import pandas as pd

from hustings.core.cache import cached
from hustings.core.errors import InputError
from hustings.seats.house import House
from hustings.seats.model import FLOWS, METHODS, SwingModel
from hustings.seats.scenarios import Scenario, read_scenarios

_FOR_BASELINES: dict[str, Any] = {"simulations": 2000}  # they are there only for comparison


def seat_tables(
    *,
    baseline: pd.DataFrame,
    groups: pd.DataFrame,
    blocs: pd.DataFrame,
    learned: pd.DataFrame,
    signals: pd.DataFrame,
    national_draws: pd.DataFrame,
    scenario_votes: pd.DataFrame,
    scenario_flows: pd.DataFrame,
    country: str,
    interval: float,
    seed: int,
) -> dict[str, pd.DataFrame]:
    if learned.empty:
        return _noted([])
    house, model = House(baseline, groups, blocs, signals), SwingModel.from_frame(learned)
    draws = national_draws[national_draws["country"] == country]
    scenarios, notes = read_scenarios(house, draws, scenario_votes, scenario_flows)
    parts: dict[str, list[pd.DataFrame]] = {}
    for scenario in scenarios:
        try:
            for name, table in cached(_projected, house, scenario, model, interval, seed):
                parts.setdefault(name, []).append(table.assign(scenario=scenario.name))
        except InputError as error:
            raise InputError(f"The scenario {scenario.name}: {error}") from error
    tables = {name: pd.concat(frames, ignore_index=True) for name, frames in parts.items()}
    return tables | _noted(notes)


def _noted(notes: list[str]) -> dict[str, pd.DataFrame]:
    return {"notes": pd.DataFrame({"note": notes}, dtype="str")}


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
