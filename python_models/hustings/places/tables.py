"""Long tables of wards and their results in; the national equivalent vote and every ward out."""

import pandas as pd

from hustings.core.frames import long_table
from hustings.core.intervals import summarise
from hustings.places.country import Country
from hustings.places.election import Election
from hustings.places.estimates import estimate_wards
from hustings.places.partial import FEWEST_TO_LEARN

# With fewer, what is peculiar to a council cannot be told from what happened everywhere.
FEWEST_WARDS, FEWEST_COUNCILS = 50, 5
NO_ELECTIONS = (
    "national_equivalent_vote and ward_estimates are empty. They need a general election in "
    "general/, lookups in small_areas/ that put wards in its seats, and one day's results for "
    f"{FEWEST_WARDS} such wards in {FEWEST_COUNCILS} councils."
)


def place_tables(
    votes: pd.DataFrame, *, interval: float, seed: int, **described: pd.DataFrame
) -> dict[str, pd.DataFrame]:
    """`votes` has each ward's shares by date. `described` is what `Country.from_tables` takes."""
    country = None if votes.empty else Country.from_tables(**described)
    elections = fit_elections(country, votes) if country and len(country.current) else []
    if not elections:
        return {"notes": pd.DataFrame({"note": [NO_ELECTIONS]})}
    return {
        "national": pd.concat(national_vote(election, interval, seed) for election in elections),
        "wards": estimate_wards(elections, elections[0].country.current),
    }


def fit_elections(country: Country, votes: pd.DataFrame) -> list[Election]:
    """Those that are large enough, in order of date."""
    elections = []
    is_placed = country.baseline(votes["election_date"].max()).notna().all(axis="columns")
    for day, rows in votes.groupby("election_date"):
        shares = rows.pivot(index="ward_id", columns="party", values="share")
        shares = shares[is_placed[shares.index]]
        councils = country.wards.loc[shares.index, "council"].nunique()
        parties = (shares.count() >= FEWEST_TO_LEARN).sum()
        if len(shares) >= FEWEST_WARDS and councils >= FEWEST_COUNCILS and parties > 1:
            elections.append(Election(country, day, shares.reindex(columns=country.kinds.index)))
    return elections


def national_vote(election: Election, interval: float, seed: int) -> pd.DataFrame:
    voted = election.country.wards.iloc[election.rows]
    table = long_table(
        {"election_date": [election.day], "party": election.country.kinds.index},
        **summarise(election.national_vote(seed), "share", interval),
        share_where_voted=election.shares.mean(axis=0),
        contested=election.stood.mean(axis=0),
    )
    about = {"wards": len(voted), "councils": voted["council"].nunique()}
    return table[table["share"] > 0].assign(**about, nations=", ".join(election.nations))
