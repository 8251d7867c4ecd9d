"""Other ways to read draws of a table of voters, origins by destinations."""

import numpy as np
import pandas as pd

from hustings.core.arrays import Flags, Floats, as_shares
from hustings.core.frames import long_table
from hustings.core.intervals import summarise, tails
from hustings.flows.background import UNKNOWN

Cells = dict[str, pd.Index]  # the labels of `origin` and `destination`

# A party with few candidates chose its best areas, and its few voters are lost in the others'
# changes. A regional party also stands in few areas, but has voters enough to be seen.
FEW_AREAS, FEW_VOTERS = 0.25, 0.02
_MOST_VALUES = 5_000_000  # to summarise at once, which makes several copies of them
# A table has hundreds of differences, so one is called real only at 99%, and from a point up.
DISTINCT_INTERVAL, LEAST_DIFFERENCE = 0.99, 0.01


def hardly_stood(before: Floats) -> Flags:
    """Which origins, of areas x origins, have too few areas and voters to headline."""
    voters = before.sum(axis=0)
    return ((before > 0).mean(axis=0) < FEW_AREAS) & (voters < FEW_VOTERS * voters.sum())


def group_tables(voters: Floats, groups: pd.Index, cells: Cells, interval: float) -> pd.DataFrame:
    pieces = np.array_split(np.arange(len(groups)), voters.size // _MOST_VALUES + 1)
    return pd.concat(
        [
            long_table(
                {"group": groups[piece]} | cells,
                **summarise(as_shares(voters[:, piece]), "share", interval),
                **summarise(voters[:, piece], "voters", interval),
            )
            for piece in pieces
        ],
        ignore_index=True,
    )


def place_tables(voters: Floats, areas: pd.Series, cells: Cells, interval: float) -> pd.DataFrame:
    """As `group_tables`, with how far each share is from that in the other places together."""
    shares, elsewhere = as_shares(voters), voters.sum(axis=1, keepdims=True) - voters
    has_rival = elsewhere.mean(axis=0).sum(axis=-1, keepdims=True) > 1e-9 * voters[0].sum()
    difference = np.where(has_rival, shares - as_shares(elsewhere), np.nan)
    lower, upper = np.quantile(difference, tails(DISTINCT_INTERVAL), axis=0)
    table = long_table(
        {"place": areas.index} | cells,
        **summarise(shares, "share", interval),
        voters=voters.mean(axis=0),
        areas=areas.repeat(voters[0, 0].size),
        **summarise(difference, "difference", interval),
        is_distinct=(lower * upper > 0) & (np.abs(difference.mean(axis=0)) > LEAST_DIFFERENCE),
    )
    table["is_distinct"] &= table["place"] != UNKNOWN
    return table[voters[0].any(axis=-1).repeat(voters.shape[-1])].reset_index(drop=True)


def net_flows(voters: Floats, cells: Cells, same_party: Flags, interval: float) -> pd.DataFrame:
    rows, columns = np.nonzero(same_party)
    between = voters[:, rows][:, :, columns]
    net = between - between.transpose(0, 2, 1)
    parties = cells["origin"][rows]
    table = long_table(
        {"origin": parties, "destination": parties},
        **summarise(net, "voters", interval),
        probability=(net > 0).mean(axis=0),
    )
    return table[table["origin"] != table["destination"]].reset_index(drop=True)


def vote_sources(voters: Floats, cells: Cells, interval: float) -> pd.DataFrame:
    shares = as_shares(voters, axis=1).transpose(0, 2, 1)
    axes = {"destination": cells["destination"], "origin": cells["origin"]}
    return long_table(axes, **summarise(shares, "share", interval))


def claims(voters: Floats, cells: Cells, same_party: Flags) -> pd.DataFrame:
    is_loss = ~same_party
    is_claim = is_loss[:, :, None] & is_loss[:, None, :] & ~np.eye(voters.shape[2], dtype=bool)
    table = long_table(
        cells | {"other_destination": cells["destination"]},
        probability=(voters[..., :, None] > voters[..., None, :]).mean(axis=0),
    )
    return table[is_claim.ravel()].reset_index(drop=True)


def percentage_grid(matrix: pd.DataFrame) -> pd.DataFrame:
    """A matrix to read: "63 (60-66)" in each cell, and a star on each flagged row."""
    percent = (100 * matrix[["share", "share_lower", "share_upper"]]).round().astype(int)
    text = [f"{share} ({low}-{high})" for share, low, high in percent.itertuples(index=False)]
    is_flagged = matrix["is_prior_dominated"] | matrix["hardly_stood"]
    origins = matrix["origin"].astype("str") + np.where(is_flagged, "*", "")
    grid = matrix.assign(origin=origins, text=text).pivot(
        index="origin", columns="destination", values="text"
    )
    return grid.loc[origins.unique(), matrix["destination"].unique()]
