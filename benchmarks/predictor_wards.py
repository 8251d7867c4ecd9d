"""Ten-fold held-out predictions of wards: with and without the census, and against the baseline.

Give a warehouse of the real data as the argument, or one is built.
"""

import warnings
from dataclasses import dataclass

import numpy as np
import pandas as pd

from benchmarks._real_tables import real_tables, ward_results
from hustings.flows import fit_predictor
from hustings.flows.comparison import Comparison, Method
from hustings.flows.prediction import AreaPredictor
from hustings.flows.scores import held_out_predictions
from hustings.reading.alone import screened
from tests.flows.reference import reference_wards

FOLDS = 10
FEW_WARDS, FEW_COUNCILS, REPEATS = (5, 10, 20, 40), (2, 5, 20), 20


@dataclass(frozen=True)
class Wards:
    before: pd.DataFrame
    after: pd.DataFrame
    councils: pd.Series | None
    census: pd.DataFrame | None = None

    @property
    def actual(self) -> pd.DataFrame:
        """NaN where the option did not stand."""
        return self.after.div(self.after.sum(axis="columns"), axis="index")

    def fit(self, is_seen: np.ndarray) -> tuple[AreaPredictor, tuple]:
        """As the warehouse fits it; and the arguments that describe the other wards."""
        sides = screened(self.before[is_seen], "before"), screened(self.after[is_seen], "after")
        with warnings.catch_warnings(action="ignore"):  # of blanks, or a party that never stood
            predict = fit_predictor(*sides, self.councils, self.census)
        known = self.before[~is_seen].reindex(columns=predict.frame.origins)
        return predict, (known, self.councils, self.after.notna(), self.census)

    def score(self, ends: list[pd.DataFrame]) -> dict[str, float]:
        """RMSE is in points over all options; intervals are scored where the option stood."""
        actual = self.actual.loc[ends[0].index]
        mean, lower, upper = (end.reindex_like(actual).fillna(0).to_numpy() for end in ends)
        actual = actual.to_numpy()
        return {
            "rmse": 100 * np.sqrt(np.mean((mean - np.nan_to_num(actual)) ** 2)),
            "covered": ((lower <= actual) & (actual <= upper))[~np.isnan(actual)].mean(),
            "width": 100 * (upper - lower)[~np.isnan(actual)].mean(),
        }

    def held_out(self, units: pd.Index | pd.Series) -> dict[str, float]:
        """`units` labels the wards that are held out together."""
        numbers, names = pd.factorize(units)
        fold_of = (np.random.default_rng(0).permutation(len(names)) % FOLDS)[numbers]
        fits = (self.fit(fold_of != fold) for fold in np.unique(fold_of))
        by_fold = [predict(*others) for predict, others in fits]
        return self.score([pd.concat(end) for end in zip(*by_fold, strict=True)])


def baseline_rmse(wards: Wards) -> float:
    comparison = Comparison(wards.before, wards.after, wards.councils, "DNV", new_party=None)
    method = Method("baseline", prior=None, seed=0, interval=0.8, draws=1000, folds=FOLDS)
    ends = held_out_predictions(
        lambda seen: method.fold_predictor(comparison.within(seen)),
        wards.before,
        wards.councils,
        None,
        FOLDS,
        seed=0,
    )
    return wards.score(ends)["rmse"]


def covered_from_few_wards(wards: Wards, count: int) -> float:
    alone, random, hits = Wards(wards.before, wards.after, None), np.random.default_rng(0), []
    for _ in range(REPEATS):
        predict, others = alone.fit(random.permutation(len(wards.before)) < count)
        hits.append(alone.score(predict(*others))["covered"])
    return float(np.mean(hits))


def totals_from_few_councils(wards: Wards, count: int) -> dict[str, float]:
    """How often the joint draws' intervals hold the other wards' mean share, and wards won."""
    random, hits = np.random.default_rng(0), []
    for _ in range(REPEATS):
        seen = random.choice(wards.councils.unique(), count, replace=False)
        predict, others = wards.fit(wards.councils.isin(seen).to_numpy())
        actual = wards.actual.loc[others[0].index].fillna(0)
        draws = predict.draws(*others).reindex(columns=actual.columns, fill_value=0)
        hits.append({})
        for name, measure in {"vote": lambda shares: shares, "wards won": _won}.items():
            lower, upper = measure(draws).groupby("draw").mean().quantile([0.1, 0.9]).to_numpy()
            hits[-1][name] = measure(actual).mean().between(lower, upper).mean()
    return dict(pd.DataFrame(hits).mean())


def _won(shares: pd.DataFrame) -> pd.DataFrame:
    parties = shares.drop(columns="DNV")
    return parties.eq(parties.max(axis="columns"), axis="index")


def reference_score() -> dict[str, float]:
    before, after = (shares[shares > 0] for shares in reference_wards())
    wards = Wards(before, after, before.index.to_series().str.split(".").str[1])
    return wards.held_out(before.index)


def compare(wards: Wards, units: pd.Index | pd.Series) -> dict[str, float]:
    without = Wards(wards.before, wards.after, wards.councils).held_out(units)["rmse"]
    scores = wards.held_out(units)
    return {"without": without, **scores, "ratio": scores["rmse"] / without}


def main() -> None:
    with real_tables("+ward_pairs +ward_census") as tables:
        pairs = tables.table("ward_pairs").df()
        census = tables.table("ward_census").df()
    census = census.pivot(index="ward_id", columns="variable", values="value")
    comparisons = {}
    for (later, earlier), rows in pairs.groupby(["to_date", "from_date"]):
        before, after, councils = ward_results(rows)
        wards = Wards(before, after, councils, census.reindex(before.index))
        comparisons[f"{earlier:%Y} to {later:%Y}"] = wards

    print("Held-out RMSE in points, without the census and with it. Targets: a ratio of at most")
    print("0.95 on every comparison with 2026, and 80% intervals that cover 72% to 88%.")
    by_ward = {
        name: {"wards": len(w.before), "baseline": baseline_rmse(w), **compare(w, w.before.index)}
        for name, w in comparisons.items()
    }
    by_council = {name: compare(w, w.councils) for name, w in comparisons.items()}
    for title, scores in {"Wards held out": by_ward, "Whole councils": by_council}.items():
        print(pd.DataFrame(scores).T.rename_axis(columns=title).round(3).to_string())
    print(f"The reference wards, without the census (target: 2.6): {reference_score()['rmse']:.2f}")

    last = list(comparisons.values())[-1]
    few = {count: round(covered_from_few_wards(last, count), 2) for count in FEW_WARDS}
    print(f"Covered in the last comparison, by the number of wards seen: {few}")
    totals = {count: totals_from_few_councils(last, count) for count in FEW_COUNCILS}
    print("And its totals, by the number of councils seen:")
    print(pd.DataFrame(totals).round(2).to_string())


if __name__ == "__main__":
    main()
