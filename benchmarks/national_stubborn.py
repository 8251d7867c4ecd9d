"""The stubborn voter model: the paper's figures, and speed against matrix exponentials."""

from time import process_time

import numpy as np
import pandas as pd

from hustings.national import fit_stubborn
from hustings.national.chain import distribution_after
from tests.national.series import MAJOR_PARTIES, PAPER_YEARS, built_in_results
from tests.shared_data import DATA

PAPER_ERRORS = {"Conservative": 4.63, "Labour": 5.23, "Republican": 4.83, "Democrat": 4.27}
TIMED_EXPONENTIALS = 2_000


def exponentials_needed(history: pd.Series) -> list[tuple[int, int, float]]:
    """Each pair and gap of each estimate: what solving them one by one exponentiates."""
    support = fit_stubborn(history).support
    gaps = np.maximum(np.diff(support.index.year), 0.5)
    return [
        (s0, s1, gap)
        for known in range(2, len(support) + 1)
        for gap in set(gaps[: known - 1])
        for s0 in range(1, 101 - support.iloc[:known].max())
        for s1 in range(1, support.iloc[:known].min() + 1)
    ]


def seconds_to_fit(histories: list[pd.Series], n: int) -> float:
    start = process_time()
    for history in histories:
        fit_stubborn(history, n)
    return process_time() - start


def seconds_to_exponentiate(jobs: list[tuple[int, int, float]]) -> float:
    """Scaled up from a random sample."""
    distribution_after(50, 1, 10, 10, 100)  # imports SciPy
    chosen = np.random.default_rng(0).choice(len(jobs), TIMED_EXPONENTIALS)
    start = process_time()
    for s0, s1, gap in (jobs[position] for position in chosen):
        distribution_after(s1, gap, s0, s1, 100)
    return (process_time() - start) * len(jobs) / TIMED_EXPONENTIALS


def main() -> None:
    published = pd.read_csv(DATA / "reference/stubborn_estimates.csv", parse_dates=["election"])
    histories, matched = [], 0
    for country, parties in MAJOR_PARTIES.items():
        for party in parties:
            history = built_in_results()[country][party]
            backtest = fit_stubborn(history).backtest
            table = published[published["party"] == party].set_index("election")[["s0", "s1"]]
            matched += (backtest.loc[table.index, ["s0", "s1"]] == table).all(axis=1).sum()
            errors = 100 * backtest.loc[PAPER_YEARS[country]].mean()
            print(
                f"{party}: error {errors['error']:.2f} (paper {PAPER_ERRORS[party]}), "
                f"repeating the last result {errors['last_result_error']:.2f}"
            )
            histories.append(history[history.index < table.index[-1]])
    print(f"Estimates equal to the paper's: {matched} (target {len(published)})")

    jobs = [job for history in histories for job in exponentials_needed(history)]
    ours = min(seconds_to_fit(histories, 100) for _ in range(3))
    plain = seconds_to_exponentiate(jobs)
    print(
        f"All estimates: {ours:.3f} CPU s, against {plain:.0f} s for {len(jobs):,} matrix "
        f"exponentials: {plain / ours:,.0f}x (target 500x)"
    )
    print(f"All estimates with n = 1,000: {seconds_to_fit(histories, 1_000):.1f} CPU s")


if __name__ == "__main__":
    main()
