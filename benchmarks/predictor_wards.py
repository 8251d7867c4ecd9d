"""Ten-fold held-out predictions of wards, against the one-matrix baseline."""

import warnings

import numpy as np
import pandas as pd

from benchmarks._hierarchical_data import warehouse_table
from hustings.flows import fit_predictor
from hustings.flows.comparison import Comparison, Method
from hustings.flows.prediction import AreaPredictor
from hustings.flows.scores import held_out_predictions
from hustings.reading.alone import screened
from tests.flows.reference import reference_wards

FOLDS = 10
FEW_WARDS, REPEATS = (5, 10, 20, 40), 20


def _fit(before: pd.DataFrame, after: pd.DataFrame, councils: pd.Series | None) -> AreaPredictor:
    """As the warehouse fits it, to wards that it has already checked."""
    return fit_predictor(screened(before, "before"), screened(after, "after"), councils)


def covered_from_few(before: pd.DataFrame, after: pd.DataFrame, count: int) -> float:
    """How often the intervals hold the other wards' shares, when few wards have been seen."""
    actual, random, hits = after.div(after.sum(axis=1), axis=0), np.random.default_rng(0), []
    for _ in range(REPEATS):
        seen = before.index.isin(random.choice(before.index, count, replace=False))
        with warnings.catch_warnings(action="ignore"):  # a party may stand in none of them
            predict = _fit(before[seen], after[seen], None)
        known = before[~seen].reindex(columns=predict.frame.origins)
        _, lower, upper = predict(known, standing=after.notna())
        shares = actual[~seen]
        is_inside = (lower.reindex_like(shares) <= shares) & (shares <= upper.reindex_like(shares))
        hits.append(is_inside.to_numpy()[shares.notna()].mean())
    return float(np.mean(hits))


def score(before: pd.DataFrame, after: pd.DataFrame, councils: pd.Series) -> dict[str, float]:
    """RMSE is in points over all options; intervals are scored where the option stood."""
    comparison = Comparison(before, after, councils, non_voter="DNV", new_party=None)
    actual = after.fillna(0).div(after.sum(axis="columns"), axis="index")
    scores: dict[str, float] = {"wards": len(after)}
    baseline = Method("baseline", prior=None, seed=0, interval=0.8, draws=1000, folds=FOLDS)

    def one_matrix(wards: pd.Index) -> AreaPredictor:
        return baseline.fold_predictor(comparison.within(wards))

    def predictor(wards: pd.Index) -> AreaPredictor:
        return _fit(before.loc[wards], after.loc[wards], councils)

    models = {"baseline": (one_matrix, None), "predictor": (predictor, after.notna())}
    for model, (fit_on, standing) in models.items():
        mean, lower, upper = held_out_predictions(fit_on, before, councils, standing, FOLDS, seed=0)
        scores[model] = 100 * np.sqrt(((mean - actual) ** 2).mean(axis=None))
    stood = after.notna().to_numpy()
    return scores | {
        "ratio": scores["predictor"] / scores["baseline"],
        "covered": ((lower <= actual) & (actual <= upper)).to_numpy()[stood].mean(),
        "width": 100 * (upper - lower).to_numpy()[stood].mean(),
    }


def reference_score() -> dict[str, float]:
    before, after = (shares[shares > 0] for shares in reference_wards())
    councils = before.index.to_series().str.split(".").str[1]
    return score(before, after, councils)


def main() -> None:
    scores = {"reference wards": reference_score()}
    for (earlier, later), rows in warehouse_table("ward_pairs", "local").groupby(
        ["from_date", "to_date"]
    ):
        before, after = (
            rows.assign(voters=rows[f"{side}_share"] * rows[f"{side}_electorate"])[
                rows[f"{side}_stood"]
            ].pivot(index="ward_id", columns="option", values="voters")
            for side in ("from", "to")
        )
        councils = rows.groupby("ward_id")["council"].first()
        scores[f"{earlier:%Y} to {later:%Y}"] = score(before, after, councils)
    print(
        "Held-out RMSE in points. Targets: at most 2.6 on the reference wards; a ratio of at most"
    )
    print("0.8 with over 1,000 wards; 80% intervals that cover about 80%.")
    print(pd.DataFrame.from_dict(scores, orient="index").round(3).to_string())
    few = {count: round(covered_from_few(before, after, count), 2) for count in FEW_WARDS}
    print(f"Covered in the last comparison, by the number of wards seen: {few}")


if __name__ == "__main__":
    main()
