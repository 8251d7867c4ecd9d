"""Walk-forward accuracy of `forecast_shares`, in points, beside the paper and plain baselines."""

import warnings
from itertools import product
from time import process_time

import numpy as np
import pandas as pd

from hustings.core.intervals import DEFAULT_INTERVAL
from hustings.national import fit_stubborn, forecast_shares
from hustings.national.average import past_averages
from hustings.national.backtest import forecast_rows
from hustings.national.record import POLL_DETAILS, Record
from tests.national.series import (
    MAJOR_PARTIES,
    PAPER_YEARS,
    built_in_results,
    new_zealand,
    parlgov_results,
    real_polls,
)

FIRST_POLLED = {"UK": "1964", "US": "1968"}
HORIZONS = {"UK": (1, 30, 180, 365), "US": (1, 30, 180)}  # the US averages start 250 days out
TARGETS = {("both", 1): "2.0", ("both", 180): "3.3, moonshot 2.4", ("UK", 365): "3.0"}
EARLIER_RESULTS = 5
LARGER_PARTY = 0.04  # at the election before
NO_POLLS = 0  # in place of a horizon


def scored(rows: pd.DataFrame) -> pd.DataFrame:
    miss = np.maximum(rows["share_lower"] - rows["actual"], rows["actual"] - rows["share_upper"])
    width = rows["share_upper"] - rows["share_lower"]
    return rows.assign(
        error=100 * (rows["share"] - rows["actual"]).abs(),
        coverage=(miss <= 0).where(miss.notna()).astype(float),
        interval_score=100 * (width + 2 / (1 - DEFAULT_INTERVAL) * miss.clip(lower=0)),
    )


def backtest(country: str) -> pd.DataFrame:
    """A row per election, major party and horizon, with the paper's scores on the same."""
    results, polls = built_in_results()[country], real_polls()[country]
    parties = MAJOR_PARTIES[country]
    fits = {party: fit_stubborn(results[party]) for party in parties}
    tables = []
    for day in results.loc[PAPER_YEARS[country].start :].index:
        earlier = [fit.before(day) for fit in fits.values()]
        paper = pd.DataFrame(
            [(fit.forecast(day), *fit.interval(day)) for fit in earlier],
            parties,
            ["share", "share_lower", "share_upper"],
        ).assign(actual=results.loc[day])
        is_polled = day >= pd.Timestamp(FIRST_POLLED[country])
        for days in (NO_POLLS, *(HORIZONS[country] if is_polled else ())):
            cut_off = day - pd.Timedelta(days=days)
            forecast = forecast_shares(results, day, polls if days else None, as_of=cut_off)
            made = forecast_rows(days, forecast).set_index("party").loc[parties]
            baseline = made.loc[made["share_lower"].isna(), "share"]
            rows = scored(forecast.summary.loc[parties].assign(actual=results.loc[day]))
            rounded = pd.Series({party: fit.support[day] for party, fit in fits.items()})
            rows = rows.join(scored(paper).add_prefix("paper_")).assign(
                rounded_error=(100 * rows["share"] - rounded).abs(),
                baseline_error=100 * (baseline - rows["actual"]).abs(),
                is_same_parliament=forecast.results.index[-1] == earlier[0].support.index[-1],
            )
            tables.append(rows.assign(country=country, year=day.year, days_before=days))
    return pd.concat(tables).reset_index(names="party")


def other_countries() -> pd.DataFrame:
    tables = []
    for results in parlgov_results().values():
        for position in range(EARLIER_RESULTS, len(results)):
            day, last = results.index[position], results.iloc[position - 1].dropna()
            rows = forecast_shares(results, day).summary.loc[last.index]
            rows = scored(rows.assign(actual=results.loc[day])).assign(
                baseline_error=100 * (last - results.loc[day]).abs(),
                is_major=last.rank(ascending=False, method="first") <= 2,
                is_established=results.iloc[:position].count() >= EARLIER_RESULTS,
            )
            tables.append(rows.dropna(subset="actual"))
    return pd.concat(tables)


def report_new_zealand() -> None:
    results, polls = new_zealand()
    tables = []
    for day, days in product(results.index[1:], HORIZONS["UK"]):
        forecast = forecast_shares(results, day, polls, as_of=day - pd.Timedelta(days=days))
        actual, shares = results.loc[day], forecast.polls[results.columns]
        rows = scored(forecast.summary.assign(actual=actual))
        for window in (14, 30):
            recent = shares[shares.index > forecast.latest_poll - pd.Timedelta(days=window)]
            rows[f"{window}-day mean"] = 100 * (recent.mean() - actual).abs()
        is_larger = forecast.results.iloc[-1] >= LARGER_PARTY
        for parties, some in {"all": rows, "larger": rows[is_larger]}.items():
            tables.append(some.dropna().assign(parties=parties, days_before=days))
    groups = pd.concat(tables).groupby(["parties", "days_before"])
    table = groups[["error", "14-day mean", "30-day mean", "coverage"]].mean()
    print("\nNew Zealand (target: no worse than the means, coverage 75% to 85%)")
    print(table.assign(forecasts=groups.size()).round(2).to_string())


def report_average() -> None:
    """The plain average of the final polls, and its interval, for parties of 5% or more."""
    records = {c: (built_in_results()[c], real_polls()[c]) for c in MAJOR_PARTIES}
    print("\nThe plain average on the day before")
    for country, (results, polls) in (records | {"NZ": new_zealand()}).items():
        polls = polls.reindex(columns=polls.columns.union(POLL_DETAILS))
        rows = pd.concat(
            average.rows(DEFAULT_INTERVAL)
            .drop_duplicates("party", keep="last")
            .join(results.loc[day].rename("actual"), on="party")
            for day, average in past_averages(Record.of(results, polls))[0].items()
        )
        rows = scored(rows[rows["share"] >= 0.05].dropna())
        error, coverage = rows[["error", "coverage"]].mean()
        print(f"{country}: {len(rows)} forecasts, error {error:.2f}, coverage {coverage:.0%}")


def report_results_alone(rows: pd.DataFrame) -> None:
    by_country = rows.groupby("country")["rounded_error"].mean()
    print(
        f"Results alone, on the paper's {len(rows)} forecasts: {by_country.mean():.2f} as the "
        f"paper averages, {rows['rounded_error'].mean():.2f} pooled (target 4.3, paper 4.74); "
        f"UK {by_country['UK']:.2f}, US {by_country['US']:.2f}"
    )
    abroad = other_countries()
    major = abroad[abroad["is_major"]]
    for name, each in {
        "two largest, with five earlier results (target 0.93x)": major[major["is_established"]],
        "two largest, however new": major,
        "smaller parties": abroad[~abroad["is_major"]],
    }.items():
        error, baseline = each["error"].mean(), each["baseline_error"].mean()
        print(
            f"ParlGov, {name}: {len(each)} forecasts, error {error:.2f}, last result "
            f"{baseline:.2f}, {error / baseline:.3f}x, coverage {each['coverage'].mean():.0%}"
        )


def report_with_polls(rows: pd.DataFrame) -> None:
    both = rows[rows["days_before"].isin(HORIZONS["US"])].assign(country="both")
    groups = pd.concat([both, rows]).groupby(["country", "days_before"])
    scores = ["error", "baseline_error", "paper_error", "coverage", "interval_score"]
    table = groups[[*scores, "paper_interval_score"]].mean().assign(forecasts=groups.size())
    table["target"] = [TARGETS.get(key, "") for key in table.index]
    print("\nWith polls (the baseline is their 14-day mean; US averages are retrospective)")
    print(table.round(2).to_string())
    year_out = rows[(rows["days_before"] == 365) & rows["is_same_parliament"]]
    print(
        f"UK at 365 days without October 1974, whose cut-off precedes the election before it: "
        f"{year_out['error'].mean():.2f} on {len(year_out)}"
    )


def main() -> None:
    start = process_time()
    warnings.filterwarnings("ignore", "polls: left out|No poll since")
    rows = pd.concat(map(backtest, MAJOR_PARTIES))
    early, recent = rows[rows["year"] < 2020], rows[rows["year"] >= 2020]
    alone, polled = (early[(early["days_before"] == NO_POLLS) == want] for want in (True, False))
    report_results_alone(alone)
    report_with_polls(polled)
    report_new_zealand()
    report_average()
    for name, each in {"with polls, all horizons": polled, "results alone": alone}.items():
        mean = each.mean(numeric_only=True)
        print(
            f"80% intervals, {name}: coverage {mean['coverage']:.1%} (target 72% to 88%), interval "
            f"score {mean['interval_score']:.1f}; the paper's model {mean['paper_coverage']:.1%}, "
            f"{mean['paper_interval_score']:.1f}"
        )
    shares = ["share", "share_lower", "share_upper", "actual", "paper_share"]
    table = 100 * recent.set_index(["country", "year", "party", "days_before"])[shares]
    print(f"\nElections after the paper's (days_before {NO_POLLS}: results alone)")
    print(table.sort_index().round(1).to_string())
    print(f"\n{process_time() - start:.0f} CPU s")


if __name__ == "__main__":
    main()
