"""Whether flows by kind of place find a planted difference, and claim none where there is none."""

import numpy as np
import pandas as pd

from hustings import fit_flows
from hustings.flows.hierarchical.simulate import simulate_areas

SEEDS, AREAS = 20, 600
PLANTED = 0.5  # in the log odds that A's voters go to B, for a standard deviation of the census
WORLDS = {
    "one matrix": {},
    "areas and councils differ": {"area_effect": 0.15, "group_effect": 0.2},
    "and voters follow their neighbours": {"area_effect": 0.15, "group_effect": 0.2, "context": 1},
}


def by_third(seed: int, planted: float, is_told: bool = True, **world: float) -> pd.DataFrame:
    """The flows in thirds of a census variable, beside the truth. B is strong where it is high."""
    before = simulate_areas(AREAS, seed=seed).before
    lean = (before["B"] / before.sum(axis="columns")).to_numpy()
    noise = np.random.default_rng([seed, 1]).normal(size=(AREAS, 3))
    census = pd.DataFrame(noise, columns=["degrees", "renters", "pensioners"])
    census["degrees"] = 0.8 * census["degrees"] + 0.6 * (lean - lean.mean()) / lean.std()
    switching = np.zeros((AREAS, 4, 4))
    switching[:, 0, 1] = planted * census["degrees"]
    areas = simulate_areas(AREAS, seed=seed, switching=switching, **world)

    thirds = pd.qcut(census["degrees"], 3, labels=["low", "middle", "high"])
    covariates = census if is_told else None
    fit = fit_flows(areas.before, areas.after, groups=areas.groups, covariates=covariates)
    tables = np.tensordot(pd.get_dummies(thirds).T, areas.tables, 1)
    shares, elsewhere = (t / t.sum(axis=2, keepdims=True) for t in (tables, tables.sum(0) - tables))
    truth = {"true_share": shares.ravel(), "true_difference": (shares - elsewhere).ravel()}
    whole = fit.matrix
    is_covered = pd.Series(areas.shares.ravel()).between(whole["share_lower"], whole["share_upper"])
    return fit.by_place(thirds).assign(**truth, whole_covered=is_covered.mean())


def score(planted: float, is_told: bool, world: dict[str, float]) -> dict[str, float]:
    cells = pd.concat(by_third(seed, planted, is_told, **world) for seed in range(SEEDS))
    sought = cells.query("place == 'high' and origin == 'A' and destination == 'B'")
    others = cells.query("origin != 'A'") if planted else cells

    def covered(name: str) -> float:
        return cells[f"true_{name}"].between(cells[f"{name}_lower"], cells[f"{name}_upper"]).mean()

    return {
        "true": 100 * sought["true_difference"].mean(),
        "estimated": 100 * sought["difference"].mean(),
        "found": sought["is_distinct"].mean(),
        "false claims": others["is_distinct"].mean(),
        "whole covered": cells["whole_covered"].mean(),
        "shares covered": covered("share"),
        "differences covered": covered("difference"),
    }


def main() -> None:
    cases = {"none": (0, True), "planted": (PLANTED, True), "no covariates": (PLANTED, False)}
    scores = {
        (name, case): score(*settings, world)
        for name, world in WORLDS.items()
        for case, settings in cases.items()
    }
    print(f"Simulated: {SEEDS} seeds of {AREAS} areas. A to B in the top third less elsewhere, in")
    print("points; how often that is called distinct, and cells without a difference are.")
    print(pd.DataFrame.from_dict(scores, orient="index").round(3).to_string())


if __name__ == "__main__":
    main()
