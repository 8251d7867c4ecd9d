"""Refuses a user's scenario that cannot be used, before the build starts."""

from collections.abc import Collection, Mapping
from pathlib import Path
from typing import Any

import pandas as pd

from hustings.core.errors import InputError
from hustings.seats import scenario_seeds
from hustings.seats.scenario_seeds import AGAINST, COLUMNS, OPTIONAL, PACT, VOTES
from hustings.seats.scenarios import naming_its_seeds, read_scenarios
from hustings.seats.what_if import UnknownName, WhatIf
from hustings.warehouse import published
from hustings.warehouse.projecting import HOME_DRAWS, Projector
from hustings.warehouse.seeds import project_seed, read_seed

_TEXT = {"type": "VARCHAR"}
_UNSCORED_GROUP = "Average"  # those whom no formula claims: see `seat_groups`


def check_scenarios(own: Mapping[str, Path]) -> None:
    """`own` is the user's seeds. A copy of the project's scenario is left to the build to skip."""

    def read(seed: str, *columns: str) -> pd.DataFrame:
        return read_seed(own.get(seed, project_seed(seed)), dict.fromkeys(columns, _TEXT))

    mapping = read("party_mapping", "party", "name", "kind").dropna(subset="party")
    mapping = mapping[~mapping["kind"].str.lower().isin(["independent", "non_voter"])]
    parties = dict(zip(mapping["party"], mapping["name"].fillna(mapping["party"]), strict=True))
    parties |= {x: x for x in read("party_blocs", "party")["party"].dropna() if x not in parties}
    groups = [*read("voter_group_terms", "voter_group")["voter_group"].unique(), _UNSCORED_GROUP]
    seeds = {seed: _own_rows(seed, own[seed]) for seed in COLUMNS if seed in own}
    for name in scenario_seeds.scenario_names(seeds):
        try:
            scenario_seeds.read_scenario(name, seeds, WhatIf(parties, groups))
        except UnknownName as error:
            if error.kind != "parties":
                raise
            raise InputError(f"{error} Give a new party a row in party_blocs.csv.") from error


def check_votes(own: Mapping[str, Path], changed: Collection[str], warehouse: Path) -> None:
    """Refuses a place that no seat is in, and a vote that a party cannot reach where it stands.

    Those show only against the results. So this is possible if nothing but scenario seeds has
    `changed` since the published build, whose seats are then the next one's too.
    """
    if VOTES not in own or not set(changed) <= set(COLUMNS):
        return
    with published.connect(warehouse) as connection:
        try:
            projector = Projector.read(connection)
        except InputError:
            return  # it has no seats to project
        draws = connection.sql(HOME_DRAWS).df()
    seeds = {VOTES: _own_rows(VOTES, own[VOTES])}
    scenarios, _ = read_scenarios(projector.house, draws, seeds)
    for scenario in scenarios:
        if scenario.name in set(seeds[VOTES]["scenario"]):
            with naming_its_seeds(scenario, seeds):
                projector.house.project(scenario.target, projector.model, scenario.what_if)


def _own_rows(seed: str, path: Path) -> pd.DataFrame:
    *key, figure = COLUMNS[seed]
    declared: dict[str, dict[str, Any]] = {name: dict(_TEXT) for name in key}
    declared[figure] = {"type": "DOUBLE"}
    declared[OPTIONAL[seed]]["optional"] = True
    declared.get("kind", {})["choices"] = [AGAINST, PACT]
    rows = read_seed(path, declared, cited=True)
    shipped = read_seed(project_seed(seed), declared)
    is_copy = rows.merge(shipped, how="left", indicator=True)["_merge"].eq("both").to_numpy()
    return rows[rows["scenario"].isin(rows["scenario"][~is_copy])]
