"""What was known of every ward before a given day, from the published tables."""

from dataclasses import dataclass, replace
from typing import Self

import numpy as np
import pandas as pd
from duckdb import DuckDBPyConnection

from hustings.core.arrays import as_shares
from hustings.night.eve import FORECAST, Eve
from hustings.places.country import like_council
from hustings.places.today import poll_change
from hustings.warehouse.night.card import census_of

SPREAD = 0.15  # of a ward about its last result moved by the polls, as English wards have it
_VOTERS_PER_HEAD = 0.27  # three quarters are on the roll, and a third of those vote

# A ward's name and council are as they are today, or else as they last were.
_WARDS = """
    with fought as (
        select ward_id, arg_max(ward_name, election_date) as ward_name,
            arg_max(council, election_date) as council, max(election_date) as last_fought
        from wards where not is_by_election group by ward_id
    ), seated as (
        select ward_id, arg_max(region, boundaries) as region
        from ward_seats join seats using (seat_id, boundaries) where is_main_seat group by ward_id
    )
    select ward_id, coalesce(today.ward_name, fought.ward_name) as ward_name,
        coalesce(today.council, fought.council, '') as council,
        coalesce(today.region, seated.region) as region,
        today.ward_id is not null as is_current, population, last_fought
    from current_wards as today full join fought using (ward_id) left join seated using (ward_id)
    order by ward_id
"""
_LAST_RESULTS = """
    select * exclude (is_notional) from (
        select election_date, ward_id, party, ward_votes.voters as votes, false as is_notional
        from ward_votes join wards using (election_date, ward_id) where not is_by_election
        union all
        select election_date, ward_id, party, voters, true from notional_ward_votes
    )
    where election_date < $day and votes > 0
    qualify rank() over (partition by ward_id order by election_date desc, is_notional) = 1
"""
_SEATS_RESULTS = """
    select election_date, ward_id, party, sum(share * share_of_ward) as votes
    from (
        from seat_results join ward_seats using (seat_id, boundaries)
        where election_date < $day and not is_speaker_seat
        qualify rank() over (partition by ward_id order by election_date desc, is_notional) = 1
    )
    group by all
"""
_POLLS = """
    select date, party, share from poll_average join parties using (party)
    where country in (select country from national_results where is_home) and kind = 'main'
        and date < $day and date > (select min(election_date) from wards) - 3650  -- two parliaments
"""


@dataclass(frozen=True, eq=False)
class Wards:
    """Each table has a row for every ward, in one order, and NaN where nothing is known."""

    about: pd.DataFrame
    last: pd.DataFrame  # votes
    likely: pd.DataFrame  # shares: the last result or else its seats', moved by the polls
    covariates: pd.DataFrame
    estimates: dict[str, pd.DataFrame]  # the columns of ward_estimates, if they may be used

    @classmethod
    def before(cls, connection: DuckDBPyConnection, day: pd.Timestamp | None) -> Self:
        """With no day, as they are now."""
        about = connection.execute(_WARDS).df().set_index("ward_id")
        kinds = connection.sql("from parties where kind != 'non_voter' order by position").df()
        kinds = kinds.set_index("party")["kind"]
        last, seats, polls = (
            connection.execute(query, {"day": day or pd.Timestamp("2999")}).df()
            for query in (_LAST_RESULTS, _SEATS_RESULTS, _POLLS)
        )

        def wide(rows: pd.DataFrame, column: str) -> pd.DataFrame:
            table = rows.pivot(index="ward_id", columns="party", values=column)
            table = table.reindex(columns=kinds.index).astype(float).fillna(0)
            return table.reindex(about.index)

        own, of_seats = (wide(_moved_by_polls(rows, polls), "share") for rows in (last, seats))
        # A main party is taken to stand, and where it did not, to do as in the ward's seats.
        is_new = (own == 0) & (kinds == "main").to_numpy()
        likely = own.mask(is_new, of_seats.fillna(0)).fillna(of_seats)
        census = census_of(connection.table("ward_census").df(), "ward_id", about.index)
        rows = connection.sql(f"from ward_estimates where {day is None}").df()
        return cls(
            about,
            wide(last, "votes"),
            likely,
            pd.concat([census, of_seats], axis=1, ignore_index=True),
            {name: wide(rows, name) for name in ("share", "share_lower", "share_upper")},
        )

    def eve(self, councils: pd.Series, interval: float) -> Eve:
        """For these wards, each with its council. One that is unknown is like its council."""
        about = self.about.reindex(councils.index).assign(council=councils)

        def completed(table: pd.DataFrame) -> pd.DataFrame:
            means = table.groupby(self.about["council"]).mean().reindex(councils)
            filled = table.reindex(councils.index).fillna(means.set_axis(councils.index))
            return filled.fillna(table.mean())

        shares, lower, upper = (x.reindex(councils.index) for x in self.estimates.values())
        is_estimated = shares.notna().all(axis="columns").to_numpy()[:, None]
        best = self.estimates["share"].fillna(self.likely)
        expected = as_shares(completed(best).fillna(1).to_numpy())
        last = self.last.reindex(councils.index)
        has_voted, voters = last.notna().all(axis="columns"), last.sum(axis="columns", min_count=1)
        voters = voters.fillna(
            _VOTERS_PER_HEAD * about["population"].astype(float).where(lambda x: x > 0)
        )
        voters = like_council(voters.to_frame(), about).iloc[:, 0].fillna(voters.median()).fillna(1)
        previous = np.where(has_voted.to_numpy()[:, None], as_shares(last.to_numpy()), expected)
        eve = Eve.after(pd.DataFrame(previous, last.index, last.columns).mul(voters, axis="index"))
        regions = about["region"].groupby(councils).transform("first").fillna("")
        doubt = np.full_like(eve.doubt, FORECAST) if is_estimated.mean() > 0.5 else eve.doubt
        eve = replace(
            eve,
            expected=expected,
            doubt=doubt,
            spreads=np.full_like(expected, SPREAD),
            holders=np.where(has_voted, eve.holders, -1),
            regions=pd.factorize(regions)[0],
            councils=pd.factorize(councils)[0],
            covariates=like_council(self.covariates.reindex(councils.index), about).to_numpy(),
        )
        return eve.between(lower.fillna(0).to_numpy(), upper.fillna(0).to_numpy(), interval)


def _moved_by_polls(results: pd.DataFrame, polls: pd.DataFrame) -> pd.DataFrame:
    roots = np.sqrt(results["votes"] / results.groupby("ward_id")["votes"].transform("sum"))
    changes = pd.Series(0.0, results.index)
    for day, parties in results.groupby("election_date")["party"]:
        changes[parties.index] = parties.map(poll_change(polls, day)[0]).fillna(0)
    # A fall in the polls takes at most three quarters of a ward's share.
    return results.assign(share=np.maximum(roots + changes, roots / 2) ** 2)
