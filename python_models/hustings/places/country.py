"""What is known of every ward before it votes: its seats' results, its census and its ground."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self

import numpy as np
import pandas as pd
from scipy import sparse

from hustings.core.arrays import Floats, Integers


@dataclass(frozen=True)
class Country:
    """Wards of any year. Each table has a row for every one, in one order."""

    wards: pd.DataFrame  # council, region, nation, is_current, and voters at a general election
    kinds: pd.Series  # by party: main, regional or other
    general: Mapping[pd.Timestamp, pd.DataFrame]  # its seats' shares; NaN where it has no seat
    covariates: Floats
    ground: sparse.csr_array  # wards x small areas: the part of the ward that is in each

    @classmethod
    def from_tables(
        cls,
        wards: pd.DataFrame,
        parties: pd.DataFrame,
        seats: pd.DataFrame,
        results: pd.DataFrame,
        census: pd.DataFrame,
        ground: pd.DataFrame,
    ) -> Self:
        """The tables are long. A ward that is in no seat is taken to be like its council."""
        wards = wards.set_index("ward_id").assign(voters=0.0)
        kinds = parties.sort_values("position").set_index("party")["kind"]
        kinds, general = kinds[kinds != "non_voter"], {}
        for day, rows in results.groupby("election_date"):
            votes = rows.pivot(index="seat_id", columns="party", values="votes")
            votes = votes.reindex(columns=kinds.index).fillna(0).astype(float)
            general[day], voters = _of_seats(wards.index, seats, votes)
            wards["voters"] = np.where(voters > 0, voters, wards["voters"])

        own, of_seats = (
            census.pivot(index="ward_id", columns="variable", values=column).reindex(wards.index)
            for column in ("value", "seat_value")
        )
        # How a ward differs from its seats says how its vote will.
        covariates = pd.concat(
            [own, _signed_root(own) - _signed_root(of_seats)], axis=1, ignore_index=True
        )

        alone = wards.index.difference(ground["ward_id"])  # each is a small area of its own
        ground = pd.concat(
            [ground, pd.DataFrame({"ward_id": alone, "small_area": alone, "part": 1})]
        )
        areas = pd.Index(ground["small_area"].unique())
        parts = _ward_matrix(ground, wards.index, "small_area", areas, "part")
        return cls(wards, kinds, general, like_council(covariates, wards).to_numpy(float), parts)

    @property
    def current(self) -> Integers:
        """The rows of today's wards, if they have a seat's result."""
        return np.flatnonzero(self.wards["is_current"] & (self.wards["voters"] > 0))

    def baseline(self, day: pd.Timestamp) -> pd.DataFrame:
        """Each ward's seats' shares, at the nearest general election that has them."""
        shares = pd.DataFrame(np.nan, self.wards.index, self.kinds.index)
        for nearest in sorted(self.general, key=lambda other: abs(other - day)):
            shares = shares.fillna(self.general[nearest])
        return like_council(shares, self.wards)

    def spread(self, rows: Integers, values: Floats) -> Floats:
        """Some wards' values, as every ward has them: by the ground that they share."""
        source = self.ground[rows]
        by_area = source.T @ values / np.maximum(source.sum(axis=0), 1e-12)[:, None]
        return np.asarray(self.ground @ by_area)


def like_council(table: pd.DataFrame, wards: pd.DataFrame) -> pd.DataFrame:
    """With each gap filled by the mean of that ward's council."""
    return table.fillna(table.groupby(wards["council"]).transform("mean"))


def _of_seats(
    wards: pd.Index, seats: pd.DataFrame, votes: pd.DataFrame
) -> tuple[pd.DataFrame, Floats]:
    """Each ward's shares, and its voters. Of two sets of boundaries, the later is used."""
    pieces = seats[seats["seat_id"].isin(votes.index)]
    pieces = pieces[
        pieces["boundaries"] == pieces.groupby("ward_id")["boundaries"].transform("max")
    ]
    of_ward, of_seat = (
        _ward_matrix(pieces, wards, "seat_id", votes.index, part)
        for part in ("share_of_ward", "share_of_seat")
    )
    totals = votes.sum(axis="columns")
    shares = pd.DataFrame(of_ward @ votes.div(totals, axis="index"), wards, votes.columns)
    return shares.div(shares.sum(axis="columns"), axis="index"), of_seat @ totals


def _ward_matrix(
    rows: pd.DataFrame, wards: pd.Index, column: str, labels: pd.Index, value: str
) -> sparse.csr_array:
    """Wards x `labels`, from a long table with the labels in `column`."""
    at = np.array([wards.get_indexer(rows["ward_id"]), labels.get_indexer(rows[column])])
    values, is_known = rows[value].fillna(0).to_numpy(float), at[0] >= 0
    return sparse.csr_array((values[is_known], tuple(at[:, is_known])), (len(wards), len(labels)))


def _signed_root(values: pd.DataFrame) -> pd.DataFrame:
    return values.abs() ** 0.5 * np.sign(values)
