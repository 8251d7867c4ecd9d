"""Who could govern, from simulated seats."""

from collections.abc import Collection, Hashable, Iterable, Sequence

import numpy as np
import pandas as pd

from hustings.core.arrays import Integers
from hustings.core.intervals import tails
from hustings.seats.what_if import joined


def majority_of(seats: int) -> int:
    return seats // 2 + 1


def seat_interval(seats: Integers, interval: float) -> Integers:
    """The lower, then the upper, bound of each column of simulations. Both are whole seats."""
    return np.quantile(seats, tails(interval), axis=0, method="inverted_cdf").astype(seats.dtype)


def sides(parties: pd.Index, coalitions: Iterable[Sequence[Hashable]]) -> pd.DataFrame:
    """A row for each party, then each coalition: which parties it is made of."""
    named = {party: [party] for party in parties} | {joined(x): list(x) for x in coalitions}
    members = [[party in side for party in parties] for side in named.values()]
    return pd.DataFrame(members, pd.Index(list(named), name="party", tupleize_cols=False), parties)


def chances(
    draws: pd.DataFrame,
    size: int,
    interval: float,
    non_voting: Collection[Hashable] = (),
    coalitions: Iterable[Sequence[Hashable]] = (),
) -> pd.DataFrame:
    """A row for each of the `sides`, from simulations x parties in a house of `size`.

    A working majority leaves out the members of `non_voting` parties. Parties that tie share the
    chance of being largest. A coalition is largest if it has more than any party outside it.
    """
    won, parties = draws.to_numpy(), draws.columns
    rows = sides(parties, coalitions)
    members = rows.to_numpy()
    sits = ~parties.isin(list(non_voting))
    seats, sitting = won @ members.T, won @ (members & sits).T
    voting = size - won[:, ~sits].sum(axis=1, keepdims=True)
    largest = []
    for total, inside in zip(seats.T, members, strict=True):
        rivals = won[:, ~inside]
        is_first = total >= rivals.max(axis=1, initial=0)
        largest.append((is_first / (1 + (rivals == total[:, None]).sum(axis=1))).mean())
    lower, upper = seat_interval(seats, interval)
    columns = {
        "seats": seats.mean(axis=0),
        "seats_lower": lower,
        "seats_upper": upper,
        "majority_probability": (seats >= majority_of(size)).mean(axis=0),
        "working_majority_probability": (2 * sitting > voting).mean(axis=0),
        "largest_probability": largest,
    }
    return pd.DataFrame(columns, rows.index)


def distribution(draws: pd.DataFrame) -> pd.DataFrame:
    """party, seats, probability: each total that some simulation gave."""
    won = draws.to_numpy()
    counts = np.array([np.bincount(column, minlength=won.max() + 1) for column in won.T])
    party, seats = np.nonzero(counts)
    columns = {"seats": seats, "probability": counts[party, seats] / len(won)}
    return pd.DataFrame({"party": draws.columns[party], **columns})
