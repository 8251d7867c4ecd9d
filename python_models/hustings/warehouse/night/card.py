"""What a general and a local election have in common, on the night."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import pandas as pd

from hustings.night.eve import Eve
from hustings.seats.result import Chamber


class NotCounted(Exception):
    """A place that is known, but is no part of the nowcast. Its message is a note."""


@dataclass(frozen=True, eq=False)
class Card:
    """The contests of one night."""

    eve: Eve
    names: pd.Series  # by area
    notes: tuple[str, ...]
    chamber: Chamber | None = None  # None where the areas make up no one house


@dataclass(frozen=True, eq=False)
class PastNight:
    card: Card  # which knows who stood, and no more
    votes: pd.DataFrame  # areas x parties, in the order of declaration
    winners: pd.Series  # in the same order
    batches: pd.Series  # and the same: areas with one number declared together
    note: str


class Election(ABC):
    kind: ClassVar[str]
    unit: ClassVar[str]  # what its areas are called
    ballots: ClassVar[str]  # how Democracy Club's ids for them start
    parties: pd.Index

    @abstractmethod
    def find(self, ballot: str, code: str, council: str, area: str) -> str:
        """The id of the area so typed. Raises `DoubtfulName` or `NotCounted`."""

    @abstractmethod
    def card(self, entries: pd.DataFrame) -> Card:
        """For a file with these rows, each of which has an `area_id`."""

    @abstractmethod
    def past_night(self, seed: int) -> PastNight:
        """The results of an election that is being replayed."""


def census_of(rows: pd.DataFrame, key: str, areas: pd.Index) -> pd.DataFrame:
    return rows.pivot(index=key, columns="variable", values="value").reindex(areas).astype(float)
