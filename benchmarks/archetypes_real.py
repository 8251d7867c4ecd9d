"""Both methods on the 632 British seats: fidelity to the post, stability, and what they cost."""

import json
import time

import numpy as np
import pandas as pd

from benchmarks._real_tables import published_tables
from hustings import fit_archetypes
from hustings.archetypes import ArchetypeFit, score_summaries
from hustings.archetypes.similarity import pair_off
from tests.shared_data import DATA

TABLES = {
    "seat_census": ("variable", "value"),
    "seat_swings": ("party", "share"),
    "seat_groups": ("voter_group", "share"),
}


def load_seats() -> list[pd.DataFrame]:
    """The census in per cent, the 2024 vote and the voter groups, as the warehouse shapes them."""
    tables = published_tables(list(TABLES), ["general", "census"])
    census, votes, groups = (
        table.pivot(index="seat_id", columns=columns, values=values)
        for table, (columns, values) in zip(tables, TABLES.values(), strict=True)
    )
    return [100 * census.loc[votes.index].drop(columns="Rural"), votes, groups]


def compare_with_post(fit: ArchetypeFit, votes: pd.DataFrame) -> None:
    post = json.loads((DATA / "reference/archetypes_published.json").read_text(encoding="utf-8"))
    ours, theirs = fit.curve.r2.to_numpy()[:6], list(post["k_search_curve"].values())[:6]
    print(f"nmf R², k = 2 to 7: {ours.round(3)}; the post: {np.round(theirs, 3)}")
    print(f"  largest gap {np.abs(ours - theirs).max():.3f} (target 0.02); elbow {fit.k} (5)")
    print(f"  vote R² {fit.votes(votes).r2:.3f} (the post: 0.295, target within 0.02)")
    profiles = pd.DataFrame([one["profile"] for one in post["archetypes"]])[fit.profiles.columns]
    first, second = (
        table.to_numpy() / np.linalg.norm(table, axis=1, keepdims=True)
        for table in (profiles, fit.profiles)
    )
    cosines = (first * second[pair_off(first, second)]).sum(axis=1)
    print(f"  profile cosines {cosines.round(3)} (target 0.95)")


def movement(fit: ArchetypeFit, census: pd.DataFrame, seed: int = 0) -> tuple[float, bool]:
    """The most that a national share moves, in points, and whether the numbering held."""
    other = fit_archetypes(census, fit.k, fit.method, seed=seed)
    order = pair_off(fit.z_scores[census.columns].to_numpy(), other.z_scores.to_numpy())
    moved = fit.summary.share.to_numpy() - other.summary.share.to_numpy()[order]
    return 100 * np.abs(moved).max(), order.tolist() == list(range(fit.k))


def report_stability(fit: ArchetypeFit) -> None:
    census, rng = fit.census, np.random.default_rng(0)
    low, high = fit.profiles.min(axis=None), fit.profiles.max(axis=None)
    print(f"{fit.method}, k = {fit.k}: shares {(100 * fit.summary.share).round(1).tolist()}")
    print(f"  profiles from {low:.1f} to {high:.1f}% (target for simplex: 0 to 100)")
    print(f"  R² of weights @ profiles {fit.r2:.3f} (0.69)")
    units = [10 ** rng.uniform(-3, 3, census.shape[1]) for _ in range(10)]
    for name, target, trials in [
        ("10 other seeds", 2, [movement(fit, census, seed) for seed in range(1, 11)]),
        ("10 sets of other units", 2, [movement(fit, census * unit) for unit in units]),
        ("each column dropped", 5, [movement(fit, census.drop(columns=name)) for name in census]),
    ]:
        moved, held = zip(*trials, strict=True)
        print(
            f"  {name}: shares move {max(moved):.2f} points at most ({target}); "
            f"numbering held in {sum(held)} of {len(held)}"
        )


def main() -> None:
    census, votes, groups = load_seats()
    fits = {method: fit_archetypes(census, method=method) for method in ("nmf", "simplex")}
    compare_with_post(fits["nmf"], votes)
    for method, fit in fits.items():
        report_stability(fit)
        started = time.process_time()
        fit_archetypes(census, method=method)
        print(
            f"  sweep and fit, once imported: {time.process_time() - started:.2f} CPU s (about 1)"
        )
    mixtures = {method: fit.weights for method, fit in fits.items()} | {"groups": groups}
    scores = score_summaries(census, votes, mixtures)
    print("Vote R², 2024", scores[scores.party == "all"].round(3).to_string(index=False), sep="\n")
    splits = fits["simplex"].splits(votes)
    print("Splits", splits[splits.is_split].round(3).to_string(index=False), sep="\n")


if __name__ == "__main__":
    main()
