"""One country's results and polls, and what of them was known on a date."""

from dataclasses import dataclass, replace

import pandas as pd

from hustings.core.errors import InputError
from hustings.national.inputs import POLL_DETAILS, checked_polls, checked_results


@dataclass(frozen=True, eq=False)
class Record:
    """Checked fractions in date order. A result is NaN where the party did not stand."""

    results: pd.DataFrame
    polls: pd.DataFrame

    def without_polls(self) -> "Record":
        return replace(self, polls=self.polls.iloc[:0])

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


def read_record(results: pd.DataFrame, polls: pd.DataFrame | None) -> Record:
    given, results = results, checked_results(results)
    polls = checked_polls(results.iloc[:0] if polls is None else polls, results.columns)
    polled = polls.columns.drop(POLL_DETAILS)
    if len(polls) and not polled.isin(results.columns).any():
        raise InputError(
            f"polls has the parties {list(polled)}, and results has {list(results.columns)}. "
            "Name them alike."
        )
    if len(polls) and any(str(day).isdigit() and len(str(day)) == 4 for day in given.index):
        raise InputError(
            "results has only years, which do not say which polls came before each election. "
            "Index it by polling date."
        )
    return Record(
        results.where(results > 0).dropna(how="all"), polls.dropna(how="all", subset=polled)
    )
