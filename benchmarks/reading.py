"""How often the reader gets a dressed table right, and how often it harms a clean one."""

from collections import Counter

import pandas as pd

from hustings import InputError
from hustings.reading.pair import read_pair
from tests.reading.test_dressing import outcome
from tests.shared_data import DATA

SEEDS = range(20_000, 22_000)  # apart from the test's


def real_tables(family: str) -> Counter[str]:
    margins = pd.read_parquet(DATA / family / "margins.parquet")
    counts: Counter[str] = Counter()
    for _, rows in margins.groupby(
        [key for key in ("family", "election", "district") if key in margins]
    ):
        before, after = (
            rows[rows["side"] == side].pivot(index="unit", columns="option", values="votes")
            for side in ("origin", "destination")
        )
        counts.update(pairs=1, areas=len(before))
        try:
            pair = read_pair(before, after, non_voter="DNV")
        except InputError:
            counts["refused"] += 1
            continue
        counts["columns or totals set aside"] += len(pair.before.left_out + pair.after.left_out)
        counts["freak areas"] += sum(why.startswith("as ") for why in pair.excluded.values())
    return counts


def main() -> None:
    outcomes = {seed: outcome(seed) for seed in SEEDS}
    wrong = [seed for seed, found in outcomes.items() if found == "wrong"]
    print("Simulated and dressed:", dict(Counter(outcomes.values())), "wrong at", wrong)
    for family in ("split_ticket", "known_flows"):
        print(f"Real and clean, {family}:", dict(real_tables(family)))


if __name__ == "__main__":
    main()
