"""The 257 real wards of 2024 and 2026, and the posteriors that plain PyMC gives on them."""

import pandas as pd

from tests.shared_data import DATA

OPTIONS = ["Lab", "Con", "LD", "Grn", "Ref", "Oth", "DNV"]
SHARES = DATA / "reference" / "ward_shares_2024_2026.csv"


def reference_wards():
    shares = pd.read_csv(SHARES, index_col="ward")
    return [
        shares[[f"{side}_{option}" for option in OPTIONS]].set_axis(OPTIONS, axis="columns")
        for side in ("from", "to")
    ]


def largest_gap(matrix, model):
    """The most that any cell's mean or interval end differs from the reference."""
    known = pd.read_csv(DATA / "reference" / f"flows_{model}_posterior.csv")
    both = matrix.merge(known[known["parameter"] == "flows"], on=["origin", "destination"])
    assert len(both) == len(OPTIONS) ** 2
    ours = both[["share", "share_lower", "share_upper"]].to_numpy()
    return abs(ours - both[["mean", "lower_80", "upper_80"]].to_numpy()).max()
