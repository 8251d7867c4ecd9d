"""One country's results and polls, and what of them was known on a date."""

from collections.abc import Hashable
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from hustings.core.arrays import Floats
from hustings.core.errors import InputError
from hustings.core.labels import listed
from hustings.reading.headings import OTHERS
from hustings.reading.parties import Parties
from hustings.reading.series.dated import Dated

POLL_DETAILS = ["pollster", "sample_size"]
LARGE_PARTY = 0.05  # pollsters name any party of this size
# Parties whose last shares come this near to one are everybody, and their draws sum to one.
WHOLE_VOTE = 0.998


@dataclass(frozen=True, eq=False)
class Record:
    """Checked fractions in date order. A result is NaN where the party did not stand."""

    results: pd.DataFrame
    polls: pd.DataFrame

    @classmethod
    def of(cls, results: pd.DataFrame, polls: pd.DataFrame) -> "Record":
        """Zero in a result also means that the party did not stand."""
        return cls(results.where(results > 0).dropna(how="all"), polls)

    @classmethod
    def from_read(cls, results: Dated, polls: Dated | None) -> "Record":
        if polls is None:
            return cls.of(results.by_date, results.by_date[:0].reindex(columns=POLL_DETAILS))
        details = {name: polls.rows[name].to_numpy() for name in POLL_DETAILS}
        return cls.of(results.by_date, polls.by_date.assign(**details))

    def without_polls(self) -> "Record":
        return replace(self, polls=self.polls.iloc[:0])

    def until(self, day: pd.Timestamp) -> "Record":
        """Without later polls, or the parties that only they name."""
        polls = self.polls[self.polls.index <= day]
        is_kept = polls.notna().any() | polls.columns.isin(POLL_DETAILS)
        return replace(self, polls=polls.loc[:, is_kept])

    def known_by(
        self, cut_off: pd.Timestamp, day: pd.Timestamp
    ) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Results before `day` and polls, up to the cut-off, with the same parties in both."""
        results = self.results[(self.results.index <= cut_off) & (self.results.index < day)]
        if results.empty:
            raise InputError(
                f"results has no election before {cut_off:%Y-%m-%d}. Give at least one."
            )
        polls = self.polls.iloc[: self.polls.index.searchsorted(cut_off, "right")]
        polled = polls.columns[pd.notna(polls.to_numpy()).any(axis=0)]
        newcomers = [p for p in polled if p not in results.columns and p not in POLL_DETAILS]
        parties = pd.Index([*results.columns, *newcomers], name="party", tupleize_cols=False)
        columns = parties.append(pd.Index(POLL_DETAILS))
        return results.reindex(columns=parties), polls.reindex(columns=columns)


def records_of(results: pd.DataFrame, polls: pd.DataFrame) -> dict[str, Record]:
    """By country, from tables with a row per election or poll, and party."""
    records = {}
    for country in sorted({*results["country"].unique(), *polls["country"].unique()}):
        rows, theirs = (each[each["country"] == country] for each in (results, polls))
        shares = theirs.pivot(index="poll_id", columns="party", values="share")
        details = theirs.groupby("poll_id")[["end_date", *POLL_DETAILS]].first()
        # Not in order of id, which changes when a row is added above a poll in its file.
        wide = shares.join(details).sort_values([*details.columns, *shares.columns])
        by_date = rows.pivot(index="election_date", columns="party", values="share")
        records[country] = Record.of(by_date, wide.set_index("end_date"))
    return records


def is_whole_vote(shares: Floats) -> bool:
    return bool(np.nansum(shares) >= WHOLE_VOTE)


def unpolled_parties(last: pd.Series, polls: pd.DataFrame) -> tuple[list[Hashable], list[str]]:
    """The parties of the last result whose voters are polled under a new name; and notes.

    To forecast such a party beside the new name would count its voters twice. A party is taken
    to be one if the polls leave it no room, or if a new name is of its size or contains it.
    """
    if polls.empty:
        return [], []
    polled = polls.mean().dropna()
    new = polled[last.reindex(polled.index).isna()]
    missing = last[(last >= LARGE_PARTY) & ~last.index.isin(polled.index)]
    missing = missing[[not OTHERS(party) for party in missing.index]]
    if missing.empty or not (new >= LARGE_PARTY / 2).any():
        return [], []
    parties, room = Parties.named(missing.index), 1 - polled.sum()
    on_tickets = [party for label in new.index for party in parties.on_ticket(label)]
    gone = [
        party
        for party, share in missing.items()
        if party in on_tickets or share > 2 * room or new.between(share / 2, 2 * share).any()
    ]
    kept = missing.index.difference(gone, sort=False)
    outcomes = {
        "forecast at zero, so that no voter is counted twice": gone,
        "given what the polls leave": kept,
    }
    return gone, [
        f"No poll since the last election names {listed(some)}, but they name "
        f"{listed(new.sort_values(ascending=False).index)}, which its result does not. So "
        f"{listed(some)} {'is' if len(some) == 1 else 'are'} {outcome}. If a party has two names, "
        "use one in both tables."
        for outcome, some in outcomes.items()
        if len(some)
    ]
