"""The warehouse's scenarios, projected with the model that it has learned."""

from collections.abc import Iterator

import pandas as pd

from hustings.core.cache import cached
from hustings.seats.house import House
from hustings.seats.model import BASELINES, SwingModel
from hustings.seats.result import SeatProjection
from hustings.seats.scenario_seeds import Seeds
from hustings.seats.scenarios import Scenario, naming_its_seeds, read_scenarios

_BASELINE_SIMULATIONS = 1000  # they are there only for comparison

Tables = Iterator[tuple[str, pd.DataFrame]]


def seat_tables(
    *,
    baseline: pd.DataFrame,
    groups: pd.DataFrame,
    blocs: pd.DataFrame,
    learned: pd.DataFrame,
    signals: pd.DataFrame,
    parties: pd.DataFrame,
    national_draws: pd.DataFrame,
    seeds: Seeds,
    country: str,
    interval: float,
    seed: int,
) -> dict[str, pd.DataFrame]:
    if learned.empty:
        return _noted([])
    draws = national_draws[national_draws["country"] == country]
    names = dict(zip(parties["party"], parties["name"], strict=True))
    house = House(baseline, groups, blocs, signals, names, tuple(sorted(set(draws["party"]))))
    model = SwingModel.from_frame(learned)
    scenarios, notes = read_scenarios(house, draws, seeds)
    parts: dict[str, list[pd.DataFrame]] = {}
    for scenario in scenarios:
        with naming_its_seeds(scenario, seeds):
            for name, table in cached(_projected, house, scenario, model, interval, seed):
                parts.setdefault(name, []).append(table.assign(scenario=scenario.name))
    tables = {name: pd.concat(frames, ignore_index=True) for name, frames in parts.items()}
    return tables | _noted(notes)


def _noted(notes: list[str]) -> dict[str, pd.DataFrame]:
    return {"notes": pd.DataFrame({"note": notes}, dtype="str")}


def _projected(
    house: House, scenario: Scenario, model: SwingModel, interval: float, seed: int
) -> list[tuple[str, pd.DataFrame]]:
    """In a form to keep, so that a new poll leaves a stated vote in the cache.

    A scenario whose own projection is withheld has no baselines either.
    """
    projection = house.project(scenario.target, model, scenario.what_if, interval, seed)
    tables = [("diagnostics", projection.diagnostics.assign(fit=f"seats: {scenario.name}"))]
    if projection.withheld:
        return tables
    tables += [*_of_scenario(house, scenario, projection), *_of_method(house, projection)]
    for method in BASELINES:
        other = projection.by_method(method, _BASELINE_SIMULATIONS)
        failure = "diagnostics", other.diagnostics.assign(fit=f"seats: {scenario.name}, {method}")
        tables += [failure] if other.withheld else _of_method(house, other)
    return tables


def _of_scenario(house: House, scenario: Scenario, projection: SeatProjection) -> Tables:
    about = {
        "kind": scenario.kind,
        "description": scenario.description,
        "notes": " ".join(projection.notes),
        "base_election_date": house.baseline["election_date"].max(),
        "majority_seats": projection.majority,
        "working_majority_seats": projection.working_majority,
        "latest_poll": scenario.latest_poll,
    }
    yield "scenarios", pd.DataFrame([about]).astype({"latest_poll": "datetime64[us]"})
    yield "group_flows", projection.group_flows
    yield "reasons", projection.reasons.rename(columns={"seat": "seat_id"})
    yield "draws", projection.samples.stack().rename("seats").reset_index()


def _of_method(house: House, projection: SeatProjection) -> Tables:
    counts = projection.seat_distribution
    tables = {
        "distribution": counts[counts["party"].isin(projection.shares.columns)],
        "projections": house.by_seat(projection),
        "totals": house.totals(projection),
    }
    yield from ((name, table.assign(method=projection.method)) for name, table in tables.items())
