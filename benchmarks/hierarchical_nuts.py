"""The Laplace approximation against NUTS, on the first district of each election."""

import numpy as np

from benchmarks._hierarchical_data import by_election, error_index, split_ticket_districts
from hustings import fit_flows
from tests.flows.hierarchical_nuts import laplace_and_nuts

DRAWS = 400


def main() -> None:
    for election, (district, *_) in by_election(split_ticket_districts()).items():
        laplace, nuts = laplace_and_nuts(fit_flows(district.before, district.after).problem, DRAWS)
        gaps = np.abs(laplace.mean(axis=0) - nuts.mean(axis=0)) / nuts.std(axis=0)
        print(
            f"{election} {district.name}: "
            f"{error_index(laplace.mean(axis=0), nuts.mean(axis=0)):.1f}% of voters placed "
            f"differently; median gap {np.median(gaps):.2f} standard deviations; "
            f"spread {np.median(laplace.std(axis=0) / nuts.std(axis=0)):.2f} times NUTS's"
        )


if __name__ == "__main__":
    main()
