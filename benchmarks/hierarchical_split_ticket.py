"""Default fits against counted split-ticket tables, beside the published packages' scores.

The default constants were chosen on these elections: `hierarchical_constants` leaves each out.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from benchmarks._hierarchical_data import (
    OTHER,
    District,
    by_election,
    candidates_parties,
    cell_scores,
    common_parties,
    error_index,
    peer_scores,
    print_coverage,
    split_ticket_districts,
    whole_election,
)
from hustings import fit_flows
from hustings.core.arrays import Flags
from hustings.core.raking import rake

ENDS = ("voters", "voters_lower", "voters_upper")
PEERS = {"fastei_mvn_pdf_symmetric_average": "fastei", "ecolRxC": "ecolRxC", "nslphom": "nslphom"}


def fit_district(district: District) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The estimated table, and its cells' scores."""
    matrix = fit_flows(district.before, district.after).matrix
    voters, lower, upper = (
        matrix.pivot(index="origin", columns="destination", values=column).reindex_like(
            district.truth
        )
        for column in ENDS
    )
    return voters, cell_scores(district, lower.to_numpy(), upper.to_numpy())


def fit_pooled(
    districts: Sequence[District], alone: Sequence[pd.DataFrame]
) -> tuple[list[float], Flags]:
    """One fit to an election, with districts as groups and candidates named for their parties.

    A candidate's party is read from the district's own estimate, as is the split of any cell that
    the common list of parties merges. Returns the errors, and which merged cells were covered.
    """
    parties = common_parties(districts)
    origins = [table.index.where(table.index.isin(parties), OTHER) for table in alone]
    destinations = [candidates_parties(table, parties).to_numpy() for table in alone]
    before, after = (
        pd.concat(
            getattr(district, side)
            .T.groupby(label)
            .sum()
            .T.add_prefix(f"{district.name} ", axis="index")
            for district, label in zip(districts, labels, strict=True)
        )
        for side, labels in (("before", origins), ("after", destinations))
    )
    groups = [district.name for district in districts for _ in district.before.index]
    pooled = fit_flows(before, after, groups=groups, kind="same_day").by_group
    pooled = pooled.set_index(["group", "origin", "destination"])

    errors, covered = [], []
    for district, table, rows, columns in zip(districts, alone, origins, destinations, strict=True):
        estimate, truth = (
            voters.groupby(rows).sum().T.groupby(columns).sum().T
            for voters in (table, district.truth)
        )
        cells = pooled.loc[district.name]
        voters, lower, upper = (cells[end].unstack().reindex_like(truth) for end in ENDS)
        covered.append(((lower <= truth) & (truth <= upper)).to_numpy().ravel())
        change = (voters / estimate).loc[rows, columns].to_numpy()
        margins = district.before.sum().to_numpy(), district.after.sum().to_numpy()
        errors.append(
            error_index(rake(table.to_numpy() * change, *margins), district.truth.to_numpy())
        )
    return errors, np.concatenate(covered)


def main() -> None:
    elections = by_election(split_ticket_districts())
    scores, cells, pooled_cells = [], [], []
    for election, districts in elections.items():
        tables, scored = zip(*map(fit_district, districts), strict=True)
        cells += scored
        alone = [
            error_index(table.to_numpy(), district.truth.to_numpy())
            for table, district in zip(tables, districts, strict=True)
        ]
        pooled, covered = fit_pooled(districts, tables)
        pooled_cells.append(covered)
        for method, errors in {"hustings": alone, "pooled": pooled}.items():
            scores.append(
                pd.DataFrame({"election": election, "method": method, "error_index": errors})
            )
    peers = peer_scores()
    scores.append(peers.assign(method=peers["method"].map(PEERS)).dropna(subset="method"))
    table = pd.concat(scores).pivot_table("error_index", "method", "election", margins=True)
    print("Mean error index, one default fit a district (target: at most 5.6, and under fastei's).")
    print(table.drop("All").round(2).to_string(), end="\n\n")
    print_coverage(pd.concat(cells, ignore_index=True))

    print(
        f"Pooled, the districts' own intervals cover {np.concatenate(pooled_cells).mean():.1%}.\n"
    )

    print("Districts as the areas, one fit an election:")
    for election, districts in elections.items():
        whole = whole_election(districts)
        voters, scored_cells = fit_district(whole)
        error = error_index(voters.to_numpy(), whole.truth.to_numpy())
        print(
            f"{election}: error index {error:.2f}, {np.mean(scored_cells['covered']):.0%} covered"
        )


if __name__ == "__main__":
    main()
