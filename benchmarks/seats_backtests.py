"""From votes to seats in the British general elections of 2015 to 2024, out of sample."""

import pandas as pd

from benchmarks._seats_warehouse import working_database
from tests.shared_data import DATA

UNIFORM_SWING_WRONG = [38, 52, 46, 158]  # from an independent calculation


def by_year(table: pd.DataFrame, rows: str) -> pd.DataFrame:
    years = table.assign(year=table["election_date"].dt.year)
    cells = years["wrong_seats"].astype(str) + years["mae"].mul(100).map(" / {:.2f}".format)
    wide = years.assign(cell=cells).pivot(index=rows, columns="year", values="cell")
    return wide.assign(wrong_in_all=years.groupby(rows)["wrong_seats"].sum())


def report_targets(scores: pd.DataFrame) -> None:
    flows, uniform, polled = (
        scores[scores["method"] == name] for name in ("flows", "uniform_swing", "flows_from_polls")
    )
    wrong, uniform_wrong = flows["wrong_seats"].to_numpy(), uniform["wrong_seats"].to_numpy()
    print(f"Uniform swing, wrong seats: {uniform_wrong} (target: {UNIFORM_SWING_WRONG} ± 3)")
    print(f"Wrong in all: {wrong.sum()} (target: at most 185)")
    print(f"Worst year against uniform swing: {max(wrong - uniform_wrong):+} (target: at most +5)")
    print(f"2024, wrong: {wrong[-1]} (target: at most 75)")
    print(f"2024, MAE: {100 * flows['mae'].iloc[-1]:.2f} (target: at most 2.85)")
    for name, rows in {"the true vote": flows, "the polls": polled}.items():
        shares, totals = rows[["coverage", "totals_coverage"]].mean()
        print(
            f"From {name}, 80% intervals held {shares:.1%} of shares and {totals:.1%} of totals "
            "(target: 72% to 88%)"
        )
    print(f"Brier: {flows['brier'].mean():.3f} (target: below {uniform['brier'].mean():.3f})")
    print(f"Variants tried: {flows['variants_tried'].max()}")


def beside_survey_models(scores: pd.DataFrame) -> pd.DataFrame:
    """2024, by those who were not told the vote."""
    mrp = pd.read_csv(DATA / "reference/mrp_2024_accuracy.csv", index_col="forecaster")
    ours = scores[(scores["vote"] == "polls") & (scores["election_date"].dt.year == 2024)]
    rows = [mrp.assign(wrong_seats=mrp["seats"] - mrp["correct"]), ours.set_index("method")]
    return pd.concat(rows)[["seats", "wrong_seats"]].sort_values("wrong_seats")


def main() -> None:
    with working_database() as connection:
        scores, ablations, reliability = (
            connection.sql(f"from {table} order by all").df()
            for table in ("seat_backtests", "seat_ablations", "seat_reliability")
        )
    report_targets(scores)
    measures = ["brier", "coverage", "totals_coverage"]
    chances = scores.pivot(index="method", columns="election_date", values=measures)
    tables = {
        "Wrong seats / MAE in points": by_year(scores, "method"),
        "2024, from polls or surveys": beside_survey_models(scores),
        "Learned again without an ingredient": by_year(ablations, "without"),
        **{name: chances[name].assign(mean=chances[name].mean(axis=1)) for name in measures},
        "Reliability": reliability[reliability["method"].isin(["flows", "uniform_swing"])],
    }
    for title, table in tables.items():
        print(f"\n{title}\n{table.round(3).to_string()}")


if __name__ == "__main__":
    main()
